/*
 * The Jaccard index of two terms' authors, estimated in constant time from one-permutation MinHash sketches.
 * Intersecting the sets for every pair of words would take thousands of times longer than training.
 */
#ifndef HG_SKETCHES_H
#define HG_SKETCHES_H

#include "core/base/lists.h"

#define HG_SKETCH_BINS 256

typedef struct HgSketch
{
    /* The low bits of the least hash that fell in each bin; 0 if none did. */
    uint16_t bins[HG_SKETCH_BINS];
    float filled;
    /* An estimate. */
    float size;
} HgSketch;

/* Sketches the union of some of the lists. */
extern void hg_sketch(HgSketch *sketch, HgLists lists, HgIds chosen);

/* An HgPairWeights function, whose source is an array of sketches. */
extern void hg_apply_jaccard(const void *sketches, uint32_t word, const uint32_t *others, size_t count,
                             float *weights);

#endif
