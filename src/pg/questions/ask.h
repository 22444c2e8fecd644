/* The arguments that say how a question is to be answered: method, before, vectors and options. */
#ifndef HGPG_ASK_H
#define HGPG_ASK_H

#include "pg/arguments.h"
#include "pg/corpus/open.h"
#include "pg/rows.h"

#include "core/methods/graph.h"

/* Where each argument stands. */
typedef struct HgpgPlaces
{
    int method;
    int before;
    int vectors;
    int options;
} HgpgPlaces;

/* The usual order, from `method` on. */
static inline HgpgPlaces
hgpg_places_from(int method)
{
    return (HgpgPlaces){method, method + 1, method + 2, method + 3};
}

typedef struct HgpgAsk
{
    HgpgCall call;
    const HgMethod *method;
    HgCut cut;
    const HgOptions *options;
    struct HgVectors *vectors;
} HgpgAsk;

/* Checks the method and options before it opens the corpus, which may take long. */
extern HgpgAsk hgpg_ask(FunctionCallInfo fcinfo, HgpgPlaces places);
/* For a function with options of its own. */
extern HgpgAsk hgpg_ask_with(FunctionCallInfo fcinfo, HgpgPlaces places, HgOptionList own_options);
/* For a question that has no method of scoring entities. `options` is its last argument. */
extern HgpgAsk hgpg_ask_plainly(FunctionCallInfo fcinfo, int before, const HgOptionList *valid, size_t count);

/* The columns of `predict`, for one of the best entities. */
extern void hgpg_put_prediction(HgpgRows *rows, const HgpgAsk *ask, HgIds best, uint32_t place,
                                const double *scores);

extern HgGraph hgpg_graph(const HgpgAsk *ask);

/* Returns false, after a WARNING, if the property is unknown. */
extern bool hgpg_question(const HgpgAsk *ask, HgArena *arena, HgText property, HgQuestion *question);

#endif
