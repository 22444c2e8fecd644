/*
 * An arena is a ring of malloc'd blocks, some of which are child arenas or cleanup actions, so destroying it
 * frees a whole tree. One lock guards the links of all rings. Every block counts towards one limit; when that
 * or the system refuses, the cache is asked to give way before the allocation fails.
 */
#include "core/base/arena.h"

#ifdef __GLIBC__
#include <malloc.h>
#endif
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

#define WORTH_RETURNING ((size_t) 96 << 20)

/* Precedes every allocation. A child arena is a block of its parent, and so is a cleanup action. */
typedef struct Block
{
    _Alignas(max_align_t) struct Block *previous;
    struct Block *next;
    size_t size;
    void (*finalize)(void *payload);
} Block;

struct HgArena
{
    /* The head of a ring, newest block first. */
    Block blocks;
};

typedef struct Cleanup
{
    HgAction action;
    void *argument;
} Cleanup;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static _Thread_local int lock_depth;
static atomic_size_t bytes_in_use;
static atomic_size_t bytes_allowed = SIZE_MAX / 4;
/* The most that was in use since memory last went back to the system. */
static size_t peak_bytes;
static _Atomic(HgReclaimer) reclaimer;

void
hg_lock_memory(void)
{
    if (lock_depth++ == 0)
        pthread_mutex_lock(&lock);
}

void
hg_unlock_memory(void)
{
    if (--lock_depth == 0)
        pthread_mutex_unlock(&lock);
}

void
hg_set_memory_limit(size_t bytes)
{
    bytes_allowed = bytes;
}

size_t
hg_memory_limit(void)
{
    return bytes_allowed;
}

size_t
hg_memory_in_use(void)
{
    return bytes_in_use;
}

void
hg_on_memory_shortage(HgReclaimer reclaim)
{
    reclaimer = reclaim;
}

static bool
reclaim(size_t bytes)
{
    HgReclaimer action = reclaimer;

    return action && action(bytes);
}

static Block *
block_of(void *payload)
{
    return (Block *) payload - 1;
}

/* A block with no owner is a ring of its own. */
static void
link_block(Block *block, HgArena *owner)
{
    block->previous = block->next = block;
    if (!owner)
        return;
    hg_lock_memory();
    block->previous = &owner->blocks;
    block->next = owner->blocks.next;
    block->previous->next = block->next->previous = block;
    hg_unlock_memory();
}

static void
unlink_block(Block *block)
{
    block->previous->next = block->next;
    block->next->previous = block->previous;
}

/* The size of a block for count items, if the limit allows it in place of `replaced` bytes. */
static size_t
allowed_size(size_t count, size_t size, size_t replaced)
{
    size_t bytes;
    size_t limit = bytes_allowed;
    bool may_fit = !__builtin_mul_overflow(count, size, &bytes) && bytes <= limit;

    for (size_t needed; may_fit && (needed = bytes_in_use - replaced + bytes) > limit;)
        may_fit = reclaim(needed - limit) || bytes_in_use - replaced + bytes <= limit;
    if (!may_fit)
        hg_fail(HG_NO_MEMORY, "Raise hypgen.max_memory, or use fewer papers.",
                "hypgen needs more than the %zu MB of memory that it may use", limit >> 20);
    return bytes + sizeof(Block);
}

/* For when the system has refused. */
static void
reclaim_or_fail(size_t bytes)
{
    if (!reclaim(SIZE_MAX))
        hg_fail(HG_NO_MEMORY, NULL, "out of memory on a request of %zu bytes", bytes);
}

static void *
allocate(HgArena *arena, size_t counted, size_t uncounted, bool zeroed)
{
    Block *block;

    while (!(block = zeroed ? calloc(1, counted + uncounted) : malloc(counted + uncounted)))
        reclaim_or_fail(counted + uncounted);
    block->size = counted;
    block->finalize = NULL;
    bytes_in_use += counted;
    link_block(block, arena);
    return block + 1;
}

void *
hg_alloc(HgArena *arena, size_t count, size_t size)
{
    return allocate(arena, allowed_size(count, size, 0), 0, false);
}

