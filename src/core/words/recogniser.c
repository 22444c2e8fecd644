#include "core/words/recogniser.h"

#include "core/words/symbols.h"

static void
put_words(const HgVocabulary *vocabulary, HgIdVec *forms, HgIds tokens, size_t at, size_t end)
{
    hg_reserve(vocabulary->arena, forms, end - at);

    uint32_t *out = forms->items + forms->count;

    /* Punctuation is written and then overwritten, which is faster than a branch. */
    for (; at < end; at++)
    {
        *out = hg_token_word(vocabulary, tokens.items[at]);
        out += *out < HG_PUNCTUATION;
    }
    forms->count = (size_t) (out - forms->items);
}

static void
put_tied(HgVocabulary *vocabulary, HgIdVec *forms, uint32_t form)
{
    uint32_t pair[] = {hg_word_token(vocabulary, HG_TIE.spelling), form};

    hg_append(vocabulary->arena, forms, pair, 2);
}

bool
hg_is_spelled_out(HgText spelling)
{
    size_t capitals = hg_leading_capitals(spelling);
    size_t end = capitals;

    while (hg_is_lower(hg_byte_at(spelling, end)))
        end++;
    return end == spelling.length && (capitals == end ? end > 3 : capitals < 2 && end > 2) &&
           !hg_latex_symbol(spelling);
}

/* The pieces of a formula that spaces have broken are no words to keep. */
static bool
is_phrase(const HgVocabulary *vocabulary, HgIds tokens, HgSpan span)
{
    for (uint32_t at = span.start; at < span.end && span.end - span.start > 1; at++)
        if (!hg_is_punctuation(tokens.items[at]) &&
            hg_is_spelled_out(
                hg_vocabulary_form(vocabulary, hg_token_word(vocabulary, tokens.items[at])).spelling))
            return true;
    return false;
}

static bool
precedes(HgSpan a, HgSpan b)
{
    return a.start != b.start ? a.start < b.start : a.end > b.end || a.end == a.start;
}

void
hg_put_forms(HgVocabulary *vocabulary, HgIdVec *forms, HgIds tokens, const HgSpans spans[2], bool keeps_words)
{
    size_t next[2] = {0};
    uint32_t done = 0;

    while (next[0] < spans[0].count || next[1] < spans[1].count)
    {
        bool second =
            next[0] == spans[0].count ||
            (next[1] < spans[1].count && !precedes(spans[0].items[next[0]], spans[1].items[next[1]]));
        const HgSpans *own = &spans[second];
        HgSpan span = own->items[next[second]++];

        if (span.start < done)
            continue;
        put_words(vocabulary, forms, tokens, done, span.start);
        hg_push(vocabulary->arena, forms, span.entity);
        for (; second && next[second] < own->count && own->items[next[second]].start == span.start;
             next[second]++)
            put_tied(vocabulary, forms, own->items[next[second]].entity);
        done = span.end;
        if (!keeps_words || !(second || is_phrase(vocabulary, tokens, span)))
            continue;
        for (uint32_t at = span.start; at < span.end; at++)
            if (!hg_is_punctuation(tokens.items[at]))
                put_tied(vocabulary, forms, hg_token_word(vocabulary, tokens.items[at]));
    }
    put_words(vocabulary, forms, tokens, done, tokens.count);
}
