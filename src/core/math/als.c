/*
 * Since every cell counts equally, all rows share one small system, and half an iteration is one solve and
 * one sparse product. The system is kept in doubles: on raw counts its condition number is past a float's
 * reach.
 */
#include "core/math/als.h"

#include <float.h>

#include "core/base/threads.h"
#include "core/math/blas.h"

/* The rows of one BLAS call. */
#define BLOCK_ROWS 128
/* The Gram matrix is summed in a fixed number of parts, so that the threads do not decide its rounding. */
#define PARTS 8
/* The least regularization, over the trace. It makes a system with more factors than rank solvable. */
#define LEAST_RIDGE 1e-9

typedef struct Ridge
{
    const HgMatrix *factors;
    const HgMatrix *solver;
    /* For each part. */
    double *grams;
    double *blocks;
    double *inverse;
} Ridge;

static double *
part_block(const Ridge *ridge, size_t part)
{
    return ridge->blocks + part * 2 * BLOCK_ROWS * ridge->factors->columns;
}

/* Copies a block of rows as doubles, and returns their number. */
static HG_VECTORISED size_t
widen(const HgMatrix *matrix, size_t first, double *block)
{
    size_t rows = HG_MIN(BLOCK_ROWS, matrix->rows - first);
    size_t width = matrix->columns;

    for (size_t r = 0; r < rows; r++)
    {
        const float *row = hg_matrix_row(matrix, first + r);

        for (size_t c = 0; c < width; c++)
            block[r * width + c] = row[c];
    }
    return rows;
}

/* Subnormal numbers, which unused factors shrink to, would slow every later product. */
static HG_VECTORISED void
narrow(const double *block, size_t rows, const HgMatrix *matrix, size_t first)
{
    size_t width = matrix->columns;

    for (size_t r = 0; r < rows; r++)
    {
        float *row = hg_matrix_row(matrix, first + r);

        for (size_t c = 0; c < width; c++)
        {
            float cell = (float) block[r * width + c];

            row[c] = __builtin_fabsf(cell) < 1e-25F ? 0 : cell;
        }
    }
}

static void
sum_gram(void *shared, int worker, size_t part, size_t end)
{
    const Ridge *ridge = shared;
    size_t width = ridge->factors->columns;
    double *block = part_block(ridge, part);

    for (size_t first = part * BLOCK_ROWS; first < ridge->factors->rows; first += (size_t) PARTS * BLOCK_ROWS)
    {
        hg_poll();
        hg_add_gram(widen(ridge->factors, first, block), width, block, ridge->grams + part * width * width);
    }
}

static void
apply_inverse(void *shared, int worker, size_t part, size_t end)
{
    const Ridge *ridge = shared;
    size_t width = ridge->factors->columns;
    double *block = part_block(ridge, part);
    double *product = block + BLOCK_ROWS * width;

    for (size_t first = part * BLOCK_ROWS; first < ridge->factors->rows; first += (size_t) PARTS * BLOCK_ROWS)
    {
        size_t rows = widen(ridge->factors, first, block);

        hg_poll();
        hg_multiply(rows, width, width, block, ridge->inverse, product);
        narrow(product, rows, ridge->solver, first);
    }
}

static void
invert(const Ridge *ridge, double regularization)
{
    size_t width = ridge->factors->columns;
    double *gram = ridge->grams;
    double trace = 0;

    for (size_t part = 1; part < PARTS; part++)
        for (size_t i = 0; i < width * width; i++)
            gram[i] += gram[part * width * width + i];
    for (size_t i = 0; i < width; i++)
        trace += gram[i * width + i];
    for (size_t i = 0; i < width; i++)
    {
        gram[i * width + i] += HG_MAX(regularization, LEAST_RIDGE * trace + FLT_MIN);
        ridge->inverse[i * width + i] = 1;
    }
    if (!(trace <= DBL_MAX) || !hg_solve(width, gram, width, ridge->inverse))
        hg_fail(HG_OUT_OF_RANGE, "Raise the regularization, or use fewer factors.",
                "the factorisation diverged");
}

void
hg_ridge_solver(HgArena *scratch, const HgMatrix *factors, double regularization, int threads,
                const HgMatrix *solver)
{
    HgArena *arena = hg_arena_create(scratch);
    size_t width = factors->columns;
    size_t square_cells = width * width;
    size_t part_cells = PARTS * square_cells;
    size_t block_cells = width * PARTS * 2 * BLOCK_ROWS;
    Ridge ridge = {factors, solver, hg_new0(arena, double, part_cells), hg_new(arena, double, block_cells),
                   hg_new0(arena, double, square_cells)};

    if (factors->rows <= BLOCK_ROWS)
        threads = 1;
    hg_blas_load();
    hg_parallel_for(threads, PARTS, 1, sum_gram, &ridge);
    invert(&ridge, regularization);
    hg_parallel_for(threads, PARTS, 1, apply_inverse, &ridge);
    hg_arena_destroy(arena);
}

size_t
hg_als_bytes(const HgSparse *matrix, uint32_t factors)
{
    return 2 * hg_matrix_bytes((size_t) matrix->rows + matrix->columns, factors) +
           matrix->starts[matrix->rows] * (sizeof(uint32_t) + sizeof(float)) +
           sizeof(double) * factors * (PARTS + 1) * (factors + 2 * BLOCK_ROWS);
}

HgFactors
hg_als(HgArena *arena, const HgSparse *matrix, const HgAlsOptions *options)
{
    HgFactors result = {hg_matrix(arena, matrix->rows, options->factors),
                        hg_matrix(arena, matrix->columns, options->factors),
                        hg_matrix(arena, matrix->rows, options->factors)};
    HgArena *scratch = hg_arena_create(arena);
    HgSparse transposed = hg_sparse_transpose(scratch, matrix);
    HgMatrix column_solver = hg_matrix(scratch, matrix->columns, options->factors);

    hg_matrix_randomize(&result.columns, 1, options->seed);
    for (uint32_t i = 0; i < options->iterations; i++)
    {
        hg_ridge_solver(scratch, &result.columns, options->regularization, options->threads, &column_solver);
        hg_sparse_multiply(matrix, &column_solver, &result.rows, options->threads);
        hg_ridge_solver(scratch, &result.rows, options->regularization, options->threads, &result.solver);
        hg_sparse_multiply(&transposed, &result.solver, &result.columns, options->threads);
        if (options->progress)
            options->progress(i + 1, options->iterations);
    }
    hg_arena_destroy(scratch);
    return result;
}
