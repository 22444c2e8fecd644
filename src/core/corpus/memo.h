/* What is derived from a corpus and worth keeping between calls, and the eviction that bounds it. */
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

extern struct HgMemos *hg_memos_create(HgArena *arena);

/* Marks the start of a call, on a clock that only goes forward. */
extern void hg_corpus_set_clock(HgCorpus *corpus, uint64_t now);
/* The bytes of the sections read and the memos made. */
extern size_t hg_corpus_cached_bytes(const HgCorpus *corpus);
/* How much to cache beside a stored corpus of this size, unless the user says otherwise. */
extern size_t hg_default_cache_room(size_t corpus_bytes);
/* Evicts, but no tiny memo, until at most `room` is cached. No call may be using the corpus. */
extern void hg_corpus_trim(HgCorpus *corpus, size_t room);

#endif
