/* Training a model from a corpus: first read what it needs, then learn without the corpus. */
#ifndef HG_MODEL_H
#define HG_MODEL_H

#include "core/corpus/corpus.h"
#include "core/train/skipgram.h"
#include "core/train/vector_table.h"

/* What the column `model` holds. Walks from a property add a colon and the property. */
#define HG_WORD2VEC_MODEL "word2vec"
#define HG_DEEPWALK_MODEL "deepwalk"
#define HG_MF_MODEL "mf"

typedef enum HgModelKind
{
    HG_WORD2VEC,
    HG_DEEPWALK,
    HG_MF
} HgModelKind;

/* The arguments of the training procedures. It holds no pointer, so it can go to another process. */
typedef struct HgRecipe
{
    HgModelKind kind;
    int before;
    int threads;
    uint64_t seed;

    /* word2vec and deepwalk */
    int dimensions;
    int window_size;
    int negative;
    int epochs;
    int min_count;
    /* This and regularization may be HG_AUTOMATIC. */
    double sample;
    bool author_weighting;

    /* deepwalk */
    double alpha;
    bool alternate;
    int walks;
    int length;
    int memory;

    /* mf */
    int factors;
    int iterations;
    double regularization;
    bool binary_links;
    int min_keyword_papers;
} HgRecipe;

#define HG_AUTOMATIC (-1)
/* A larger system would take too long to solve, which cannot be cancelled. */
#define HG_MAX_FACTORS 1000

/* One row of the vectors table for each term. */
typedef struct HgModel
{
    HgText name;
    /* Every paper that it saw is of an earlier year. */
    int before;
    HgProvenance provenance;
    HgStrings terms;
    HG_VEC(bool) is_entity;
    HgWordVectors vectors;
    /* Learns the vectors from `input`, which does not refer to the corpus. */
    void (*train)(HgArena *arena, struct HgModel *model, HgProgress progress);
    void *input;
} HgModel;

/* Without terms or input. Only deepwalk takes a property, whose bytes are otherwise NULL. */
extern HgModel *hg_new_model(HgArena *arena, const HgCut *cut, HgModelKind kind, HgText property);
extern void hg_model_add(HgArena *arena, HgModel *model, bool is_entity, HgText term);
/* What the entities' outputs will have as their digest when they are read back. */
extern uint64_t hg_model_digest(const HgModel *model);

/* Refuses a job that would pass the limit on memory. */
extern void hg_check_memory(size_t bytes);

/* The cut-off, or the year after its last paper if that is later, as it may be for HG_ALL_YEARS. */
extern int hg_first_unseen_year(const HgCut *cut);
/* Tells sets of papers apart by their number, lengths, terms and entities. It reads little of the corpus. */
extern uint64_t hg_fingerprint(HgArena *scratch, const HgCut *cut);

#endif
