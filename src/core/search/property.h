/* A property: a word, phrase, keyword or entity, with `|` between alternatives and `*` after a prefix. */
#ifndef HG_PROPERTY_H
#define HG_PROPERTY_H

#include "core/base/sort.h"
#include "core/corpus/corpus.h"

#define HG_MAX_PROPERTY_BYTES 10000

typedef struct HgProperty
{
    HgText text;
    /* Those that mention it, ascending. It is unknown if there are none. */
    HgIds papers;
    /* Its own words and entities, of the alternatives that some paper mentions, ascending. */
    HgIds tokens;
    /* The keyword that it is, if it is exactly one; otherwise HG_NONE. */
    uint32_t keyword;
    /* Of its terms' keys: the same for every way of writing it. */
    uint64_t hash;
    /* The first alternative that no paper mentions, or an empty text. */
    HgText unknown;
    /* An alternative that is no term and looks like several, as "Seebeck OR Peltier"; or empty. */
    HgText run_on;
} HgProperty;

/* Fails on bad syntax, and is silent about what is unknown. */
extern HgProperty hg_property(HgArena *arena, const HgCut *cut, HgText text);

extern HgProperty hg_keyword_property(HgArena *arena, const HgCut *cut, uint32_t keyword);

static inline bool
hg_is_own_token(const HgProperty *property, uint32_t token)
{
    return hg_ids_between(property->tokens, token, token + 1).count > 0;
}

#endif
