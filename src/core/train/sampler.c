#include "core/train/sampler.h"

HgSampler
hg_sampler(HgArena *arena, double *weights, uint32_t count)
{
    HgSamplerSlot *slots = hg_new(arena, HgSamplerSlot, count);
    /* Two stacks: numbers too light to fill their slot from the front, the others from the back. */
    uint32_t *waiting = hg_new(arena, uint32_t, count);
    uint32_t light = 0;
    uint32_t heavy = count;
    double total = 0;

    for (uint32_t i = 0; i < count; i++)
        total += weights[i];
    for (uint32_t i = 0; i < count; i++)
    {
        weights[i] *= count / total;
        slots[i] = (HgSamplerSlot){0, i};
        waiting[weights[i] < 1 ? light++ : --heavy] = i;
    }
    while (light > 0 && heavy < count)
    {
        uint32_t taker = waiting[--light];
        uint32_t giver = waiting[heavy];

        slots[taker] = (HgSamplerSlot){(uint32_t) (weights[taker] * UINT32_MAX), giver};
        weights[giver] -= 1 - weights[taker];
        if (weights[giver] < 1)
            waiting[light++] = waiting[heavy++];
    }
    hg_free(waiting);
    return (HgSampler){slots, count};
}
