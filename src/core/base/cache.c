#include "core/base/cache.h"

#include <search.h>

struct HgCacheGroup
{
    /* The parent of its entries. It is no child of the owner, which may be an entry with a size of its own.
     */
    HgArena *arena;
    /* Of Keyed, for tsearch. */
    void *tree;
};

typedef struct Keyed
{
    HgText key;
    void *value;
    HgCacheGroup *group;
    HgCached entry;
} Keyed;

/* Each entry is in one of these rings, which start with the latest. hg_lock_memory guards all of this. */
static HgCached pinned = {.next = &pinned, .previous = &pinned};
static HgCached idle = {.next = &idle, .previous = &idle};
static size_t idle_bytes;
static uint64_t last_pin;

static void
leave_ring(HgCached *entry)
{
    entry->previous->next = entry->next;
    entry->next->previous = entry->previous;
    idle_bytes -= entry->bytes;
}

/* Only an idle entry has bytes, since a pinned one may be growing. */
static void
move_to(HgCached *ring, HgCached *entry, size_t bytes)
{
    leave_ring(entry);
    entry->previous = ring;
    entry->next = ring->next;
    entry->previous->next = entry->next->previous = entry;
    idle_bytes += entry->bytes = bytes;
}

bool
hg_cache_pin(HgCached *entry)
{
    hg_lock_memory();

    bool is_cached = entry->arena != NULL;

    if (is_cached && !entry->pin)
    {
        move_to(&pinned, entry, 0);
        atomic_store_explicit(&entry->pin, ++last_pin, memory_order_release);
    }
    hg_unlock_memory();
    return is_cached;
}

uint64_t
hg_cache_mark(void)
{
    hg_lock_memory();

    uint64_t mark = last_pin;

    hg_unlock_memory();
    return mark;
}

/* What was used first ends up the most recent, so a corpus outlasts its parts. */
void
hg_cache_release(uint64_t mark)
{
    hg_lock_memory();
    for (HgCached *entry; (entry = pinned.next)->pin > mark;)
    {
        atomic_store_explicit(&entry->pin, 0, memory_order_relaxed);
        move_to(&idle, entry, hg_arena_size(entry->arena));
    }
    hg_unlock_memory();
}

/* Keeps, from the latest on, each entry that still fits, so one that is too large does not flush the rest. */
void
hg_cache_trim(size_t room)
{
    HgCached leaving = {.next = &leaving, .previous = &leaving};
    /* The margin spares the next call another walk. */
    size_t left = room - room / 8;

    hg_lock_memory();
    for (HgCached *entry = idle.next, *next; idle_bytes > room && entry != &idle; entry = next)
    {
        next = entry->next;
        if (entry->bytes <= left)
            left -= entry->bytes;
        else
            move_to(&leaving, entry, entry->bytes);
    }
    while (leaving.next != &leaving)
        hg_arena_destroy(leaving.next->arena);
    hg_unlock_memory();
}

static bool
give_way(size_t bytes)
{
    hg_lock_memory();

    bool has_any = idle_bytes > 0;

    hg_cache_trim(idle_bytes - HG_MIN(bytes, idle_bytes));
    for (HgCached *entry = pinned.next; entry != &pinned && !has_any; entry = entry->next)
        has_any = entry->shed && entry->shed(entry);
    hg_unlock_memory();
    return has_any;
}

static void
destroy_group(void *group)
{
    hg_arena_destroy(((HgCacheGroup *) group)->arena);
}

HgCacheGroup *
hg_cache_group(HgArena *owner)
{
    HgCacheGroup *group = hg_new0(owner, HgCacheGroup, 1);

    hg_on_memory_shortage(give_way);
    if (owner)
        hg_arena_on_destroy(owner, destroy_group, group);
    group->arena = hg_arena_create(NULL);
    return group;
}

HgArena *
hg_cache_arena(HgCacheGroup *group)
{
    return hg_arena_create(group->arena);
}

static void
forget_entry(void *entry)
{
    leave_ring(entry);
    *(HgCached *) entry = (HgCached){0};
}

void
hg_cache_put(HgCacheGroup *group, HgCached *entry, HgArena *arena)
{
    hg_arena_on_destroy(arena, forget_entry, entry);
    hg_arena_move(arena, group->arena);
    entry->next = entry->previous = entry;
    entry->arena = arena;
    hg_cache_pin(entry);
}

static int
compare_keys(const void *a, const void *b)
{
    return hg_text_compare(*(const HgText *) a, *(const HgText *) b);
}

void *
hg_cache_find(HgCacheGroup *group, HgText key)
{
    hg_lock_memory();

    Keyed *const *found = tfind(&key, &group->tree, compare_keys);
    void *value = found && hg_cache_use(&(*found)->entry) ? (*found)->value : NULL;

    hg_unlock_memory();
    return value;
}

static void
forget_key(void *argument)
{
    Keyed *keyed = argument;

    if (keyed->group)
        tdelete(keyed, &keyed->group->tree, compare_keys);
}

/* If the key is taken, or the tree cannot grow, the entry serves its caller and is never found. */
void *
hg_cache_keep(HgCacheGroup *group, HgText key, HgArena *arena, void *value)
{
    Keyed *keyed = hg_new0(arena, Keyed, 1);

    keyed->key = hg_text_copy(arena, key);
    keyed->value = value;
    hg_arena_on_destroy(arena, forget_key, keyed);
    hg_cache_put(group, &keyed->entry, arena);
    hg_lock_memory();

    Keyed *const *added = tsearch(keyed, &group->tree, compare_keys);

    keyed->group = added && *added == keyed ? group : NULL;
    hg_unlock_memory();
    return value;
}
