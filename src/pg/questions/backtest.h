/* The arguments and the result rows of a backtest, whatever its candidates are. */
#ifndef HGPG_BACKTEST_H
#define HGPG_BACKTEST_H

#include "pg/questions/ask.h"

#include "core/eval/backtest.h"

enum
{
    HGPG_TRIAL_PROPERTIES = 1,
    HGPG_TRIAL_YEARS,
    HGPG_TRIAL_METHODS,
    HGPG_TRIAL_K,
    HGPG_TRIAL_HORIZON,
    HGPG_TRIAL_VECTORS,
    HGPG_TRIAL_OPTIONS
};

typedef struct HgpgTrials
{
    const HgText *properties;
    size_t property_count;
    int *years;
    size_t year_count;
    /* If the argument is NULL, none is named and all are tried. */
    bool all_methods;
    const HgText *method_names;
    size_t method_count;
    uint32_t k;
    int horizon;
    const HgOptions *options;
} HgpgTrials;

extern HgpgTrials hgpg_trials(FunctionCallInfo fcinfo);

/* One property at one cut-off. */
typedef struct HgpgTrial
{
    HgText property;
    int before;
    int horizon;
    int years_observed;
    uint32_t unreachable;
    bool all_methods;
} HgpgTrial;

extern void hgpg_put_trial(HgpgRows *rows, const HgpgTrial *trial, const char *method,
                           const HgEvaluation *evaluation);

/* Unless the user named it, a method whose model has no vectors is left out. The model may be NULL. */
extern bool hgpg_is_left_out(const HgpgTrial *trial, const HgQuestion *question, const char *model);

typedef void (*HgpgTrier)(HgpgRows *rows, const HgQuestion *question, HgpgTrial trial, uint32_t k,
                          const void *methods);

/* Opens the corpus, and tries the methods on each known property at each cut-off. */
extern void hgpg_run_trials(FunctionCallInfo fcinfo, const HgpgTrials *trials, HgpgTrier try_methods,
                            const void *methods);

#endif
