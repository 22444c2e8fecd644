/* The terms that stand in for users' properties when the ranker is fitted. */
#ifndef HG_TRAINING_PROPERTIES_H
#define HG_TRAINING_PROPERTIES_H

#include "core/ranker/history.h"

/* At most `wanted` tokens, the most like a property first. */
extern HgIds hg_training_properties(HgArena *arena, const HgHistory *history, uint32_t wanted);

#endif
