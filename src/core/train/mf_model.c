#include "core/train/mf_model.h"

#include <math.h>

#include "core/corpus/links.h"
#include "core/math/als.h"
#include "core/math/vector.h"

/* The automatic regularization over the largest singular value of noise. It was chosen by backtest. */
#define NOISE_SHARE 0.65

typedef struct Trainer
{
    HgSparse matrix;
    HgAlsOptions options;
} Trainer;

/*
 * Regularization takes its value off each singular value, so it should grow with those that chance alone
 * would give R. On a tiny matrix it must still leave most of the first, which is at least mean * sqrt(size).
 */
static double
automatic_regularization(const HgSparse *r)
{
    double size = (double) r->rows * r->columns;
    double mean = 0;
    double mean_square = 0;

    for (size_t i = 0; i < r->starts[r->rows]; i++)
    {
        double cell = r->values ? r->values[i] : 1;

        mean += cell;
        mean_square += cell * cell;
    }
    mean /= size;
    mean_square /= size;

    double noise = sqrt(fmax(mean_square - mean * mean, 0)) * (sqrt(r->rows) + sqrt(r->columns));

    return fmin(NOISE_SHARE * noise, mean * sqrt(size) / 4);
}

static void
train(HgArena *arena, HgModel *model, HgProgress progress)
{
    Trainer *trainer = model->input;
    const HgSparse *r = &trainer->matrix;

    trainer->options.progress = progress;

    HgFactors factors = hg_als(arena, r, &trainer->options);
    HgMatrix both = hg_matrix(arena, r->rows + r->columns, trainer->options.factors);

    memcpy(both.cells, factors.rows.cells, hg_matrix_bytes(r->rows, both.columns));
    memcpy(hg_matrix_row(&both, r->rows), factors.columns.cells, hg_matrix_bytes(r->columns, both.columns));
    if (!hg_all_finite(both.cells, both.rows * both.stride))
        hg_fail(HG_OUT_OF_RANGE, "Raise regularization, or use fewer factors.", "training diverged");
    model->vectors = (HgWordVectors){both, both};
}

HgModel *
hg_mf_model(HgArena *arena, const HgCut *cut, const HgRecipe *recipe)
{
    HgModel *model = hg_new_model(arena, cut, HG_MF, (HgText){0});
    HgPackedLinks links = hg_packed_links(arena, cut, recipe->min_keyword_papers);
    HgAxis rows = hg_link_rows(arena, cut);
    HgSparse r = hg_unpack_rows(arena, &links, rows);
    size_t cells = r.starts[r.rows];

    if (cells == 0)
        hg_fail(HG_BAD_PARAMETER, "Lower min_keyword_papers, or use more papers.",
                "there is nothing to factorise: no entity with 2 papers stands beside a keyword with more "
                "than %d",
                recipe->min_keyword_papers);
    hg_check_memory(hg_als_bytes(&r, recipe->factors) + cells * (sizeof *r.ids + sizeof *r.values) +
                    hg_matrix_bytes((size_t) r.rows + r.columns, recipe->factors));
    if (recipe->binary_links)
    {
        hg_free((float *) r.values);
        r.values = NULL;
    }

    double regularization =
        recipe->regularization >= 0 ? recipe->regularization : automatic_regularization(&r);
    HgAlsOptions options = {.factors = recipe->factors,
                            .iterations = recipe->iterations,
                            .regularization = regularization,
                            .seed = recipe->seed,
                            .threads = recipe->threads};

    model->train = train;
    model->input = hg_boxed(arena, Trainer, {r, options});
    model->provenance.regularization = regularization;
    model->provenance.binary_links = recipe->binary_links;
    model->provenance.min_keyword_papers = recipe->min_keyword_papers;
    for (uint32_t row = 0; row < r.rows; row++)
        hg_model_add(arena, model, true, hg_key(cut, HG_ENTITY, rows.ids[row]));
    for (uint32_t column = 0; column < r.columns; column++)
        hg_model_add(arena, model, false, hg_key(cut, HG_KEYWORD, links.keywords.items[column]));
    return model;
}
