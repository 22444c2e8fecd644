#include "core/math/matrix.h"

#include <sys/mman.h>

#include "core/base/hash.h"
#include "core/base/threads.h"

#define LINE_BYTES (HG_LINE_FLOATS * sizeof(float))
#define HUGE_PAGE_BYTES ((size_t) 2 << 20)
/* A product is made in strips of so many columns, which fit the registers and spare the cache. */
#define STRIP_FLOATS (4 * (size_t) HG_LINE_FLOATS)

typedef struct Product
{
    const HgSparse *left;
    const HgMatrix *right;
    const HgMatrix *result;
    size_t first_column;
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

/* The sums stay in registers. Two cells at a time, so that an addition need not wait for the last. */
HG_SPECIALISED void
multiply_row(const Product *product, size_t row, size_t width)
{
    const HgSparse *left = product->left;
    size_t end = left->starts[row + 1];
    float sum[STRIP_FLOATS] = {0};

    for (size_t i = left->starts[row]; i < end; i += 2)
    {
        size_t next = HG_MIN(i + 1, end - 1);
        const float *a = hg_matrix_row(product->right, left->ids[i]) + product->first_column;
        const float *b = hg_matrix_row(product->right, left->ids[next]) + product->first_column;
        float a_weight = left->values ? left->values[i] : 1;
        float b_weight = next == i ? 0 : left->values ? left->values[next] : 1;

#pragma GCC unroll 4
        for (size_t line = 0; line < width; line += HG_LINE_FLOATS)
            for (size_t c = line; c < line + HG_LINE_FLOATS; c++)
                sum[c] += a_weight * a[c] + b_weight * b[c];
    }
    memcpy(hg_matrix_row(product->result, row) + product->first_column, sum, width * sizeof *sum);
}

static HG_VECTORISED void
multiply_rows(void *shared, int worker, size_t first, size_t end)
{
    const Product product = *(const Product *) shared;
    size_t lines = HG_MIN(STRIP_FLOATS, product.right->stride - product.first_column) / HG_LINE_FLOATS;

    for (size_t row = first; row < end; row++)
        if (lines == 1)
            multiply_row(&product, row, HG_LINE_FLOATS);
        else if (lines == 2)
            multiply_row(&product, row, 2 * (size_t) HG_LINE_FLOATS);
        else if (lines == 3)
            multiply_row(&product, row, 3 * (size_t) HG_LINE_FLOATS);
        else
            multiply_row(&product, row, STRIP_FLOATS);
}

void
hg_sparse_multiply(const HgSparse *left, const HgMatrix *right, const HgMatrix *product, int threads)
{
    for (size_t column = 0; column < right->stride; column += STRIP_FLOATS)
        hg_parallel_for(threads, left->rows, 32, multiply_rows, &(Product){left, right, product, column});
}
