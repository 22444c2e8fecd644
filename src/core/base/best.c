#include "core/base/best.h"

#define POLL_INTERVAL 4096

static inline bool
is_worse(HgEntry a, HgEntry b)
{
    return (a.score < b.score) | ((a.score == b.score) & (a.tie > b.tie));
}

static void
sink(HgEntry *heap, size_t count, size_t at, HgEntry entry)
{
    for (size_t child; (child = 2 * at + 1) < count; at = child)
    {
        child += child + 1 < count && is_worse(heap[child + 1], heap[child]);
        if (!is_worse(heap[child], entry))
            break;
        heap[at] = heap[child];
    }
    heap[at] = entry;
}

static void
make_heap(HgBest *best)
{
    for (uint32_t at = best->count / 2; at > 0; at--)
    {
        if (at % POLL_INTERVAL == 0)
            hg_poll();
        sink(best->entries, best->count, at - 1, best->entries[at - 1]);
    }
}

void
hg_offer(HgBest *best, double score, uint64_t tie)
{
    HgEntry entry = {isnan(score) ? -INFINITY : score, tie};

    if (best->count < best->capacity)
    {
        best->entries[best->count++] = entry;
        if (best->count < best->capacity)
            return;
        make_heap(best);
    }
    else if (best->count && is_worse(best->entries[0], entry))
        sink(best->entries, best->count, 0, entry);
    best->floor = best->count ? best->entries[0].score : INFINITY;
}

void
hg_offer_all(HgBest *best, const HgBest *others)
{
    for (uint32_t i = 0; i < others->count; i++)
    {
        if (i % POLL_INTERVAL == 0)
            hg_poll();
        hg_offer(best, others->entries[i].score, others->entries[i].tie);
    }
}

void
hg_sort_best(HgBest *best)
{
    if (best->count < best->capacity)
        make_heap(best);
    for (uint32_t left = best->count; left-- > 0;)
    {
        HgEntry worst = best->entries[0];

        if (left % POLL_INTERVAL == 0)
            hg_poll();
        sink(best->entries, left, 0, best->entries[left]);
        best->entries[left] = (HgEntry){worst.score == -INFINITY ? NAN : worst.score, worst.tie};
    }
}

HgIds
hg_best(HgArena *arena, HgIds ids, const double *scores, const uint32_t *key_ranks, uint32_t k)
{
    uint32_t count = HG_MIN(k, ids.count);
    uint32_t *chosen = hg_new(arena, uint32_t, count);
    HgBest best = hg_best_in(hg_new(arena, HgEntry, count), count);

    for (uint32_t i = 0; i < ids.count; i++)
    {
        uint32_t id = ids.items[i];

        if (hg_may_enter(&best, scores[id]))
            hg_offer(&best, scores[id], (uint64_t) key_ranks[id] << 32 | id);
    }
    hg_sort_best(&best);
    for (uint32_t i = 0; i < count; i++)
        chosen[i] = (uint32_t) best.entries[i].tie;
    hg_free(best.entries);
    return (HgIds){chosen, count};
}
