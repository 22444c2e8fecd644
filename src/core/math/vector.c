#include "core/math/vector.h"

#include <float.h>
#include <math.h>

/* Separate sums, which the compiler may keep in vector registers without reordering any. */
#define SUMS 16

HG_VECTORISED double
hg_dot(const float *a, const float *b, size_t length)
{
    double sums[SUMS] = {0};
    double total = 0;
    size_t i = 0;

    for (; i + SUMS <= length; i += SUMS)
        for (size_t k = 0; k < SUMS; k++)
            sums[k] += (double) a[i + k] * b[i + k];
    for (; i < length; i++)
        total += (double) a[i] * b[i];
    for (size_t k = 0; k < SUMS / 2; k++)
        total += sums[k] + sums[k + SUMS / 2];
    return total;
}

double
hg_cosine_of(double product, double a_squared, double b_squared)
{
    double lengths = sqrt(a_squared * b_squared);

    return lengths > 0 ? HG_MAX(-1, HG_MIN(product / lengths, 1)) : 0;
}

double
hg_cosine(const float *a, const float *b, size_t length)
{
    return hg_cosine_of(hg_dot(a, b, length), hg_dot(a, a, length), hg_dot(b, b, length));
}

HG_VECTORISED void
hg_add_scaled(double *sum, const float *vector, double weight, size_t length)
{
    for (size_t i = 0; i < length; i++)
        sum[i] += weight * vector[i];
}

HG_VECTORISED bool
hg_all_finite(const float *vector, size_t length)
{
    int finite = 1;

    for (size_t i = 0; i < length; i++)
        finite &= fabsf(vector[i]) <= FLT_MAX;
    return finite;
}
