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

/* How far the pattern of all links implies one with x: x's `own`, times the sum of `vote` over those linked.
 */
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

typedef struct HgSurvey
{
    /* The summed weights of the papers of each entity, keyword and author. Rare keywords have 0. */
    const float *activity[HG_AUTHOR + 1];
    /* HG_ENTITY_FEATURES for each entity. */
    const float *features;
    /* HG_NEIGHBORS for each entity. */
    const HgNeighbor *neighbors;
    /* By entity. */
    const HgLinkFactors *factors;
    /* The groups of each entity, one likeness after another. */
    HgLists groups;
    uint32_t group_count;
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
extern HgLists hg_group_formulas(HgArena *arena, const HgCut *cut, uint32_t *group_count);

static inline HgRowLists
hg_likeness_groups(const HgSurvey *survey, const HgCut *cut, HgLikeness likeness)
{
    return (HgRowLists){
        .lists = {survey->groups.starts + (size_t) likeness * cut->count[HG_ENTITY], survey->groups.items}};
}

#endif
