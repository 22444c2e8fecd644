/* predict_properties and predict_links. */
#include "pg/questions/ask.h"

#include "core/corpus/lookup.h"

static void
put_name_and_score(HgpgRows *rows, const HgGraph *graph, HgLink link)
{
    const HgCut *cut = &graph->question.cut;
    HgArena *scratch = hg_arena_create(graph->question.arena);
    HgProperty property = hg_graph_property(scratch, graph, cut, link.property);

    hgpg_put_text(rows,
                  property.keyword == HG_NONE ? property.text : hg_name(cut, HG_KEYWORD, property.keyword));
    hgpg_put_float8(rows, link.score);
    hgpg_put_int(rows, (int32) property.papers.count);
    hg_arena_destroy(scratch);
}

/* predict_properties(corpus, entity, k, method, before, vectors, options) */
PG_FUNCTION_INFO_V1(hypgen_predict_properties);
Datum
hypgen_predict_properties(PG_FUNCTION_ARGS)
{
    HgpgRows *rows = hgpg_rows(fcinfo);
    uint32_t k = hgpg_k_arg(fcinfo, 2);
    HgpgAsk ask = hgpg_ask_with(fcinfo, hgpg_places_from(3), hg_graph_options);

    if (PG_ARGISNULL(1))
        return (Datum) 0;

    HgText spelling = hgpg_text(PG_GETARG_DATUM(1));
    uint32_t entity = hg_find_entity(ask.call.arena, &ask.cut, spelling);

    if (entity == HG_NONE)
    {
        hg_notify(HG_WARNING, "hypgen.entities lists those that are known.",
                  "no paper mentions the entity \"%.*s\"", HG_SHOWN(spelling));
        return (Datum) 0;
    }

    HgGraph graph = hgpg_graph(&ask);
    HgLinkVec links = hg_best_links(&graph, entity, k);

    for (size_t i = 0; i < links.count; i++)
    {
        hgpg_put_int(rows, (int32) i + 1);
        hgpg_put_text(rows, hg_graph_label(&graph, links.items[i].property));
        put_name_and_score(rows, &graph, links.items[i]);
    }
    return (Datum) 0;
}

/* predict_links(corpus, k, method, before, vectors, options) */
PG_FUNCTION_INFO_V1(hypgen_predict_links);
Datum
hypgen_predict_links(PG_FUNCTION_ARGS)
{
    HgpgRows *rows = hgpg_rows(fcinfo);
    uint32_t k = hgpg_k_arg(fcinfo, 1);
    HgpgAsk ask = hgpg_ask_with(fcinfo, hgpg_places_from(2), hg_graph_options);
    HgGraph graph = hgpg_graph(&ask);
    HgLinkVec links = hg_best_links(&graph, HG_NONE, k);

    for (size_t i = 0; i < links.count; i++)
    {
        hgpg_put_int(rows, (int32) i + 1);
        hgpg_put_key_and_name(rows, &ask.cut, HG_ENTITY, links.items[i].entity);
        hgpg_put_text(rows, hg_graph_label(&graph, links.items[i].property));
        hgpg_put_float8(rows, links.items[i].score);
    }
    return (Datum) 0;
}
