/*
 * A table holds many models. A question takes the one that fits it best and has seen no later paper, and
 * checks it against the recorded fingerprint of its papers. The property's vector is the mean of its terms'
 * inputs, which is compared with the entities' outputs.
 */
#include "core/train/vectors.h"

#include <math.h>
#include <stdio.h>

#include "core/base/hash.h"
#include "core/math/vector.h"

#define MOST_WARNINGS 50
#define PREFETCH_DISTANCE 4

/* What the model's walks started from; the bytes are NULL for any other model. */
static HgText
start_of_walks(const HgStoredModel *model)
{
    HgText prefix = hg_text(HG_DEEPWALK_MODEL ":");

    if (!hg_text_starts_with(model->name, prefix))
        return (HgText){NULL, 0};
    return (HgText){model->name.bytes + prefix.length, model->name.length - prefix.length};
}

/* How well a model serves a question, from worst to best. */
typedef enum Fitness
{
    UNFIT,
    SAME_NAME,
    WALKS_FROM_SAME_PAPERS,
    WALKS_FROM_SAME_TEXT
} Fitness;

static Fitness
fitness(HgArena *scratch, const HgStoredModel *model, const HgCut *cut, const char *name,
        const HgProperty *property)
{
    HgText start = start_of_walks(model);

    if (model->before > hg_first_unseen_year(cut))
        return UNFIT;
    if (!start.bytes || !property || strcmp(name, HG_DEEPWALK_MODEL) != 0)
        return hg_text_equal(model->name, hg_text(name)) ? SAME_NAME : UNFIT;
    if (hg_text_equal(start, property->text))
        return WALKS_FROM_SAME_TEXT;

    /* Walks know a property only by its papers. */
    HgIds papers = hg_property(scratch, cut, start).papers;
    bool is_same = papers.count > 0 && papers.count == property->papers.count &&
                   memcmp(papers.items, property->papers.items, papers.count * sizeof *papers.items) == 0;

    return is_same ? WALKS_FROM_SAME_PAPERS : UNFIT;
}

HgStoredModel *
hg_find_model(HgArena *scratch, const HgVectors *vectors, const HgCut *cut, const char *name,
              const HgProperty *property)
{
    HgStoredModel *best = NULL;
    Fitness best_fitness = SAME_NAME;

    for (size_t i = 0; vectors->table && i < vectors->table->models.count; i++)
    {
        HgStoredModel *model = &vectors->table->models.items[i];
        Fitness fit = fitness(scratch, model, cut, name, property);

        if (fit > best_fitness || (fit == best_fitness && (!best || model->before > best->before)))
        {
            best = model;
            best_fitness = fit;
        }
    }
    if (best)
        hg_pin_model(best);
    return best;
}

bool
hg_should_warn(HgVectors *vectors, uint64_t subject)
{
    uint32_t given = hg_strings_count(&vectors->warnings.strings);

    return given < MOST_WARNINGS && hg_intern(vectors->arena, &vectors->warnings,
                                              (HgText){(const char *) &subject, sizeof subject}) == given;
}

static const char *
training_hint(HgArena *arena, const HgVectors *vectors, const HgCut *cut, const char *name)
{
    char *hint = hg_new(arena, char, sizeof(HgMessage));
    char before[32] = "";

    /* If stragglers lie past the default cut-off, only a CALL without `before` trains on the same papers. */
    if (hg_first_unseen_year(cut) == cut->before)
        snprintf(before, sizeof before, ", before => %d", cut->before);
    snprintf(hint, sizeof(HgMessage), "Run CALL hypgen.train_%s(%.*s, %.*s%s), and pass vectors => %.*s.",
             name, HG_SHOWN(vectors->corpus_literal), HG_SHOWN(vectors->table_literal), before,
             HG_SHOWN(vectors->table_literal));
    return hint;
}

/* Nothing is known about vectors from elsewhere but their `before`. */
static bool
saw_other_papers(HgArena *scratch, const HgStoredModel *model, const HgCut *cut)
{
    for (size_t i = 0; i < model->provenance.count; i++)
        if (model->provenance.items[i].papers == hg_fingerprint(scratch, cut))
            return false;
    return model->provenance.count > 0 || hg_cut(cut->corpus, model->before).years < cut->years;
}

HgStoredModel *
hg_use_model(HgArena *scratch, HgVectors *vectors, const HgCut *cut, const char *name,
             const HgProperty *property)
{
    HgStoredModel *model = hg_find_model(scratch, vectors, cut, name, property);

    if (!vectors->table)
        hg_fail(HG_BAD_PARAMETER, training_hint(scratch, vectors, cut, name), "this method needs %s vectors",
                name);
    if (!model)
        hg_fail(HG_WRONG_STATE, training_hint(scratch, vectors, cut, name),
                "%.*s has no %s vectors whose before is %d or earlier", HG_SHOWN(vectors->table_literal),
                name, hg_first_unseen_year(cut));
    hg_all_vectors(scratch, model, HG_ENTITY_OUTPUTS);
    if (saw_other_papers(scratch, model, cut) && hg_should_warn(vectors, hg_hash(model->name, cut->years)))
        hg_notify(HG_WARNING, training_hint(scratch, vectors, cut, name),
                  "the %.*s vectors for %d were trained on other papers than the question's",
                  HG_SHOWN(model->name), model->before);
    return model;
}

