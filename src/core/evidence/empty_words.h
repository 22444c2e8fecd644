/* Keywords that say nothing of a paper's subject, however closely they go with it. */
#ifndef HG_EMPTY_WORDS_H
#define HG_EMPTY_WORDS_H

#include "core/base/string_set.h"
#include "core/corpus/corpus.h"
#include "core/words/lexicon.h"

extern const HgWordList hg_empty_words_lists[];

/* Their keys. */
extern HgStringSet hg_empty_words(HgArena *arena, const HgCut *cut);

#endif
