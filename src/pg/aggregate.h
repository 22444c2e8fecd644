/* The state of an aggregate that collects its rows. It is palloc'd, so that hash aggregation can count it. */
#ifndef HGPG_AGGREGATE_H
#define HGPG_AGGREGATE_H

#include "postgres.h"

#include "fmgr.h"

/* The first member of a state. */
typedef struct HgpgCollection
{
    void *items;
    size_t count;
    size_t capacity;
} HgpgCollection;

/* Counts bytes that are about to be palloc'd against hypgen.max_memory, until their context is reset. */
extern void hgpg_count_state(MemoryContext context, size_t bytes);

extern void *hgpg_new_state(FunctionCallInfo fcinfo, size_t size);
extern void hgpg_grow_collection(HgpgCollection *collection, size_t more, size_t size);
extern void hgpg_copy_collection(void *room, const HgpgCollection *collection, size_t size);

/* The state in the call's first argument, or a zeroed one if that is NULL. */
#define hgpg_state(fcinfo, type)                                                                             \
    ((type *) (PG_ARGISNULL(0) ? hgpg_new_state(fcinfo, sizeof(type)) : PG_GETARG_POINTER(0)))

/* Makes room for `more` items, and returns the place of the first. The caller raises the count. */
static inline void *
hgpg_collection_room(HgpgCollection *collection, size_t more, size_t size)
{
    if (collection->count + more > collection->capacity || !collection->items)
        hgpg_grow_collection(collection, more, size);
    return (char *) collection->items + collection->count * size;
}

#endif
