/* The arguments that say how a question is to be answered: method, before, vectors and options. */
#ifndef HGPG_ASK_H
#define HGPG_ASK_H

#include "pg/arguments.h"
#include "pg/corpus/open.h"
#include "pg/rows.h"

#include "core/methods/graph.h"

typedef struct HgpgAsk
{
    HgpgCall call;
    const HgMethod *method;
    HgCut cut;
    const HgOptions *options;
    struct HgVectors *vectors;
} HgpgAsk;

/*
 * Takes the numbers of two arguments; `vectors` and `options` are the last two. It checks the method and the
 * options before it opens the corpus, which may take long. The function's own options may be NULL.
 */
extern HgpgAsk hgpg_ask(FunctionCallInfo fcinfo, int method, int before, HgOptionList own_options);
/* For a question that has no method of scoring entities. `options` is its last argument. */
extern HgpgAsk hgpg_ask_plainly(FunctionCallInfo fcinfo, int before, const HgOptionList *valid, size_t count);

/* The columns of `predict`, for one of the best entities. */
extern void hgpg_put_prediction(HgpgRows *rows, const HgpgAsk *ask, HgIds best, uint32_t index,
                                const double *scores);

extern HgGraph hgpg_graph(const HgpgAsk *ask);

/* Returns false, after a WARNING, if the property is unknown. */
extern bool hgpg_question(const HgpgAsk *ask, HgArena *arena, HgText property, HgQuestion *question);

/* HG_NONE, after a WARNING, if no paper mentions it. */
extern uint32_t hgpg_asked_entity(const HgpgAsk *ask, Datum spelling);

/* The same as hgpg_question for an entity and a property, which are the second and third arguments. */
extern bool hgpg_pair(FunctionCallInfo fcinfo, const HgpgAsk *ask, HgQuestion *question);

#endif
