/* Many lists of ids, end to end: a sparse 0/1 matrix by rows. */
#ifndef HG_LISTS_H
#define HG_LISTS_H

#include "core/base/sort.h"

/* List i is items[starts[i]] up to items[starts[i + 1]]. */
typedef struct HgLists
{
    const uint32_t *starts;
    const uint32_t *items;
} HgLists;

/* From first up to, but not including, end. */
typedef struct HgRange
{
    uint32_t first;
    uint32_t end;
} HgRange;

/* The least range that holds ascending ids. */
static inline HgRange
hg_range_of(HgIds sorted)
{
    return sorted.count ? (HgRange){sorted.items[0], sorted.items[sorted.count - 1] + 1} : (HgRange){0, 0};
}

static inline HgIds
hg_within(HgIds sorted, HgRange range)
{
    return hg_ids_between(sorted, range.first, range.end);
}

static inline HgIds
hg_list(HgLists lists, uint32_t index)
{
    return (HgIds){lists.items + lists.starts[index], lists.starts[index + 1] - lists.starts[index]};
}

/* The items of a range of lists, one list after another. */
static inline HgIds
hg_list_items(HgLists lists, HgRange range)
{
    if (range.first >= range.end)
        return (HgIds){0};
    return (HgIds){lists.items + lists.starts[range.first],
                   lists.starts[range.end] - lists.starts[range.first]};
}

#define HG_LISTS_AHEAD 24

/* List chosen[i], in a loop over i. It looks ahead, since lists that lie far apart are slow to arrive. */
static inline HgIds
hg_chosen_list(HgLists lists, HgIds chosen, uint32_t i)
{
    if (i + 2 * HG_LISTS_AHEAD < chosen.count)
    {
        __builtin_prefetch(lists.starts + chosen.items[i + 2 * HG_LISTS_AHEAD]);
        __builtin_prefetch(lists.items + lists.starts[chosen.items[i + HG_LISTS_AHEAD]]);
    }
    return hg_list(lists, chosen.items[i]);
}

static inline void
hg_add_to_each(HgIds ids, double amount, double *sums)
{
    for (uint32_t i = 0; i < ids.count; i++)
        sums[ids.items[i]] += amount;
}

static inline void
hg_set_marks(bool *marks, HgIds ids, bool mark)
{
    for (uint32_t i = 0; i < ids.count; i++)
        marks[ids.items[i]] = mark;
}

/* For each id below id_count, the lists of the range that hold it, in ascending order. */
extern HgLists hg_invert(HgArena *arena, HgLists lists, HgRange range, uint32_t id_count);

/* 0, 1, 2 and so on. */
extern HgIds hg_all_ids(HgArena *arena, uint32_t count);

/* The items of the chosen lists, one list after another. */
extern HgIds hg_gather(HgArena *arena, HgLists lists, HgIds chosen);

/* For each id below id_count, how often it occurs. */
extern uint32_t *hg_count_ids(HgArena *arena, HgIds ids, uint32_t id_count);

/* A set of ids below a limit, listed in the order in which they came. */
typedef struct HgIdSet
{
    bool *has;
    uint32_t *ids;
    uint32_t count;
} HgIdSet;

extern HgIdSet hg_id_set(HgArena *arena, uint32_t id_count);
/* Adds the items of the chosen lists, and returns those that are new. */
extern HgIds hg_add_lists(HgIdSet *set, HgLists lists, HgIds chosen);
/* The same, in place of what the set held. */
extern HgIds hg_union(HgIdSet *set, HgLists lists, HgIds chosen);

/* Lists being written: push a list's items, then end it. */
typedef struct HgListsWriter
{
    HgIdVec starts;
    HgIdVec items;
} HgListsWriter;

extern HgListsWriter hg_lists_writer(HgArena *arena);
extern void hg_end_list(HgArena *arena, HgListsWriter *writer);

static inline HgLists
hg_written_lists(const HgListsWriter *writer)
{
    return (HgLists){writer->starts.items, writer->items.items};
}

/* An offset into lists, which must fit in 32 bits. */
extern uint32_t hg_checked_offset(size_t offset);

#endif
