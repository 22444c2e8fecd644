/* similar and trends. */
#include "pg/questions/ask.h"

#include "core/base/best.h"
#include "core/evidence/similar.h"
#include "core/methods/candidates.h"
#include "core/methods/trends.h"
#include "core/search/suggest.h"

/* similar(corpus, term, k, before, options) */
PG_FUNCTION_INFO_V1(hypgen_similar);
Datum
hypgen_similar(PG_FUNCTION_ARGS)
{
    HgpgRows *rows = hgpg_rows(fcinfo);
    uint32_t k = hgpg_k_arg(fcinfo, 2);
    HgpgAsk ask = hgpg_ask_plainly(fcinfo, 3, (HgOptionList[]){hg_candidate_options}, 1);
    HgArena *arena = ask.call.arena;

    if (PG_ARGISNULL(1))
        return (Datum) 0;

    HgProperty term = hg_asked_property(arena, &ask.cut, hgpg_text(PG_GETARG_DATUM(1)));
    double *cosines = hg_new(arena, double, ask.cut.count[HG_ENTITY]);
    HgIds similar = hg_similar_entities(arena, &ask.cut, hg_keyword_profile(arena, &ask.cut, term.papers),
                                        hg_others(arena, &ask.cut, ask.options, &term), cosines);
    HgIds best = hg_best(arena, similar, cosines, hg_key_ranks(&ask.cut, HG_ENTITY), k);

    for (uint32_t i = 0; i < best.count; i++)
        hgpg_put_prediction(rows, &ask, best, i, cosines);
    return (Datum) 0;
}

/* trends(corpus, property, k, before, options) */
PG_FUNCTION_INFO_V1(hypgen_trends);
Datum
hypgen_trends(PG_FUNCTION_ARGS)
{
    HgpgRows *rows = hgpg_rows(fcinfo);
    uint32_t k = hgpg_k_arg(fcinfo, 2);
    HgpgAsk ask = hgpg_ask_plainly(fcinfo, 3, (HgOptionList[]){hg_trend_options, hg_candidate_options}, 2);
    HgArena *arena = ask.call.arena;
    HgProperty property = {0};

    if (!PG_ARGISNULL(1))
        property = hg_asked_property(arena, &ask.cut, hgpg_text(PG_GETARG_DATUM(1)));
    if (!PG_ARGISNULL(1) && property.papers.count == 0)
        return (Datum) 0;

    HgTrends trends = hg_trends(arena, &ask.cut, ask.options, PG_ARGISNULL(1) ? NULL : &property);
    HgIds best = hg_best(arena, trends.rising, trends.scores, hg_key_ranks(&ask.cut, HG_ENTITY), k);

    for (uint32_t i = 0; i < best.count; i++)
    {
        hgpg_put_prediction(rows, &ask, best, i, trends.scores);
        hgpg_put_int(rows, (int32) trends.recent_papers[best.items[i]]);
        hgpg_put_float8(rows, trends.growths[best.items[i]]);
    }
    return (Datum) 0;
}
