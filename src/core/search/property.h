/* A property: words, phrases, keywords and entities, with `*` after a prefix, joined as expression.h says. */
#ifndef HG_PROPERTY_H
#define HG_PROPERTY_H

#include "core/base/sort.h"
#include "core/search/phrase.h"

#define HG_MAX_PROPERTY_BYTES 10000

typedef struct HgProperty
{
    HgText text;
    /* Those that mention it, ascending. It is unknown if there are none. */
    HgIds papers;
    /* What it looks for and some paper mentions: single terms, ascending, and phrases. */
    HgIds terms;
    const HgPhrase *const *phrases;
    uint32_t phrase_count;
    /* The tokens of both, ascending. */
    HgIds tokens;
    /* The single terms that it leaves out, ascending. */
    HgIds excluded;
    /* The keyword that it is, if it is exactly one; otherwise HG_NONE. */
    uint32_t keyword;
    /* See hg_tie. */
    uint32_t tie;
    /* Of its terms' keys: the same for every way of writing it. */
    uint64_t hash;
    /* The first operand that no paper mentions, or an empty text. */
    HgText unknown;
    /* An operand that is no term and looks like several, as "Seebeck OR Peltier"; or empty. */
    HgText run_on;
} HgProperty;

/* Fails on bad syntax, and is silent about what is unknown. */
extern HgProperty hg_property(HgArena *arena, const HgCut *cut, HgText text);

extern HgProperty hg_keyword_property(HgArena *arena, const HgCut *cut, uint32_t keyword);

/* Where its longest mention that starts at `start` of a paper's tokens ends; `start` if there is none. */
extern uint32_t hg_mention_end(const HgProperty *property, HgIds text, uint32_t start);

static inline bool
hg_is_own_token(const HgProperty *property, uint32_t token)
{
    return hg_index_of(property->tokens, token) != HG_NONE;
}

#endif
