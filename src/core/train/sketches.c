#include "core/train/sketches.h"

#include "core/base/hash.h"

#define EMPTY UINT32_MAX
/* No bin holds it, since a filled one has its lowest bit set. */
#define MATCHES_NOTHING 2

void
hg_sketch(HgSketch *sketch, HgLists lists, HgIds chosen)
{
    uint32_t least[HG_SKETCH_BINS];
    double exposure = 0;

    memset(least, 0xFF, sizeof least);
    for (uint32_t i = 0; i < chosen.count; i++)
    {
        HgIds members = hg_list(lists, chosen.items[i]);

        for (uint32_t m = 0; m < members.count; m++)
        {
            uint64_t hash = hg_random(&(uint64_t){members.items[m]});
            uint32_t *bin = &least[hash % HG_SKETCH_BINS];

            *bin = HG_MIN(*bin, (uint32_t) (hash >> 32));
        }
    }
    sketch->filled = 0;
    for (size_t b = 0; b < HG_SKETCH_BINS; b++)
    {
        sketch->bins[b] = least[b] == EMPTY ? 0 : (uint16_t) (least[b] | 1);
        sketch->filled += (float) (least[b] != EMPTY);
        exposure += least[b] + 1.0;
    }
    /* The likeliest rate of a Poisson process, given its first arrival in each bin. */
    sketch->size = (float) (HG_SKETCH_BINS * sketch->filled * 0x1p32 / exposure);
}

/*
 * The plain estimate is the share of filled bins that match. A rare term would then nearly always get 0 with
 * a common one, and never be trained. So we add one observation: half of the smaller set is in the larger.
 */
static inline float
jaccard(const HgSketch *a, const HgSketch *b, float matches)
{
    if (a->filled == 0 || b->filled == 0)
        return 0;

    float collisions = (a->filled - matches) * (b->filled - matches) / HG_MAX(HG_SKETCH_BINS - matches, 1);
    float filled = a->filled + b->filled - matches - collisions;
    float bound = HG_MIN(a->size, b->size) / HG_MAX(a->size, b->size);

    return bound * HG_MIN((matches + 0.5F) / (filled * bound + 1), 1);
}

HG_VECTORISED void
hg_apply_jaccard(const void *sketches, uint32_t word, const uint32_t *others, size_t count, float *weights)
{
    const HgSketch *own = (const HgSketch *) sketches + word;
    uint16_t wanted[HG_SKETCH_BINS];

    for (size_t b = 0; b < HG_SKETCH_BINS; b++)
        wanted[b] = own->bins[b] ? own->bins[b] : MATCHES_NOTHING;
    for (size_t i = 0; i < count; i++)
    {
        if (weights[i] == 0)
            continue;

        const HgSketch *other = (const HgSketch *) sketches + others[i];
        uint16_t matches = 0;

        for (size_t b = 0; b < HG_SKETCH_BINS; b++)
            matches += wanted[b] == other->bins[b];
        weights[i] *= jaccard(own, other, matches);
    }
}
