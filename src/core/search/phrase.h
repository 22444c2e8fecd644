/* Finds adjacent terms. */
#ifndef HG_PHRASE_H
#define HG_PHRASE_H

#include "core/corpus/corpus.h"

typedef struct HgPhrase HgPhrase;

/* One token of each place, in order and adjacent. NULL if a place has none. */
extern const HgPhrase *hg_phrase(HgArena *scratch, const HgCut *cut, HgLists places, uint32_t place_count);

/* Where it ends if it stands at `start` of a paper's tokens; otherwise `start`. */
extern uint32_t hg_phrase_end(const HgPhrase *phrase, HgIds text, uint32_t start);

/* The papers that hold it, ascending. */
extern HgIds hg_phrase_papers(HgArena *scratch, const HgCut *cut, const HgPhrase *phrase);

#endif
