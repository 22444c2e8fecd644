#include "core/ranker/lanes.h"

#include "core/math/matrix.h"

#define ROWS_PER_POLL 1024

/* Each loop is compiled once for each width, as a constant. */
#define SPECIALISED static inline __attribute__((always_inline))

HgLanes
hg_lanes(HgArena *arena, uint32_t rows, uint32_t width)
{
    return (HgLanes){width == 1 ? hg_new0(arena, float, rows) : hg_matrix(arena, rows, width).cells, rows,
                     width};
}

void
hg_clear_lanes(HgLanes lanes)
{
    memset(lanes.cells, 0, (size_t) lanes.rows * lanes.width * sizeof *lanes.cells);
}

/* Two sums, so that an addition need not wait for the last. */
SPECIALISED void
collect_row(HgIds list, float weight, const float *restrict items, float *restrict sum, size_t width)
{
    float even[HG_LANES] = {0};
    float odd[HG_LANES] = {0};
    uint32_t at = 0;

    for (; at + 1 < list.count; at += 2)
        for (size_t lane = 0; lane < width; lane++)
        {
            even[lane] += items[list.items[at] * width + lane];
            odd[lane] += items[list.items[at + 1] * width + lane];
        }
    if (at < list.count)
        for (size_t lane = 0; lane < width; lane++)
            even[lane] += items[list.items[at] * width + lane];
    for (size_t lane = 0; lane < width; lane++)
        sum[lane] = weight * (even[lane] + odd[lane]);
}

HG_VECTORISED void
hg_collect(HgRowLists lists, const float *weights, HgLanes items, HgLanes sums)
{
    for (uint32_t row = 0; row < sums.rows; row++)
    {
        float weight = weights ? weights[row] : 1;

        if (row % ROWS_PER_POLL == 0)
            hg_poll();
        if (sums.width == 1)
            collect_row(hg_row_list(lists, row), weight, items.cells, hg_lane_row(sums, row), 1);
        else
            collect_row(hg_row_list(lists, row), weight, items.cells, hg_lane_row(sums, row), HG_LANES);
    }
}

SPECIALISED void
spread_row(HgIds list, float weight, const float *restrict value, float *restrict items, size_t width)
{
    for (uint32_t at = 0; at < list.count; at++)
        for (size_t lane = 0; lane < width; lane++)
            items[list.items[at] * width + lane] += weight * value[lane];
}

static void
spread_flat(HgRowLists lists, const float *weights, const float *restrict values, float *restrict items)
{
    for (uint32_t at = 0; at < lists.item_rows.count; at++)
        items[lists.lists.items[at]] +=
            weights[lists.item_rows.items[at]] * values[lists.item_rows.items[at]];
}

HG_VECTORISED void
hg_spread(HgRowLists lists, const float *weights, HgLanes values, HgLanes items)
{
    if (lists.item_rows.count && weights && values.width == 1)
    {
        spread_flat(lists, weights, values.cells, items.cells);
        return;
    }
    for (uint32_t row = 0; row < values.rows; row++)
    {
        float weight = weights ? weights[row] : 1;

        if (row % ROWS_PER_POLL == 0)
            hg_poll();
        if (values.width == 1)
            spread_row(hg_row_list(lists, row), weight, hg_lane_row(values, row), items.cells, 1);
        else
            spread_row(hg_row_list(lists, row), weight, hg_lane_row(values, row), items.cells, HG_LANES);
    }
}

HG_VECTORISED void
hg_scale_rows(HgLanes lanes, const float *weights)
{
    for (size_t row = 0; row < lanes.rows; row++)
    {
        float weight = weights[row];

        for (size_t lane = 0; lane < lanes.width; lane++)
            lanes.cells[row * lanes.width + lane] *= weight;
    }
}
