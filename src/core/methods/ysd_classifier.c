/* Logistic regression on yearwise social densities, fitted on the property's own recent discoveries. */
#include "core/math/logistic.h"
#include "core/methods/candidates.h"
#include "core/methods/social_density.h"

#define PENALTY 1.0

typedef struct Classifier
{
    const HgQuestion *question;
    size_t memory;
    /* By age, 1 being the year before the cut-off; NULL for a year in which the property has no papers. */
    double **densities;
    HG_VEC(double) features;
    HG_VEC(bool) labels;
} Classifier;

static HgIds
papers_at_age(const HgQuestion *question, size_t age)
{
    int year = question->cut.before - (int) age;

    return hg_within(question->property.papers, hg_papers_in_years(&question->cut, year, year + 1));
}

/* Writes the array as of `age` years before the cut-off, and a 1. Returns whether any density is not 0. */
static bool
write_features(const Classifier *classifier, uint32_t entity, size_t age, double *features)
{
    bool any = false;

    for (size_t i = 0; i < classifier->memory; i++)
    {
        const double *year = classifier->densities[age + 1 + i];

        features[i] = year ? year[entity] : 0;
        any |= features[i] > 0;
    }
    features[classifier->memory] = 1;
    return any;
}

static void
add_examples(Classifier *classifier, size_t age)
{
    const HgQuestion *question = classifier->question;
    HgArena *scratch = hg_arena_create(question->arena);
    HgCut then = hg_cut(question->cut.corpus, question->cut.before - (int) age);
    HgIds candidates = hg_question(scratch, &then, question->options, question->property).candidates;
    const uint32_t *shared = hg_shared_in(scratch, &question->cut, papers_at_age(question, age)).counts;

    for (uint32_t i = 0; i < candidates.count; i++)
    {
        hg_poll();
        hg_reserve(question->arena, &classifier->features, classifier->memory + 1);
        if (!write_features(classifier, candidates.items[i], age,
                            classifier->features.items + classifier->features.count))
            continue;
        classifier->features.count += classifier->memory + 1;
        hg_push(question->arena, &classifier->labels, shared[candidates.items[i]] > 0);
    }
    hg_arena_destroy(scratch);
}

/* Densities are so small that any usual penalty would flatten them, so the fit is in units of their size. */
static double *
fit(Classifier *classifier)
{
    size_t width = classifier->memory + 1;
    size_t count = classifier->labels.count;
    double *features = classifier->features.items;
    double squares = 0;

    for (size_t row = 0; row < count; row++)
        squares += hg_linear(features + row * width, features + row * width, classifier->memory);

    double unit = count ? sqrt(squares / (double) (count * classifier->memory)) : 1;

    for (size_t row = 0; row < count; row++)
        for (size_t i = 0; i < classifier->memory; i++)
            features[row * width + i] /= unit;

    double *weights =
        hg_fit_logistic(classifier->question->arena,
                        &(HgExamples){count, width, features, classifier->labels.items, NULL}, PENALTY);

    for (size_t i = 0; i < classifier->memory; i++)
        weights[i] /= unit;
    return weights;
}

static void
score(const HgQuestion *question, double *scores)
{
    size_t memory = hg_option_int(question->options, &hg_memory_option);
    uint32_t entity_count = question->cut.count[HG_ENTITY];
    Classifier classifier = {question, memory,
                             .densities = hg_new0(question->arena, double *, 2 * memory + 1)};
    double *features = hg_new(question->arena, double, memory + 1);

    for (size_t age = 1; age <= 2 * memory; age++)
    {
        if (papers_at_age(question, age).count == 0)
            continue;
        classifier.densities[age] = hg_new0(question->arena, double, entity_count);
        hg_add_density_of_year(question, question->cut.before - (int) age, classifier.densities[age]);
    }
    for (size_t age = 1; age <= memory; age++)
        add_examples(&classifier, age);

    const double *weights = fit(&classifier);

    for (uint32_t entity = 0; entity < entity_count; entity++)
        if (write_features(&classifier, entity, 0, features))
            scores[entity] = hg_sigmoid(hg_linear(weights, features, memory + 1));
}

const HgMethod hg_ysd_classifier_method = {
    "ysd_classifier", HG_SOURATI_EVANS,
    HG_OPTIONS(&hg_memory_option, &hg_denominator_option, &hg_over_option), .score = score};
