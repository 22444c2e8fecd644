/* What finds entities in a tokenizer's words. Threads share a recogniser, and each has a state of its own. */
#ifndef HG_RECOGNISER_H
#define HG_RECOGNISER_H

#include "core/words/word_splitter.h"

/* The tokens from start up to end name the entity, which is a form of the vocabulary. */
typedef struct HgSpan
{
    uint32_t start;
    uint32_t end;
    uint32_t entity;
} HgSpan;

typedef HG_VEC(HgSpan) HgSpans;

struct HgRecogniser
{
    /* Returns the state. */
    void *(*start)(const HgRecogniser *recogniser, HgVocabulary *vocabulary);
    /* Appends the spans of one text, in order. They may be empty, and those of aliases may be equal. */
    void (*find)(void *state, HgIds tokens, HgTokenizerOptions options, HgSpans *spans);

    /* The rest are for a tokenizer's first recogniser alone. */

    /* Emits marked text that has no blanks, keeping whole what the field writes as one thing. */
    void (*split)(HgSplitter *splitter, HgText marked);
    /* May give a new word more roles, and make a candidate its token. `plain` is from hg_plain_word. */
    void (*meet_word)(void *state, uint32_t word, HgText spelling, HgText plain);
    /* Whether a word with these roles stays apart from the prefix and hyphen before it. */
    bool (*stays_apart)(const void *state, HgToken prefix, uint32_t roles);
};

/* Appends the forms of the tokens, with the entities of two recognisers' spans in place of their words. */
extern void hg_put_forms(HgVocabulary *vocabulary, HgIdVec *forms, HgIds tokens, const HgSpans spans[2],
                         bool keeps_words);

extern HgVocabulary *hg_vocabulary(HgTokenizer *tokenizer);

/* The tokens that recognisers would be given, valid until the next text. */
extern HgIds hg_split_text(HgTokenizer *tokenizer, HgText text);

#endif
