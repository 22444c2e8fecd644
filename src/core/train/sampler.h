/* Draws numbers with given weights in constant time, by Walker's alias method. */
#ifndef HG_SAMPLER_H
#define HG_SAMPLER_H

#include "core/base/common.h"

/* A slot gives its own number below the threshold, and the alias from there on. */
typedef struct HgSamplerSlot
{
    uint32_t threshold;
    uint32_t alias;
} HgSamplerSlot;

typedef struct HgSampler
{
    HgSamplerSlot *slots;
    uint32_t count;
} HgSampler;

/* It overwrites the weights, whose sum must be positive. */
extern HgSampler hg_sampler(HgArena *arena, double *weights, uint32_t count);

/* Maps 64 evenly spread bits to a number. */
static inline uint32_t
hg_sample(const HgSampler *sampler, uint64_t bits)
{
    uint64_t position = (bits >> 32) * sampler->count + (((bits & UINT32_MAX) * sampler->count) >> 32);
    HgSamplerSlot slot = sampler->slots[position >> 32];

    return (uint32_t) position < slot.threshold ? (uint32_t) (position >> 32) : slot.alias;
}

#endif
