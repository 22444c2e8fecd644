/* Splits the spellings of one author key into people, so that no person has conflicting given names. */
#ifndef HG_NAMESAKES_H
#define HG_NAMESAKES_H

#include "core/corpus/corpus.h"

typedef struct HgSignature
{
    uint32_t id;
    uint32_t papers;
    /* Set by hg_split_namesakes: a place in its result. */
    uint32_t person;
} HgSignature;

/* Working memory, for one key after another. */
typedef struct HgNamesakes HgNamesakes;

extern HgNamesakes *hg_namesakes(HgArena *arena, const HgCut *cut);

/* Returns each person's commonest signature, in bytewise order. The result lasts until the next call. */
extern HgIds hg_split_namesakes(HgNamesakes *namesakes, HgSignature *signatures, uint32_t count);

#endif
