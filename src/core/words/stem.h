/* The key that all forms of a word share. */
#ifndef HG_STEM_H
#define HG_STEM_H

#include "core/base/common.h"

/* Appends the word folded, in American spelling, with Greek letters spelled out and no prefix's hyphen. */
extern void hg_plain_word(HgArena *arena, HgBuffer *out, HgText spelling);

/* It serves one thread at a time, and lives as long as the arena. */
typedef struct HgStemmer HgStemmer;

extern HgStemmer *hg_stemmer_create(HgArena *arena);

/* The key of a word from hg_plain_word, valid until the next call and as long as the word. */
extern HgText hg_stem(HgStemmer *stemmer, HgText word);

/* Whether the key of a word is that of a stop word or a number. */
extern bool hg_is_filler(HgText key);

/* Differs between releases of libstemmer that stem English differently. */
extern uint32_t hg_stemmer_digest(HgArena *scratch);

#endif
