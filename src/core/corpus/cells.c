#include "core/corpus/cells.h"

/* So many of the longest steps can be summed in 32 bits, and so many of the largest bytes. */
#define UNITS_IN_32_BITS (UINT32_MAX >> 2 * HG_STEP_BITS)
#define BYTES_IN_32_BITS (UINT32_MAX / UINT8_MAX)
/* The weighted bytes of so many light rows can be summed in 16 bits. */
#define GROUP_ROWS 8
#define LIGHT_WEIGHT (UINT16_MAX / UINT8_MAX / GROUP_ROWS)

static HG_VECTORISED uint64_t
last_index(HgCells cells)
{
    uint64_t index = 0;

    for (size_t length; (length = HG_MIN((size_t) (cells.end - cells.at), UNITS_IN_32_BITS));
         cells.at += length)
    {
        uint32_t steps = 0;

        for (size_t i = 0; i < length; i++)
            steps += hg_unit_step(cells.at[i]);
        index += steps;
    }
    return index;
}

static HgCells
read_line(HgStore *store, HgSection table, uint32_t line, uint32_t dense_units, uint32_t indexes)
{
    size_t length;
    const uint16_t *units = hg_store_rows(store, table, sizeof *units, (HgRange){line, line + 1}, &length);
    HgCells cells = {units + HG_MIN(dense_units, length), units + length};

    if (length < dense_units || (cells.at < cells.end && last_index(cells) >= indexes))
        hg_damaged("a link is out of range");
    return cells;
}

/* The dense parts of rows are summed in narrow numbers for as long as those cannot overflow. */
typedef struct Products
{
    size_t columns;
    double *wide;
    uint32_t *narrow;
    uint32_t narrow_weight;
    /* Light rows wait here for a full group. */
    const uint8_t *group[GROUP_ROWS];
    uint16_t group_weights[GROUP_ROWS];
    uint32_t waiting;
} Products;

static HG_VECTORISED void
widen(Products *products)
{
    for (size_t column = 0; column < products->columns; column++)
        products->wide[column] += products->narrow[column];
    memset(products->narrow, 0, products->columns * sizeof *products->narrow);
    products->narrow_weight = 0;
}

static uint32_t *
narrow_sums(Products *products, uint32_t weight)
{
    if (products->narrow_weight + weight > BYTES_IN_32_BITS)
        widen(products);
    products->narrow_weight += weight;
    return products->narrow;
}

static HG_VECTORISED void
add_bytes(const uint8_t *restrict bytes, size_t length, uint32_t weight, uint32_t *restrict sums)
{
    for (size_t i = 0; i < length; i++)
        sums[i] += weight * bytes[i];
}

static HG_VECTORISED void
add_group(const Products *products, uint32_t *restrict sums)
{
    const Products own = *products;

    for (size_t i = 0; i < own.columns; i++)
    {
        uint16_t sum = 0;

#pragma GCC unroll 8
        for (int row = 0; row < GROUP_ROWS; row++)
            sum += (uint16_t) (own.group_weights[row] * own.group[row][i]);
        sums[i] += sum;
    }
}

static void
add_light_row(Products *products, const uint8_t *bytes, uint32_t weight)
{
    products->group[products->waiting] = bytes;
    products->group_weights[products->waiting] = (uint16_t) weight;
    products->waiting = (products->waiting + 1) % GROUP_ROWS;
    if (products->waiting == 0)
        add_group(products, narrow_sums(products, GROUP_ROWS * LIGHT_WEIGHT));
}

static void
add_dense_part(Products *products, const uint8_t *bytes, uint32_t weight)
{
    if (weight <= LIGHT_WEIGHT)
        add_light_row(products, bytes, weight);
    else
        for (uint32_t part; (part = HG_MIN(weight, BYTES_IN_32_BITS)); weight -= part)
            add_bytes(bytes, products->columns, part, narrow_sums(products, part));
}

double *
hg_column_products(HgArena *arena, const HgPackedLinks *links, HgAxis rows, const uint32_t *counts)
{
    const HgRowTotals *totals = hg_store_read(links->store, HG_LINK_TOTALS, sizeof *totals, 0, rows.count);
    uint32_t columns = links->keywords.count;
    /* A matrix's row is aligned for vectors. */
    Products products = {.columns = columns,
                         .wide = hg_new0(arena, double, columns),
                         .narrow = (uint32_t *) hg_matrix(arena, 1, columns).cells};

    for (uint32_t row = 0; row < rows.count; row++)
    {
        uint32_t weight = counts[rows.ids[row]];

        if (weight == 0)
            continue;

        uint32_t dense_units = hg_dense_units(totals[row], columns);
        HgCells cells = read_line(links->by_row, HG_ROW_CELLS, row, dense_units, columns);

        hg_poll();
        if (dense_units)
            add_dense_part(&products, (const uint8_t *) (cells.at - dense_units), weight);
        hg_add_cells(cells, weight, products.wide);
    }
    while (products.waiting)
        add_light_row(&products, products.group[0], 0);
    widen(&products);
    return products.wide;
}

