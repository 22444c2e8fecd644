/* The features of every entity with a few properties, in a fixed number of passes over the papers. */
#ifndef HG_PAIRS_H
#define HG_PAIRS_H

#include "core/corpus/property.h"
#include "core/ranker/survey.h"

typedef struct HgPairs HgPairs;

/* `width` is 1 or HG_LANES. The scene and the survey must outlive the result. */
extern HgPairs *hg_pairs(HgArena *arena, const HgScene *scene, const HgSurvey *survey, uint32_t width);
/* How many threads can have pairs of HG_LANES each, and together keep to a quarter of the memory. At least 1.
 */
extern int hg_affordable_pairs(const HgScene *scene, const HgSurvey *survey);

/* Gives each property a lane, in place of those before. Papers past the cut-off are ignored. Any thread. */
extern void hg_pair_up(HgPairs *pairs, const HgProperty *properties, uint32_t count);

/* The same in half the time, for the features of one entity only. The width must be 1, and it works once. */
extern void hg_pair_up_entity(HgArena *arena, HgPairs *pairs, const HgProperty *property, uint32_t entity);

extern void hg_pair_features(const HgPairs *pairs, uint32_t lane, uint32_t entity,
                             float features[HG_FEATURE_COUNT]);

#endif
