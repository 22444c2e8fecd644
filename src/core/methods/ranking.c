#include "core/methods/ranking.h"

#include "core/base/sort.h"

static int
compare(HgKeyed a, HgKeyed b, const uint32_t *key_ranks)
{
    if (a.key != b.key)
        return a.key < b.key ? -1 : 1;
    return (key_ranks[a.id] > key_ranks[b.id]) - (key_ranks[a.id] < key_ranks[b.id]);
}

/* Puts the item at the root of a heap that has the worst on top, and lets it sink. */
static void
sink(HgKeyed *heap, size_t count, size_t at, HgKeyed item, const uint32_t *key_ranks)
{
    for (size_t child; (child = 2 * at + 1) < count; at = child)
    {
        child += child + 1 < count && compare(heap[child + 1], heap[child], key_ranks) > 0;
        if (compare(heap[child], item, key_ranks) <= 0)
            break;
        heap[at] = heap[child];
    }
    heap[at] = item;
}

HgIds
hg_best(HgArena *arena, HgIds ids, const double *scores, const uint32_t *key_ranks, uint32_t k)
{
    uint32_t count = HG_MIN(k, ids.count);
    uint32_t *best = hg_new(arena, uint32_t, count);

    if (count == 0)
        return (HgIds){best, 0};

    HgKeyed *heap = hg_new(arena, HgKeyed, count);

    for (uint32_t i = count; i-- > 0;)
        sink(heap, count, i, (HgKeyed){hg_descending_key(scores[ids.items[i]]), ids.items[i]}, key_ranks);

    double worst = scores[heap[0].id];

    for (uint32_t i = count; i < ids.count; i++)
    {
        if (scores[ids.items[i]] < worst)
            continue;

        HgKeyed item = {hg_descending_key(scores[ids.items[i]]), ids.items[i]};

        if (compare(item, heap[0], key_ranks) < 0)
            sink(heap, count, 0, item, key_ranks);
        worst = scores[heap[0].id];
    }
    for (uint32_t left = count; left-- > 0;)
    {
        if (left % 4096 == 0)
            hg_poll();
        best[left] = heap[0].id;
        sink(heap, left, 0, heap[left], key_ranks);
    }
    hg_free(heap);
    return (HgIds){best, count};
}
