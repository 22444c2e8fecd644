/* The terms that stand in for users' properties when the ranker is fitted. */
#ifndef HG_POOL_H
#define HG_POOL_H

#include "core/ranker/scene.h"

/* At most `wanted` tokens, the most like a property first. */
extern HgIds hg_property_pool(HgArena *arena, const HgScene *scene, uint32_t wanted);

#endif
