/* The order of every answer: score descending, NULL scores last, then key bytewise. */
#ifndef HG_RANKING_H
#define HG_RANKING_H

#include "core/base/common.h"

/* As k. */
#define HG_ALL_ROWS UINT32_MAX

/* The best k of the ids, best first. Scores and key ranks are indexed by id. */
extern HgIds hg_best(HgArena *arena, HgIds ids, const double *scores, const uint32_t *key_ranks, uint32_t k);

#endif
