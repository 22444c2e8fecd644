/*
 * Numbers for several properties side by side. The fit works on HG_LANES training properties at once, one
 * vector register wide; a question runs the same code one lane wide.
 */
#ifndef HG_LANES_H
#define HG_LANES_H

#include "core/base/lists.h"

#define HG_LANES 16

typedef struct HgLanes
{
    float *cells;
    uint32_t rows;
    /* 1 or HG_LANES. */
    uint32_t width;
} HgLanes;

/* All zeroes. */
extern HgLanes hg_lanes(HgArena *arena, uint32_t rows, uint32_t width);
extern void hg_clear_lanes(HgLanes lanes);

static inline float *
hg_lane_row(HgLanes lanes, size_t row)
{
    return lanes.cells + row * lanes.width;
}

/* A list for each row of some lanes: row i has list chosen[i], or list i if chosen is NULL. */
typedef struct HgRowLists
{
    HgLists lists;
    const uint32_t *chosen;
    /* Optional: the row of every item. One flat loop is far faster than a loop for each of many short lists.
     */
    HgIds item_rows;
} HgRowLists;

static inline HgIds
hg_row_list(HgRowLists rows, uint32_t row)
{
    return hg_list(rows.lists, rows.chosen ? rows.chosen[row] : row);
}

/* Sets each row of `sums` to its weight times the sum of the rows of `items` that it lists. */
extern void hg_collect(HgRowLists lists, const float *weights, HgLanes items, HgLanes sums);

/* Adds each row of `values`, times its weight, to the rows of `items` that it lists. NULL weights are 1. */
extern void hg_spread(HgRowLists lists, const float *weights, HgLanes values, HgLanes items);

/* Multiplies each row by its weight. */
extern void hg_scale_rows(HgLanes lanes, const float *weights);

#endif
