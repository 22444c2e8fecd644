/* Pairs at earlier cut-offs, with what became of them. */
#ifndef HG_EXAMPLES_H
#define HG_EXAMPLES_H

#include "core/ranker/statistics.h"
#include "core/search/roles.h"

typedef struct HgPastPair
{
    float signals[HG_SIGNAL_COUNT];
    /* What is known of its log-odds: the time that it had, and the odds of its being sampled. */
    float offset;
    uint32_t entity;
    /* Whether it shared a paper before the cut-off, and whether one since has counted by the rule. */
    bool was_linked;
    bool is_hit;
} HgPastPair;

typedef HG_VEC(HgPastPair) HgPast;

extern HgPast hg_sample_past(HgArena *arena, const HgHistory *now, HgLinkRule rule);

#endif
