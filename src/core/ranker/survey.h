/* All that the ranker derives from a cut-off without knowing the property. */
#ifndef HG_SURVEY_H
#define HG_SURVEY_H

#include "core/ranker/features.h"
#include "core/ranker/scene.h"

#define HG_NEIGHBORS 32

/* An unused place has weight 0. */
typedef struct HgNeighbor
{
    uint32_t entity;
    float weight;
} HgNeighbor;

#define HG_LINK_FACTORS 24

/* How far all links imply one with x: x's `own`, times the sum of `vote` over those linked. */
typedef struct HgLinkFactors
{
    float own[HG_LINK_FACTORS];
    float vote[HG_LINK_FACTORS];
} HgLinkFactors;

/* The ways in which formulas are alike. Each puts a formula in a few groups. */
typedef enum HgLikeness
{
    HG_SAME_ELEMENT,
    HG_SAME_ELEMENT_PAIR,
    HG_ONE_ELEMENT_APART,
    HG_SUBSTITUTION,
    HG_SAME_COLUMNS,
    HG_LIKENESS_COUNT
} HgLikeness;

/* Of an entity: how far its lift can be trusted, from 0 to 1, and how many links it should have. */
typedef struct HgReliance
{
    float trust;
    float breadth;
} HgReliance;

typedef struct HgSurvey
{
    /* The summed weights of the papers of each entity, word and author. Rare words have 0. */
    const float *activity[HG_AUTHOR + 1];
    /* HG_ENTITY_FEATURES for each entity. */
    const float *features;
    /* HG_NEIGHBORS for each entity. */
    const HgNeighbor *neighbors;
    /* By entity. */
    const HgLinkFactors *factors;
    /* HG_LIKENESS_COUNT lists for each entity. */
    HgLists groups;

    /* Not stored, since they follow from the above. */
    uint32_t group_count;
    /* By group, the sum over its members; by entity, the weighted sums over its neighbours. */
    const float *group_trust;
    const HgReliance *neighbor_reliance;
} HgSurvey;

/* Stored or a memo: valid until the SQL call returns. Main thread only. */
extern HgSurvey hg_survey(HgArena *scratch, const HgScene *scene);

/* Copies it to the arena, as sections of the scene's corpus. */
extern void hg_put_survey(HgArena *arena, const HgScene *scene, const HgSurvey *survey);

/* Whether the corpus holds the survey and the fit of this cut-off. */
extern bool hg_ranker_is_stored(const HgCut *cut);

/* The parts of a survey. Each leaves only its result in the arena. */
extern float *hg_entity_features(HgArena *arena, const HgScene *scene, const HgSurvey *survey);
/* Sets its neighbors and factors. */
extern void hg_study_profiles(HgArena *arena, const HgScene *scene, HgSurvey *survey);
extern HgLists hg_group_formulas(HgArena *arena, const HgCut *cut);

static inline HgIds
hg_all_groups_of(const HgSurvey *survey, uint32_t entity)
{
    const uint32_t *starts = survey->groups.starts + (size_t) entity * HG_LIKENESS_COUNT;

    return (HgIds){survey->groups.items + starts[0], starts[HG_LIKENESS_COUNT] - starts[0]};
}

static inline HgIds
hg_groups_of(const HgSurvey *survey, uint32_t entity, HgLikeness likeness)
{
    return hg_list(survey->groups, entity * HG_LIKENESS_COUNT + likeness);
}

#endif
