/* A table of vectors, read as far as questions need it. The host supplies its rows. Main thread only. */
#ifndef HG_VECTOR_TABLE_H
#define HG_VECTOR_TABLE_H

#include "core/base/cache.h"
#include "core/base/string_set.h"
#include "core/math/matrix.h"

typedef enum HgVectorPart
{
    HG_ENTITY_OUTPUTS,
    HG_ENTITY_INPUTS,
    HG_KEYWORD_INPUTS,
    HG_VECTOR_PARTS
} HgVectorPart;

/* Vectors by term. */
typedef struct HgVectorRows
{
    HgArena *arena;
    HgStringSet terms;
    /* For each term, its vector and that vector's dot product with itself. */
    HG_VEC(float) cells;
    HG_VEC(double) squares;
    /* Whether these are all; until then, the terms that were looked for. */
    bool complete;
    HgStringSet sought;
    /* Of the terms and vectors, in any order. */
    uint64_t digest;
    /* Of the terms, in their order. */
    uint64_t terms_hash;
} HgVectorRows;

/* What training recorded about a set of vectors. */
typedef struct HgProvenance
{
    /* hg_fingerprint of the papers. */
    uint64_t papers;
    /* Of mf. */
    double regularization;
    bool binary_links;
    int min_keyword_papers;
} HgProvenance;

typedef struct HgVectorTable HgVectorTable;

/* The rows of one (model, before). */
typedef struct HgStoredModel
{
    HgVectorTable *table;
    HgText name;
    int before;
    /* Its arena holds all that follows. */
    HgCached cached;
    /* 0 until a vector has been read. */
    uint32_t dimensions;
    HgVectorRows parts[HG_VECTOR_PARTS];
    /* Read with the entities' outputs. There is none for vectors from elsewhere, and seldom more than one. */
    HG_VEC(HgProvenance) provenance;
    /* hg_ridge_solver of the entities' outputs, once a question has needed it. */
    HgMatrix solver;
    double solver_regularization;
} HgStoredModel;

struct HgVectorTable
{
    HgArena *arena;
    HG_VEC(HgStoredModel) models;
    /* Of the models. */
    HgCacheGroup *cache;
    /* Passes hg_add_vector the row of one term, or every row if term is NULL. */
    void (*read_rows)(HgStoredModel *model, HgVectorPart part, const HgText *term, HgVectorRows *rows);
    /* Replaces model->provenance. */
    void (*read_provenance)(HgStoredModel *model, uint64_t digest);
};

/* Pins what has been read of the model. Call it before using any of that. */
extern void hg_pin_model(HgStoredModel *model);

extern void hg_add_vector(HgStoredModel *model, HgVectorRows *rows, HgText term, const float *vector,
                          uint32_t length);

/* A row's part in a digest, which is their sum. */
extern uint64_t hg_vector_digest(HgText term, const float *vector, uint32_t length);

/* Every row of a part. They stay in place while the model is pinned. */
extern const HgVectorRows *hg_all_vectors(HgArena *scratch, HgStoredModel *model, HgVectorPart part);

/* NULL if the term has none. It is valid until the next call. */
extern const float *hg_find_vector(HgArena *scratch, HgStoredModel *model, HgVectorPart part, HgText term);

static inline const float *
hg_vector_at(const HgStoredModel *model, const HgVectorRows *rows, uint32_t row)
{
    return rows->cells.items + (size_t) row * model->dimensions;
}

#endif
