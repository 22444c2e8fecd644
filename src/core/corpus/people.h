/* The people of a cut-off: its authors, with namesakes kept apart. A corpus stores those of all years. */
#ifndef HG_PEOPLE_H
#define HG_PEOPLE_H

#include "core/corpus/corpus.h"

/* They are numbered in bytewise order of key, then of name. */
typedef struct HgPeople
{
    /* 0, 1, 2 and so on. */
    HgIds all;
    /* By signature. */
    const uint32_t *person;
    /* By person: their commonest signature. */
    const uint32_t *name;
} HgPeople;

/* Valid until the SQL call returns. Main thread only. */
extern const HgPeople *hg_people(HgArena *scratch, const HgCut *cut);

static inline HgText
hg_signature_key(const HgCut *cut, uint32_t signature)
{
    return hg_key(cut, HG_AUTHOR, hg_signature_author(cut, signature));
}

#endif