void *
hg_alloc_zeroed(HgArena *arena, size_t count, size_t size)
{
    return allocate(arena, allowed_size(count, size, 0), 0, true);
}

/* The system gives a page only once it is written to. */
void *
hg_alloc_unfilled(HgArena *arena, size_t bytes)
{
    return allocate(arena, allowed_size(0, 1, 0), bytes, false);
}

void
hg_count_filled(void *block, ptrdiff_t bytes)
{
    if (bytes > 0)
        allowed_size((size_t) bytes, 1, 0);
    hg_lock_memory();
    block_of(block)->size += bytes;
    bytes_in_use += bytes;
    hg_unlock_memory();
}

static void *
resize(void *payload, size_t count, size_t size)
{
    size_t bytes = allowed_size(count, size, block_of(payload)->size);

    for (;; reclaim_or_fail(bytes))
    {
        /* The neighbours point at the old address until they are mended. */
        hg_lock_memory();
        Block *moved = realloc(block_of(payload), bytes);
        if (moved)
        {
            moved->previous->next = moved->next->previous = moved;
            bytes_in_use += bytes - moved->size;
            moved->size = bytes;
        }
        hg_unlock_memory();
        if (moved)
            return moved + 1;
    }
}

/* A block stays in the arena that it came from; `arena` is used when it is NULL. */
void *
hg_grow(HgArena *arena, void *items, size_t *capacity, size_t needed, size_t size)
{
    size_t grown = needed + *capacity / 2 + 16;

    items = items ? resize(items, grown, size) : hg_alloc(arena, grown, size);
    *capacity = grown;
    return items;
}

void
hg_free(void *block)
{
    if (!block)
        return;

    Block *header = block_of(block);

    hg_lock_memory();
    if (header->finalize)
        header->finalize(block);
    unlink_block(header);
    if (peak_bytes < bytes_in_use)
        peak_bytes = bytes_in_use;
    bytes_in_use -= header->size;
    hg_unlock_memory();
    free(header);
}

static void
empty_arena(void *payload)
{
    HgArena *arena = payload;

    for (Block *block = arena->blocks.next, *next; block != &arena->blocks; block = next)
    {
        next = block->next;
        hg_free(block + 1);
    }
}

HgArena *
hg_arena_create(HgArena *parent)
{
    HgArena *arena = hg_new(parent, HgArena, 1);

    link_block(&arena->blocks, NULL);
    block_of(arena)->finalize = empty_arena;
    return arena;
}

/* glibc keeps freed blocks for the life of the process, unless it is asked. */
void
hg_return_memory(size_t slack)
{
    hg_lock_memory();
    if (peak_bytes > bytes_in_use + slack)
    {
#ifdef __GLIBC__
        malloc_trim(0);
#endif
        peak_bytes = 0;
    }
    hg_unlock_memory();
}

void
hg_arena_destroy(HgArena *arena)
{
    size_t before = bytes_in_use;

    hg_free(arena);
    if (before > bytes_in_use + WORTH_RETURNING)
        hg_return_memory(0);
}

void
hg_arena_move(HgArena *arena, HgArena *parent)
{
    hg_lock_memory();
    unlink_block(block_of(arena));
    link_block(block_of(arena), parent);
    hg_unlock_memory();
}

static void
run_cleanup(void *payload)
{
    const Cleanup *cleanup = payload;

    cleanup->action(cleanup->argument);
}

void
hg_arena_on_destroy(HgArena *arena, HgAction action, void *argument)
{
    Cleanup *cleanup = hg_new(arena, Cleanup, 1);

    *cleanup = (Cleanup){action, argument};
    block_of(cleanup)->finalize = run_cleanup;
}

size_t
hg_arena_size(const HgArena *arena)
{
    size_t bytes = 0;

    for (const Block *block = arena->blocks.next; block != &arena->blocks; block = block->next)
        bytes +=
            block->size + (block->finalize == empty_arena ? hg_arena_size((const HgArena *) (block + 1)) : 0);
    return bytes;
}
