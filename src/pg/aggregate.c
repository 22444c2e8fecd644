#include "pg/aggregate.h"

#include "port/pg_bitutils.h"
#include "utils/memutils.h"

/* Most groups are small, and there may be millions. */
#define FIRST_CAPACITY 8

HgpgCollection *
hgpg_collection(FunctionCallInfo fcinfo)
{
    MemoryContext context;

    if (!PG_ARGISNULL(0))
        return (HgpgCollection *) PG_GETARG_POINTER(0);
    if (!AggCheckCallContext(fcinfo, &context))
        elog(ERROR, "part of an aggregate called outside of one");
    return MemoryContextAllocZero(context, sizeof(HgpgCollection));
}

HgpgCollection *
hgpg_new_collection(void)
{
    return palloc0(sizeof(HgpgCollection));
}

void *
hgpg_collection_room(HgpgCollection *collection, size_t more, size_t size)
{
    if (collection->count + more > collection->capacity || !collection->items)
    {
        size_t capacity = pg_nextpower2_64(Max(collection->count + more, FIRST_CAPACITY));

        collection->items = collection->items
                                ? repalloc_huge(collection->items, capacity * size)
                                : MemoryContextAllocHuge(GetMemoryChunkContext(collection), capacity * size);
        collection->capacity = capacity;
    }
    return (char *) collection->items + collection->count * size;
}
