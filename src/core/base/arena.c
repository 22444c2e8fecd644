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

static pthread_mutex_t ring_lock = PTHREAD_MUTEX_INITIALIZER;
static atomic_size_t bytes_in_use;
static atomic_size_t bytes_allowed = SIZE_MAX / 4;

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
    pthread_mutex_lock(&ring_lock);
    block->previous = &owner->blocks;
    block->next = owner->blocks.next;
    block->previous->next = block->next->previous = block;
    pthread_mutex_unlock(&ring_lock);
}

static void
unlink_block(Block *block)
{
    pthread_mutex_lock(&ring_lock);
    block->previous->next = block->next;
    block->next->previous = block->previous;
    pthread_mutex_unlock(&ring_lock);
}

/* The size of a block for count items, if the limit allows it in place of `replaced` bytes. */
static size_t
allowed_size(size_t count, size_t size, size_t replaced)
{
    size_t bytes;
    size_t limit = bytes_allowed;

    if (__builtin_mul_overflow(count, size, &bytes) || bytes > limit ||
        bytes_in_use - replaced > limit - bytes)
        hg_fail(HG_NO_MEMORY, "Raise hypgen.max_memory, or use fewer papers.",
                "hypgen needs more than the %zu MB of memory that it may use", limit >> 20);
    return bytes + sizeof(Block);
}

static _Noreturn void
out_of_memory(size_t bytes)
{
    hg_fail(HG_NO_MEMORY, NULL, "out of memory on a request of %zu bytes", bytes);
}

static void *
adopt(HgArena *arena, Block *block, size_t bytes)
{
    if (!block)
        out_of_memory(bytes);
    block->size = bytes;
    block->finalize = NULL;
    bytes_in_use += bytes;
    link_block(block, arena);
    return block + 1;
}

void *
hg_alloc(HgArena *arena, size_t count, size_t size)
{
    size_t bytes = allowed_size(count, size, 0);

    return adopt(arena, malloc(bytes), bytes);
}

void *
hg_alloc_zeroed(HgArena *arena, size_t count, size_t size)
{
    size_t bytes = allowed_size(count, size, 0);

    return adopt(arena, calloc(1, bytes), bytes);
}

/* The system gives a page only once it is written to. */
void *
hg_alloc_unfilled(HgArena *arena, size_t bytes)
{
    size_t counted = allowed_size(0, 1, 0);
    Block *block = malloc(counted + bytes);

    if (!block)
        out_of_memory(bytes);
    return adopt(arena, block, counted);
}

void
hg_count_filled(void *block, size_t bytes)
{
    Block *header = block_of(block);
    size_t counted = allowed_size(bytes, 1, header->size);

    bytes_in_use += counted - header->size;
    header->size = counted;
}

/* A block stays in the arena that it came from; `arena` is used when it is NULL. */
static void *
resize(HgArena *arena, void *block, size_t count, size_t size)
{
    if (!block)
        return hg_alloc(arena, count, size);

    size_t old_bytes = block_of(block)->size;
    size_t bytes = allowed_size(count, size, old_bytes);

    /* The neighbours point at the old address until they are mended. */
    pthread_mutex_lock(&ring_lock);
    Block *moved = realloc(block_of(block), bytes);
    if (moved)
    {
        moved->previous->next = moved->next->previous = moved;
        moved->size = bytes;
    }
    pthread_mutex_unlock(&ring_lock);
    if (!moved)
        out_of_memory(bytes);
    bytes_in_use += bytes - old_bytes;
    return moved + 1;
}

void *
hg_grow(HgArena *arena, void *items, size_t *capacity, size_t needed, size_t size)
{
    size_t grown = needed + *capacity / 2 + 16;

    items = resize(arena, items, grown, size);
    *capacity = grown;
    return items;
}

void
hg_free(void *block)
{
    if (!block)
        return;

    Block *header = block_of(block);

    if (header->finalize)
        header->finalize(block);
    unlink_block(header);
    bytes_in_use -= header->size;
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

/* glibc keeps small freed blocks for the life of the process, unless it is asked. */
static void
return_to_system(void)
{
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}

void
hg_arena_destroy(HgArena *arena)
{
    size_t before = bytes_in_use;

    hg_free(arena);
    if (before > bytes_in_use + WORTH_RETURNING)
        return_to_system();
}

void
hg_arena_move(HgArena *arena, HgArena *parent)
{
    unlink_block(block_of(arena));
    link_block(block_of(arena), parent);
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
