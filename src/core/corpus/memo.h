/* What is derived from a corpus and worth keeping between calls. */
#ifndef HG_MEMO_H
#define HG_MEMO_H

#include "core/corpus/corpus.h"

/*
 * Makes the result in the arena, and frees what else it takes from there. The result must depend on the
 * corpus and the key alone, and must not point into the corpus or another memo: those are evicted separately.
 */
typedef void *(*HgMemoMaker)(HgArena *arena, const HgCut *cut, const void *key);

/*
 * The result of make for this key, which is compared as bytes: leave no padding in it. The cut-off is not
 * part of the key unless you put it there. The result is valid until the SQL call returns. Main thread only.
 */
extern void *hg_memo(HgArena *scratch, const HgCut *cut, HgMemoMaker make, const void *key, size_t key_size);

/* The same for a text at this cut-off. `make` gets the text from its key with hg_memo_text. */
extern void *hg_memo_of_text(HgArena *scratch, const HgCut *cut, HgMemoMaker make, HgText text);
extern HgText hg_memo_text(const void *key);

#endif
