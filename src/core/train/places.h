/*
 * A person's place in the word space: the centroid of the input vectors of the terms of their papers, each
 * weighted by the number of those papers that hold it. Stop words and numbers are left out.
 */
#ifndef HG_PLACES_H
#define HG_PLACES_H

#include "core/corpus/corpus.h"
#include "core/train/vector_table.h"

typedef struct HgPlaces
{
    /* One row for each person. */
    HgMatrix vectors;
    /* The weight of each centroid. A person with none has no place. */
    const double *weights;
} HgPlaces;

/* `people` is indexed by paper, as hg_paper_lists is, and holds ids below person_count. */
extern HgPlaces hg_places(HgArena *arena, HgStoredModel *model, const HgCut *cut, HgRange papers,
                          HgLists people, uint32_t person_count);

#endif
