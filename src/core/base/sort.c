#include "core/base/sort.h"

/* Up to here, insertion beats counting. */
#define FEW_ITEMS 16
/* The counters of one split stay in the fastest cache. */
#define MOST_BITS 11

static void
insertion_sort(HgKeyed *items, size_t count)
{
    for (size_t i = 1; i < count; i++)
    {
        HgKeyed item = items[i];
        size_t at = i;

        for (; at > 0 && items[at - 1].key > item.key; at--)
            items[at] = items[at - 1];
        items[at] = item;
    }
}

/* Splits on the highest bits in which keys differ, into about as many parts as there are items. */
static void
radix_sort(HgKeyed *items, HgKeyed *spare, size_t count)
{
    uint64_t differing = 0;
    size_t ends[1 << MOST_BITS];

    hg_poll();
    for (size_t i = 0; i < count; i++)
        differing |= items[i].key ^ items[0].key;
    if (!differing)
        return;

    int bits = HG_MIN(64 - __builtin_clzll(count), MOST_BITS);
    int shift = HG_MAX(64 - bits - __builtin_clzll(differing), 0);
    size_t last = ((size_t) 1 << bits) - 1;
    size_t sorted = 0;

    memset(ends, 0, (last + 1) * sizeof *ends);
    hg_poll();
    for (size_t i = 0; i < count; i++)
        ends[(items[i].key >> shift) & last]++;
    for (size_t digit = 0, start = 0; digit <= last; digit++)
    {
        size_t size = ends[digit];

        ends[digit] = start;
        start += size;
    }
    for (size_t i = 0; i < count; i++)
    {
        hg_poll_at(i);
        spare[ends[(items[i].key >> shift) & last]++] = items[i];
    }
    memcpy(items, spare, count * sizeof *items);
    /* Small parts that lie together are sorted in one pass, in which no item leaves its part. */
    for (size_t digit = 0, start = 0; digit <= last; start = ends[digit++])
        if (ends[digit] - start > FEW_ITEMS)
        {
            insertion_sort(items + sorted, start - sorted);
            radix_sort(items + start, spare, ends[digit] - start);
            sorted = ends[digit];
        }
    insertion_sort(items + sorted, count - sorted);
}

void
hg_sort_keyed(HgArena *scratch, HgKeyed *items, size_t count)
{
    if (count <= FEW_ITEMS)
    {
        insertion_sort(items, count);
        return;
    }

    HgKeyed *spare = hg_new(scratch, HgKeyed, count);

    radix_sort(items, spare, count);
    hg_free(spare);
}

void
hg_sort_unique(HgArena *scratch, HgIdVec *ids)
{
    HgKeyed few[FEW_ITEMS];
    size_t count = ids->count;
    HgKeyed *items = count > FEW_ITEMS ? hg_new(scratch, HgKeyed, count) : few;

    for (size_t i = 0; i < count; i++)
        items[i] = (HgKeyed){ids->items[i], 0};
    hg_sort_keyed(scratch, items, count);
    ids->count = 0;
    for (size_t i = 0; i < count; i++)
        if (i == 0 || items[i].key != items[i - 1].key)
            ids->items[ids->count++] = (uint32_t) items[i].key;
    if (items != few)
        hg_free(items);
}
