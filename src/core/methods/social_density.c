#include "core/methods/social_density.h"

#include "core/base/best.h"
#include "core/methods/overlap.h"

const HgOption hg_denominator_option = {"denominator", HG_CHOICE, .choices = HG_CHOICES("sum", "union")};
const HgOption hg_over_option = {"over", HG_CHOICE, .choices = HG_CHOICES("authors", "coauthors", "venues")};
const HgOption hg_draws_option = {"draws", HG_INTEGER, .fallback = 50, .min = 0, .max = INT_MAX};

static void
add_density(const HgQuestion *question, HgRange span, double *scores)
{
    hg_add_social_density(question->arena, &question->cut, span, question->property.papers,
                          hg_option_int(question->options, &hg_over_option),
                          hg_option_int(question->options, &hg_denominator_option), scores);
}

void
hg_add_density_of_year(const HgQuestion *question, int year, double *scores)
{
    add_density(question, hg_papers_in_years(&question->cut, year, year + 1), scores);
}

static void
score_sd(const HgQuestion *question, double *scores)
{
    add_density(question, hg_all_papers(&question->cut), scores);
}

static void
score_ysd(const HgQuestion *question, double *scores)
{
    int memory = hg_option_int(question->options, &hg_memory_option);

    for (int age = 1; age <= memory; age++)
        hg_add_density_of_year(question, question->cut.before - age, scores);
}

static void
score_ysd_random(const HgQuestion *question, double *scores)
{
    const double *densities = hg_score(question, &hg_ysd_method);
    double *lots = hg_new(question->arena, double, question->cut.count[HG_ENTITY]);
    uint64_t seed = (int64_t) hg_option_number(question->options, &hg_seed_option);
    HgIdVec pool = {0};

    for (uint32_t i = 0; i < question->candidates.count; i++)
    {
        uint32_t entity = question->candidates.items[i];

        if (densities[entity] <= 0)
            continue;
        lots[entity] = hg_random_draw(question, seed, entity);
        hg_push(question->arena, &pool, entity);
    }

    HgIds drawn = hg_best(question->arena, hg_ids(&pool), lots, hg_key_ranks(&question->cut, HG_ENTITY),
                          hg_option_int(question->options, &hg_draws_option));

    for (uint32_t i = 0; i < drawn.count; i++)
        scores[drawn.items[i]] = 1;
}

const HgMethod hg_sd_method = {"sd", HG_SOURATI_EVANS, HG_OPTIONS(&hg_denominator_option, &hg_over_option),
                               .score = score_sd};
const HgMethod hg_ysd_method = {"ysd", HG_SOURATI_EVANS,
                                HG_OPTIONS(&hg_memory_option, &hg_denominator_option, &hg_over_option),
                                .score = score_ysd};
const HgMethod hg_ysd_random_method = {
    "ysd_random", HG_SOURATI_EVANS,
    HG_OPTIONS(&hg_memory_option, &hg_denominator_option, &hg_over_option, &hg_draws_option, &hg_seed_option),
    .score = score_ysd_random};