typedef struct Mean
{
    HgArena *arena;
    double *sum;
    uint32_t count;
} Mean;

static void
add_input(Mean *mean, HgStoredModel *model, HgNode node, HgText term)
{
    const float *input =
        hg_find_vector(mean->arena, model, node == HG_ENTITY ? HG_ENTITY_INPUTS : HG_KEYWORD_INPUTS, term);

    if (!input)
        return;
    if (mean->count++ == 0)
        mean->sum = hg_new0(mean->arena, double, model->dimensions);
    hg_add_scaled(mean->sum, input, 1, model->dimensions);
}

const float *
hg_property_vector(HgArena *arena, HgVectors *vectors, HgStoredModel *model, const HgCut *cut,
                   const HgProperty *property)
{
    HgText start = start_of_walks(model);
    Mean mean = {arena, NULL, 0};

    if (start.bytes)
        add_input(&mean, model, HG_KEYWORD, start);
    for (uint32_t i = 0; i < property->tokens.count && !start.bytes; i++)
    {
        uint32_t token = property->tokens.items[i];

        add_input(&mean, model, hg_token_node(token), hg_key(cut, hg_token_node(token), hg_token_id(token)));
    }
    if (mean.count == 0)
    {
        if (hg_should_warn(vectors, hg_hash(model->name, property->hash)))
            hg_notify(HG_WARNING, "Train again with a lower min_count, or with later papers.",
                      "\"%.*s\" has no %.*s vector, so its scores are NULL", HG_SHOWN(property->text),
                      HG_SHOWN(model->name));
        return NULL;
    }

    float *vector = hg_new(arena, float, model->dimensions);

    for (uint32_t d = 0; d < model->dimensions; d++)
        vector[d] = (float) (mean.sum[d] / mean.count);
    return vector;
}

typedef struct RowsKey
{
    uint64_t terms_hash;
    /* Not part of the key, which its hash stands for. */
    const HgStringSet *terms;
} RowsKey;

static void *
make_entity_rows(HgArena *arena, const HgCut *cut, const void *key)
{
    uint32_t *rows = hg_new(arena, uint32_t, cut->count[HG_ENTITY]);

    for (uint32_t entity = 0; entity < cut->count[HG_ENTITY]; entity++)
    {
        hg_poll();
        rows[entity] = hg_string_set_find(((const RowsKey *) key)->terms, hg_key(cut, HG_ENTITY, entity));
    }
    return rows;
}

const uint32_t *
hg_entity_rows(HgArena *scratch, const HgVectorRows *outputs, const HgCut *cut)
{
    RowsKey key = {outputs->terms_hash, &outputs->terms};

    return hg_memo(scratch, cut, make_entity_rows, &key, offsetof(RowsKey, terms));
}

/* The candidates' vectors lie scattered, and seldom in the processor's cache. */
static void
prefetch(const HgStoredModel *model, const HgVectorRows *outputs, uint32_t row)
{
    for (uint32_t d = 0; d < model->dimensions && row != HG_NONE; d += HG_LINE_FLOATS)
        __builtin_prefetch(hg_vector_at(model, outputs, row) + d);
}

void
hg_compare_entities(HgArena *scratch, HgStoredModel *model, const HgCut *cut, HgIds entities,
                    const float *vector, HgSimilarity similarity, double *scores)
{
    const HgVectorRows *outputs = hg_all_vectors(scratch, model, HG_ENTITY_OUTPUTS);
    const uint32_t *rows = hg_entity_rows(scratch, outputs, cut);
    uint32_t count = vector ? entities.count : 0;
    double square = vector ? hg_dot(vector, vector, model->dimensions) : 0;

    for (uint32_t entity = 0; entity < cut->count[HG_ENTITY]; entity++)
        scores[entity] = NAN;
    for (uint32_t i = 0; i < count; i++)
    {
        uint32_t entity = entities.items[i];
        uint32_t row = rows[entity];

        if (i + PREFETCH_DISTANCE < count)
            prefetch(model, outputs, rows[entities.items[i + PREFETCH_DISTANCE]]);
        if (row == HG_NONE)
            continue;
        hg_poll();
        scores[entity] = hg_dot(hg_vector_at(model, outputs, row), vector, model->dimensions);
        if (similarity == HG_COSINE)
            scores[entity] = hg_cosine_of(scores[entity], outputs->squares.items[row], square);
    }
}
