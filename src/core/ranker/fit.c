/*
 * A logistic regression on pairs from the corpus's own past. Each signal gives two columns, itself and its
 * excess over a knot. The fixed weights enter as an offset, so the penalty pulls the fit towards them.
 *
 * The rule for subjects errs most on solvents, substrates and other famous entities far from the property's
 * topic, and a fit would learn to predict those errors. So the signals `background` and `off_topic` stay out
 * of it, and are added afterwards at their fixed weights. The intercept is then fitted again, so that as many
 * hits are expected as were seen.
 */
#include "core/ranker/fit.h"

#include "core/corpus/derived.h"
#include "core/math/logistic.h"
#include "core/ranker/examples.h"
#include "core/ranker/statistics.h"

/* Raise it with any change to HgFit or to how the fit is learnt. */
#define FIT_VERSION (HG_STATISTICS_VERSION + 1)

/* With fewer hits or misses, the fixed weights stand. */
#define MIN_EXAMPLES 30
#define MIN_PENALTY 50.0
/* In standard deviations above the mean. */
#define KNOT 0.5F
/* A column this large is all but free of the penalty. */
#define INTERCEPT_SCALE 10.0

#define FIXED_CURVE(name, value, c, weight, reason) {.slope = (weight)},
/* What is added to the fixed intercepts if every shared paper counts. */
#define ANY_LINKS_ODDS 0.7

static const HgCurves fixed_curves = {.intercept = 0.3, .of = {HG_SIGNALS(FIXED_CURVE)}};
static const HgCurves fixed_fame = {.intercept = -2.2,
                                    .of = {[HG_S_papers].slope = 0.7, [HG_S_property_share].slope = 0.85}};

/* The signals whose curves are learnt, each with 1 / its standard deviation. */
typedef struct Columns
{
    size_t count;
    HgSignal signals[HG_SIGNAL_COUNT];
    double scales[HG_SIGNAL_COUNT];
} Columns;

/* Centres the signal's curve without changing any score. Returns 1 / its standard deviation, or 0. */
static double
center(HgCurves *fit, const HgPast *past, HgSignal signal)
{
    HgCurve *curve = &fit->of[signal];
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

/* The columns are each signal, each signal past its knot, and the intercept. */
static HgExamples
make_examples(HgArena *arena, const HgCurves *fit, const HgPast *past, const Columns *columns)
{
    size_t width = 2 * columns->count + 1;
    double *rows = hg_new(arena, double, (past->count * width));
    double *offsets = hg_new(arena, double, past->count);
    bool *labels = hg_new(arena, bool, past->count);

    for (size_t i = 0; i < past->count; i++)
    {
        const HgPastPair *pair = &past->items[i];
        double *row = rows + i * width;

        hg_poll();
        labels[i] = pair->is_hit;
        offsets[i] = pair->offset + hg_log_odds(fit, pair->signals);
        for (size_t at = 0; at < columns->count; at++)
        {
            const HgCurve *curve = &fit->of[columns->signals[at]];
            double value = pair->signals[columns->signals[at]];

            row[at] = (value - curve->mean) * columns->scales[at];
            row[columns->count + at] = HG_MAX(value - curve->knot, 0) * columns->scales[at];
        }
        row[width - 1] = INTERCEPT_SCALE;
    }
    return (HgExamples){past->count, width, rows, labels, offsets};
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

/* Corrects the intercept, and the curves of the signals that `learns` accepts, unless the past is too short.
 */
static void
learn(HgArena *arena, const HgCut *cut, HgCurves *fit, const HgPast *past, bool (*learns)(HgSignal))
{
    size_t hits = 0;
    Columns columns = {0};

    for (size_t i = 0; i < past->count; i++)
        hits += past->items[i].is_hit;
    if (hits < MIN_EXAMPLES || past->count - hits < MIN_EXAMPLES)
        return;
    for (HgSignal signal = 0; learns && signal < HG_SIGNAL_COUNT; signal++)
        if (learns(signal))
        {
            columns.signals[columns.count] = signal;
            columns.scales[columns.count++] = center(fit, past, signal);
        }

    HgArena *scratch = hg_arena_create(arena);
    HgExamples examples = make_examples(scratch, fit, past, &columns);
    const double *weights = hg_fit_logistic(scratch, &examples, penalty_of(scratch, cut, past));

    for (size_t at = 0; at < columns.count; at++)
    {
        fit->of[columns.signals[at]].slope += weights[at] * columns.scales[at];
        fit->of[columns.signals[at]].bend = weights[columns.count + at] * columns.scales[at];
    }
    fit->intercept += weights[2 * columns.count] * INTERCEPT_SCALE;
    fit->discoveries = hits;
    hg_arena_destroy(scratch);
}

static bool
is_fitted(HgSignal signal)
{
    return signal != HG_S_background && signal != HG_S_off_topic;
}

static bool
is_fame(HgSignal signal)
{
    return signal == HG_S_papers || signal == HG_S_property_share || signal == HG_S_property_new_links;
}

static HgCurves
learn_pairs(HgArena *scratch, const HgCut *cut, const HgPast *past, HgLinkRule rule)
{
    HgCurves fit = fixed_curves;

    fit.intercept += rule == HG_ANY_LINKS ? ANY_LINKS_ODDS : 0;
    fit.of[HG_S_background].slope = fit.of[HG_S_off_topic].slope = 0;
    learn(scratch, cut, &fit, past, is_fitted);
    if (rule == HG_SUBJECT_LINKS)
    {
        fit.of[HG_S_background] = fixed_curves.of[HG_S_background];
        fit.of[HG_S_off_topic] = fixed_curves.of[HG_S_off_topic];
        learn(scratch, cut, &fit, past, NULL);
    }
    return fit;
}

/* Moves the pairs that were linked from the past to the result. */
static HgPast
take_linked(HgArena *arena, HgPast *past)
{
    HgPast linked = {0};
    size_t kept = 0;

    for (size_t i = 0; i < past->count; i++)
        if (past->items[i].was_linked)
            hg_push(arena, &linked, past->items[i]);
        else
            past->items[kept++] = past->items[i];
    past->count = kept;
    return linked;
}

static void
compute_fit(HgArena *arena, const HgCut *cut, HgParameters parameters, HgStore *store)
{
    HgFit *fit = hg_new(arena, HgFit, 1);
    HgArena *scratch = hg_arena_create(arena);
    HgHistory history = hg_history(scratch, cut);
    HgPast past = hg_sample_past(scratch, &history, parameters.links);
    HgPast linked = take_linked(scratch, &past);

    fit->unlinked = learn_pairs(scratch, cut, &past, parameters.links);
    fit->linked = learn_pairs(scratch, cut, &linked, parameters.links);
    if (fit->linked.discoveries == 0)
        fit->linked = fit->unlinked;
    fit->fame = fixed_fame;
    fit->fame.intercept += parameters.links == HG_ANY_LINKS ? ANY_LINKS_ODDS : 0;
    learn(scratch, cut, &fit->fame, &past, is_fame);
    hg_arena_destroy(scratch);
    hg_store_put(store, 0, fit, sizeof *fit);
}

const HgDerived hg_ranker_fit_derived = {
    {"ranker_fit", FIT_VERSION, 1}, compute_fit, .is_worth_storing = hg_has_entities};

const HgFit *
hg_fit(HgArena *scratch, const HgCut *cut, const HgOptions *options)
{
    HgParameters parameters = {.links = hg_option_int(options, &hg_links_option)};

    return hg_store_read(hg_derived_with(scratch, cut, &hg_ranker_fit_derived, parameters), 0, sizeof(HgFit),
                         0, 1);
}
