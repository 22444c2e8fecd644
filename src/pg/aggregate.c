#include "pg/aggregate.h"

#include "port/pg_bitutils.h"
#include "utils/memutils.h"

/* Most groups are small, and there may be millions. */
#define FIRST_CAPACITY 8

void *
hgpg_new_state(FunctionCallInfo fcinfo, size_t size)
{
    MemoryContext context;

    if (!AggCheckCallContext(fcinfo, &context))
        elog(ERROR, "part of an aggregate called outside of one");
    return MemoryContextAllocZero(context, size);
}

void
hgpg_grow_collection(HgpgCollection *collection, size_t more, size_t size)
{
    size_t capacity = pg_nextpower2_64(Max(collection->count + more, FIRST_CAPACITY));

    collection->items = collection->items
                            ? repalloc_huge(collection->items, capacity * size)
                            : MemoryContextAllocHuge(GetMemoryChunkContext(collection), capacity * size);
    collection->capacity = capacity;
}
