/* predict_properties and predict_links. */
#include "pg/questions/answers.h"

/* Answering for every entity costs at least as much as answering singly for one in so many of them. */
#define ENTITIES_PER_SINGLE_ANSWER 1000
#define MIN_SINGLE_ANSWERS 2

static void
put_name_and_score(HgpgRows *rows, const HgGraph *graph, HgLink link)
{
    const HgCut *cut = &graph->question.cut;
    HgArena *arena = graph->question.arena;

    if (graph->listed)
    {
        HgArena *scratch = hg_arena_create(arena);
        HgProperty property = hg_graph_property(scratch, graph, cut, link.property);

        hgpg_put_text(rows, property.keyword == HG_NONE ? property.text
                                                        : hg_name(cut, HG_KEYWORD, property.keyword));
        hgpg_put_float8(rows, link.score);
        hgpg_put_int(rows, (int32) property.papers.count);
        hg_arena_destroy(scratch);
        return;
    }

    uint32_t keyword = hg_graph_keyword(graph, link.property);

    hgpg_put_text(rows, hg_name(cut, HG_KEYWORD, keyword));
    hgpg_put_float8(rows, link.score);
    hgpg_put_int(rows, (int32) hg_paper_counts(arena, cut, HG_KEYWORD)[keyword]);
}

/* A join that keeps asking the same about other entities gets all their answers at once, if they fit. */
static HgLinkVec
best_properties(HgpgAnswer *answer, const HgpgAsk *ask, const HgGraph *graph, uint32_t entity, uint32_t k)
{
    uint32_t singly = Max(MIN_SINGLE_ANSWERS, ask->cut.count[HG_ENTITY] / ENTITIES_PER_SINGLE_ANSWER);

    if (answer->askings++ == singly && hg_bytes_for_each_entity(graph, k) <= hgpg_room_for_answers())
    {
        HgArena *kept = hg_arena_create(ask->call.arena);

        answer->value = hg_best_links_of_each(kept, graph, k);
        hgpg_keep_answer(answer, kept);
    }
    return answer->value ? ((const HgLinkVec *) answer->value)[entity] : hg_best_links(graph, entity, k);
}

/* predict_properties(corpus, entity, k, method, before, vectors, options) */
PG_FUNCTION_INFO_V1(hypgen_predict_properties);
Datum
hypgen_predict_properties(PG_FUNCTION_ARGS)
{
    HgpgRows *rows = hgpg_rows(fcinfo);
    uint32_t k = hgpg_k_arg(fcinfo, 2);
    HgpgAsk ask = hgpg_ask(fcinfo, 3, 4, hg_graph_options);

    if (PG_ARGISNULL(1))
        return (Datum) 0;

    uint32_t entity = hgpg_asked_entity(&ask, PG_GETARG_DATUM(1));

    if (entity == HG_NONE)
        return (Datum) 0;

    HgGraph graph = hgpg_graph(&ask);
    HgpgAnswer *answer = hgpg_answer(fcinfo, &ask, (HgText){(const char *) &k, sizeof k});
    HgLinkVec links = best_properties(answer, &ask, &graph, entity, k);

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
    HgpgAsk ask = hgpg_ask(fcinfo, 2, 3, hg_graph_options);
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
