/*
 * R in its packed form, by row and by column, so that a question reads only the lines that it needs. Columns
 * also hold the entities with one paper, which enter no margin. A line is checked whenever it is read.
 */
#ifndef HG_CELLS_H
#define HG_CELLS_H

#include "core/corpus/axes.h"
#include "core/math/matrix.h"

enum
{
    /* By column: uint32 keywords, uint32 key ranks, uint64 sums of squares. */
    HG_LINK_KEYWORDS,
    HG_LINK_RANKS,
    HG_LINK_SQUARES,
    /* By row: HgRowTotals. */
    HG_LINK_TOTALS,
    HG_COLUMN_CELLS,
    HG_COLUMN_CELLS_ITEMS,
    HG_LINK_SECTIONS,
    /* The table of a store of its own. */
    HG_ROW_CELLS = 0
};

typedef struct HgRowTotals
{
    uint64_t cells;
    uint64_t sum;
} HgRowTotals;

/*
 * The cells of one line, each unit a step from the index before, above a count. A large count takes several
 * units, and a unit without a count takes a long step. So adding a line to a sum needs no branch.
 */
typedef struct HgCells
{
    const uint16_t *at;
    const uint16_t *end;
} HgCells;

#define HG_COUNT_BITS 6
#define HG_STEP_BITS (16 - HG_COUNT_BITS)
#define HG_MAX_UNIT_COUNT ((1U << HG_COUNT_BITS) - 1)

static inline uint32_t
hg_unit_count(uint32_t unit)
{
    return unit & HG_MAX_UNIT_COUNT;
}

static inline uint32_t
hg_unit_step(uint32_t unit)
{
    return hg_unit_count(unit) ? unit >> HG_COUNT_BITS : unit >> HG_COUNT_BITS << HG_STEP_BITS;
}

/*
 * A row that is over a tenth full starts with this many units that hold a byte for every column, since those
 * are added many at a time. Its cells hold what does not fit in a byte.
 */
static inline uint32_t
hg_dense_units(HgRowTotals row, uint32_t columns)
{
    return row.cells > columns / 10 ? (columns + 1) / 2 : 0;
}

typedef struct HgPackedLinks
{
    HgStore *store;
    /* NULL unless it was asked for. */
    HgStore *by_row;
    uint32_t entity_count;
    /* The keyword of each column, ascending. */
    HgIds keywords;
} HgPackedLinks;

/* The product of each column with a vector of counts, which is indexed by entity. */
extern double *hg_column_products(HgArena *arena, const HgPackedLinks *links, HgAxis rows,
                                  const uint32_t *counts);

/* Its indexes are entities. Any thread may call it after hg_load_columns. */
extern HgCells hg_column_cells(const HgPackedLinks *links, uint32_t column);
extern void hg_load_columns(const HgPackedLinks *links);

/* sums[index] += weight * count */
extern void hg_add_cells(HgCells cells, double weight, double *sums);
/* Adds each count to counts[index], which must be 0, and adds the indexes to the list. */
extern void hg_spread_cells(HgArena *arena, HgCells cells, uint32_t *counts, HgIdVec *indexes);
/* The same for the columns of a row, in place of what the list held. */
extern void hg_spread_row(HgArena *arena, const HgPackedLinks *links, uint32_t row, uint32_t *counts,
                          HgIdVec *indexes);

/* R, or its transpose, unpacked. */
extern HgSparse hg_unpack_rows(HgArena *arena, const HgPackedLinks *links, HgAxis rows);
extern HgSparse hg_unpack_columns(HgArena *arena, const HgPackedLinks *links, HgAxis rows);

#endif
