/*
 * There are two ways to multiply every row by every other, and the cheaper is chosen.
 *
 * By blocks: with the fullest rows first, a few are spread out side by side, so that each cell of a later
 * row meets them all in one vector operation. Each pair is visited once, at the cost of its emptier row.
 *
 * By columns: a row meets only the rows that share a column with it, which wins if those are few.
 */
#include "core/math/neighbors.h"

#include "core/base/best.h"
#include "core/base/sort.h"
#include "core/base/threads.h"

#define LANES 32
/* Sums of whole numbers are exact in floats below this. */
#define EXACT_IN_FLOAT 0x1p24
/* More than the rounding error of the quick test for closeness. */
#define SLACK (1 + 1e-12)
/* In units of one cell meeting one block. */
#define COST_OF_FILTER 12
#define COST_BY_COLUMN 2

/* Each worker has the best that it has seen of every row. */
typedef struct Worker
{
    HgBest *nearest;
    /* By blocks: lines of LANES, and each column's line. Empty columns share line 0, to spare the cache. */
    HgMatrix block;
    uint32_t *lines;
    /* By columns: by row. */
    double *products;
    uint32_t *touched;
} Worker;

typedef struct Search
{
    /* A copy with the fullest rows first, so that it is read from start to end. */
    const HgSparse *matrix;
    HgPoints points;
    /* The id is the caller's number for the row. */
    HgKeyed *order;
    HgSparse transposed;
    Worker workers[HG_MAX_THREADS];
} Search;

typedef struct Lanes
{
    double inverse_squares[LANES];
    double floors[LANES];
    double largest_square;
} Lanes;

static inline void
offer(HgBest *nearest, const HgPoints *points, uint32_t row, double product)
{
    double closeness = product * product / points->squares[row];

    if (hg_may_enter(nearest, closeness) && product > 0 && points->squares[row] > 0)
        hg_offer(nearest, closeness, (uint64_t) points->ranks[row] << 32 | row);
}

static HgNeighbors
allocate(HgArena *arena, size_t rows, uint32_t width)
{
    size_t cells = rows * width;

    return (HgNeighbors){width, hg_new0(arena, uint32_t, cells), hg_new0(arena, double, cells)};
}

static void
write_out(HgBest *nearest, double square, HgNeighbors out)
{
    hg_sort_best(nearest);
    for (uint32_t i = 0; i < nearest->count && square > 0; i++)
    {
        out.ids[i] = (uint32_t) nearest->entries[i].tie;
        out.cosines[i] = sqrt(nearest->entries[i].score / square);
    }
}

HgNeighbors
hg_neighbors_of(HgArena *arena, const HgPoints *points, const double *products, double square, uint32_t k)
{
    HgNeighbors neighbors = allocate(arena, 1, HG_MIN(k, points->count));
    HgBest nearest = hg_best_in(hg_new(arena, HgEntry, neighbors.width), neighbors.width);

    for (uint32_t row = 0; row < points->count; row++)
        offer(&nearest, points, row, products[row]);
    write_out(&nearest, square, neighbors);
    return neighbors;
}

/* The compiler keeps these in registers, which it does not do for an array of floats. */
typedef float Floats __attribute__((vector_size(8 * sizeof(float))));

/* A row's products with each lane, if none is too large for a float. */
static HG_VECTORISED void
multiply_small(const HgSparse *matrix, uint32_t row, const Worker *worker, double *restrict products)
{
    Floats sums[LANES / 8] = {0};

    for (size_t at = matrix->starts[row]; at < matrix->starts[row + 1]; at++)
    {
        const Floats *line =
            (const Floats *) (worker->block.cells + (size_t) worker->lines[matrix->ids[at]] * LANES);

#pragma GCC unroll 4
        for (int part = 0; part < LANES / 8; part++)
            sums[part] += matrix->values[at] * line[part];
    }

    float flat[LANES];

    memcpy(flat, sums, sizeof flat);
    for (int lane = 0; lane < LANES; lane++)
        products[lane] = flat[lane];
}

static HG_VECTORISED void
multiply_large(const HgSparse *matrix, uint32_t row, const Worker *worker, double *restrict products)
{
    memset(products, 0, LANES * sizeof *products);
    for (size_t at = matrix->starts[row]; at < matrix->starts[row + 1]; at++)
    {
        const float *line = worker->block.cells + (size_t) worker->lines[matrix->ids[at]] * LANES;
        double value = matrix->values[at];

        for (int lane = 0; lane < LANES; lane++)
            products[lane] += value * line[lane];
    }
}

