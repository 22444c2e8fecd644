/* Sentences of a corpus's tokens, packed: the text of the papers, or walks over them. */
#ifndef HG_TOKEN_TEXT_H
#define HG_TOKEN_TEXT_H

#include "core/corpus/corpus.h"

typedef struct HgTokenText
{
    HgArena *arena;
    HgPackedVec units;
    /* Where each sentence ends. */
    HG_VEC(size_t) ends;
    /* How often each token occurs. */
    uint64_t *frequencies;
    uint32_t token_count;
} HgTokenText;

/* Training skips the token that ends a field, so walks can use it for their property. */
#define HG_PROPERTY_TOKEN HG_BREAK

/* One more than the highest token. */
static inline uint32_t
hg_token_count(const HgCut *cut)
{
    return hg_token(HG_ENTITY, HG_MAX(cut->count[HG_ENTITY], cut->count[HG_KEYWORD]));
}

static inline HgTokenText
hg_token_text(HgArena *arena, uint32_t token_count)
{
    return (HgTokenText){arena, .frequencies = hg_new0(arena, uint64_t, token_count),
                         .token_count = token_count};
}

static inline void
hg_add_sentence(HgTokenText *text, HgIds tokens)
{
    hg_reserve(text->arena, &text->units, 2 * (size_t) tokens.count);

    uint16_t *at = text->units.items + text->units.count;

    for (uint32_t i = 0; i < tokens.count; i++)
    {
        text->frequencies[tokens.items[i]]++;
        at = hg_pack_at(at, tokens.items[i]);
    }
    text->units.count = at - text->units.items;
    hg_push(text->arena, &text->ends, text->units.count);
}

static inline HgPacked
hg_sentence(const HgTokenText *text, size_t index)
{
    return (HgPacked){text->units.items + (index ? text->ends.items[index - 1] : 0),
                      text->units.items + text->ends.items[index]};
}

#endif
