/* Which entities may be predicted for a property. Predictions and backtests share the answer. */
#ifndef HG_CANDIDATES_H
#define HG_CANDIDATES_H

#include "core/methods/method.h"

extern const HgOption hg_min_papers_option;
extern const HgOption *const hg_candidate_options[];

/* The shared papers at which a pair stops being a candidate. */
extern uint32_t hg_min_shared(const HgOptions *options);

/* The papers must be ascending. */
extern HgShared hg_shared_in(HgArena *arena, const HgCut *cut, HgIds papers);
extern HgShared hg_shared_with(HgArena *arena, const HgCut *cut, const HgProperty *property);

/* The entities that pass the conditions which do not depend on the property, and the other conditions. */
typedef struct HgEligible
{
    HgIds entities;
    uint32_t entity_count;
    const HgEntityTraits *traits;
    uint32_t min_shared;
    bool only_thin;
    bool skips_relatives;
} HgEligible;

extern HgEligible hg_eligible(HgArena *arena, const HgCut *cut, const HgOptions *options);

/* Of the names in `among`. Call it once for each cut-off, not for each property. */
extern void hg_warn_of_unknown_candidates(HgArena *scratch, const HgCut *cut, const HgOptions *options);

/* The candidates among them. Any thread may call it. */
extern HgIds hg_unlinked(HgArena *arena, const HgEligible *eligible, HgShared shared);

/* The eligible entities but those that the property names, and their relatives if those are skipped. */
extern HgIds hg_others(HgArena *arena, const HgCut *cut, const HgOptions *options,
                       const HgProperty *property);

#endif
