/* Random walks on the hypergraph whose edges are papers, and whose nodes are terms and authors. */
#ifndef HG_WALKS_H
#define HG_WALKS_H

#include "core/train/token_text.h"

/*
 * Nodes below `terms` are tokens, and the rest are authors.
 * Paper p has two sides: 2p holds its terms, and 2p + 1 its authors.
 */
typedef struct HgHypergraph
{
    uint32_t terms;
    /* The sides that each node is on. */
    HgLists sides;
    /* The nodes on each side. */
    HgLists members;
} HgHypergraph;

/* If the papers of a property are given, it is the only keyword. */
extern HgHypergraph hg_hypergraph(HgArena *arena, const HgCut *cut, HgRange papers, const HgIds *property);

typedef struct HgWalkOptions
{
    /* The walks are shared evenly among these nodes. Each must have a paper. */
    HgIds starts;
    uint32_t walks;
    /* In nodes, authors included. */
    uint32_t length;
    double alpha;
    bool alternate;
    uint64_t seed;
} HgWalkOptions;

/* Adds the terms of each walk as a sentence. Authors only lead from one term to the next. */
extern void hg_add_walks(const HgHypergraph *graph, const HgWalkOptions *options, HgTokenText *text);

#endif
