/*
 * Numbers for several properties side by side. The fit works on HG_LANES training properties at once, one
 * vector register wide; a question runs the same code one lane wide, and gets the same bits.
 */
#ifndef HG_LANES_H
#define HG_LANES_H

#include "core/math/matrix.h"
#include "core/ranker/words.h"

#define HG_LANES 16

typedef struct HgLanes
{
    float *cells;
    uint32_t rows;
    uint32_t width;
} HgLanes;

/* All zeroes. */
static inline HgLanes
hg_lanes(HgArena *arena, uint32_t rows, uint32_t width)
{
    return (HgLanes){hg_matrix(arena, (uint32_t) ((size_t) rows * width / HG_LANES + 1), HG_LANES).cells,
                     rows, width};
}

static inline void
hg_clear_lanes(HgLanes lanes)
{
    memset(lanes.cells, 0, (size_t) lanes.rows * lanes.width * sizeof *lanes.cells);
}

static inline float *
hg_lane_row(HgLanes lanes, size_t row)
{
    return lanes.cells + row * lanes.width;
}

/*
 * Sums the listed rows. Taking `stride` at a time, with those past the end as zeroes, spares a short list a
 * branch that cannot be predicted.
 */
HG_SPECIALISED void
hg_sum_rows(HgIds list, uint32_t stride, const float *restrict rows, size_t width, float *restrict sum)
{
    float own[HG_LANES] = {0};

    for (uint32_t first = 0; first < list.count; first += stride)
#pragma GCC unroll 8
        for (uint32_t i = 0; i < stride; i++)
        {
            static const float counts[] = {0, 1};
            const float *row = rows + list.items[HG_MIN(first + i, list.count - 1)] * width;

            for (size_t lane = 0; lane < width; lane++)
                own[lane] += counts[first + i < list.count] * row[lane];
        }
    memcpy(sum, own, width * sizeof *sum);
}

/* Sums the rows of a paper's words. Row 0 stands for no word, and must be 0. */
HG_SPECIALISED void
hg_sum_words(const uint16_t *words, const float *restrict rows, size_t width, float *restrict sum)
{
    float parts[4][HG_LANES];

#pragma GCC unroll 32
    for (size_t at = 0; at < HG_PAPER_WORDS; at++)
        for (size_t lane = 0; lane < width; lane++)
            parts[at % 4][lane] = rows[words[at] * width + lane] + (at < 4 ? -0.0F : parts[at % 4][lane]);
    for (size_t lane = 0; lane < width; lane++)
        sum[lane] = (parts[0][lane] + parts[1][lane]) + (parts[2][lane] + parts[3][lane]);
}

/* Adds the values to each of the listed rows. */
HG_SPECIALISED void
hg_add_to_rows(HgIds list, const float *restrict values, float *restrict rows, size_t width)
{
    for (uint32_t at = 0; at < list.count; at++)
        for (size_t lane = 0; lane < width; lane++)
            rows[list.items[at] * width + lane] += values[lane];
}

#endif
