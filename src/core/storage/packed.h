/*
 * Numbers in 16-bit units: one for a small number, two for a large one. Nearly all tokens and gaps between
 * papers are small, so the branch is predictable, which it would not be with a byte-wise code.
 */
#ifndef HG_PACKED_H
#define HG_PACKED_H

#include "core/base/common.h"

#define HG_PACKED_ESCAPE 0xF000U
/* Packed numbers are below this. */
#define HG_PACKED_LIMIT (1U << 28)
/* No number of papers starts with this unit. */
#define HG_BITMAP_MARK 0xFFFFU

typedef HG_VEC(uint16_t) HgPackedVec;

typedef struct HgPacked
{
    const uint16_t *at;
    const uint16_t *end;
} HgPacked;

static inline uint32_t
hg_packed_units(uint32_t number)
{
    return number < HG_PACKED_ESCAPE ? 1 : 2;
}

/* Returns the place after what it wrote. */
static inline uint16_t *
hg_pack_at(uint16_t *at, uint32_t number)
{
    if (number >= HG_PACKED_ESCAPE)
        *at++ = (uint16_t) (HG_PACKED_ESCAPE | number >> 16);
    *at = (uint16_t) number;
    return at + 1;
}

static inline void
hg_pack(HgArena *arena, HgPackedVec *vec, uint32_t number)
{
    hg_reserve(arena, vec, 2);
    vec->count = hg_pack_at(vec->items + vec->count, number) - vec->items;
}

static inline bool
hg_packed_more(const HgPacked *packed)
{
    return packed->at < packed->end;
}

static inline uint32_t
hg_unpack(HgPacked *packed)
{
    uint32_t unit = *packed->at++;

    if (__builtin_expect(unit < HG_PACKED_ESCAPE, 1) || !hg_packed_more(packed))
        return unit;
    return (unit - HG_PACKED_ESCAPE) << 16 | *packed->at++;
}

#endif
