/*
 * Memory that is freed all at once, like a PostgreSQL memory context, but usable from any thread.
 * Allocation never returns NULL: it fails instead. Every block is one malloc, so allocate arrays, not items.
 */
#ifndef HG_ARENA_H
#define HG_ARENA_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include "core/base/host.h"

typedef struct HgArena HgArena;

/* An arena with a parent is destroyed with it at the latest. */
extern HgArena *hg_arena_create(HgArena *parent);
extern void hg_arena_destroy(HgArena *arena);
/* Hands a finished result to a longer-lived owner. */
extern void hg_arena_move(HgArena *arena, HgArena *parent);
/* For what a library allocated. The action must not fail. */
extern void hg_arena_on_destroy(HgArena *arena, HgAction action, void *argument);
/* Bytes held, with those of its children. */
extern size_t hg_arena_size(const HgArena *arena);

/* The most that all arenas of the process may hold together. */
extern void hg_set_memory_limit(size_t bytes);
extern size_t hg_memory_limit(void);
extern size_t hg_memory_in_use(void);
/* Gives what has been freed back to the system, if that may be more than `slack` bytes. */
extern void hg_return_memory(size_t slack);

/* Is asked to free so many bytes before an allocation fails. Returns false once it has nothing left. */
typedef bool (*HgReclaimer)(size_t bytes);
extern void hg_on_memory_shortage(HgReclaimer reclaim);
/* Keeps other threads from allocating and freeing. It nests, and nothing may fail while it is held. */
extern void hg_lock_memory(void);
extern void hg_unlock_memory(void);

extern void *hg_alloc(HgArena *arena, size_t count, size_t size) __attribute__((returns_nonnull));
extern void *hg_alloc_zeroed(HgArena *arena, size_t count, size_t size) __attribute__((returns_nonnull));
/* For a block that may be filled only in part. It counts as empty, and then as hg_count_filled says. */
extern void *hg_alloc_unfilled(HgArena *arena, size_t bytes) __attribute__((returns_nonnull));
/* Counts so many bytes more. Counting fewer cannot fail. */
extern void hg_count_filled(void *block, ptrdiff_t bytes);
extern void hg_free(void *block);

#define hg_new(arena, type, count) ((type *) hg_alloc(arena, count, sizeof(type)))
#define hg_new0(arena, type, count) ((type *) hg_alloc_zeroed(arena, count, sizeof(type)))

/* A growing array. All zeroes is an empty one. */
#define HG_VEC(type)                                                                                         \
    struct                                                                                                   \
    {                                                                                                        \
        type *items;                                                                                         \
        size_t count;                                                                                        \
        size_t capacity;                                                                                     \
    }

typedef HG_VEC(uint32_t) HgIdVec;
typedef HG_VEC(char) HgBuffer;

extern void *hg_grow(HgArena *arena, void *items, size_t *capacity, size_t needed, size_t size)
    __attribute__((returns_nonnull));

/* Makes room for `more` items past count. Afterwards items is not NULL. */
#define hg_reserve(arena, vec, more)                                                                         \
    ((vec)->count + (more) < (vec)->capacity                                                                 \
         ? (void) 0                                                                                          \
         : (void) ((vec)->items = hg_grow(arena, (vec)->items, &(vec)->capacity, (vec)->count + (more),      \
                                          sizeof *(vec)->items)))

/* The value must not read the array. */
#define hg_push(arena, vec, ...)                                                                             \
    (hg_reserve(arena, vec, 1), (void) ((vec)->items[(vec)->count++] = (__VA_ARGS__)))

#define hg_append(arena, vec, source, length)                                                                \
    do                                                                                                       \
    {                                                                                                        \
        size_t appended_ = (length);                                                                         \
        hg_reserve(arena, vec, appended_);                                                                   \
        if (appended_ > 0)                                                                                   \
            memcpy((vec)->items + (vec)->count, source, appended_ * sizeof *(vec)->items);                   \
        (vec)->count += appended_;                                                                           \
    } while (0)

#endif
