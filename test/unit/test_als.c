/* Alternating least squares, and the OpenBLAS routines under it. */
#include <dirent.h>
#include <math.h>
#include <stdlib.h>

#include "core/base/hash.h"
#include "core/base/threads.h"
#include "core/math/als.h"
#include "core/math/blas.h"
#include "core/math/vector.h"

#include "fixtures.h"

#define ROWS 1100
#define COLUMNS 150

static HgArena *arena;
static float dense[ROWS][COLUMNS];

/* Of rank 3: a row and a column meet if they are of the same group. `noise` is the share of stray cells. */
static HgSparse
grouped_matrix(double noise)
{
    size_t *starts = hg_new0(arena, size_t, ROWS + 1);
    uint32_t *ids = hg_new(arena, uint32_t, sizeof dense / sizeof(float));
    float *values = hg_new(arena, float, sizeof dense / sizeof(float));
    uint64_t state = 1;
    size_t cells = 0;

    for (uint32_t r = 0; r < ROWS; starts[++r] = cells)
        for (uint32_t c = 0; c < COLUMNS; c++)
        {
            bool stray = hg_unit_interval(hg_random(&state)) < noise;

            dense[r][c] = r % 3 == c % 3 ? (float) ((1 + r % 7) * (1 + c % 5)) : (float) stray;
            ids[cells] = c;
            values[cells] = dense[r][c];
            cells += dense[r][c] != 0;
        }
    return (HgSparse){ROWS, COLUMNS, starts, ids, values};
}

static double
residual(const HgFactors *factors, uint32_t row, uint32_t column)
{
    return dense[row][column] - hg_dot(hg_matrix_row(&factors->rows, row),
                                       hg_matrix_row(&factors->columns, column), factors->rows.columns);
}

static int
thread_count(void)
{
    DIR *tasks = opendir("/proc/self/task");
    int count = 0;

    if (!tasks)
        return -1;
    for (const struct dirent *task; (task = readdir(tasks));)
        count += task->d_name[0] != '.';
    closedir(tasks);
    return count;
}

static void
loading_blas_starts_no_thread_and_restores_the_environment(void **state)
{
    int threads = thread_count();

    setenv("OPENBLAS_NUM_THREADS", "4", 1);
    hg_blas_load();
    assert_int_equal(thread_count(), threads);
    assert_string_equal(getenv("OPENBLAS_NUM_THREADS"), "4");
}

static void
multiply_and_count_threads(void *threads, int worker)
{
    enum
    {
        SIZE = 200
    };
    static double a[SIZE * SIZE];
    static double product[SIZE * SIZE];

    if (worker == 0)
        return;

    int before = thread_count();

    hg_multiply(SIZE, SIZE, SIZE, a, a, product);
    *(int *) threads = thread_count() - before;
}

static void
a_product_on_another_thread_starts_no_more(void **state)
{
    int started = -1;

    hg_blas_load();
    hg_run_workers(2, multiply_and_count_threads, &started);
    assert_int_equal(started, 0);
}

static void
solves_from_the_lower_triangle(void **state)
{
    double b[] = {8, 8};
    float products[2];

    assert_true(hg_solve(2, (double[]){4, NAN, 2, 3}, 1, b));
    assert_float_equal(b[0], 1, 1e-6);
    assert_float_equal(b[1], 2, 1e-6);
    assert_false(hg_solve(2, (double[]){1, 0, 2, 1}, 1, b));
    hg_row_products(1, 2, 2, (float[]){1, 2}, 2, (float[]){3, 4, 9, 5, 6, 9}, 3, products, 2);
    assert_memory_equal(products, ((float[]){11, 17}), sizeof products);
}

static void
recovers_a_matrix_with_factors_to_spare(void **state)
{
    HgSparse matrix = grouped_matrix(0);
    HgFactors factors = hg_als(arena, &matrix, &(HgAlsOptions){.factors = 20, .iterations = 5, .threads = 2});

    for (uint32_t r = 0; r < ROWS; r++)
        for (uint32_t c = 0; c < COLUMNS; c++)
            assert_true(fabs(residual(&factors, r, c)) < 1e-2);
}

static void
leaves_no_gradient_in_the_columns(void **state)
{
    HgSparse matrix = grouped_matrix(0.1);
    HgAlsOptions options = {.factors = 5, .iterations = 3, .regularization = 30, .threads = 2};
    HgFactors factors = hg_als(arena, &matrix, &options);

    for (uint32_t c = 0; c < COLUMNS; c++)
        for (uint32_t f = 0; f < options.factors; f++)
        {
            double pull = 0;

            for (uint32_t r = 0; r < ROWS; r++)
                pull += residual(&factors, r, c) * hg_matrix_row(&factors.rows, r)[f];
            assert_true(fabs(pull - options.regularization * hg_matrix_row(&factors.columns, c)[f]) < 0.1);
        }
}

static void
is_the_same_on_any_number_of_threads(void **state)
{
    HgSparse matrix = grouped_matrix(0.1);
    HgAlsOptions options = {.factors = 17, .iterations = 4, .regularization = 1, .threads = 1};
    HgFactors one = hg_als(arena, &matrix, &options);

    for (options.threads = 2; options.threads <= 8; options.threads += 3)
    {
        HgFactors many = hg_als(arena, &matrix, &options);

        assert_memory_equal(one.rows.cells, many.rows.cells, hg_matrix_bytes(ROWS, 17));
        assert_memory_equal(one.columns.cells, many.columns.cells, hg_matrix_bytes(COLUMNS, 17));
    }
}

static void
gives_zeroes_for_an_empty_matrix(void **state)
{
    HgSparse matrix = {2, 3, (size_t[]){0, 0, 0}, NULL, NULL};
    HgFactors factors = hg_als(arena, &matrix, &(HgAlsOptions){.factors = 4, .iterations = 2, .threads = 1});

    assert_true(hg_dot(factors.columns.cells, factors.columns.cells, 3 * factors.columns.stride) == 0);
}

int
main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(loading_blas_starts_no_thread_and_restores_the_environment),
        cmocka_unit_test(a_product_on_another_thread_starts_no_more),
        cmocka_unit_test(solves_from_the_lower_triangle),
        cmocka_unit_test(recovers_a_matrix_with_factors_to_spare),
        cmocka_unit_test(leaves_no_gradient_in_the_columns),
        cmocka_unit_test(is_the_same_on_any_number_of_threads),
        cmocka_unit_test(gives_zeroes_for_an_empty_matrix),
    };

    arena = hg_arena_create(NULL);

    int failures = cmocka_run_group_tests(tests, NULL, NULL);

    hg_arena_destroy(arena);
    return failures;
}
