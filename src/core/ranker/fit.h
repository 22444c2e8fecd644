/* The ranker's weights: fixed ones, and a correction that is learnt from the corpus's own past. */
#ifndef HG_FIT_H
#define HG_FIT_H

#include "core/base/options.h"
#include "core/corpus/corpus.h"
#include "core/ranker/signals.h"

/* A signal's part in the log-odds: a line through its mean that bends once. */
typedef struct HgCurve
{
    double mean;
    double slope;
    double knot;
    /* Added to the slope past the knot. */
    double bend;
} HgCurve;

typedef struct HgCurves
{
    /* How many hits they were learnt from; 0 if the weights are the fixed ones. */
    uint64_t discoveries;
    double intercept;
    HgCurve of[HG_SIGNAL_COUNT];
} HgCurves;

typedef struct HgFit
{
    /* For pairs that share no paper yet, and for those that do. */
    HgCurves unlinked;
    HgCurves linked;
    /* For the first, but knowing nothing of an entity except how many papers it has. */
    HgCurves fame;
} HgFit;

/* For the option `links`. Stored or a memo: valid until the SQL call returns. Main thread only. */
extern const HgFit *hg_fit(HgArena *scratch, const HgCut *cut, const HgOptions *options);

static inline double
hg_curve_at(const HgCurve *curve, double value)
{
    return curve->slope * (value - curve->mean) + curve->bend * HG_MAX(value - curve->knot, 0);
}

/* Less the exposure. */
static inline double
hg_log_odds(const HgCurves *curves, const float *signals)
{
    double sum = curves->intercept;

    for (HgSignal signal = 0; signal < HG_SIGNAL_COUNT; signal++)
        sum += hg_curve_at(&curves->of[signal], signals[signal]);
    return sum;
}

#endif
