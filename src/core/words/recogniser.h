/* What finds entities in a tokenizer's words. Threads share a recogniser, and each has a state of its own. */
#ifndef HG_RECOGNISER_H
#define HG_RECOGNISER_H

#include "core/base/common.h"

typedef struct HgRecogniser HgRecogniser;
typedef struct HgSplitter HgSplitter;
typedef struct HgVocabulary HgVocabulary;

typedef struct HgTokenizerOptions
{
    /* Without it, every form is a word or a filler. */
    bool entities;
    /* Keep two entities with a slash between them as one. */
    bool joins_at_slash;
    /* Also find the aliases given to hg_add_recogniser. */
    bool aliases;
    /* But not their plurals or singulars, nor headings in another order. */
    bool as_given;
    /*
     * An entity that is an alias or a name of several words is followed by its words. Before each of them,
     * and before any other entity of the same words, stands HG_TIE.
     */
    bool keeps_words;
} HgTokenizerOptions;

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
    bool (*stays_apart)(const void *state, uint32_t prefix, uint32_t roles);
};

#endif
