#include "core/ranker/ranker.h"

#include <float.h>

#include "core/base/threads.h"
#include "core/math/logistic.h"
#include "core/ranker/fit.h"
#include "core/ranker/pairs.h"

#define FAME_POWER 0.4

const HgOption hg_horizon_option = {"horizon", HG_INTEGER, .fallback = 3, .min = 1, .max = 1000};

typedef struct Ranker
{
    HgHistory history;
    HgStatistics stats;
    const HgFit *fit;
    double exposure;
    bool is_surprise;
    /* By worker. */
    HgPairs *workspaces[HG_MAX_THREADS];
} Ranker;

_Static_assert(HG_BATCH_SIZE == HG_LANES, "each property of a batch needs a lane");

/* It may lower `workers`. */
static Ranker *
prepare(const HgQuestion *question, bool is_surprise, uint32_t width, int *workers)
{
    HgArena *arena = question->arena;
    Ranker *ranker = hg_new(arena, Ranker, 1);
    bool wants_one = question->only_candidates && question->candidates.count == 1;
    int horizon = hg_option_int(question->options, &hg_horizon_option);

    ranker->is_surprise = is_surprise;
    ranker->fit = hg_fit(arena, &question->cut, question->options);
    ranker->history = hg_history(arena, &question->cut);
    ranker->stats = hg_statistics(arena, &ranker->history);
    ranker->exposure = hg_exposure(&ranker->history, hg_expected_papers(&ranker->history, horizon));
    *workers = HG_MIN(*workers, hg_affordable_pairs(&ranker->history, &ranker->stats));
    for (int worker = 0; worker < *workers; worker++)
        ranker->workspaces[worker] = hg_pairs(arena, &ranker->history, &ranker->stats, width,
                                              wants_one ? question->candidates.items[0] : HG_NONE);
    return ranker;
}

/* Sets the pair's signals, and returns the curves that apply to it. */
static const HgCurves *
read_pair(const Ranker *ranker, int worker, uint32_t lane, uint32_t entity, float *signals)
{
    hg_poll();
    return hg_pair_signals(ranker->workspaces[worker], lane, entity, signals) ? &ranker->fit->linked
                                                                              : &ranker->fit->unlinked;
}

static double
probability(const Ranker *ranker, const HgCurves *curves, const float *signals)
{
    double log_odds = ranker->exposure + hg_log_odds(curves, signals);

    if (!isfinite(log_odds))
        hg_damaged("a number of the ranker is out of range");
    return hg_sigmoid(log_odds);
}

/* Between the probability and its ratio to the one from fame alone, which would favour any unknown. */
static double
surprise(double p, double p0)
{
    return p / pow(fmax(p0, DBL_MIN), FAME_POWER);
}

static void
score_batch(const void *prepared, int worker, const HgBatch *batch)
{
    const Ranker *ranker = prepared;
    float signals[HG_SIGNAL_COUNT];

    hg_pair_up(ranker->workspaces[worker], batch->properties, batch->count);
    for (uint32_t lane = 0; lane < batch->count; lane++)
        for (uint32_t i = 0; i < batch->entities[lane].count; i++)
        {
            uint32_t entity = batch->entities[lane].items[i];
            double p = probability(ranker, read_pair(ranker, worker, lane, entity, signals), signals);

            batch->scores[lane][entity] =
                ranker->is_surprise ? surprise(p, probability(ranker, &ranker->fit->fame, signals)) : p;
        }
}

/* Only those who give scores say it: a report explains many pairs. */
static const Ranker *
noting_if_rough(const Ranker *ranker)
{
    if (ranker->fit->unlinked.discoveries == 0)
        hg_notify(HG_NOTICE, "Its scores rank the entities, but are only rough probabilities.",
                  "the history before %d is too short to fit the ranker, which uses fixed weights",
                  ranker->history.cut.before);
    return ranker;
}

static const void *
prepare_ranker(const HgQuestion *question, uint32_t width, int *workers)
{
    return noting_if_rough(prepare(question, false, width, workers));
}

static const void *
prepare_surprise(const HgQuestion *question, uint32_t width, int *workers)
{
    return noting_if_rough(prepare(question, true, width, workers));
}

const HgMethod hg_ranker_method = {"ranker", "hypgen", HG_OPTIONS(&hg_horizon_option),
                                   .prepare_batches = prepare_ranker, .score_batch = score_batch};

const HgMethod hg_surprise_method = {"surprise", "hypgen", HG_OPTIONS(&hg_horizon_option),
                                     .prepare_batches = prepare_surprise, .score_batch = score_batch};

static void
insert_part(HgRankerPart *parts, uint32_t count, HgRankerPart part)
{
    for (; count > 0 && parts[count - 1].part < part.part; count--)
        parts[count] = parts[count - 1];
    parts[count] = part;
}

#define BLANK_PART(name, value, c, weight, reason) {#name, reason, 0},

void
hg_ranker_parts(const HgQuestion *question, uint32_t entity, HgRankerPart parts[HG_RANKER_PARTS])
{
    static const HgRankerPart blanks[] = {HG_SIGNALS(BLANK_PART)};
    HgQuestion about_one = {hg_arena_create(question->arena), question->cut, question->options,
                            .candidates = {&entity, 1}, .only_candidates = true};
    const Ranker *ranker = prepare(&about_one, false, 1, &(int){1});
    float signals[HG_SIGNAL_COUNT];

    hg_pair_up(ranker->workspaces[0], &question->property, 1);

    const HgCurves *curves = read_pair(ranker, 0, 0, entity, signals);

    /* For its check. */
    probability(ranker, curves, signals);
    for (HgSignal signal = 0; signal < HG_SIGNAL_COUNT; signal++)
    {
        const HgCurve *curve = &curves->of[signal];
        double part = hg_curve_at(curve, signals[signal]);
        bool is_reason = part > 0 && signals[signal] > curve->mean;

        insert_part(parts, signal,
                    (HgRankerPart){blanks[signal].name, is_reason ? blanks[signal].reason : NULL, part});
    }
    insert_part(parts, HG_SIGNAL_COUNT,
                (HgRankerPart){"baseline", NULL, curves->intercept + ranker->exposure});
    hg_arena_destroy(about_one.arena);
}
