#include "core/math/logistic.h"

#include "core/math/blas.h"

#define MAX_STEPS 100
#define ROWS_PER_BLOCK 256

typedef struct Fit
{
    const HgExamples *examples;
    double penalty;
    double *gradient;
    double *hessian;
    /* Rows scaled by the root of their curvature. */
    double *block;
} Fit;

static double
add_block(const Fit *fit, const double *weights, size_t first, size_t rows)
{
    size_t width = fit->examples->width;
    double loss = 0;

    for (size_t row = 0; row < rows; row++)
    {
        const double *features = fit->examples->features + (first + row) * width;
        bool label = fit->examples->labels[first + row];
        double offset = fit->examples->offsets ? fit->examples->offsets[first + row] : 0;
        double logit = offset + hg_linear(weights, features, width);
        double probability = hg_sigmoid(logit);
        double scale = sqrt(probability * (1 - probability));

        loss += log1p(exp(-fabs(logit))) + fmax(label ? -logit : logit, 0);
        for (size_t i = 0; i < width; i++)
        {
            fit->gradient[i] += (probability - label) * features[i];
            fit->block[row * width + i] = scale * features[i];
        }
    }
    hg_add_gram(rows, width, fit->block, fit->hessian);
    return loss;
}

/* Returns the loss, and leaves its derivatives in the fit. */
static double
evaluate(const Fit *fit, const double *weights)
{
    size_t width = fit->examples->width;
    double loss = fit->penalty / 2 * hg_linear(weights, weights, width);

    memset(fit->hessian, 0, width * width * sizeof *fit->hessian);
    for (size_t i = 0; i < width; i++)
    {
        fit->gradient[i] = fit->penalty * weights[i];
        fit->hessian[i * width + i] = fit->penalty;
    }
    for (size_t first = 0; first < fit->examples->count; first += ROWS_PER_BLOCK)
    {
        hg_poll();
        loss += add_block(fit, weights, first, HG_MIN(ROWS_PER_BLOCK, fit->examples->count - first));
    }
    return loss;
}

double *
hg_fit_logistic(HgArena *arena, const HgExamples *examples, double penalty)
{
    size_t width = examples->width;
    double *weights = hg_new0(arena, double, width);
    HgArena *scratch = hg_arena_create(arena);
    double *step = hg_new0(scratch, double, width);
    Fit fit = {examples, penalty, hg_new(scratch, double, width), hg_new(scratch, double, (width * width)),
               hg_new(scratch, double, (ROWS_PER_BLOCK * width))};
    double best = INFINITY;

    for (int steps = 0; steps < MAX_STEPS; steps++)
    {
        double loss = evaluate(&fit, weights);

        /* A full step can overshoot far from the minimum: take half of it back. */
        if (loss > best * (1 + 1e-12))
        {
            for (size_t i = 0; i < width; i++)
            {
                step[i] /= 2;
                weights[i] += step[i];
            }
            continue;
        }
        best = loss;
        memcpy(step, fit.gradient, width * sizeof *step);
        if (!hg_solve(width, fit.hessian, 1, step))
            break;
        for (size_t i = 0; i < width; i++)
            weights[i] -= step[i];
        if (hg_linear(step, fit.gradient, width) <= 1e-12 * loss)
            break;
    }
    hg_arena_destroy(scratch);
    return weights;
}