HgCells
hg_column_cells(const HgPackedLinks *links, uint32_t column)
{
    return read_line(links->store, HG_COLUMN_CELLS, column, 0, links->entity_count);
}

void
hg_load_columns(const HgPackedLinks *links)
{
    for (HgSection section = HG_COLUMN_CELLS; section <= HG_COLUMN_CELLS_ITEMS; section++)
        hg_store_read(links->store, section, 1, 0, hg_store_length(links->store, section));
}

void
hg_add_cells(HgCells cells, double weight, double *sums)
{
    for (; cells.at < cells.end; cells.at++)
    {
        sums += hg_unit_step(*cells.at);
        *sums += weight * hg_unit_count(*cells.at);
    }
}

/* Returns the new length of the list, which must have room for one more. */
static inline size_t
spread(uint32_t index, uint32_t count, uint32_t *counts, uint32_t *indexes, size_t listed)
{
    bool is_new = (counts[index] == 0) & (count > 0);

    indexes[listed] = index;
    counts[index] += count;
    return listed + is_new;
}

void
hg_spread_cells(HgArena *arena, HgCells cells, uint32_t *counts, HgIdVec *indexes)
{
    size_t listed = indexes->count;

    hg_reserve(arena, indexes, (size_t) (cells.end - cells.at));
    for (uint32_t index = 0; cells.at < cells.end; cells.at++)
    {
        index += hg_unit_step(*cells.at);
        listed = spread(index, hg_unit_count(*cells.at), counts, indexes->items, listed);
    }
    indexes->count = listed;
}

void
hg_spread_row(HgArena *arena, const HgPackedLinks *links, uint32_t row, uint32_t *counts, HgIdVec *indexes)
{
    const HgRowTotals *totals = hg_store_read(links->store, HG_LINK_TOTALS, sizeof *totals, row, 1);
    uint32_t columns = links->keywords.count;
    uint32_t dense_units = hg_dense_units(*totals, columns);
    HgCells cells = read_line(links->by_row, HG_ROW_CELLS, row, dense_units, columns);
    const uint8_t *bytes = (const uint8_t *) (cells.at - dense_units);
    size_t listed = 0;

    indexes->count = 0;
    hg_reserve(arena, indexes, columns);
    for (uint32_t column = 0; dense_units && column < columns; column++)
        listed = spread(column, bytes[column], counts, indexes->items, listed);
    indexes->count = listed;
    hg_spread_cells(arena, cells, counts, indexes);
}

/* Returns how many cells it wrote. There must be room for one for each unit. */
static size_t
unpack_column(HgCells cells, HgAxis rows, uint32_t *ids, float *values)
{
    size_t written = 0;
    uint32_t count = 0;

    for (uint32_t entity = 0; cells.at < cells.end; cells.at++)
    {
        entity += hg_unit_step(*cells.at);
        count += hg_unit_count(*cells.at);
        if (cells.at + 1 < cells.end && cells.at[1] <= HG_MAX_UNIT_COUNT)
            continue;
        ids[written] = rows.index_of[entity];
        values[written] = (float) count;
        written += (rows.index_of[entity] != HG_NONE) & (count > 0);
        count = 0;
    }
    return written;
}

HgSparse
hg_unpack_columns(HgArena *arena, const HgPackedLinks *links, HgAxis rows)
{
    size_t units = hg_store_length(links->store, HG_COLUMN_CELLS_ITEMS) / sizeof(uint16_t);
    size_t *starts = hg_new0(arena, size_t, (size_t) links->keywords.count + 1);
    uint32_t *ids = hg_new(arena, uint32_t, units);
    float *values = hg_new(arena, float, units);

    hg_load_columns(links);
    /* Each line starts where the last one ends, so together they have no more units than the section. */
    for (uint32_t column = 0; column < links->keywords.count; column++)
    {
        size_t start = starts[column];

        hg_poll();
        starts[column + 1] =
            start + unpack_column(hg_column_cells(links, column), rows, ids + start, values + start);
    }
    return (HgSparse){links->keywords.count, rows.count, starts, ids, values};
}

HgSparse
hg_unpack_rows(HgArena *arena, const HgPackedLinks *links, HgAxis rows)
{
    HgArena *scratch = hg_arena_create(arena);
    HgSparse columns = hg_unpack_columns(scratch, links, rows);
    HgSparse matrix = hg_sparse_transpose(arena, &columns);

    hg_arena_destroy(scratch);
    return matrix;
}
