/*
 * An array that is fetched block by block, as an entry of the cache. Only the blocks that were fetched count
 * as memory, and only those that were read since it was pinned are pinned: what earlier calls left in it
 * gives way.
 */
#ifndef HG_LAZY_ARRAY_H
#define HG_LAZY_ARRAY_H

#include "core/base/cache.h"

#define HG_BLOCK_BYTES ((size_t) 8192)
/* Few enough to stay in the processor's cache. */
#define HG_BLOCKS_PER_FETCH 12

static inline size_t
hg_block_count(size_t length)
{
    return (length + HG_BLOCK_BYTES - 1) / HG_BLOCK_BYTES;
}

/* All zeroes is one of which nothing has been fetched. As any HgCached, it must be older than its group. */
typedef struct HgLazyArray
{
    HgCached cached;
    char *bytes;
    size_t blocks;
    /* For each block, the pin under which it was last read, or 0 if it is not here. */
    _Atomic uint64_t *pins;
    /* How many blocks have not been read under this pin. */
    uint64_t pin;
    size_t unread;
} HgLazyArray;

typedef struct HgLazySource
{
    HgCacheGroup *group;
    size_t length;
    /* Writes blocks from `first` up to `end` to their places in `bytes`. */
    void (*fetch)(void *argument, char *bytes, size_t first, size_t end);
    void *argument;
} HgLazySource;

/* Makes these bytes of array->bytes valid. Other threads may only ask for what this call has read already. */
extern void hg_lazy_read(HgLazyArray *array, const HgLazySource *source, size_t first_byte, size_t end_byte);

/* Whether hg_lazy_read would have nothing to do. It is for short reads in tight loops. */
static inline bool
hg_lazy_has(const HgLazyArray *array, size_t first_byte, size_t end_byte)
{
    size_t block = first_byte / HG_BLOCK_BYTES;

    return array->pin && array->pin == array->cached.pin &&
           (array->unread == 0 ||
            (block + 1 == hg_block_count(end_byte) && array->pins[block] == array->pin));
}

#endif
