/* Methods that compare a property's input vector with each entity's output vector. */
#include "core/methods/embedding.h"

#include <math.h>

#include "core/methods/overlap.h"
#include "core/methods/social_density.h"
#include "core/train/vectors.h"

/* In the order of HgSimilarity. */
const HgOption hg_similarity_option = {"similarity", HG_CHOICE, .choices = HG_CHOICES("cosine", "dot")};

static const HgOption beta_option = {"beta", HG_NUMBER, .fallback = 0.5, .min = 0, .max = 1};
/* At an even mix, the density's outliers drown the embedding, and the two do worse than the embedding alone.
 */
static const HgOption sd_beta_option = {"beta", HG_NUMBER, .fallback = 0.9, .min = 0, .max = 1};
static const HgOption g_option = {"g", HG_CHOICE,
                                  .choices = HG_CHOICES("ysd", "ysd_random", "ysd_classifier")};
static const HgMethod *const g_methods[] = {&hg_ysd_method, &hg_ysd_random_method, &hg_ysd_classifier_method};

static void
compare(const HgQuestion *question, const char *name, HgSimilarity similarity, double *scores)
{
    HgStoredModel *model =
        hg_use_model(question->arena, question->vectors, &question->cut, name, &question->property);
    const float *vector =
        hg_property_vector(question->arena, question->vectors, model, &question->cut, &question->property);

    hg_compare_entities(question->arena, model, &question->cut, hg_wanted(question), vector, similarity,
                        scores);
}

static void
score_embedding(const HgQuestion *question, double *scores)
{
    compare(question, HG_WORD2VEC_MODEL, hg_option_int(question->options, &hg_similarity_option), scores);
}

static void
score_deepwalk(const HgQuestion *question, double *scores)
{
    compare(question, HG_DEEPWALK_MODEL, hg_option_int(question->options, &hg_similarity_option), scores);
}

/* Of the candidates' scores above the bound, which NaN never is; 0 if there are none. */
static double
mean_above(HgIds candidates, const double *scores, double bound)
{
    double sum = 0;
    uint32_t count = 0;

    for (uint32_t i = 0; i < candidates.count; i++)
        if (scores[candidates.items[i]] > bound)
        {
            sum += scores[candidates.items[i]];
            count++;
        }
    return count ? sum / count : 0;
}

static void
score_embedding_sd(const HgQuestion *question, double *scores)
{
    score_embedding(question, scores);

    const double *g = hg_score(question, g_methods[hg_option_int(question->options, &g_option)]);
    double beta = hg_option_number(question->options, &sd_beta_option);
    double usual_g = mean_above(question->candidates, g, 0);
    double lambda = usual_g > 0 ? fabs(mean_above(question->candidates, scores, -INFINITY)) / usual_g : 0;

    for (uint32_t entity = 0; entity < question->cut.count[HG_ENTITY]; entity++)
        scores[entity] = beta * scores[entity] + lambda * (1 - beta) * g[entity];
}

static void
score_author_metric(const HgQuestion *question, double *scores)
{
    const HgCut *cut = &question->cut;
    double *jaccard = hg_new0(question->arena, double, cut->count[HG_ENTITY]);
    double beta = hg_option_number(question->options, &beta_option);

    compare(question, HG_WORD2VEC_MODEL, HG_COSINE, scores);
    hg_add_social_density(question->arena, cut, hg_all_papers(cut), question->property.papers,
                          HG_OVER_AUTHORS, HG_SIZE_OF_UNION, jaccard);
    for (uint32_t entity = 0; entity < cut->count[HG_ENTITY]; entity++)
        scores[entity] = (1 - beta) * jaccard[entity] - beta * (1 - scores[entity]);
}

const HgMethod hg_embedding_method = {"embedding", "Tshitoyan et al. 2019", HG_OPTIONS(&hg_similarity_option),
                                      .score = score_embedding, .model = HG_WORD2VEC_MODEL};
const HgMethod hg_embedding_sd_method = {"embedding_sd", HG_SOURATI_EVANS,
                                         HG_OPTIONS(&sd_beta_option, &g_option, &hg_similarity_option,
                                                    &hg_memory_option, &hg_denominator_option,
                                                    &hg_over_option, &hg_draws_option, &hg_seed_option),
                                         .score = score_embedding_sd, .model = HG_WORD2VEC_MODEL};
const HgMethod hg_author_metric_method = {"author_metric", HG_SOURATI_EVANS, HG_OPTIONS(&beta_option),
                                          .score = score_author_metric, .model = HG_WORD2VEC_MODEL};
const HgMethod hg_deepwalk_method = {"deepwalk", HG_SOURATI_EVANS, HG_OPTIONS(&hg_similarity_option),
                                     .score = score_deepwalk, .model = HG_DEEPWALK_MODEL};
