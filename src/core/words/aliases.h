/* A recogniser of given names, however a text hyphenates, spells or inflects them. */
#ifndef HG_ALIASES_H
#define HG_ALIASES_H

#include "core/words/tokenizer.h"

typedef struct HgAliases HgAliases;

extern HgAliases *hg_aliases_create(HgArena *arena, HgTokenizer *tokenizer);

/* Aliases are numbered from 0 in the order in which they are added. */
extern void hg_add_alias(HgAliases *aliases, HgText text, bool case_sensitive);

/* After the last is added. Its spans are the longest, with one for each alias that fits equally well. */
extern const HgRecogniser *hg_alias_recogniser(HgAliases *aliases);

/* From now on, only the first `count` aliases are found. No thread may be searching. */
extern void hg_limit_aliases(HgAliases *aliases, uint32_t count);

/* The number of the alias behind a form of kind HG_FORM_ALIAS. */
static inline uint32_t
hg_alias_number(HgForm form)
{
    uint32_t number;

    memcpy(&number, form.key.bytes, sizeof number);
    return number;
}

#endif
