/* Who wrote what, among the people of a cut-off. */
#ifndef HG_NETWORK_H
#define HG_NETWORK_H

#include "core/corpus/people.h"

/* The distinct people of each paper in the range, indexed by paper. */
extern HgLists hg_bylines(HgArena *scratch, const HgCut *cut, HgRange papers);

/* The papers of a window of years, as a hypergraph whose nodes are people, entities and one property. */
typedef struct HgNetwork
{
    HgArena *arena;
    const HgCut *cut;
    const HgPeople *people;
    HgRange window;
    /* By paper. */
    HgLists bylines;
    HgLists entities;
    const bool *mentions_property;
    /* By person, ascending. */
    HgLists papers;
} HgNetwork;

extern HgNetwork hg_network(HgArena *arena, const HgCut *cut, HgRange window, HgIds property_papers);

/* size(e), as the method `transition` counts it. */
static inline uint32_t
hg_paper_size(const HgNetwork *network, uint32_t paper)
{
    return hg_list(network->bylines, paper).count + hg_list(network->entities, paper).count +
           network->mentions_property[paper];
}

/* Ascending. */
extern HgIds hg_entity_papers(HgArena *arena, const HgCut *cut, uint32_t entity);

/* For each paper of the cut-off, whether it is one of these. */
extern bool *hg_mark_papers(HgArena *arena, const HgCut *cut, HgIds papers);

#endif
