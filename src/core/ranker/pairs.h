/* The signals of entities with a few properties, from one pass over the entities' papers. */
#ifndef HG_PAIRS_H
#define HG_PAIRS_H

#include "core/ranker/lifts.h"

typedef struct HgPairs HgPairs;

/*
 * `width` is 1 or HG_LANES. Only the signals of `entity` will be asked for, unless that is HG_NONE. The
 * history and the statistics must outlive the result.
 */
extern HgPairs *hg_pairs(HgArena *arena, const HgHistory *history, const HgStatistics *stats, uint32_t width,
                         uint32_t entity);

/* How many threads can have pairs of HG_LANES each within a quarter of the memory. At least 1. */
extern int hg_affordable_pairs(const HgHistory *history, const HgStatistics *stats);

/* Gives each property a lane, in place of those before. Papers past the cut-off are ignored. Any thread. */
extern void hg_pair_up(HgPairs *pairs, const HgProperty *properties, uint32_t count);

/* Returns whether the pair shares a paper already. */
extern bool hg_pair_signals(const HgPairs *pairs, uint32_t lane, uint32_t entity,
                            float signals[HG_SIGNAL_COUNT]);

#endif