/* A bit for each lane that may be among the row's nearest, or have the row among its own. */
static HG_VECTORISED uint64_t
close_lanes(const Lanes *lanes, const double *products, double inverse_square, double floor)
{
    uint64_t close = 0;

    for (uint64_t lane = 0; lane < LANES; lane++)
    {
        double square = products[lane] * products[lane] * SLACK;

        close |= (uint64_t) ((square > 0) & ((square * inverse_square >= lanes->floors[lane]) |
                                             (square * lanes->inverse_squares[lane] >= floor)))
                 << lane;
    }
    return close;
}

static double
inverse(double square)
{
    return square > 0 ? 1 / square : 0;
}

static Lanes
spread_rows(const Search *search, const Worker *worker, size_t first, size_t end)
{
    const HgSparse *matrix = search->matrix;
    Lanes lanes = {0};
    uint32_t used = 0;

    memset(worker->lines, 0, matrix->columns * sizeof *worker->lines);
    for (size_t at = matrix->starts[first]; at < matrix->starts[end]; at++)
        if (worker->lines[matrix->ids[at]] == 0)
            worker->lines[matrix->ids[at]] = ++used;
    memset(worker->block.cells, 0, hg_matrix_bytes(used + 1, LANES));
    for (size_t lane = 0; lane < end - first; lane++)
    {
        size_t row = first + lane;

        lanes.inverse_squares[lane] = inverse(search->points.squares[row]);
        lanes.floors[lane] = worker->nearest[row].floor;
        lanes.largest_square = HG_MAX(lanes.largest_square, search->points.squares[row]);
        for (size_t at = matrix->starts[row]; at < matrix->starts[row + 1]; at++)
            hg_matrix_row(&worker->block, worker->lines[matrix->ids[at]])[lane] = matrix->values[at];
    }
    return lanes;
}

static void
search_block(void *shared, int index, size_t first, size_t end)
{
    const Search *search = shared;
    const Worker *worker = &search->workers[index];
    Lanes lanes = spread_rows(search, worker, first, end);
    double products[LANES];

    for (uint32_t row = (uint32_t) first + 1; row < search->points.count; row++)
    {
        double square = search->points.squares[row];

        if (row % 256 == 0)
            hg_poll();
        if (square * lanes.largest_square < EXACT_IN_FLOAT * EXACT_IN_FLOAT)
            multiply_small(search->matrix, row, worker, products);
        else
            multiply_large(search->matrix, row, worker, products);

        uint64_t close = close_lanes(&lanes, products, inverse(square), worker->nearest[row].floor);

        /* A row of the block itself meets only those before it. */
        close &= ((uint64_t) 1 << HG_MIN(row - first, LANES)) - 1;
        for (; close; close &= close - 1)
        {
            int lane = __builtin_ctzll(close);
            HgBest *of_lane = &worker->nearest[first + lane];

            offer(&worker->nearest[row], &search->points, (uint32_t) first + lane, products[lane]);
            offer(of_lane, &search->points, row, products[lane]);
            lanes.floors[lane] = of_lane->floor;
        }
    }
}

static void
search_by_columns(void *shared, int index, size_t first, size_t end)
{
    const Search *search = shared;
    const HgSparse *matrix = search->matrix;
    const HgSparse *columns = &search->transposed;
    const Worker *worker = &search->workers[index];

    for (size_t row = first; row < end; row++)
    {
        size_t touched = 0;

        for (size_t at = matrix->starts[row]; at < matrix->starts[row + 1]; at++)
        {
            double value = matrix->values[at];

            hg_poll();
            for (size_t i = columns->starts[matrix->ids[at]]; i < columns->starts[matrix->ids[at] + 1]; i++)
            {
                worker->touched[touched] = columns->ids[i];
                touched += worker->products[columns->ids[i]] == 0;
                worker->products[columns->ids[i]] += value * columns->values[i];
            }
        }
        for (size_t i = 0; i < touched; i++)
        {
            uint32_t other = worker->touched[i];

            if (other != row)
                offer(&worker->nearest[row], &search->points, other, worker->products[other]);
            worker->products[other] = 0;
        }
    }
}

