/* All that the ranker derives from a cut-off without knowing the property. */
#ifndef HG_STATISTICS_H
#define HG_STATISTICS_H

#include "core/ranker/formula_groups.h"
#include "core/ranker/profiles.h"
#include "core/search/roles.h"

/* A new signal changes it. Raise the last number with any other change to what they hold. */
#define HG_STATISTICS_VERSION (HG_WORDS_VERSION + HG_ROLES_VERSION + 100 * HG_SIGNAL_COUNT + 1)

/* Of an entity: how far its lift can be trusted, from 0 to 1, and how many links it should have. */
typedef struct HgSupport
{
    float trust;
    float breadth;
} HgSupport;

typedef struct HgStatistics
{
    /* The summed weights of the papers of each entity, word and author. Rare words have 0. */
    const float *activity[HG_AUTHOR + 1];
    /* HG_STORED_SIGNALS for each entity. */
    const float *signals;
    const HgProfile *profiles;
    HgLists groups;

    /* Not stored, since they follow from the above. */
    uint32_t group_count;
    /* By group, the sum over its members; by entity, the weighted sums over its neighbours. */
    const float *group_trust;
    const HgSupport *neighbor_support;
} HgStatistics;

/* Stored or a memo: valid until the SQL call returns. Main thread only. */
extern HgStatistics hg_statistics(HgArena *scratch, const HgHistory *history);

static inline HgIds
hg_all_groups_of(const HgStatistics *stats, uint32_t entity)
{
    const uint32_t *starts = stats->groups.starts + (size_t) entity * HG_LIKENESSES;

    return (HgIds){stats->groups.items + starts[0], starts[HG_LIKENESSES] - starts[0]};
}

#endif
