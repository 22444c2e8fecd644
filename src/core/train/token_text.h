/*
 * Sentences of a corpus's tokens, packed: the text of the papers, or walks over them. A long text moves to
 * the spill file, and comes back one part at a time.
 */
#ifndef HG_TOKEN_TEXT_H
#define HG_TOKEN_TEXT_H

#include "core/corpus/corpus.h"

typedef struct HgTokenText
{
    HgArena *arena;
    /* May be NULL. */
    const HgSpillFile *spill;
    /* How often each token occurs. */
    uint64_t *frequencies;
    uint32_t token_count;
    /* Where each sentence starts in the whole text, and the last one ends. */
    HG_VEC(size_t) starts;
    size_t spilled_units;
    /* What is in memory, and where its sentences start. */
    HgPackedVec units;
    HG_VEC(size_t) part_starts;
} HgTokenText;

/* Training skips the token that ends a field, so walks can use it for their property. */
#define HG_PROPERTY_TOKEN HG_BREAK

/* One more than the highest token. */
static inline uint32_t
hg_token_count(const HgCut *cut)
{
    return hg_token(HG_ENTITY, HG_MAX(cut->count[HG_ENTITY], cut->count[HG_KEYWORD]));
}

extern HgTokenText hg_token_text(HgArena *arena, uint32_t token_count, const HgSpillFile *spill);
extern void hg_add_sentence(HgTokenText *text, HgIds tokens);

/* Returns the number of its parts. Each has sentences from all over the text. */
extern size_t hg_finish_text(HgTokenText *text);
/* Returns the number of its sentences. */
extern size_t hg_load_part(HgTokenText *text, size_t part);

/* Of the part that is loaded. */
static inline HgPacked
hg_sentence(const HgTokenText *text, size_t index)
{
    const size_t *starts = text->spilled_units ? text->part_starts.items : text->starts.items;

    return (HgPacked){text->units.items + starts[index], text->units.items + starts[index + 1]};
}

#endif
