/* Sourati and Evans's social density, for the methods that build on it. */
#ifndef HG_SOCIAL_DENSITY_H
#define HG_SOCIAL_DENSITY_H

#include "core/methods/method.h"

extern const HgOption hg_denominator_option;
extern const HgOption hg_over_option;
extern const HgOption hg_draws_option;

extern const HgMethod hg_ysd_method;
extern const HgMethod hg_ysd_random_method;
extern const HgMethod hg_ysd_classifier_method;

/* Adds each entity's social density in one year, as the question's options define it, to its score. */
extern void hg_add_density_of_year(const HgQuestion *question, int year, double *scores);

#endif
