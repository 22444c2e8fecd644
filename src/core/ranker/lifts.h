/* What the papers of a few properties say about every entity, word, author and group of formulas. */
#ifndef HG_LIFTS_H
#define HG_LIFTS_H

#include "core/ranker/lanes.h"
#include "core/ranker/statistics.h"
#include "core/search/property.h"

/* Of one property. */
typedef struct HgTotals
{
    /* The weight of its papers with entities, and their share of all. */
    float mass;
    float share;
    /* Its papers, and those with entities. */
    float papers;
    float docs;
    /* Its recent papers, and as many as the corpus's growth would bring. */
    float recent;
    float expected;
    /* The entities linked to it, first linked recently, and in all. */
    float links;
    float new_links;
    float entities;
    /* The summed votes of its entities. */
    float votes[HG_LINK_FACTORS];
    /* Those of the entity are left at 0. */
    float signals[HG_FIRST_PAPER_SIGNAL];
} HgTotals;

/* A lift is the share of someone's papers that mention the property, over the property's share of all. */
typedef struct HgLifts
{
    const HgHistory *history;
    const HgStatistics *stats;
    HgTotals lanes[HG_LANES];
    HgLanes entity;
    HgLanes author;
    /* The summed lifts of their members. */
    HgLanes group;
    /* Smoothed log-odds in the property's papers. Its own words count for nothing. */
    HgLanes word_odds;
    bool is_used;
} HgLifts;

/* `width` is 1 or HG_LANES. The history and the statistics must outlive the result. */
extern HgLifts hg_lifts(HgArena *arena, const HgHistory *history, const HgStatistics *stats, uint32_t width);

/* Gives each property a lane, in place of those before. Papers past the cut-off are ignored. Any thread. */
extern void hg_count_lifts(HgLifts *lifts, const HgProperty *properties, uint32_t count);

#endif
