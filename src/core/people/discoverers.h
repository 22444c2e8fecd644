/* Who will make the next discoveries about a property, and who made the past ones. */
#ifndef HG_DISCOVERERS_H
#define HG_DISCOVERERS_H

#include "core/methods/method.h"
#include "core/people/network.h"

/*
 * Ends in NULL, and the first is the default. One that has a model marks those of whom it knows nothing with
 * NaN, and not 0.
 */
extern const HgMethod *const hg_people_methods[];

/* The best k of those for whom the method has found anything. */
extern HgIds hg_best_people(const HgQuestion *question, const HgMethod *method, const double *scores,
                            uint32_t k);

/* The papers of the last `memory` years. */
extern HgNetwork hg_recent_network(const HgQuestion *question);

#endif
