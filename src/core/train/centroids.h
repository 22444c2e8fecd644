/*
 * A person's centroid in the word space: the mean of the input vectors of the terms of their papers, each
 * weighted by the number of those papers that hold it. Stop words and numbers are left out.
 */
#ifndef HG_CENTROIDS_H
#define HG_CENTROIDS_H

#include "core/corpus/corpus.h"
#include "core/train/vector_table.h"

typedef struct HgCentroids
{
    /* One row for each person. */
    HgMatrix vectors;
    /* The weight of each centroid. A person with none has no centroid. */
    const double *weights;
} HgCentroids;

/* `people` is indexed by paper, as hg_paper_lists is, and holds ids below person_count. */
extern HgCentroids hg_centroids(HgArena *arena, HgStoredModel *model, const HgCut *cut, HgRange papers,
                                HgLists people, uint32_t person_count);

#endif
