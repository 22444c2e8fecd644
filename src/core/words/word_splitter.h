/* Splits marked text into words and punctuation, where a recogniser keeps nothing whole. */
#ifndef HG_WORD_SPLITTER_H
#define HG_WORD_SPLITTER_H

#include "core/words/markup.h"
#include "core/words/unicode.h"
#include "core/words/vocabulary.h"

/* Nearly all chunks are shorter, and are spared the cost of polling. */
#define HG_POLL_BYTES 256

struct HgSplitter
{
    HgVocabulary *vocabulary;
    HgIdVec *tokens;
    /* Tokens before this one are not from this text. */
    size_t first;
};

extern void hg_emit_words(HgSplitter *splitter, HgText text);

/* Emits a word that is already free of marks. It may join the prefix before it, or come apart in two. */
extern void hg_emit_spelling(HgSplitter *splitter, HgText spelling);

/* Emits the character at `at` as punctuation, and returns the place after it. */
extern size_t hg_emit_punctuation(HgSplitter *splitter, HgText text, size_t at);

static inline void
hg_emit(HgSplitter *splitter, HgToken token)
{
    hg_push(splitter->vocabulary->arena, splitter->tokens, token);
}

static inline bool
hg_is_opening(int c)
{
    return c == '(' || c == '[' || c == '{';
}

static inline bool
hg_is_closing(int c)
{
    return c == ')' || c == ']' || c == '}';
}

/* The first byte from `at` on that is no mark. */
static inline int
hg_visible_at(HgText text, size_t at)
{
    for (size_t end = at + 4; at < end && hg_is_mark(hg_byte_at(text, at));)
        at++;
    return hg_byte_at(text, at);
}

#endif
