/* Which entities may be predicted for a property. Predictions and backtests share the answer. */
#ifndef HG_CANDIDATES_H
#define HG_CANDIDATES_H

#include "core/methods/method.h"

extern const HgOption hg_min_papers_option;
extern const HgOption hg_min_shared_option;
extern const HgOption *const hg_candidate_options[];

/* For each entity of the cut-off, how many of the papers mention it. They must be ascending. */
extern uint32_t *hg_shared_papers(HgArena *arena, const HgCut *cut, HgIds papers);

/* Ascending. Papers past the cut-off are ignored. */
extern HgIds hg_candidates(HgArena *arena, const HgCut *cut, const HgOptions *options, HgIds property_papers);

#endif
