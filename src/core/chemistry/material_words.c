#include "core/chemistry/material_words.h"

#include "core/words/unicode.h"

static HgLexicon lexicon;

__attribute__((constructor)) static void
fill_lexicon(void)
{
    hg_fill_lexicon(&lexicon, hg_material_words_lists);
}

const HgLexeme *
hg_lookup(HgText word)
{
    const HgLexeme *entry = hg_lexeme(&lexicon, word);

    return entry->word ? entry : NULL;
}

uint32_t
hg_roles(HgText word)
{
    return hg_lexeme(&lexicon, word)->roles;
}

const HgLexeme *
hg_find_name(HgText spelling)
{
    char lower[HG_MAX_LEXEME_BYTES];
    const HgLexeme *entry = hg_lookup(spelling);
    bool has_lower = false;
    bool has_inner_capital = false;

    if (entry && entry->roles & (HG_NAME | HG_NAMED))
        return entry;
    if (spelling.length > sizeof lower)
        return NULL;
    for (size_t i = 0; i < spelling.length; i++)
    {
        has_lower |= hg_is_lower(spelling.bytes[i]);
        has_inner_capital |= i > 0 && hg_is_upper(spelling.bytes[i]);
        lower[i] = hg_to_lower(spelling.bytes[i]);
    }
    entry = has_lower && has_inner_capital ? NULL : hg_lookup((HgText){lower, spelling.length});
    return entry && entry->roles & (HG_NAME | HG_NAMED) ? entry : NULL;
}
