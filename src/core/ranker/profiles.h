/* What follows from the words around each entity: its nearest neighbours, and the links it should have. */
#ifndef HG_PROFILES_H
#define HG_PROFILES_H

#include "core/ranker/history.h"

#define HG_NEIGHBORS 32
#define HG_LINK_FACTORS 24

/* An unused one has weight 0. */
typedef struct HgNeighbor
{
    uint32_t entity;
    float weight;
} HgNeighbor;

typedef struct HgProfile
{
    HgNeighbor neighbors[HG_NEIGHBORS];
    /* How far all links imply one with x: x's `own`, times the sum of `vote` over those linked. */
    float own[HG_LINK_FACTORS];
    float vote[HG_LINK_FACTORS];
} HgProfile;

/* By entity. `activity` is that of the entities, then of the words. */
extern HgProfile *hg_profiles(HgArena *arena, const HgHistory *history, const float *const *activity);

#endif
