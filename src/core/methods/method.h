/* A method scores every entity for one property. Each is a row of the registry in registry.c. */
#ifndef HG_METHOD_H
#define HG_METHOD_H

#include "core/base/hash.h"
#include "core/base/options.h"
#include "core/search/property.h"

/* The papers that entities share with a property. */
typedef struct HgShared
{
    /* By entity. */
    const uint32_t *counts;
    /* Those that share any, perhaps with repeats. */
    HgIds entities;
    /* The tokens that the property leaves out. Their entities share nothing, and never will. */
    HgIds excluded;
} HgShared;

typedef struct HgQuestion
{
    /* Lives as long as the answer is needed. */
    HgArena *arena;
    HgCut cut;
    const HgOptions *options;
    HgProperty property;
    HgShared shared;
    /* Ascending. */
    HgIds candidates;
    /* The other entities' scores will not be read, so a method may skip them. */
    bool only_candidates;
    /* The argument `vectors`, for the methods that name a model. */
    struct HgVectors *vectors;
    /* The one that the question is about, or HG_NONE. */
    uint32_t entity;
} HgQuestion;

/* A question about one column of R. */
typedef struct HgColumn
{
    uint32_t index;
    /* By entity. */
    const uint32_t *shared;
    HgIds candidates;
    /* The entities whose scores will be read. */
    HgIds wanted;
} HgColumn;

#define HG_BATCH_SIZE 16

/* A few properties, each with the entities whose scores are wanted. */
typedef struct HgBatch
{
    uint32_t count;
    HgProperty properties[HG_BATCH_SIZE];
    HgIds entities[HG_BATCH_SIZE];
    /* By property, then entity. */
    double *scores[HG_BATCH_SIZE];
} HgBatch;

typedef struct HgMethod
{
    const char *name;
    /* Where it was published. */
    const char *source;
    /* Those besides the candidates' options; NULL if it has none. */
    HgOptionList options;
    /* Scores every entity of the cut-off, candidate or not. They start at 0; NaN stands for NULL. */
    void (*score)(const HgQuestion *question, double *scores);
    /* The model whose vectors it needs, or NULL. */
    const char *model;
    /* Whether it scores the people of the cut-off instead. */
    bool of_people;
    /*
     * In place of `score`, for a method that is faster on all of R's columns. The first returns what the
     * second needs, for the question's property alone or else for every column. The second runs on any
     * thread.
     */
    const void *(*prepare_columns)(const HgQuestion *question, bool single);
    void (*score_column)(const void *prepared, const HgColumn *column, double *scores);
    /* Or likewise, for a method that is faster on `width` properties at once. It may lower `workers`. */
    const void *(*prepare_batches)(const HgQuestion *question, uint32_t width, int *workers);
    void (*score_batch)(const void *prepared, int worker, const HgBatch *batch);
} HgMethod;

/* Ends in NULL. */
extern const HgMethod *const hg_methods[];

/* Among those of a list. An unknown name is an error that lists the known ones. */
extern const HgMethod *hg_find_method(const HgMethod *const *methods, HgText name);

/* Chooses the candidates. */
extern HgQuestion hg_question(HgArena *arena, const HgCut *cut, const HgOptions *options,
                              HgProperty property);

/* By entity, or by person. */
extern double *hg_score(const HgQuestion *question, const HgMethod *method);

/* The entities whose scores will be read. */
static inline HgIds
hg_wanted(const HgQuestion *question)
{
    return question->only_candidates ? question->candidates
                                     : hg_all_ids(question->arena, question->cut.count[HG_ENTITY]);
}

/* Options that several families share. */
extern const HgOption hg_memory_option;
extern const HgOption hg_seed_option;

/* A number in [0, 1) that depends on the seed and the pair's keys alone. */
static inline double
hg_random_draw(const HgQuestion *question, uint64_t seed, uint32_t entity)
{
    uint64_t state = question->property.hash + hg_random(&seed);

    return hg_unit_interval(hg_hash(hg_key(&question->cut, HG_ENTITY, entity), hg_random(&state)));
}

#define HG_SOURATI_EVANS "Sourati and Evans"

#endif
