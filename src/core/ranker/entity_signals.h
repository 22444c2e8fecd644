/* The signals of an entity alone. Together they foretell how much will be written about it. */
#ifndef HG_ENTITY_SIGNALS_H
#define HG_ENTITY_SIGNALS_H

#include "core/ranker/history.h"

/* HG_STORED_SIGNALS for each entity. */
extern float *hg_entity_signals(HgArena *arena, const HgHistory *history, const float *activity,
                                HgLists groups);

#endif
