/* Sorting in linear time that can be cancelled, which qsort cannot. */
#ifndef HG_SORT_H
#define HG_SORT_H

#include <math.h>

#include "core/base/common.h"

typedef struct HgKeyed
{
    uint64_t key;
    uint32_t id;
} HgKeyed;

/* Ascending and stable. It frees what it takes from scratch. */
extern void hg_sort_keyed(HgArena *scratch, HgKeyed *items, size_t count);

/* Sorts the ids and drops repeats. */
extern void hg_sort_unique(HgArena *scratch, HgIdVec *ids);

/* The place of the first id that is not below value. */
static inline uint32_t
hg_lower_bound(HgIds sorted, uint32_t value)
{
    uint32_t low = 0;

    for (uint32_t high = sorted.count; low < high;)
    {
        uint32_t middle = low + (high - low) / 2;

        if (sorted.items[middle] < value)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* HG_NONE if the id is absent. */
static inline uint32_t
hg_index_of(HgIds sorted, uint32_t id)
{
    uint32_t at = hg_lower_bound(sorted, id);

    return at < sorted.count && sorted.items[at] == id ? at : HG_NONE;
}

/* The ids from first up to, but not including, end. */
static inline HgIds
hg_ids_between(HgIds sorted, uint32_t first, uint32_t end)
{
    uint32_t from = hg_lower_bound(sorted, first);
    uint32_t to = hg_lower_bound(sorted, end);

    return to > from ? (HgIds){sorted.items + from, to - from} : (HgIds){sorted.items, 0};
}

/* A key that puts higher scores first and NaN last. Equal scores, as 0 and -0 are, get equal keys. */
static inline uint64_t
hg_descending_key(double score)
{
    uint64_t bits;

    if (isnan(score))
        return UINT64_MAX;
    score += 0.0;
    memcpy(&bits, &score, sizeof bits);
    return bits >> 63 ? bits : bits ^ (UINT64_MAX >> 1);
}

#endif
