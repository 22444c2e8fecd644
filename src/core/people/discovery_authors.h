/* The people who did make discoveries. */
#ifndef HG_DISCOVERY_AUTHORS_H
#define HG_DISCOVERY_AUTHORS_H

#include "core/eval/backtest.h"

typedef struct HgDiscoveryAuthor
{
    HgDiscovery discovery;
    /* The person's commonest signature. */
    uint32_t name;
    /* In years before the discovery's. */
    uint32_t prior_entity_papers;
    uint32_t prior_property_papers;
} HgDiscoveryAuthor;

typedef HG_VEC(HgDiscoveryAuthor) HgDiscoveryAuthors;

/* In the order of hg_discoveries, then by person. */
extern HgDiscoveryAuthors hg_discovery_authors(HgArena *arena, const HgCut *cut, const HgProperty *property);

/* Everyone of the question's cut-off. The unreachable had published nothing by then. */
extern HgLabelled hg_future_authors(const HgQuestion *question, const HgFuture *future);

#endif
