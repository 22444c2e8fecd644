/*
 * Alternating least squares. It minimises |R - P Q'|^2 + regularization * (|P|^2 + |Q|^2) over every cell of
 * R, the empty ones too. One seed gives the same factors on any number of threads.
 */
#ifndef HG_ALS_H
#define HG_ALS_H

#include "core/math/matrix.h"

typedef struct HgAlsOptions
{
    uint32_t factors;
    uint32_t iterations;
    double regularization;
    uint64_t seed;
    int threads;
    /* Counted in iterations. It may be NULL. */
    HgProgress progress;
} HgAlsOptions;

typedef struct HgFactors
{
    /* P */
    HgMatrix rows;
    /* Q, which is solved last. */
    HgMatrix columns;
    /* hg_ridge_solver of P. */
    HgMatrix solver;
} HgFactors;

extern HgFactors hg_als(HgArena *arena, const HgSparse *matrix, const HgAlsOptions *options);
/* What hg_als allocates. */
extern size_t hg_als_bytes(const HgSparse *matrix, uint32_t factors);

/*
 * Fills solver, of the same shape as P, with P (P'P + regularization I)^-1. The factors of any column r, in
 * the matrix or not, are then the sum over x of r[x] times row x of solver.
 */
extern void hg_ridge_solver(HgArena *scratch, const HgMatrix *factors, double regularization, int threads,
                            const HgMatrix *solver);

#endif
