/*
 * How well scores rank outcomes. Tied scores count as their expected value under a random order, so no metric
 * depends on the order of its input. A metric that is undefined is NaN.
 */
#ifndef HG_METRICS_H
#define HG_METRICS_H

#include "core/base/common.h"

typedef struct HgOutcome
{
    /* NaN is unknown, and ties for last. */
    double score;
    bool label;
} HgOutcome;

/* Drops outcomes that cannot reach or tie with the best k. Returns the score that they were below. */
extern double hg_drop_outranked(HgArena *scratch, HgOutcome *outcomes, size_t *count, uint32_t k);

/* Outcomes with equal scores. */
typedef struct HgTie
{
    size_t size;
    size_t positives;
} HgTie;

typedef struct HgTies
{
    /* Best first. */
    HgTie *groups;
    size_t count;
    /* Totals over the groups. */
    size_t size;
    size_t positives;
} HgTies;

/* The groups are the only block left in the arena. */
extern HgTies hg_ties(HgArena *arena, const HgOutcome *outcomes, size_t count);

/* Undefined without both classes. */
extern double hg_auroc(const HgTies *ties);
/* DeLong's estimate, which assumes no distribution. Undefined without two outcomes of each class. */
extern double hg_auroc_se(const HgTies *ties);
/* The share of positives among the best min(k, size) outcomes. Undefined if that is none. */
extern double hg_precision_at(const HgTies *ties, size_t k);
/* Undefined without both classes. */
extern double hg_average_precision(const HgTies *ties);

#endif
