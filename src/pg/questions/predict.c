/* predict, discoveries and the view methods. */
#include "pg/questions/ask.h"

#include "core/base/best.h"
#include "core/eval/backtest.h"
#include "core/methods/candidates.h"
#include "core/search/suggest.h"
#include "pg/host.h"

static bool
all_tie(HgIds candidates, const double *scores)
{
    double first = scores[candidates.items[0]];

    for (uint32_t i = 1; i < candidates.count; i++)
        if (scores[candidates.items[i]] != first)
            return false;
    return candidates.count > 1;
}

/* Either answer would look like a finding. */
static void
explain_if_idle(HgIds candidates, const double *scores, HgText property)
{
    if (candidates.count == 0)
        hg_notify(HG_NOTICE,
                  "A candidate is an entity that shares no paper with the property, and passes the options "
                  "min_papers (3 by default), max_papers, kinds, among and the like.",
                  "there is no candidate for \"%.*s\"", HG_SHOWN(property));
    else if (all_tie(candidates, scores))
        hg_notify(HG_NOTICE,
                  "The method may need authors, recent papers or more papers. hypgen.corpus_info shows what "
                  "was read.",
                  "all %u candidates for \"%.*s\" have the same score, so their order means nothing",
                  candidates.count, HG_SHOWN(property));
}

/* predict(corpus, property, k, method, before, vectors, options) */
PG_FUNCTION_INFO_V1(hypgen_predict);
Datum
hypgen_predict(PG_FUNCTION_ARGS)
{
    HgpgRows *rows = hgpg_rows(fcinfo);
    uint32_t k = hgpg_k_arg(fcinfo, 2);
    HgpgAsk ask = hgpg_ask(fcinfo, 3, 4, NULL);
    HgQuestion question;

    if (PG_ARGISNULL(1) || !hgpg_question(&ask, ask.call.arena, hgpg_text(PG_GETARG_DATUM(1)), &question))
        return (Datum) 0;

    question.only_candidates = true;

    const double *scores = hg_score(&question, ask.method);
    HgIds best = hg_best(question.arena, question.candidates, scores, hg_key_ranks(&ask.cut, HG_ENTITY), k);

    explain_if_idle(question.candidates, scores, question.property.text);
    for (uint32_t i = 0; i < best.count; i++)
        hgpg_put_prediction(rows, &ask, best, i, scores);
    return (Datum) 0;
}

/* discoveries(corpus, property, before) */
PG_FUNCTION_INFO_V1(hypgen_discoveries);
Datum
hypgen_discoveries(PG_FUNCTION_ARGS)
{
    HgpgRows *rows = hgpg_rows(fcinfo);
    HgpgCall call = hgpg_begin(fcinfo);
    HgCut cut = hg_cut(call.corpus, hgpg_before_arg(fcinfo, 2));

    if (PG_ARGISNULL(1))
        return (Datum) 0;

    HgProperty property = hg_asked_property(call.arena, &cut, hgpg_text(PG_GETARG_DATUM(1)));
    HgDiscoveries discoveries = hg_discoveries(call.arena, &cut, &property, HG_ANY_LINKS);

    for (size_t i = 0; i < discoveries.count; i++)
    {
        hgpg_put_key_and_name(rows, &cut, HG_ENTITY, discoveries.items[i].entity);
        hgpg_put_paper(rows, &cut, discoveries.items[i].paper);
    }
    return (Datum) 0;
}

static Datum
option_names(const HgMethod *method)
{
    const HgOptionList lists[] = {method->options, hg_candidate_options};
    HgArena *arena = hgpg_arena(CurrentMemoryContext);
    HG_VEC(HgText) names = {0};

    for (size_t i = 0; i < lengthof(lists); i++)
        for (HgOptionList option = lists[i]; option && *option; option++)
            hg_push(arena, &names, hg_text((*option)->name));
    return hgpg_text_array(names.items, names.count);
}

PG_FUNCTION_INFO_V1(hypgen_list_methods);
Datum
hypgen_list_methods(PG_FUNCTION_ARGS)
{
    HgpgRows *rows = hgpg_rows(fcinfo);

    for (const HgMethod *const *method = hg_methods; *method; method++)
    {
        hgpg_put_text(rows, hg_text((*method)->name));
        hgpg_put(rows, option_names(*method));
        hgpg_put(rows, BoolGetDatum((*method)->model != NULL));
        hgpg_put_text(rows, hg_text((*method)->source));
    }
    return (Datum) 0;
}
