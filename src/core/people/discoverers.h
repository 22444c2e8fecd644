/* Who will make the next discoveries about a property, and who made the past ones. */
#ifndef HG_DISCOVERERS_H
#define HG_DISCOVERERS_H

#include "core/eval/backtest.h"
#include "core/people/network.h"

typedef struct HgPeopleMethod
{
    const char *name;
    HgOptionList options;
    /* Scores every person; they start at 0. `entity` may be HG_NONE. */
    void (*score)(const HgQuestion *question, uint32_t entity, double *scores);
    /* The model whose vectors it needs, or NULL. With one, NaN and not 0 marks those it knows nothing of. */
    const char *model;
} HgPeopleMethod;

/* Ends in NULL. The first is the default. */
extern const HgPeopleMethod *const hg_people_methods[];

/* An unknown name is an error that lists the known ones. */
extern const HgPeopleMethod *hg_find_people_method(HgArena *scratch, HgText name);

/* By person. */
extern double *hg_score_people(const HgQuestion *question, const HgPeopleMethod *method, uint32_t entity);

/* The best k of those for whom the method has found anything. */
extern HgIds hg_best_people(const HgQuestion *question, const HgPeopleMethod *method, const double *scores,
                            uint32_t k);

/* The papers of the last `memory` years. */
extern HgNetwork hg_recent_network(const HgQuestion *question);

#endif
