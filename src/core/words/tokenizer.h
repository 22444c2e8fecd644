/* Turns titles and abstracts into terms: stemmed words, and the entities that a recogniser finds. */
#ifndef HG_TOKENIZER_H
#define HG_TOKENIZER_H

#include "core/base/common.h"

/* Stored with every corpus. Raise it whenever a released key changes. */
#define HG_TOKENIZER_VERSION 2

/* No key or spelling is longer, so that each fits in a B-tree entry. */
#define HG_MAX_TERM_BYTES 1000

typedef enum HgFormKind
{
    HG_FORM_WORD,
    /* A stop word or a number. It is a pure function of the key. */
    HG_FORM_FILLER,
    /* The kinds of entity. */
    HG_FORM_COMPOUND,
    HG_FORM_ELEMENT,
    HG_FORM_NAMED,
    /* See aliases.h. */
    HG_FORM_ALIAS
} HgFormKind;

/* One way of writing a term. */
typedef struct HgForm
{
    HgText key;
    /* As written, less its markup: "Superconductors", "Bi2Se3", "bismuth". */
    HgText spelling;
    HgFormKind kind;
} HgForm;

/* See keeps_words. */
#define HG_TIE ((HgForm){{"", 0}, {"", 0}, HG_FORM_FILLER})

typedef struct HgTokenizerOptions
{
    /* Without it, every form is a word or a filler. */
    bool materials;
    /* Keep Co/Cu as one entity. */
    bool whole_heterostructures;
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

/* It remembers every form that it has seen, and serves one thread at a time. */
typedef struct HgTokenizer HgTokenizer;
typedef struct HgRecogniser HgRecogniser;

extern HgTokenizer *hg_tokenizer_create(HgArena *arena, const HgRecogniser *recogniser);

/* A second one. Of spans that overlap, the first and longest counts, and of equal spans its own. */
extern void hg_add_recogniser(HgTokenizer *tokenizer, const HgRecogniser *recogniser);

/*
 * The forms of the text in order, valid until the next call. Form ids count up from 0, and the forms that
 * they stand for depend on the text and the options alone.
 */
extern HgIds hg_tokenize(HgTokenizer *tokenizer, HgText text, HgTokenizerOptions options);

/* Whether it is written as a word is, and not as a symbol, a formula or a Greek letter. */
extern bool hg_is_spelled_out(HgText spelling);

extern uint32_t hg_form_count(const HgTokenizer *tokenizer);
/* Its texts are valid until the next hg_tokenize. */
extern HgForm hg_form(const HgTokenizer *tokenizer, uint32_t id);

#endif
