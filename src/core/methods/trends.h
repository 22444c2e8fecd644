/* Which entities take a growing share of the papers. */
#ifndef HG_TRENDS_H
#define HG_TRENDS_H

#include "core/methods/method.h"

extern const HgOption *const hg_trend_options[];

typedef struct HgTrends
{
    /* The eligible entities whose share grew. */
    HgIds rising;
    /* By entity. */
    const uint32_t *recent_papers;
    double *growths;
    /* The growth that remains once chance is allowed for. */
    double *scores;
} HgTrends;

/* Among the property's papers, or all if it is NULL. */
extern HgTrends hg_trends(HgArena *arena, const HgCut *cut, const HgOptions *options,
                          const HgProperty *property);

#endif
