/* The ranker's weights: fixed ones, and a correction that is learnt from the corpus's own past. */
#ifndef HG_FIT_H
#define HG_FIT_H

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

typedef struct HgFit
{
    /* How many new links it learnt from; 0 if the weights are the fixed ones. */
    uint64_t discoveries;
    double intercept;
    HgCurve curves[HG_SIGNAL_COUNT];
} HgFit;

/* Stored or a memo: valid until the SQL call returns. Main thread only. */
extern const HgFit *hg_fit(HgArena *scratch, const HgCut *cut);

static inline double
hg_curve_at(const HgCurve *curve, double value)
{
    return curve->slope * (value - curve->mean) + curve->bend * HG_MAX(value - curve->knot, 0);
}

#endif
