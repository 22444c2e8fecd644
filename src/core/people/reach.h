/* Whose papers a short walk over recent papers ends at. */
#ifndef HG_REACH_H
#define HG_REACH_H

#include "core/people/network.h"

/* By person: the chance for a walk from the term that these papers mention. */
extern double *hg_reach(const HgNetwork *network, HgIds papers);

#endif
