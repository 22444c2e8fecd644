/* Groups of formulas that are alike. Comparing through groups takes linear time, unlike through pairs. */
#ifndef HG_FORMULA_GROUPS_H
#define HG_FORMULA_GROUPS_H

#include "core/corpus/corpus.h"
#include "core/ranker/signals.h"

/* For each entity, a list of groups for each of HG_FORMULA_SIGNALS. */
extern HgLists hg_group_formulas(HgArena *arena, const HgCut *cut);

static inline HgIds
hg_groups_of(HgLists groups, uint32_t entity, HgSignal likeness)
{
    return hg_list(groups, entity * HG_LIKENESSES + likeness - HG_FIRST_LIKENESS);
}

#endif
