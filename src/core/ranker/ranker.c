#include "core/ranker/ranker.h"

#include "core/base/threads.h"
#include "core/math/logistic.h"
#include "core/ranker/fit.h"
#include "core/ranker/pairs.h"

const HgOption hg_horizon_option = {"horizon", HG_INTEGER, .fallback = 3, .min = 1, .max = 1000};

typedef struct Ranker
{
    HgHistory history;
    HgStatistics stats;
    const HgFit *fit;
    double baseline;
    /* By worker. */
    HgPairs *workspaces[HG_MAX_THREADS];
} Ranker;

_Static_assert(HG_BATCH_SIZE == HG_LANES, "each property of a batch needs a lane");

/* It may lower `workers`. */
static Ranker *
prepare(const HgQuestion *question, uint32_t width, int *workers)
{
    HgArena *arena = question->arena;
    Ranker *ranker = hg_new(arena, Ranker, 1);
    bool wants_one = question->only_candidates && question->candidates.count == 1;
    int horizon = hg_option_int(question->options, &hg_horizon_option);

    ranker->fit = hg_fit(arena, &question->cut);
    ranker->history = hg_history(arena, &question->cut);
    ranker->stats = hg_statistics(arena, &ranker->history);
    ranker->baseline =
        ranker->fit->intercept + hg_exposure(&ranker->history, hg_expected_papers(&ranker->history, horizon));
    if (ranker->fit->discoveries == 0)
        hg_notify(HG_NOTICE, "Its scores rank the entities, but are only rough probabilities.",
                  "the history before %d is too short to fit the ranker, which uses fixed weights",
                  ranker->history.cut.before);
    *workers = HG_MIN(*workers, hg_affordable_pairs(&ranker->history, &ranker->stats));
    for (int worker = 0; worker < *workers; worker++)
        ranker->workspaces[worker] = hg_pairs(arena, &ranker->history, &ranker->stats, width,
                                              wants_one ? question->candidates.items[0] : HG_NONE);
    return ranker;
}

/* Leaves the pair's signals in `signals`. */
static double
probability(const Ranker *ranker, const HgPairs *pairs, uint32_t lane, uint32_t entity, float *signals)
{
    double log_odds = ranker->baseline;

    hg_poll();
    hg_pair_signals(pairs, lane, entity, signals);
    for (HgSignal signal = 0; signal < HG_SIGNAL_COUNT; signal++)
        log_odds += hg_curve_at(&ranker->fit->curves[signal], signals[signal]);
    if (!isfinite(log_odds))
        hg_damaged("a number of the ranker is out of range");
    return hg_sigmoid(log_odds);
}

static const void *
prepare_batches(const HgQuestion *question, int *workers)
{
    return prepare(question, HG_LANES, workers);
}

/* Entities without items stand for all ids below their count. */
static void
score_batch(const void *prepared, int worker, const HgBatch *batch)
{
    const Ranker *ranker = prepared;
    float signals[HG_SIGNAL_COUNT];

    hg_pair_up(ranker->workspaces[worker], batch->properties, batch->count);
    for (uint32_t lane = 0; lane < batch->count; lane++)
        for (uint32_t i = 0; i < batch->entities[lane].count; i++)
        {
            uint32_t entity = batch->entities[lane].items ? batch->entities[lane].items[i] : i;

            batch->scores[lane][entity] =
                probability(ranker, ranker->workspaces[worker], lane, entity, signals);
        }
}

static void
score_ranker(const HgQuestion *question, double *scores)
{
    HgIds all = {NULL, question->cut.count[HG_ENTITY]};
    HgBatch batch = {
        1, {question->property}, {question->only_candidates ? question->candidates : all}, {scores}};

    if (all.count > 0)
        score_batch(prepare(question, 1, &(int){1}), 0, &batch);
}

const HgMethod hg_ranker_method = {"ranker",
                                   "hypgen",
                                   HG_OPTIONS(&hg_horizon_option),
                                   .score = score_ranker,
                                   .prepare_batches = prepare_batches,
                                   .score_batch = score_batch};

#define BLANK_PART(name, value, c, weight, reason) {#name, reason, 0},

void
hg_ranker_parts(const HgQuestion *question, uint32_t entity, HgRankerPart parts[HG_RANKER_PARTS])
{
    static const HgRankerPart blanks[] = {HG_SIGNALS(BLANK_PART)};
    HgQuestion about_one = {hg_arena_create(question->arena), question->cut, question->options,
                            .candidates = {&entity, 1}, .only_candidates = true};
    const Ranker *ranker = prepare(&about_one, 1, &(int){1});
    float signals[HG_SIGNAL_COUNT];

    hg_pair_up(ranker->workspaces[0], &question->property, 1);
    probability(ranker, ranker->workspaces[0], 0, entity, signals);
    for (HgSignal signal = 0; signal < HG_SIGNAL_COUNT; signal++)
    {
        const HgCurve *curve = &ranker->fit->curves[signal];
        double part = hg_curve_at(curve, signals[signal]);
        bool is_reason = part > 0 && signals[signal] > curve->mean;

        parts[signal] = (HgRankerPart){blanks[signal].name, is_reason ? blanks[signal].reason : NULL, part};
    }
    parts[HG_SIGNAL_COUNT] = (HgRankerPart){"baseline", NULL, ranker->baseline};
    hg_arena_destroy(about_one.arena);
}
