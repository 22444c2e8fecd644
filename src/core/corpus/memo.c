#include "core/corpus/memo.h"

/* Keeps the search through the memos short. */
#define MAX_IDLE_MEMOS 512

typedef struct Memo
{
    HgMemoMaker make;
    HgText key;
    HgArena *arena;
    void *result;
    size_t bytes;
    uint64_t last_used;
} Memo;

typedef struct HgMemos
{
    HG_VEC(Memo) list;
    size_t bytes;
    uint64_t clock;
} HgMemos;

HgMemos *
hg_memos_create(HgArena *arena)
{
    return hg_new0(arena, HgMemos, 1);
}

void *
hg_memo(HgArena *scratch, const HgCut *cut, HgMemoMaker make, const void *key, size_t key_size)
{
    HgMemos *memos = cut->corpus->memos;
    HgText wanted = {key, key_size};

    for (size_t i = 0; i < memos->list.count; i++)
    {
        Memo *memo = &memos->list.items[i];

        if (memo->make == make && hg_text_equal(memo->key, wanted))
        {
            memo->last_used = memos->clock;
            return memo->result;
        }
    }

    /* It belongs to the caller until it is complete, so that an error leaves nothing behind. */
    Memo memo = {.make = make, .arena = hg_arena_create(scratch), .last_used = memos->clock};

    memo.key = hg_text_copy(memo.arena, wanted);
    memo.result = make(memo.arena, cut, key);
    memo.bytes = hg_arena_size(memo.arena);
    hg_push(cut->corpus->arena, &memos->list, memo);
    hg_arena_move(memo.arena, cut->corpus->arena);
    memos->bytes += memo.bytes;
    return memo.result;
}

void
hg_corpus_set_clock(HgCorpus *corpus, uint64_t now)
{
    corpus->memos->clock = now;
    hg_store_set_clock(corpus->store, now);
}

size_t
hg_corpus_cached_bytes(const HgCorpus *corpus)
{
    return corpus->memos->bytes + hg_store_cached_bytes(corpus->store);
}

/* Among those of at least so many bytes. */
static Memo *
stalest_memo(HgMemos *memos, size_t least)
{
    Memo *stalest = NULL;

    for (size_t i = 0; i < memos->list.count; i++)
    {
        Memo *memo = &memos->list.items[i];

        if (memo->bytes >= least && (!stalest || memo->last_used < stalest->last_used))
            stalest = memo;
    }
    return stalest;
}

static void
evict_memo(HgMemos *memos, Memo *memo)
{
    memos->bytes -= memo->bytes;
    hg_arena_destroy(memo->arena);
    *memo = memos->list.items[--memos->list.count];
}

void
hg_corpus_trim(HgCorpus *corpus, size_t bytes)
{
    HgMemos *memos = corpus->memos;

    while (memos->list.count > MAX_IDLE_MEMOS)
        evict_memo(memos, stalest_memo(memos, 0));
    while (hg_corpus_cached_bytes(corpus) > bytes)
    {
        /* A small memo frees little, and may have cost seconds, as a fit does. All of them fit together. */
        Memo *memo = stalest_memo(memos, bytes / MAX_IDLE_MEMOS);

        if (memo && memo->last_used < hg_store_stalest(corpus->store))
            evict_memo(memos, memo);
        else
            hg_store_evict_stalest(corpus->store);
    }
}
