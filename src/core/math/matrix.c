#include "core/math/matrix.h"

#include <sys/mman.h>

#include "core/base/hash.h"
#include "core/base/threads.h"

#define LINE_BYTES (HG_LINE_FLOATS * sizeof(float))
#define HUGE_PAGE_BYTES ((size_t) 2 << 20)

typedef struct Product
{
    const HgSparse *left;
    const HgMatrix *right;
    const HgMatrix *result;
} Product;

size_t
hg_matrix_bytes(size_t rows, uint32_t columns)
{
    return rows * (((size_t) columns + HG_LINE_FLOATS - 1) / HG_LINE_FLOATS) * LINE_BYTES;
}

static char *
aligned(char *address, size_t alignment)
{
    return address + (-(uintptr_t) address & (alignment - 1));
}

HgMatrix
hg_matrix(HgArena *arena, uint32_t rows, uint32_t columns)
{
    size_t bytes = hg_matrix_bytes(rows, columns);
    char *start = aligned(hg_new0(arena, char, bytes + LINE_BYTES), LINE_BYTES);

#ifdef MADV_HUGEPAGE
    /* Rows are visited at random, so with small pages most visits would miss the TLB. */
    if (bytes >= 2 * HUGE_PAGE_BYTES)
        madvise(aligned(start, HUGE_PAGE_BYTES), bytes - HUGE_PAGE_BYTES, MADV_HUGEPAGE);
#endif
    return (HgMatrix){(float *) start, rows, columns, hg_matrix_bytes(1, columns) / sizeof(float)};
}

void
hg_matrix_randomize(const HgMatrix *matrix, float bound, uint64_t seed)
{
    for (uint32_t r = 0; r < matrix->rows; r++)
    {
        float *row = hg_matrix_row(matrix, r);

        hg_poll();
        for (uint32_t c = 0; c < matrix->columns; c++)
            row[c] = bound * (float) (2 * hg_unit_interval(hg_random(&seed)) - 1);
    }
}

HgSparse
hg_sparse_transpose(HgArena *arena, const HgSparse *matrix)
{
    size_t cells = matrix->starts[matrix->rows];
    /* Counted two places up, so that filling leaves each start in its place. */
    size_t *starts = hg_new0(arena, size_t, (size_t) matrix->columns + 2);
    uint32_t *ids = hg_new(arena, uint32_t, cells);
    float *values = matrix->values ? hg_new(arena, float, cells) : NULL;

    for (size_t i = 0; i < cells; i++)
        starts[(size_t) matrix->ids[i] + 2]++;
    for (size_t c = 0; c < matrix->columns; c++)
        starts[c + 2] += starts[c + 1];
    for (uint32_t r = 0; r < matrix->rows; r++)
    {
        hg_poll();
        for (size_t i = matrix->starts[r]; i < matrix->starts[r + 1]; i++)
        {
            size_t place = starts[(size_t) matrix->ids[i] + 1]++;

            ids[place] = r;
            if (values)
                values[place] = matrix->values[i];
        }
    }
    return (HgSparse){matrix->columns, matrix->rows, starts, ids, values};
}

/* Four cells at a time, since the sum is loaded and stored for each group. */
static HG_VECTORISED void
multiply_row(const HgSparse *left, size_t row, const HgMatrix *right, float *restrict sum)
{
    size_t width = right->stride / HG_LINE_FLOATS * HG_LINE_FLOATS;
    size_t end = left->starts[row + 1];

    memset(sum, 0, width * sizeof *sum);
    for (size_t i = left->starts[row]; i < end; i += 4)
    {
        const float *terms[4];
        float weights[4];

#pragma GCC unroll 4
        for (size_t k = 0; k < 4; k++)
        {
            terms[k] = hg_matrix_row(right, left->ids[HG_MIN(i + k, end - 1)]);
            weights[k] = i + k >= end ? 0 : left->values ? left->values[i + k] : 1;
        }
        for (size_t c = 0; c < width; c++)
            sum[c] += (weights[0] * terms[0][c] + weights[1] * terms[1][c]) +
                      (weights[2] * terms[2][c] + weights[3] * terms[3][c]);
    }
}

static void
multiply_rows(void *shared, int worker, size_t first, size_t end)
{
    const Product *product = shared;

    for (size_t row = first; row < end; row++)
        multiply_row(product->left, row, product->right, hg_matrix_row(product->result, row));
}

void
hg_sparse_multiply(const HgSparse *left, const HgMatrix *right, const HgMatrix *product, int threads)
{
    hg_parallel_for(threads, left->rows, 32, multiply_rows, &(Product){left, right, product});
}
