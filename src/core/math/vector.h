/* Vectors of floats. Sums are taken in doubles and in a fixed order, the same on every machine. */
#ifndef HG_VECTOR_H
#define HG_VECTOR_H

#include "core/base/common.h"

extern double hg_dot(const float *a, const float *b, size_t length);

/* The cosine of two vectors from their dot product and those of each with itself; 0 if either is zero. */
extern double hg_cosine_of(double product, double a_squared, double b_squared);
extern double hg_cosine(const float *a, const float *b, size_t length);

/* sum += weight * vector */
extern void hg_add_scaled(double *sum, const float *vector, double weight, size_t length);

extern bool hg_all_finite(const float *vector, size_t length);

#endif
