/*
 * Matrix products and solves, by OpenBLAS. Matrices are stored row by row, and `stride` is the distance
 * between rows. Each call runs on the calling thread alone and cannot be cancelled, so cut long work into
 * blocks.
 */
#ifndef HG_BLAS_H
#define HG_BLAS_H

#include "core/base/common.h"

/* The functions below do this too, but loading changes the environment: call it before starting threads. */
extern void hg_blas_load(void);

/* c (m by n) = a (m by k) times the transpose of b (n by k): each row of a dotted with each row of b. */
extern void hg_row_products(size_t m, size_t n, size_t k, const float *a, size_t a_stride, const float *b,
                            size_t b_stride, float *c, size_t c_stride);

/* c (m by n) = a (m by k) times b (k by n). */
extern void hg_multiply(size_t m, size_t n, size_t k, const double *a, const double *b, double *c);

/* Adds a'a to the lower triangle of gram (n by n), where a is m by n. */
extern void hg_add_gram(size_t m, size_t n, const double *a, double *gram);

/*
 * Solves a x = b by Cholesky factorisation, for each of the `count` rows of b, which x replaces. It reads and
 * overwrites the lower triangle of a (n by n). False if a is not positive definite.
 */
extern bool hg_solve(size_t n, double *a, size_t count, double *b);

#endif
