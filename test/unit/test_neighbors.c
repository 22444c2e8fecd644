/* The nearest rows against a search of every pair in whole numbers. */
#include <math.h>

#include "core/base/hash.h"
#include "core/base/threads.h"
#include "core/math/neighbors.h"

#include "fixtures.h"

typedef struct Shape
{
    uint32_t rows;
    uint32_t columns;
    /* The most cells of a row, and the largest count. */
    uint32_t cells;
    uint32_t count;
    uint32_t k;
} Shape;

static uint32_t *
draw_counts(HgArena *arena, Shape shape, uint64_t *seed)
{
    uint32_t *dense = hg_new0(arena, uint32_t, (size_t) shape.rows * shape.columns);

    for (size_t row = 0; row < shape.rows; row++)
        for (uint32_t left = hg_random_below(seed, shape.cells + 1); left > 0; left--)
            dense[row * shape.columns + hg_random_below(seed, shape.columns)] =
                1 + hg_random_below(seed, row % 3 ? 2 : shape.count);
    return dense;
}

static HgSparse
compress(HgArena *arena, Shape shape, const uint32_t *dense)
{
    size_t *starts = hg_new0(arena, size_t, shape.rows + 1);
    size_t most = (size_t) shape.rows * shape.cells;
    uint32_t *ids = hg_new(arena, uint32_t, most);
    float *values = hg_new(arena, float, most);
    size_t count = 0;

    for (size_t row = 0; row < shape.rows; starts[++row] = count)
        for (uint32_t column = 0; column < shape.columns; column++)
            if (dense[row * shape.columns + column])
            {
                ids[count] = column;
                values[count++] = (float) dense[row * shape.columns + column];
            }
    return (HgSparse){shape.rows, shape.columns, starts, ids, values};
}

static uint64_t
product(Shape shape, const uint32_t *dense, size_t a, size_t b)
{
    uint64_t sum = 0;

    for (size_t column = 0; column < shape.columns; column++)
        sum += (uint64_t) dense[a * shape.columns + column] * dense[b * shape.columns + column];
    return sum;
}

/* Ranks run backwards, so of equals the last row wins. HG_NONE if all products are 0. */
static uint32_t
nearest(uint32_t rows, const uint64_t *products, const uint64_t *squares)
{
    uint32_t best = HG_NONE;

    for (uint32_t row = 0; row < rows; row++)
        if (products[row] &&
            (best == HG_NONE || (__uint128_t) products[row] * products[row] * squares[best] >=
                                    (__uint128_t) products[best] * products[best] * squares[row]))
            best = row;
    return best;
}

static void
check(Shape shape, int threads)
{
    HgArena *arena = hg_arena_create(NULL);
    const uint32_t *dense = draw_counts(arena, shape, &(uint64_t){threads});
    HgSparse matrix = compress(arena, shape, dense);
    uint32_t *ranks = hg_new(arena, uint32_t, shape.rows);
    uint64_t *squares = hg_new(arena, uint64_t, shape.rows);
    uint64_t *products = hg_new(arena, uint64_t, shape.rows);

    for (uint32_t row = 0; row < shape.rows; row++)
    {
        ranks[row] = shape.rows - row;
        squares[row] = product(shape, dense, row, row);
    }
    hg_set_threads(threads);

    HgNeighbors all = hg_all_neighbors(arena, &matrix, ranks, shape.k);

    assert_int_equal(all.width, HG_MIN(shape.k, shape.rows));
    for (uint32_t row = 0; row < shape.rows; row++)
    {
        HgNeighbors found = hg_neighbors_at(&all, row);

        for (uint32_t other = 0; other < shape.rows; other++)
            products[other] = other == row ? 0 : product(shape, dense, row, other);
        for (uint32_t i = 0; i < found.width; i++)
        {
            uint32_t best = nearest(shape.rows, products, squares);

            if (best == HG_NONE)
            {
                assert_true(found.cosines[i] == 0);
                continue;
            }
            assert_int_equal(found.ids[i], best);
            assert_true(fabs(found.cosines[i] - (double) products[best] / sqrt((double) squares[row]) /
                                                    sqrt((double) squares[best])) < 1e-14);
            products[best] = 0;
        }
    }
    hg_arena_destroy(arena);
}

static void
check_on_threads(Shape shape)
{
    check(shape, 1);
    check(shape, 3);
}

static void
full_rows_with_many_ties(void **state)
{
    check_on_threads((Shape){333, 6, 5, 3, 10});
}

static void
products_too_large_for_floats(void **state)
{
    check_on_threads((Shape){200, 40, 60, 5000, 5});
}

static void
nearly_empty_rows(void **state)
{
    check_on_threads((Shape){400, 300, 3, 4, 3});
}

static void
fewer_rows_than_neighbors(void **state)
{
    for (uint32_t rows = 0; rows <= 66; rows += 1 + rows / 4)
        check_on_threads((Shape){rows, 4, 6, 3, 100});
}

int
main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(full_rows_with_many_ties), cmocka_unit_test(products_too_large_for_floats),
        cmocka_unit_test(nearly_empty_rows), cmocka_unit_test(fewer_rows_than_neighbors)};

    return cmocka_run_group_tests(tests, NULL, NULL);
}
