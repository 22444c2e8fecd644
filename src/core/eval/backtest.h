/* Scores a past cut-off against what was published next. Only the labels see papers from the cut-off on. */
#ifndef HG_BACKTEST_H
#define HG_BACKTEST_H

#include "core/eval/metrics.h"
#include "core/methods/graph.h"
#include "core/search/roles.h"

#define HG_MAX_HORIZON 1000

typedef struct HgDiscovery
{
    uint32_t entity;
    uint32_t paper;
} HgDiscovery;

typedef HG_VEC(HgDiscovery) HgDiscoveries;

/* Each entity's first paper with the property, by year and then key. An entity is not its own discovery. */
extern HgDiscoveries hg_discoveries(HgArena *arena, const HgCut *cut, const HgProperty *property,
                                    HgLinkRule rule);

/* What became of a property in the years after a cut-off. */
typedef struct HgFuture
{
    /* The corpus at the end of the horizon. */
    HgCut cut;
    int before;
    int horizon;
    /* The property's papers within the horizon. */
    HgIds papers;
    /* For each entity of `cut`, the first of those that links it by the option `links`, or HG_NONE. */
    const uint32_t *first_papers;
} HgFuture;

extern HgFuture hg_future(const HgQuestion *question, int horizon);

/* For each link, its first paper from the graph's cut-off up to the later one, or HG_NONE. */
extern uint32_t *hg_link_futures(const HgGraph *graph, const HgLinkVec *links, const HgCut *later);

/* How many years of the horizon the data covers whole. It warns if that is not all of them. */
extern int hg_years_observed(HgCorpus *corpus, int before, int horizon);

/* The entities or people that a backtest ranks. */
typedef struct HgLabelled
{
    HgIds candidates;
    /* By id: its first paper that makes a discovery, or HG_NONE. */
    const uint32_t *first_papers;
    /* How many others made one, who had too few papers by the cut-off to be candidates. */
    uint32_t unreachable;
} HgLabelled;

extern HgLabelled hg_future_entities(const HgQuestion *question, const HgFuture *future);

typedef struct HgEvaluation
{
    uint32_t candidates;
    uint32_t discoveries;
    double precision_at_k;
    double auroc;
    double auroc_se;
    double average_precision;
    /* Cumulative, for each year of the horizon. */
    double *precision_by_year;
} HgEvaluation;

/* Candidates of any kind, with their scores and first papers in the future, both indexed by id. */
extern HgEvaluation hg_evaluate(HgArena *arena, const HgFuture *future, HgIds candidates,
                                const double *scores, const uint32_t *first_papers, uint32_t k);

#endif
