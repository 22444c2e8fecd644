/*
 * The one cache of a process. An entry is an arena that holds something which can be read or made again, and
 * evicting the entry destroys the arena. The least recently used go first.
 *
 * Using an entry pins it. Pins form a stack, which is released down to a mark: by the host between calls, and
 * by hg_memo for what only went into making a memo. What is not pinned gives way to any allocation that would
 * otherwise fail, on whichever thread, so an entry's cleanup actions must keep to the core.
 */
#ifndef HG_CACHE_H
#define HG_CACHE_H

#include <stdatomic.h>

#include "core/base/common.h"

/* Entries that are evicted, at the latest, when the owner is destroyed. An owner of NULL never is. */
typedef struct HgCacheGroup HgCacheGroup;
extern HgCacheGroup *hg_cache_group(HgArena *owner);
/* A new arena for an entry to be, if there is no scratch arena to make it in. */
extern HgArena *hg_cache_arena(HgCacheGroup *group);

/* The value that was kept under this key, pinned, or NULL. */
extern void *hg_cache_find(HgCacheGroup *group, HgText key);
/* Takes over the arena, which may still grow, and pins it. Returns the value. */
extern void *hg_cache_keep(HgCacheGroup *group, HgText key, HgArena *arena, void *value);

/* An entry with no key, for what is used too often to be looked up. All zeroes is one that is not cached. */
typedef struct HgCached
{
    struct HgCached *next;
    struct HgCached *previous;
    /* Destroy it to evict the entry yourself. */
    HgArena *arena;
    size_t bytes;
    _Atomic uint64_t pin;
    /* If not NULL, it frees what a pinned entry can spare, and returns whether there was any. */
    bool (*shed)(struct HgCached *entry);
} HgCached;

/* As hg_cache_keep. The entry must not move, and must be older than the group. */
extern void hg_cache_put(HgCacheGroup *group, HgCached *entry, HgArena *arena);
extern bool hg_cache_pin(HgCached *entry);

/* Whether the entry is cached; if so, it is now pinned. Ask before looking at anything in its arena. */
static inline bool
hg_cache_use(HgCached *entry)
{
    return entry->pin || hg_cache_pin(entry);
}

extern uint64_t hg_cache_mark(void);
/* Unpins what was first used since the mark. 0 is before everything. */
extern void hg_cache_release(uint64_t mark);

/* Evicts until what is not pinned takes at most this many bytes. */
extern void hg_cache_trim(size_t room);

#endif
