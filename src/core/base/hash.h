/* Hashes and seeded random numbers that are the same on every machine. */
#ifndef HG_HASH_H
#define HG_HASH_H

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "core/base/common.h"

static inline uint64_t
hg_hash(HgText text, uint64_t seed)
{
    return XXH3_64bits_withSeed(text.bytes, text.length, seed);
}

/* SplitMix64. Any state is a good seed. */
static inline uint64_t
hg_random(uint64_t *state)
{
    uint64_t bits = *state += 0x9E3779B97F4A7C15U;

    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EBU;
    return bits ^ (bits >> 31);
}

static inline uint32_t
hg_random_below(uint64_t *state, uint32_t bound)
{
    return (uint32_t) (((hg_random(state) >> 32) * bound) >> 32);
}

/* Maps random bits to [0, 1). */
static inline double
hg_unit_interval(uint64_t bits)
{
    return (double) (bits >> 11) * 0x1p-53;
}

#endif
