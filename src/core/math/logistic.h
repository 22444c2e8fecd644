/* L2 logistic regression, by Newton's method. */
#ifndef HG_LOGISTIC_H
#define HG_LOGISTIC_H

#include <math.h>

#include "core/base/common.h"

typedef struct HgExamples
{
    size_t count;
    size_t width;
    /* count by width. An intercept is a column of ones. */
    const double *features;
    const bool *labels;
    /* Added to each example's log-odds; NULL for none. */
    const double *offsets;
} HgExamples;

/* The weights that minimise the log loss plus a positive penalty / 2 times their squares. */
extern double *hg_fit_logistic(HgArena *arena, const HgExamples *examples, double penalty);

static inline double
hg_sigmoid(double x)
{
    return 1 / (1 + exp(-x));
}

static inline double
hg_linear(const double *weights, const double *features, size_t width)
{
    double sum = 0;

    for (size_t i = 0; i < width; i++)
        sum += weights[i] * features[i];
    return sum;
}

#endif
