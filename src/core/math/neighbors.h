/*
 * The nearest rows of a matrix of counts, by cosine. Products are exact, and rows are compared by
 * product^2 / |row|^2, which rounds once: equal cosines tie, and the lower rank wins on any machine.
 */
#ifndef HG_NEIGHBORS_H
#define HG_NEIGHBORS_H

#include "core/math/matrix.h"

/* The same number for each row, nearest first. Where too few have a cosine above 0, zeroes follow. */
typedef struct HgNeighbors
{
    uint32_t width;
    uint32_t *ids;
    double *cosines;
} HgNeighbors;

/* What is known of each row beforehand. */
typedef struct HgPoints
{
    uint32_t count;
    /* Its product with itself. */
    const double *squares;
    const uint32_t *ranks;
} HgPoints;

/* The k nearest other rows of every row. */
extern HgNeighbors hg_all_neighbors(HgArena *arena, const HgSparse *matrix, const uint32_t *ranks,
                                    uint32_t k);

/* The k nearest to one vector, given its products with each row and with itself. */
extern HgNeighbors hg_neighbors_of(HgArena *arena, const HgPoints *points, const double *products,
                                   double square, uint32_t k);

static inline HgNeighbors
hg_neighbors_at(const HgNeighbors *all, size_t row)
{
    return (HgNeighbors){all->width, all->ids + row * all->width, all->cosines + row * all->width};
}

#endif
