#include "core/ranker/ranker.h"

#include "core/base/threads.h"
#include "core/math/logistic.h"
#include "core/ranker/fit.h"
#include "core/ranker/pairs.h"

const HgOption hg_horizon_option = {"horizon", HG_INTEGER, .fallback = 3, .min = 1, .max = 1000};

typedef struct Ranker
{
    HgScene scene;
    HgSurvey survey;
    const HgFit *fit;
    double baseline;
    /* By worker, when it scores batches. */
    HgPairs *batches[HG_MAX_THREADS];
} Ranker;

static Ranker *
prepare(HgArena *arena, const HgQuestion *question)
{
    Ranker *ranker = hg_new(arena, Ranker, 1);
    int horizon = hg_option_int(question->options, &hg_horizon_option);

    ranker->fit = hg_fit(arena, &question->cut);
    ranker->scene = hg_scene(arena, &question->cut);
    ranker->survey = hg_survey(arena, &ranker->scene);
    ranker->baseline =
        ranker->fit->intercept + hg_exposure(&ranker->scene, hg_expected_papers(&ranker->scene, horizon));
    if (ranker->fit->discoveries == 0)
        hg_notify(HG_NOTICE, "Its scores rank the entities, but are only rough probabilities.",
                  "the history before %d is too short to fit the ranker, which uses fixed weights",
                  ranker->scene.cut.before);
    return ranker;
}

static double
log_odds(const Ranker *ranker, const float *features)
{
    double sum = ranker->baseline;

    for (HgFeature feature = 0; feature < HG_FEATURE_COUNT; feature++)
        sum += hg_curve_at(&ranker->fit->curves[feature], features[feature]);
    if (!isfinite(sum))
        hg_damaged("a number of the ranker is out of range");
    return sum;
}

/* HG_NONE unless only one entity's score will be read. */
static uint32_t
sole_entity(const HgQuestion *question)
{
    return question->only_candidates && question->candidates.count == 1 ? question->candidates.items[0]
                                                                        : HG_NONE;
}

static void
score_ranker(const HgQuestion *question, double *scores)
{
    if (question->cut.count[HG_ENTITY] == 0)
        return;

    const Ranker *ranker = prepare(question->arena, question);
    HgPairs *pairs = hg_pairs(question->arena, &ranker->scene, &ranker->survey, 1, sole_entity(question));
    const HgIds *wanted = hg_wanted(question);
    float features[HG_FEATURE_COUNT];

    hg_pair_up(pairs, &question->property, 1);
    for (uint32_t i = 0; i < (wanted ? wanted->count : question->cut.count[HG_ENTITY]); i++)
    {
        uint32_t entity = wanted ? wanted->items[i] : i;

        hg_poll();
        hg_pair_features(pairs, 0, entity, features);
        scores[entity] = hg_sigmoid(log_odds(ranker, features));
    }
}

_Static_assert(HG_BATCH_SIZE == HG_LANES, "each property of a batch needs a lane");

static const void *
prepare_batches(const HgQuestion *question, int *workers)
{
    Ranker *ranker = prepare(question->arena, question);

    *workers = HG_MIN(*workers, hg_affordable_pairs(&ranker->scene, &ranker->survey));
    for (int worker = 0; worker < *workers; worker++)
        ranker->batches[worker] =
            hg_pairs(question->arena, &ranker->scene, &ranker->survey, HG_LANES, sole_entity(question));
    return ranker;
}

static void
score_batch(const void *prepared, int worker, const HgBatch *batch)
{
    const Ranker *ranker = prepared;
    float features[HG_FEATURE_COUNT];

    hg_pair_up(ranker->batches[worker], batch->properties, batch->count);
    for (uint32_t lane = 0; lane < batch->count; lane++)
        for (uint32_t i = 0; i < batch->entities[lane].count; i++)
        {
            uint32_t entity = batch->entities[lane].items[i];

            hg_poll();
            hg_pair_features(ranker->batches[worker], lane, entity, features);
            batch->scores[lane][entity] = hg_sigmoid(log_odds(ranker, features));
        }
}

const HgMethod hg_ranker_method = {"ranker",
                                   "hypgen",
                                   HG_OPTIONS(&hg_horizon_option),
                                   .score = score_ranker,
                                   .prepare_batches = prepare_batches,
                                   .score_batch = score_batch};

#define FEATURE_NAME(name, weight) #name,

void
hg_ranker_parts(const HgQuestion *question, uint32_t entity, HgRankerPart parts[HG_RANKER_PARTS])
{
    static const char *const names[] = {HG_FEATURES(FEATURE_NAME)};
    HgArena *scratch = hg_arena_create(question->arena);
    const Ranker *ranker = prepare(scratch, question);
    HgPairs *pairs = hg_pairs(scratch, &ranker->scene, &ranker->survey, 1, entity);
    float features[HG_FEATURE_COUNT];

    hg_pair_up(pairs, &question->property, 1);
    hg_pair_features(pairs, 0, entity, features);
    /* For its check. */
    log_odds(ranker, features);
    for (HgFeature feature = 0; feature < HG_FEATURE_COUNT; feature++)
        parts[feature] =
            (HgRankerPart){names[feature], hg_curve_at(&ranker->fit->curves[feature], features[feature])};
    parts[HG_FEATURE_COUNT] = (HgRankerPart){"baseline", ranker->baseline};
    hg_arena_destroy(scratch);
}

void
hg_store_ranker(HgArena *arena, HgStore *store)
{
    HgArena *scratch = hg_arena_create(arena);
    HgCut cut = hg_cut(hg_corpus_open(scratch, store), HG_ALL_YEARS);

    if (cut.count[HG_ENTITY] > 0)
    {
        hg_choose_words(arena, &cut, store);
        hg_store_shelve(store, HG_PAPER_KEYWORDS_ITEMS);

        HgFit *fit = memcpy(hg_new(arena, HgFit, 1), hg_fit(scratch, &cut), sizeof *fit);
        HgScene scene = hg_scene(scratch, &cut);
        HgSurvey survey = hg_survey(scratch, &scene);

        hg_put_survey(arena, &scene, &survey);
        hg_store_put(store, HG_RANKER_FIT, fit, sizeof *fit);
    }
    hg_arena_destroy(scratch);
}
