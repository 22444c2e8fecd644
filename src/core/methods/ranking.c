#include "core/methods/ranking.h"

#include "core/base/best.h"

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
