/* A random walk on the hypergraph of recent papers, whose nodes are authors, entities and y. */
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

#endif
