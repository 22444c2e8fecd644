#include "core/search/spellings.h"

bool
hg_has_spellings(const HgCut *cut)
{
    return hg_store_length(cut->corpus->store, HG_PAPER_SPELLINGS) > 0;
}

static uint32_t
next_bit(HgText bytes, size_t *at)
{
    if (*at / 8 >= bytes.length)
        hg_damaged("a paper has fewer spellings than words");
    ++*at;
    return (uint8_t) bytes.bytes[(*at - 1) / 8] >> (*at - 1) % 8 & 1;
}

void
hg_paper_spellings(HgArena *arena, const HgCut *cut, uint32_t paper, size_t count, HgIdVec *numbers)
{
    HgText bytes = hg_stored_text(cut->corpus, HG_PAPER_SPELLINGS, paper);
    size_t at = 0;

    hg_reserve(arena, numbers, count);
    for (numbers->count = 0; numbers->count < count;)
    {
        uint32_t digits = 0;
        uint32_t rest = 0;

        while (digits < 31 && !next_bit(bytes, &at))
            digits++;
        for (uint32_t digit = 0; digit < digits; digit++)
            rest |= next_bit(bytes, &at) << digit;
        numbers->items[numbers->count++] = (1U << digits) + rest - 1;
    }
}

HgText
hg_spelling_text(const HgCut *cut, uint32_t keyword, uint32_t number)
{
    HgText row = hg_stored_text(cut->corpus, HG_KEYWORD_SPELLINGS, keyword);
    size_t at = 0;

    for (; number > 0 && at < row.length; number--)
        at += strnlen(row.bytes + at, row.length - at) + 1;
    return at < row.length ? (HgText){row.bytes + at, strnlen(row.bytes + at, row.length - at)} : hg_text("");
}
