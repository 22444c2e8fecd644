#include "core/evidence/empty_words.h"

#include "core/search/lookup.h"

HgStringSet
hg_empty_words(HgArena *arena, const HgCut *cut)
{
    HgStringSet keys = {0};
    uint32_t count;
    const HgForm *forms = hg_read_forms(arena, cut, hg_text(hg_empty_words_lists->words), false, &count);

    for (uint32_t i = 0; i < count; i++)
        hg_intern(arena, &keys, forms[i].key);
    return keys;
}
