#include "core/base/lists.h"

HgLists
hg_invert(HgArena *arena, HgLists lists, HgRange range, uint32_t id_count)
{
    /* Counts stand two places on, so that filling the lists leaves each start where it belongs. */
    uint32_t *starts = hg_new0(arena, uint32_t, (size_t) id_count + 2);
    HgIds all = hg_list_items(lists, range);
    uint32_t *items = hg_new(arena, uint32_t, all.count);

    for (uint32_t at = 0; at < all.count; at++)
        starts[all.items[at] + 2]++;
    for (uint32_t id = 0; id < id_count; id++)
        starts[id + 2] += starts[id + 1];
    for (uint32_t list = range.first; list < range.end; list++)
    {
        if (list % 4096 == 0)
            hg_poll();
        for (uint32_t at = lists.starts[list]; at < lists.starts[list + 1]; at++)
            items[starts[lists.items[at] + 1]++] = list;
    }
    return (HgLists){starts, items};
}

/* Most lists are no longer. Always copying this many items spares an unpredictable branch. */
#define SHORT_LIST 8

HgIds
hg_all_ids(HgArena *arena, uint32_t count)
{
    uint32_t *ids = hg_new(arena, uint32_t, count);

    for (uint32_t id = 0; id < count; id++)
        ids[id] = id;
    return (HgIds){ids, count};
}

HgIds
hg_gather(HgArena *arena, HgLists lists, HgIds chosen)
{
    size_t total = 0;
    size_t readable = 0;

    for (uint32_t i = 0; i < chosen.count; i++)
    {
        total += hg_chosen_list(lists, chosen, i).count;
        readable = HG_MAX(readable, lists.starts[chosen.items[i] + 1]);
    }

    uint32_t *items = hg_new(arena, uint32_t, (size_t) hg_checked_offset(total) + SHORT_LIST);
    uint32_t *out = items;

    for (uint32_t i = 0; i < chosen.count; i++)
    {
        HgIds list = hg_chosen_list(lists, chosen, i);

        if (list.count <= SHORT_LIST && (size_t) (list.items - lists.items) + SHORT_LIST <= readable)
            memcpy(out, list.items, SHORT_LIST * sizeof *out);
        else
            memcpy(out, list.items, list.count * sizeof *out);
        out += list.count;
    }
    return (HgIds){items, (uint32_t) total};
}

uint32_t *
hg_count_ids(HgArena *arena, HgIds ids, uint32_t id_count)
{
    uint32_t *counts = hg_new0(arena, uint32_t, id_count);

    for (uint32_t i = 0; i < ids.count; i++)
        counts[ids.items[i]]++;
    return counts;
}

HgIdSet
hg_id_set(HgArena *arena, uint32_t id_count)
{
    return (HgIdSet){hg_new0(arena, bool, id_count), hg_new(arena, uint32_t, (size_t) id_count + 1), 0};
}

HgIds
hg_add_lists(HgIdSet *set, HgLists lists, HgIds chosen)
{
    uint32_t *added = set->ids + set->count;
    bool *has = set->has;
    uint32_t count = 0;

    for (uint32_t i = 0; i < chosen.count; i++)
    {
        HgIds list = hg_chosen_list(lists, chosen, i);

        if (i % 256 == 0)
            hg_poll();
        /* An id that is not new is written and then overwritten, which is faster than a branch. */
        for (uint32_t at = 0; at < list.count; at++)
        {
            uint32_t id = list.items[at];

            added[count] = id;
            count += !has[id];
            has[id] = true;
        }
    }
    set->count += count;
    return (HgIds){added, count};
}

HgIds
hg_union(HgIdSet *set, HgLists lists, HgIds chosen)
{
    hg_set_marks(set->has, (HgIds){set->ids, set->count}, false);
    set->count = 0;
    return hg_add_lists(set, lists, chosen);
}

HgListsWriter
hg_lists_writer(HgArena *arena)
{
    HgListsWriter writer = {0};

    hg_push(arena, &writer.starts, 0);
    hg_reserve(arena, &writer.items, 1);
    return writer;
}

void
hg_end_list(HgArena *arena, HgListsWriter *writer)
{
    hg_push(arena, &writer->starts, hg_checked_offset(writer->items.count));
}

uint32_t
hg_checked_offset(size_t offset)
{
    if (offset >= UINT32_MAX)
        hg_fail(HG_PAST_LIMIT, "Use fewer papers.", "the corpus has more than 4 billion words or links");
    return (uint32_t) offset;
}
