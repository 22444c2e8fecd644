/* Keeps the best few of many scores. */
#ifndef HG_BEST_H
#define HG_BEST_H

#include <math.h>

#include "core/base/common.h"

typedef struct HgEntry
{
    double score;
    /* Of equal scores, the lowest wins. It also says what was scored. */
    uint64_t tie;
} HgEntry;

typedef struct HgBest
{
    /* Once it is full, a heap with the worst on top. */
    HgEntry *entries;
    uint32_t count;
    uint32_t capacity;
    /* No lower score can enter. */
    double floor;
} HgBest;

static inline HgBest
hg_best_in(HgEntry *entries, uint32_t capacity)
{
    return (HgBest){entries, 0, capacity, -INFINITY};
}

/* Whether a score is worth offering. */
static inline bool
hg_may_enter(const HgBest *best, double score)
{
    return !(score < best->floor);
}

/* NaN ranks below every number. */
extern void hg_offer(HgBest *best, double score, uint64_t tie);
extern void hg_offer_all(HgBest *best, const HgBest *others);

/* Puts the entries in order, best first. Nothing may be offered afterwards. */
extern void hg_sort_best(HgBest *best);

/* As k. */
#define HG_ALL_ROWS UINT32_MAX

/*
 * The best k of the ids, in the order of every answer: score descending, NULL scores last, then key bytewise.
 * Scores and key ranks are indexed by id.
 */
extern HgIds hg_best(HgArena *arena, HgIds ids, const double *scores, const uint32_t *key_ranks, uint32_t k);

#endif
