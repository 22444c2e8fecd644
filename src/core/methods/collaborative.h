/* What other parts need of Kim and Segev's methods. */
#ifndef HG_COLLABORATIVE_H
#define HG_COLLABORATIVE_H

#include "core/methods/method.h"

#define HG_KIM_SEGEV "Kim and Segev"

/* Multiplies each score by pop_x. An entity without a row of R gets NULL. */
extern void hg_weigh_by_popularity(const HgQuestion *question, int min_keyword_papers, double *scores);

#endif
