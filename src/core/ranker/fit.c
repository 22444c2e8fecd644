/*
 * A logistic regression on pairs from the corpus's own past. Each signal gives two columns, itself and its
 * excess over a knot. The fixed weights enter as an offset, so the penalty pulls the fit towards them.
 */
#include "core/ranker/fit.h"

#include "core/corpus/derived.h"
#include "core/math/logistic.h"
#include "core/ranker/examples.h"
#include "core/ranker/statistics.h"

/* Raise it with any change to HgFit or to how the fit is learnt. */
#define FIT_VERSION (HG_STATISTICS_VERSION + 1)

/* With fewer new links, or fewer pairs that stayed apart, the fixed weights stand. */
#define MIN_EXAMPLES 30
#define MIN_PENALTY 50.0
/* In standard deviations above the mean. */
#define KNOT 0.5F
/* A column this large is all but free of the penalty. */
#define INTERCEPT_SCALE 10.0

/* Each signal, each signal past its knot, and the intercept. */
#define WIDTH (2 * (size_t) HG_SIGNAL_COUNT + 1)

#define FIXED_CURVE(name, value, c, weight, reason) {.slope = (weight)},

static const HgFit fixed_fit = {.intercept = HG_FIXED_INTERCEPT, .curves = {HG_SIGNALS(FIXED_CURVE)}};

/* Centres the signal's curve without changing any score. Returns 1 / its standard deviation, or 0. */
static double
center(HgFit *fit, const HgPast *past, HgSignal signal)
{
    HgCurve *curve = &fit->curves[signal];
    double sum = 0;
    double squares = 0;

    hg_poll();
    for (size_t i = 0; i < past->count; i++)
    {
        double value = past->items[i].signals[signal];

        sum += value;
        squares += value * value;
    }
    curve->mean = sum / (double) past->count;
    fit->intercept += curve->slope * curve->mean;

    double deviation = sqrt(fmax(squares / (double) past->count - curve->mean * curve->mean, 0));

    curve->knot = curve->mean + KNOT * deviation;
    return deviation > 1e-4 ? 1 / deviation : 0;
}

static HgExamples
make_examples(HgArena *arena, const HgFit *fit, const HgPast *past, const double *scales)
{
    size_t count = past->count;
    double *rows = hg_new(arena, double, (count * WIDTH));
    double *offsets = hg_new(arena, double, count);
    bool *labels = hg_new(arena, bool, count);

    for (size_t i = 0; i < count; i++)
    {
        const HgPastPair *pair = &past->items[i];
        double *row = rows + i * WIDTH;

        hg_poll();
        labels[i] = pair->linked;
        offsets[i] = pair->offset + fit->intercept;
        for (HgSignal signal = 0; signal < HG_SIGNAL_COUNT; signal++)
        {
            const HgCurve *curve = &fit->curves[signal];
            double value = pair->signals[signal];

            offsets[i] += hg_curve_at(curve, value);
            row[signal] = (value - curve->mean) * scales[signal];
            row[HG_SIGNAL_COUNT + signal] = HG_MAX(value - curve->knot, 0) * scales[signal];
        }
        row[WIDTH - 1] = INTERCEPT_SCALE;
    }
    return (HgExamples){count, WIDTH, rows, labels, offsets};
}

/*
 * How hard the standardised weights are pulled towards the fixed ones. The pairs of one entity share its
 * luck, so they count for less the more of them there are.
 */
static double
penalty_of(HgArena *scratch, const HgCut *cut, const HgPast *past)
{
    bool *seen = hg_new0(scratch, bool, cut->count[HG_ENTITY]);
    double entities = 0;

    for (size_t i = 0; i < past->count; i++)
    {
        entities += !seen[past->items[i].entity];
        seen[past->items[i].entity] = true;
    }
    return fmax(MIN_PENALTY, 0.5 * (double) past->count / entities);
}

static void
learn(HgArena *scratch, HgFit *fit, const HgPast *past, double penalty)
{
    double scales[HG_SIGNAL_COUNT];

    for (HgSignal signal = 0; signal < HG_SIGNAL_COUNT; signal++)
        scales[signal] = center(fit, past, signal);

    HgExamples examples = make_examples(scratch, fit, past, scales);
    const double *weights = hg_fit_logistic(scratch, &examples, penalty);

    for (HgSignal signal = 0; signal < HG_SIGNAL_COUNT; signal++)
    {
        fit->curves[signal].slope += weights[signal] * scales[signal];
        fit->curves[signal].bend = weights[HG_SIGNAL_COUNT + signal] * scales[signal];
    }
    fit->intercept += weights[WIDTH - 1] * INTERCEPT_SCALE;
}

static void
compute_fit(HgArena *arena, const HgCut *cut, HgParameters unused, HgStore *store)
{
    HgFit *fit = hg_new(arena, HgFit, 1);
    HgArena *scratch = hg_arena_create(arena);
    HgHistory history = hg_history(scratch, cut);
    HgPast past = hg_sample_past(scratch, &history);
    size_t linked = 0;

    *fit = fixed_fit;
    for (size_t i = 0; i < past.count; i++)
        linked += past.items[i].linked;
    if (linked >= MIN_EXAMPLES && past.count - linked >= MIN_EXAMPLES)
    {
        fit->discoveries = linked;
        learn(scratch, fit, &past, penalty_of(scratch, cut, &past));
    }
    hg_arena_destroy(scratch);
    hg_store_put(store, 0, fit, sizeof *fit);
}

const HgDerived hg_ranker_fit_derived = {
    {"ranker_fit", FIT_VERSION, 1}, compute_fit, .is_worth_storing = hg_has_entities};

const HgFit *
hg_fit(HgArena *scratch, const HgCut *cut)
{
    return hg_store_read(hg_derived(scratch, cut, &hg_ranker_fit_derived), 0, sizeof(HgFit), 0, 1);
}
