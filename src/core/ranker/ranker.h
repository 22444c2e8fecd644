/* The default method: the probability that a pair will be discovered, learnt from the corpus's own past. */
#ifndef HG_RANKER_H
#define HG_RANKER_H

#include "core/methods/method.h"
#include "core/ranker/signals.h"

extern const HgMethod hg_ranker_method;
/* How far that probability exceeds the one that the entity's fame alone predicts. */
extern const HgMethod hg_surprise_method;
extern const HgOption hg_horizon_option;

/* Whether its scores rest on the ranker's probabilities, and so have the ranker's parts as reasons. */
static inline bool
hg_is_learnt(const HgMethod *method)
{
    return method == &hg_ranker_method || method == &hg_surprise_method;
}

typedef struct HgRankerPart
{
    const char *name;
    /* In plain words; NULL unless the signal is high and raises the score. */
    const char *reason;
    /* What it adds to the log-odds, compared with the mean pair of the fit. */
    double part;
} HgRankerPart;

/* Each signal, and "baseline". */
#define HG_RANKER_PARTS (HG_SIGNAL_COUNT + 1)

/* Largest first. They add up to the log-odds of the entity's probability. It ignores the candidates. */
extern void hg_ranker_parts(const HgQuestion *question, uint32_t entity, HgRankerPart parts[HG_RANKER_PARTS]);

#endif
