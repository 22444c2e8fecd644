/* Several people who connect an entity with a property: a team, or a chain of co-authors. */
#ifndef HG_GROUPS_H
#define HG_GROUPS_H

#include "core/methods/method.h"

typedef struct HgGroup
{
    /* Persons of hg_people. */
    HgIds members;
    double score;
    HgIds papers;
} HgGroup;

typedef HG_VEC(HgGroup) HgGroups;

extern const HgOption *const hg_team_options[];
extern const HgOption *const hg_path_options[];

/* Best first. A team's first paper is one that all its members wrote; the rest are on either side. */
extern HgGroups hg_teams(const HgQuestion *question, uint32_t entity, uint32_t k);

/* Best first. Members and papers run from the property to the entity. */
extern HgGroups hg_paths(const HgQuestion *question, uint32_t entity, uint32_t k);

#endif
