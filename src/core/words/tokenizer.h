/* Turns titles and abstracts into terms: stemmed words, and the entities that a recogniser finds. */
#ifndef HG_TOKENIZER_H
#define HG_TOKENIZER_H

#include "core/words/vocabulary.h"

/* Stored with every corpus. Raise it whenever a released key changes. */
#define HG_TOKENIZER_VERSION 2

/* It remembers every form that it has seen, and serves one thread at a time. */
typedef struct HgTokenizer HgTokenizer;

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

extern HgVocabulary *hg_vocabulary(HgTokenizer *tokenizer);

/* The tokens that recognisers would be given, valid until the next text. */
extern HgIds hg_split_text(HgTokenizer *tokenizer, HgText text);

#endif
