/* The steps of a random walk on the hypergraph of recent papers, whose nodes are authors, entities and y. */
#ifndef HG_TRANSITION_H
#define HG_TRANSITION_H

#include "core/corpus/corpus.h"

typedef struct HgWalk
{
    HgArena *arena;
    const HgCut *cut;
    HgRange window;
    HgLists authors;
    HgLists entities;
    /* n(a) in the window. */
    const uint32_t *author_papers;
    /* 1 / size(e), counted from the window's first paper. */
    double *paper_weights;
} HgWalk;

/* The property's papers each have one more node. */
extern HgWalk hg_walk(HgArena *arena, const HgCut *cut, HgRange window, HgIds property_papers);

/* The chance of reaching each author in one step from the node that these papers mention. */
extern double *hg_step_to_authors(const HgWalk *walk, HgIds papers);

/* From a chance of standing at each author, the chance of reaching each other author. */
extern double *hg_step_to_coauthors(const HgWalk *walk, const double *at_author);

/* Likewise, adds the chance of reaching each entity. */
extern void hg_step_to_entities(const HgWalk *walk, const double *at_author, double *at_entity);

#endif
