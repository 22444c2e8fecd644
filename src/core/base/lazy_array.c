#include "core/base/lazy_array.h"

#include <sys/mman.h>
#include <unistd.h>

static void
mark_block(HgLazyArray *array, size_t block, uint64_t pin)
{
    atomic_store_explicit(&array->pins[block], pin, memory_order_release);
}

static bool
is_left_over(const HgLazyArray *array, size_t block)
{
    return array->pins[block] != 0 && array->pins[block] != array->cached.pin;
}

/* The pages at either end may hold a neighbour's bytes. */
static void
discard_pages(char *start, char *end)
{
    size_t page = (size_t) sysconf(_SC_PAGESIZE);

    start += -(uintptr_t) start % page;
    if (end >= start + page)
        madvise(start, (end - start) / page * page, MADV_DONTNEED);
}

static bool
shed_left_overs(HgCached *entry)
{
    HgLazyArray *array = (HgLazyArray *) entry;
    size_t shed = 0;

    for (size_t first = 0, end; first < array->blocks; first = end + 1)
    {
        for (end = first; end < array->blocks && is_left_over(array, end); end++)
            mark_block(array, end, 0);
        discard_pages(array->bytes + first * HG_BLOCK_BYTES, array->bytes + end * HG_BLOCK_BYTES);
        shed += end - first;
    }
    hg_count_filled(array->bytes, -(ptrdiff_t) (shed * HG_BLOCK_BYTES));
    return shed > 0;
}

static void
allocate(HgLazyArray *array, const HgLazySource *source)
{
    HgArena *arena = hg_cache_arena(source->group);

    array->blocks = hg_block_count(source->length);
    array->pins = hg_new0(arena, _Atomic uint64_t, array->blocks);
    array->bytes = hg_alloc_unfilled(arena, array->blocks * HG_BLOCK_BYTES);
    array->cached.shed = shed_left_overs;
    hg_cache_put(source->group, &array->cached, arena);
}

/* Returns whether the blocks are all here. */
static bool
pin_left_overs(HgLazyArray *array, size_t first, size_t end)
{
    size_t pinned = 0;
    bool has_all = true;

    hg_lock_memory();
    for (size_t block = first; block < end; block++)
    {
        uint64_t pin = array->pins[block];

        has_all &= pin != 0;
        pinned += pin != 0 && pin != array->pin;
        mark_block(array, block, pin ? array->pin : 0);
    }
    array->unread -= pinned;
    hg_unlock_memory();
    return has_all;
}

void
hg_lazy_read(HgLazyArray *array, const HgLazySource *source, size_t first_byte, size_t end_byte)
{
    size_t first = first_byte / HG_BLOCK_BYTES;
    size_t end = hg_block_count(end_byte);

    if (!hg_cache_use(&array->cached))
        allocate(array, source);
    if (array->pin != array->cached.pin)
    {
        array->pin = array->cached.pin;
        array->unread = array->blocks;
    }
    while (first < end && array->pins[first] == array->pin)
        first++;
    if (first >= end || pin_left_overs(array, first, end))
        return;
    for (; first < end; first++)
    {
        size_t run_end = first;

        while (run_end < HG_MIN(end, first + HG_BLOCKS_PER_FETCH) && array->pins[run_end] == 0)
            run_end++;
        if (run_end == first)
            continue;
        hg_poll();
        source->fetch(source->argument, array->bytes, first, run_end);
        hg_count_filled(array->bytes, (ptrdiff_t) ((run_end - first) * HG_BLOCK_BYTES));
        array->unread -= run_end - first;
        for (size_t block = first; block < run_end; block++)
            mark_block(array, block, array->pin);
    }
}
