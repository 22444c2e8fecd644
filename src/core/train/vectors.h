/* The vectors of a question: which rows of the table it may use, and those of its property and entities. */
#ifndef HG_VECTORS_H
#define HG_VECTORS_H

#include "core/search/property.h"
#include "core/train/model.h"

/* The argument `vectors`, for one statement. */
typedef struct HgVectors
{
    /* NULL if the argument is. */
    HgVectorTable *table;
    /* For messages: the two relations' names, as SQL literals. */
    HgText corpus_literal;
    HgText table_literal;
    /* What the statement has been warned of, and the arena that holds it. */
    HgStringSet warnings;
    HgArena *arena;
} HgVectors;

/*
 * The newest rows of the model that are not later than the cut-off, or NULL. For deepwalk, walks from the
 * property come first. Other models ignore the property, which may then be NULL.
 */
extern HgStoredModel *hg_find_model(HgArena *scratch, const HgVectors *vectors, const HgCut *cut,
                                    const char *name, const HgProperty *property);

/* The same, but it fails with the CALL to run if there are none, and warns if they saw other papers. */
extern HgStoredModel *hg_use_model(HgArena *scratch, HgVectors *vectors, const HgCut *cut, const char *name,
                                   const HgProperty *property);

/* The mean input of the property's terms, of model->dimensions; NULL, after a WARNING, if none has one. */
extern const float *hg_property_vector(HgArena *arena, HgVectors *vectors, HgStoredModel *model,
                                       const HgCut *cut, const HgProperty *property);

/* For each entity, its row among the outputs, or HG_NONE. It is a memo. */
extern const uint32_t *hg_entity_rows(HgArena *scratch, const HgVectorRows *outputs, const HgCut *cut);

typedef enum HgSimilarity
{
    HG_COSINE,
    HG_DOT
} HgSimilarity;

/* Compares the output of the entities with the vector. NaN where either is missing. */
extern void hg_compare_entities(HgArena *scratch, HgStoredModel *model, const HgCut *cut, HgIds entities,
                                const float *vector, HgSimilarity similarity, double *scores);

/* Whether the statement should now give this warning: it has not yet, nor very many others. */
extern bool hg_should_warn(HgVectors *vectors, uint64_t subject);

#endif
