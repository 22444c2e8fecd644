/* What the papers of a few properties say about every entity, word, author and group of formulas. */
#ifndef HG_LEANINGS_H
#define HG_LEANINGS_H

#include "core/ranker/lanes.h"
#include "core/ranker/survey.h"
#include "core/search/property.h"

/* Of one property. */
typedef struct HgLeaning
{
    /* The weight of its papers with entities, and their share of all. */
    float mass;
    float share;
    /* The summed votes of its entities. */
    float votes[HG_LINK_FACTORS];
    /* Those of the entity are left at 0. */
    float features[HG_FIRST_PAIR_FEATURE];
} HgLeaning;

/* A lift is the share of someone's papers that mention the property, over the property's share of all. */
typedef struct HgLeanings
{
    const HgScene *scene;
    const HgSurvey *survey;
    HgLeaning lanes[HG_LANES];
    HgLanes entity_lifts;
    HgLanes author_lifts;
    /* The summed lifts of their members. */
    HgLanes group_lifts;
    /* Smoothed log-odds in the property's papers. Its own words count for nothing. */
    HgLanes word_odds;
    bool is_used;
} HgLeanings;

/* `width` is 1 or HG_LANES. The scene and the survey must outlive the result. */
extern HgLeanings hg_leanings(HgArena *arena, const HgScene *scene, const HgSurvey *survey, uint32_t width);

/* Gives each property a lane, in place of those before. Papers past the cut-off are ignored. Any thread. */
extern void hg_lean_towards(HgLeanings *leanings, const HgProperty *properties, uint32_t count);

#endif