static HgSparse
sort_rows(HgArena *arena, const HgSparse *matrix, HgKeyed *order)
{
    size_t *starts = hg_new0(arena, size_t, (size_t) matrix->rows + 1);
    uint32_t *ids = hg_new(arena, uint32_t, matrix->starts[matrix->rows]);
    float *values = hg_new(arena, float, matrix->starts[matrix->rows]);

    for (uint32_t row = 0; row < matrix->rows; row++)
        order[row] = (HgKeyed){UINT32_MAX - (matrix->starts[row + 1] - matrix->starts[row]), row};
    hg_sort_keyed(arena, order, matrix->rows);
    for (uint32_t row = 0; row < matrix->rows; row++)
    {
        size_t from = matrix->starts[order[row].id];
        size_t length = matrix->starts[order[row].id + 1] - from;

        hg_poll();
        starts[row + 1] = starts[row] + length;
        if (length == 0)
            continue;
        memcpy(ids + starts[row], matrix->ids + from, length * sizeof *ids);
        memcpy(values + starts[row], matrix->values + from, length * sizeof *values);
    }
    return (HgSparse){matrix->rows, matrix->columns, starts, ids, values};
}

static HgPoints
measure_rows(HgArena *arena, const Search *search, const uint32_t *given_ranks)
{
    const HgSparse *matrix = search->matrix;
    double *squares = hg_new(arena, double, matrix->rows);
    uint32_t *ranks = hg_new(arena, uint32_t, matrix->rows);

    for (uint32_t row = 0; row < matrix->rows; row++)
    {
        double square = 0;

        hg_poll();
        for (size_t at = matrix->starts[row]; at < matrix->starts[row + 1]; at++)
            square += (double) matrix->values[at] * matrix->values[at];
        squares[row] = square;
        ranks[row] = given_ranks[search->order[row].id];
    }
    return (HgPoints){matrix->rows, squares, ranks};
}

static bool
blocks_are_cheaper(HgArena *arena, const Search *search)
{
    const HgSparse *matrix = search->matrix;
    uint32_t *heights = hg_new0(arena, uint32_t, matrix->columns);
    double by_blocks = (double) matrix->rows / LANES * matrix->columns;
    double by_columns = 0;

    for (size_t at = 0; at < matrix->starts[matrix->rows]; at++)
        heights[matrix->ids[at]]++;
    for (uint32_t column = 0; column < matrix->columns; column++)
        by_columns += (double) heights[column] * heights[column] * COST_BY_COLUMN;
    for (uint32_t place = 0; place < matrix->rows; place++)
        by_blocks += (double) (UINT32_MAX - search->order[place].key + COST_OF_FILTER) * place / LANES;
    return by_blocks < by_columns;
}

static Worker
make_worker(HgArena *arena, const HgSparse *matrix, uint32_t width, bool by_blocks)
{
    HgEntry *entries = hg_new(arena, HgEntry, (size_t) matrix->rows * width);
    Worker worker = {.nearest = hg_new(arena, HgBest, matrix->rows)};

    for (size_t row = 0; row < matrix->rows; row++)
        worker.nearest[row] = hg_best_in(entries + row * width, width);
    if (by_blocks)
    {
        worker.block = hg_matrix(arena, matrix->columns + 1, LANES);
        worker.lines = hg_new(arena, uint32_t, matrix->columns);
    }
    else
    {
        worker.products = hg_new0(arena, double, matrix->rows);
        worker.touched = hg_new(arena, uint32_t, (size_t) matrix->rows + 1);
    }
    return worker;
}

HgNeighbors
hg_all_neighbors(HgArena *arena, const HgSparse *matrix, const uint32_t *ranks, uint32_t k)
{
    HgArena *scratch = hg_arena_create(arena);
    HgNeighbors neighbors = allocate(arena, matrix->rows, HG_MIN(k, matrix->rows));
    HgKeyed *order = hg_new(scratch, HgKeyed, matrix->rows);
    HgSparse sorted = sort_rows(scratch, matrix, order);
    Search search = {.matrix = &sorted, .order = order};
    int threads = hg_threads();

    search.points = measure_rows(scratch, &search, ranks);

    bool by_blocks = blocks_are_cheaper(scratch, &search);

    if (!by_blocks)
        search.transposed = hg_sparse_transpose(scratch, &sorted);
    for (int i = 0; i < threads; i++)
        search.workers[i] = make_worker(scratch, matrix, neighbors.width, by_blocks);
    hg_parallel_for(threads, matrix->rows, LANES, by_blocks ? search_block : search_by_columns, &search);
    for (uint32_t row = 0; row < matrix->rows; row++)
    {
        HgBest *nearest = &search.workers[0].nearest[row];
        HgNeighbors out = hg_neighbors_at(&neighbors, order[row].id);

        for (int i = 1; i < threads; i++)
            hg_offer_all(nearest, &search.workers[i].nearest[row]);
        write_out(nearest, search.points.squares[row], out);
        for (uint32_t i = 0; i < nearest->count; i++)
            out.ids[i] = order[out.ids[i]].id;
    }
    hg_arena_destroy(scratch);
    return neighbors;
}
