/* Finds adjacent terms. */
#ifndef HG_PHRASE_H
#define HG_PHRASE_H

#include "core/corpus/corpus.h"

/* The papers in whose text one token of each place follows one of the place before. Ascending. */
extern HgIds hg_phrase_papers(HgArena *scratch, const HgCut *cut, HgLists places, uint32_t place_count);

#endif
