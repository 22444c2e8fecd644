/* How the words of a paper are spelt, which its tokens alone do not say. */
#ifndef HG_SPELLINGS_H
#define HG_SPELLINGS_H

#include "core/corpus/corpus.h"

/* Format 1 did not keep them. */
extern bool hg_has_spellings(const HgCut *cut);

/* For each of a paper's `count` tokens, the number of its spelling. Replaces what `numbers` held. */
extern void hg_paper_spellings(HgArena *arena, const HgCut *cut, uint32_t paper, size_t count,
                               HgIdVec *numbers);

/* Folded; empty if there is no such number. */
extern HgText hg_spelling_text(const HgCut *cut, uint32_t keyword, uint32_t number);

#endif
