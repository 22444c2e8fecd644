#include "core/corpus/memo.h"

/* Keeps the search through the memos short. */
#define MAX_IDLE_MEMOS 512
#define CALLS_OF_GRACE 16
#define MIN_DEFAULT_ROOM ((size_t) 128 << 20)

typedef struct Memo
{
    HgMemoMaker make;
    HgText key;
    HgArena *arena;
    void *result;
    HgCached cached;
} Memo;

typedef struct HgMemos
{
    HG_VEC(Memo) list;
    size_t bytes;
    /* Odd in a call, and one less while that makes a memo. */
    uint64_t clock;
} HgMemos;

HgMemos *
hg_memos_create(HgArena *arena)
{
    return hg_new0(arena, HgMemos, 1);
}

static void
set_clocks(HgCorpus *corpus, uint64_t now)
{
    corpus->memos->clock = now;
    hg_store_set_clock(corpus->store, now);
}

void *
hg_memo(HgArena *scratch, const HgCut *cut, HgMemoMaker make, const void *key, size_t key_size)
{
    HgMemos *memos = cut->corpus->memos;
    HgText wanted = {key, key_size};
    uint64_t now = memos->clock;

    for (size_t i = 0; i < memos->list.count; i++)
    {
        Memo *memo = &memos->list.items[i];

        if (memo->make == make && hg_text_equal(memo->key, wanted))
        {
            memo->cached.last_used = HG_MAX(memo->cached.last_used, now);
            return memo->result;
        }
    }

    /* It belongs to the caller until it is complete, so that an error leaves nothing behind. */
    Memo memo = {.make = make, .arena = hg_arena_create(scratch), .cached.last_used = now};

    memo.key = hg_text_copy(memo.arena, wanted);
    /* What goes into it is not needed again while it is kept, so it counts as used a little earlier. */
    set_clocks(cut->corpus, now & ~(uint64_t) 1);
    memo.result = make(memo.arena, cut, key);
    set_clocks(cut->corpus, now);
    memo.cached.bytes = hg_arena_size(memo.arena);
    hg_push(cut->corpus->arena, &memos->list, memo);
    hg_arena_move(memo.arena, cut->corpus->arena);
    memos->bytes += memo.cached.bytes;
    return memo.result;
}

void
hg_corpus_set_clock(HgCorpus *corpus, uint64_t now)
{
    set_clocks(corpus, 2 * now + 1);
}

size_t
hg_corpus_cached_bytes(const HgCorpus *corpus)
{
    size_t bytes = corpus->memos->bytes;

    for (HgSection id = 0; id < HG_SECTION_COUNT; id++)
        bytes += hg_store_cached(corpus->store, id).bytes;
    return bytes;
}

/* A question reads a share of its corpus, so under a fixed size a larger one would be read anew each time. */
size_t
hg_default_cache_room(size_t corpus_bytes)
{
    return HG_MIN(HG_MAX(corpus_bytes / 4, MIN_DEFAULT_ROOM), hg_memory_limit() / 4);
}

/* What can never fit goes first, so that it does not flush the rest; then the stalest and largest. */
static bool
goes_before(HgCached a, HgCached b, size_t room)
{
    if (a.bytes == 0 || b.bytes == 0)
        return a.bytes > 0;
    if (a.bytes > room || b.bytes > room || a.last_used == b.last_used)
        return a.bytes > b.bytes;
    return a.last_used < b.last_used;
}

/* Reading again is cheaper than deriving again, so a memo that was asked for outlasts later reads. */
static HgCached
standing(const Memo *memo)
{
    bool is_ingredient = memo->cached.last_used % 2 == 0;

    return (HgCached){memo->cached.bytes, memo->cached.last_used + (is_ingredient ? 0 : 2 * CALLS_OF_GRACE)};
}

/* Among those of at least so many bytes. */
static Memo *
next_memo(HgMemos *memos, size_t least, size_t room)
{
    Memo *next = NULL;

    for (size_t i = 0; i < memos->list.count; i++)
    {
        Memo *memo = &memos->list.items[i];

        if (memo->cached.bytes >= least && (!next || goes_before(standing(memo), standing(next), room)))
            next = memo;
    }
    return next;
}

static HgSection
next_section(const HgStore *store, size_t room)
{
    HgSection next = 0;

    for (HgSection id = 1; id < HG_SECTION_COUNT; id++)
        if (goes_before(hg_store_cached(store, id), hg_store_cached(store, next), room))
            next = id;
    return next;
}

static void
evict_memo(HgMemos *memos, Memo *memo)
{
    memos->bytes -= memo->cached.bytes;
    hg_arena_destroy(memo->arena);
    *memo = memos->list.items[--memos->list.count];
}

void
hg_corpus_trim(HgCorpus *corpus, size_t room)
{
    HgMemos *memos = corpus->memos;

    while (memos->list.count > MAX_IDLE_MEMOS)
        evict_memo(memos, next_memo(memos, 0, room));
    while (hg_corpus_cached_bytes(corpus) > room)
    {
        /* A small memo frees little, and may have cost seconds, as a fit does. All of them fit together. */
        Memo *memo = next_memo(memos, room / MAX_IDLE_MEMOS, room);
        HgSection id = next_section(corpus->store, room);
        HgCached section = hg_store_cached(corpus->store, id);

        if (memo && goes_before(standing(memo), section, room))
            evict_memo(memos, memo);
        else
            hg_store_evict(corpus->store, id);
    }
}
