/* Kim and Segev's matrix factorisation, from the vectors of train_mf. */
#include "core/methods/collaborative.h"

#include <math.h>

#include "core/base/threads.h"
#include "core/corpus/links.h"
#include "core/math/als.h"
#include "core/math/vector.h"
#include "core/train/vectors.h"

/* Their defaults serve only where training has left no record. */
static const HgOption regularization_option = {"regularization", HG_NUMBER, .fallback = 1, .min = 0,
                                               .max = 1e15};
static const HgOption binary_links_option = {"binary_links", HG_BOOLEAN, .fallback = true};

/* The loss that the entities' factors were trained on. */
static HgProvenance
loss_of(const HgQuestion *question, const HgStoredModel *model)
{
    bool is_recorded = model->provenance.count > 0;
    HgProvenance loss = is_recorded ? model->provenance.items[0] : (HgProvenance){0};
    bool has_regularization = hg_option_texts(question->options, &regularization_option);
    bool has_binary_links = hg_option_texts(question->options, &binary_links_option);

    if (has_regularization || !is_recorded)
        loss.regularization = hg_option_number(question->options, &regularization_option);
    if (has_binary_links || !is_recorded)
        loss.binary_links = hg_option_int(question->options, &binary_links_option);
    if (!is_recorded && !(has_regularization && has_binary_links) &&
        hg_should_warn(question->vectors, (uint64_t) model->before))
        hg_notify(HG_WARNING, "Set the options regularization and binary_links.",
                  "these mf vectors are not as train_mf left them, so regularization %g and binary_links %s "
                  "are assumed",
                  loss.regularization, loss.binary_links ? "true" : "false");
    return loss;
}

static const HgMatrix *
solver_of(HgArena *scratch, HgStoredModel *model, const HgVectorRows *outputs, double regularization)
{
    uint32_t rows = hg_strings_count(&outputs->terms.strings);

    if (!model->solver.cells)
    {
        model->solver = hg_matrix(model->cached.arena, rows, model->dimensions);
        model->solver_regularization = NAN;
    }
    if (model->solver_regularization != regularization)
    {
        HgMatrix factors = hg_matrix(scratch, rows, model->dimensions);

        for (uint32_t row = 0; row < rows; row++)
            memcpy(hg_matrix_row(&factors, row), hg_vector_at(model, outputs, row),
                   model->dimensions * sizeof(float));
        model->solver_regularization = NAN;
        hg_ridge_solver(scratch, &factors, regularization, hg_threads(), &model->solver);
        model->solver_regularization = regularization;
    }
    return &model->solver;
}

/* The q of a property that was no column of R. */
static const float *
solve_column(const HgQuestion *question, HgStoredModel *model)
{
    HgArena *arena = question->arena;
    const HgVectorRows *outputs = hg_all_vectors(arena, model, HG_ENTITY_OUTPUTS);
    const uint32_t *rows = hg_entity_rows(arena, outputs, &question->cut);
    const uint32_t *shared = question->shared.counts;
    HgProvenance loss = loss_of(question, model);

    if (hg_strings_count(&outputs->terms.strings) == 0)
        return NULL;
    if (model->dimensions > HG_MAX_FACTORS)
        hg_fail(HG_PAST_LIMIT, NULL, "mf vectors may have %d factors, and these have %u", HG_MAX_FACTORS,
                model->dimensions);

    const HgMatrix *solver = solver_of(arena, model, outputs, loss.regularization);
    double *sum = hg_new0(arena, double, model->dimensions);
    float *q = hg_new(arena, float, model->dimensions);

    for (uint32_t entity = 0; entity < question->cut.count[HG_ENTITY]; entity++)
        if (shared[entity] > 0 && rows[entity] != HG_NONE)
            hg_add_scaled(sum, hg_matrix_row(solver, rows[entity]), loss.binary_links ? 1 : shared[entity],
                          model->dimensions);
    for (uint32_t d = 0; d < model->dimensions; d++)
        q[d] = (float) sum[d];
    return q;
}

static void
score_mf(const HgQuestion *question, double *scores)
{
    const HgCut *cut = &question->cut;
    HgStoredModel *model = hg_use_model(question->arena, question->vectors, cut, HG_MF_MODEL, NULL);
    uint32_t keyword = question->property.keyword;
    const float *q = keyword == HG_NONE ? NULL
                                        : hg_find_vector(question->arena, model, HG_KEYWORD_INPUTS,
                                                         hg_key(cut, HG_KEYWORD, keyword));

    hg_compare_entities(question->arena, model, cut, hg_wanted(question),
                        q ? q : solve_column(question, model), HG_DOT, scores);
}

static void
score_mfmp(const HgQuestion *question, double *scores)
{
    score_mf(question, scores);

    const HgStoredModel *model =
        hg_find_model(question->arena, question->vectors, &question->cut, HG_MF_MODEL, NULL);
    bool as_trained =
        model->provenance.count > 0 && !hg_option_texts(question->options, &hg_min_keyword_papers_option);

    hg_weigh_by_popularity(question,
                           as_trained ? model->provenance.items[0].min_keyword_papers
                                      : hg_option_int(question->options, &hg_min_keyword_papers_option),
                           scores);
}

const HgMethod hg_mf_method = {"mf", HG_KIM_SEGEV, HG_OPTIONS(&regularization_option, &binary_links_option),
                               .score = score_mf, .model = HG_MF_MODEL};
const HgMethod hg_mfmp_method = {
    "mfmp", HG_KIM_SEGEV,
    HG_OPTIONS(&regularization_option, &binary_links_option, &hg_min_keyword_papers_option),
    .score = score_mfmp, .model = HG_MF_MODEL};
