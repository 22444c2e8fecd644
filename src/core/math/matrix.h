/* Dense and sparse matrices of floats. */
#ifndef HG_MATRIX_H
#define HG_MATRIX_H

#include "core/base/common.h"

/* A fit has done so much of its work. It is called on the caller's own thread. */
typedef void (*HgProgress)(double done, double total);

/* The floats in a cache line, and in the widest vector register. */
#define HG_LINE_FLOATS 16

/* Each row starts a cache line, and is padded with zeroes up to the next row. */
typedef struct HgMatrix
{
    float *cells;
    uint32_t rows;
    uint32_t columns;
    size_t stride;
} HgMatrix;

/* All zeroes. */
extern HgMatrix hg_matrix(HgArena *arena, uint32_t rows, uint32_t columns);
extern size_t hg_matrix_bytes(size_t rows, uint32_t columns);
/* Fills it with numbers between -bound and bound. */
extern void hg_matrix_randomize(const HgMatrix *matrix, float bound, uint64_t seed);

static inline float *
hg_matrix_row(const HgMatrix *matrix, size_t row)
{
    return matrix->cells + row * matrix->stride;
}

/* Compressed rows: the cells of row r are starts[r] up to starts[r + 1]. */
typedef struct HgSparse
{
    uint32_t rows;
    uint32_t columns;
    const size_t *starts;
    /* The column of each cell. */
    const uint32_t *ids;
    /* NULL if every cell is 1. */
    const float *values;
} HgSparse;

/* Its ids ascend within each row. */
extern HgSparse hg_sparse_transpose(HgArena *arena, const HgSparse *matrix);

/* product = left * right, the same on any number of threads. */
extern void hg_sparse_multiply(const HgSparse *left, const HgMatrix *right, const HgMatrix *product,
                               int threads);

#endif
