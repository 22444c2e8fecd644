/* How far the people around each entity overlap with those around a property, in a span of years. */
#ifndef HG_OVERLAP_H
#define HG_OVERLAP_H

#include "core/corpus/corpus.h"

typedef enum HgOver
{
    HG_OVER_AUTHORS,
    /* The authors, and all who wrote with them in the span. */
    HG_OVER_COAUTHORS,
    HG_OVER_VENUES
} HgOver;

typedef enum HgDenominator
{
    HG_SUM_OF_SIZES,
    HG_SIZE_OF_UNION
} HgDenominator;

/* Adds each entity's social density to its score. The span must be whole years, and the papers ascending. */
extern void hg_add_social_density(HgArena *scratch, const HgCut *cut, HgRange span, HgIds property_papers,
                                  HgOver over, HgDenominator denominator, double *scores);

#endif
