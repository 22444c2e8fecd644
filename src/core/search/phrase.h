/* Finds adjacent terms. */
#ifndef HG_PHRASE_H
#define HG_PHRASE_H

#include "core/corpus/corpus.h"

/*
 * In a paper's tokens an entity may be followed by the words that named it, each after the tie: for "a carbon
 * nanotube sensor", a, the entity, tie, carbon, tie, nanotube, sensor. Other entities of the same words are
 * tied on before those. The tie is a filler with an empty key. This is its token, or HG_NONE if no paper has
 * it.
 */
extern uint32_t hg_tie(const HgCut *cut);

/* The position after the token at `start` and, if that is an entity, after all that is tied to it. */
extern uint32_t hg_term_end(uint32_t tie, HgIds text, uint32_t start);

typedef struct HgPhrase HgPhrase;

/* One token of each slot, in order and adjacent. NULL if a slot has none. */
extern const HgPhrase *hg_phrase(HgArena *scratch, const HgCut *cut, HgLists slots, uint32_t slot_count);

/* Where it ends if it stands at `start` of a paper's tokens; otherwise `start`. */
extern uint32_t hg_phrase_end(const HgPhrase *phrase, HgIds text, uint32_t start);

/* The papers that hold it, ascending. */
extern HgIds hg_phrase_papers(HgArena *scratch, const HgCut *cut, const HgPhrase *phrase);

#endif
