/* backtest, backtest_discoverers and backtest_details. */
#include "pg/questions/ask.h"

#include <math.h>

#include "utils/array.h"

#include "core/base/best.h"
#include "core/methods/candidates.h"
#include "core/people/discoverers.h"
#include "core/people/discovery_authors.h"
#include "core/ranker/ranker.h"
#include "pg/train/open_vectors.h"

/* The arguments of the first two. */
enum
{
    PROPERTIES = 1,
    YEARS,
    METHODS,
    K,
    HORIZON,
    VECTORS,
    OPTIONS
};

typedef struct Backtest
{
    HgpgRows *rows;
    uint32_t k;
    int horizon;
    bool of_people;
    /* If the user named none, all are tried but those whose model has no vectors. */
    bool all_methods;
    HG_VEC(const HgMethod *) methods;
    /* Of the cut-off at hand. */
    int before;
    int years_observed;
} Backtest;

static int
horizon_arg(FunctionCallInfo fcinfo, int index)
{
    int horizon = DatumGetInt32(hgpg_required_arg(fcinfo, index, "horizon"));

    if (horizon < 1 || horizon > HG_MAX_HORIZON)
        ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
                errmsg("horizon must be from 1 to %d years, but is %d", HG_MAX_HORIZON, horizon));
    return horizon;
}

static void
choose_methods(FunctionCallInfo fcinfo, Backtest *test, const HgMethod *const *known,
               const HgOptions *options)
{
    HgArena *arena = hgpg_arena(CurrentMemoryContext);
    size_t count = 0;
    const HgText *names = test->all_methods ? NULL : hgpg_texts(PG_GETARG_DATUM(METHODS), &count);
    HG_VEC(HgOptionList) valid = {0};

    for (size_t i = 0; test->all_methods ? known[i] != NULL : i < count; i++)
    {
        hg_push(arena, &test->methods, names ? hg_find_method(known, names[i]) : known[i]);
        hg_push(arena, &valid, test->methods.items[i]->options);
    }
    hg_push(arena, &valid, hg_candidate_options);
    hg_check_options(options, valid.items, valid.count);
}

static void
try_methods(const Backtest *test, const HgQuestion *question)
{
    HgpgRows *rows = test->rows;
    HgFuture future = hg_future(question, test->horizon);
    HgLabelled labelled =
        test->of_people ? hg_future_authors(question, &future) : hg_future_entities(question, &future);

    for (size_t i = 0; i < test->methods.count; i++)
    {
        const HgMethod *method = test->methods.items[i];

        if (test->all_methods && method->model &&
            !hg_find_model(question->arena, question->vectors, &question->cut, method->model,
                           &question->property))
            continue;

        double *scores = hg_score(question, method);
        HgEvaluation result = hg_evaluate(question->arena, &future, labelled.candidates, scores,
                                          labelled.first_papers, test->k);

        hgpg_put_text(rows, hg_text(method->name));
        hgpg_put_text(rows, question->property.text);
        hgpg_put_int(rows, test->before);
        hgpg_put_int(rows, (int32) result.candidates);
        hgpg_put_int(rows, (int32) result.discoveries);
        hgpg_put_int(rows, (int32) labelled.unreachable);
        hgpg_put_float8(rows, result.precision_at_k);
        hgpg_put_float8(rows, result.auroc);
        hgpg_put_float8(rows, result.auroc_se);
        hgpg_put_float8(rows, result.average_precision);
        hgpg_put_if(rows, hgpg_number_array(FLOAT8OID, result.precision_by_year, test->horizon),
                    !isnan(result.precision_at_k));
        hgpg_put_int(rows, test->years_observed);
        hg_free(scores);
    }
}

static void
try_cut_off(Backtest *test, HgpgAsk *ask, const HgText *properties, size_t count)
{
    hgpg_make_room(&ask->call);
    ask->cut = hg_cut(ask->call.corpus, test->before);
    hg_warn_of_unknown_candidates(ask->call.arena, &ask->cut, ask->options);
    test->years_observed = hg_years_observed(ask->call.corpus, test->before, test->horizon);
    for (size_t i = 0; i < count; i++)
    {
        HgArena *arena = hg_arena_create(ask->call.arena);
        HgQuestion question;

        if (hgpg_question(ask, arena, properties[i], &question))
            try_methods(test, &question);
        hg_arena_destroy(arena);
    }
}

static Datum
backtest(FunctionCallInfo fcinfo, const HgMethod *const *known)
{
    Backtest test = {hgpg_rows(fcinfo), hgpg_k_arg(fcinfo, K), horizon_arg(fcinfo, HORIZON),
                     known[0]->of_people, .all_methods = PG_ARGISNULL(METHODS)};
    HgpgAsk ask = {.options = hgpg_options_arg(fcinfo, OPTIONS)};
    size_t count;
    const HgText *properties = hgpg_texts(hgpg_required_arg(fcinfo, PROPERTIES, "properties"), &count);
    ArrayIterator years =
        array_create_iterator(DatumGetArrayTypeP(hgpg_required_arg(fcinfo, YEARS, "years")), 0, NULL);
    Datum year;
    bool is_null;

    if (test.k == 0)
        ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE), errmsg("k must be at least 1 in a backtest"),
                errhint("Use NULL for all candidates."));
    choose_methods(fcinfo, &test, known, ask.options);
    ask.call = hgpg_begin(fcinfo);
    ask.vectors = hgpg_vectors_arg(fcinfo, VECTORS, &ask.call);
    while (array_iterate(years, &year, &is_null))
    {
        test.before = hgpg_checked_before(DatumGetInt32(year));
        if (!is_null)
            try_cut_off(&test, &ask, properties, count);
    }
    return (Datum) 0;
}

PG_FUNCTION_INFO_V1(hypgen_backtest);
Datum
hypgen_backtest(PG_FUNCTION_ARGS)
{
    return backtest(fcinfo, hg_methods);
}

PG_FUNCTION_INFO_V1(hypgen_backtest_discoverers);
Datum
hypgen_backtest_discoverers(PG_FUNCTION_ARGS)
{
    return backtest(fcinfo, hg_people_methods);
}

static void
put_property_details(HgpgRows *rows, const HgpgAsk *ask, HgText property, int horizon)
{
    HgQuestion question;

    if (!hgpg_question(ask, ask->call.arena, property, &question))
        return;

    HgFuture future = hg_future(&question, horizon);
    const double *scores = hg_score(&question, ask->method);
    HgIds best =
        hg_best(question.arena, question.candidates, scores, hg_key_ranks(&ask->cut, HG_ENTITY), HG_ALL_ROWS);

    for (uint32_t i = 0; i < best.count; i++)
    {
        hgpg_put_int(rows, (int32) i + 1);
        hgpg_put_text(rows, hg_key(&ask->cut, HG_ENTITY, best.items[i]));
        hgpg_put_text(rows, property);
        hgpg_put_float8(rows, scores[best.items[i]]);
        hgpg_put_paper(rows, &future.cut, future.first_papers[best.items[i]]);
    }
}

static void
put_graph_details(HgpgRows *rows, const HgpgAsk *ask, int horizon)
{
    HgGraph graph = hgpg_graph(ask);
    HgLinkVec links = hg_best_links(&graph, HG_NONE, HG_ALL_ROWS);
    HgCut later = hg_cut(ask->call.corpus, ask->cut.before + horizon);
    const uint32_t *futures = hg_link_futures(&graph, &links, &later);

    for (size_t i = 0; i < links.count; i++)
    {
        hgpg_put_int(rows, (int32) i + 1);
        hgpg_put_text(rows, hg_key(&ask->cut, HG_ENTITY, links.items[i].entity));
        hgpg_put_text(rows, hg_graph_label(&graph, links.items[i].property));
        hgpg_put_float8(rows, links.items[i].score);
        hgpg_put_paper(rows, &later, futures[i]);
    }
}

/* So that the ranker's probabilities are for the years that are checked, unless the options say otherwise. */
static const HgOptions *
with_horizon(HgArena *arena, const HgOptions *options, int horizon)
{
    HG_VEC(HgSetting) settings = {0};

    if (hg_option_texts(options, &hg_horizon_option))
        return options;
    hg_push(arena, &settings,
            (HgSetting){hg_text(hg_horizon_option.name),
                        hg_boxed(arena, HgText, hg_text(psprintf("%d", horizon))), 1});
    hg_append(arena, &settings, options->settings, options->count);
    return hg_boxed(arena, HgOptions, {settings.items, settings.count});
}

/* backtest_details(corpus, property, before, method, horizon, vectors, options) */
PG_FUNCTION_INFO_V1(hypgen_backtest_details);
Datum
hypgen_backtest_details(PG_FUNCTION_ARGS)
{
    HgpgRows *rows = hgpg_rows(fcinfo);
    int horizon = horizon_arg(fcinfo, 4);
    bool whole_graph = PG_ARGISNULL(1);

    hgpg_required_arg(fcinfo, 2, "before");

    HgpgAsk ask = hgpg_ask(fcinfo, 3, 2, whole_graph ? hg_graph_options : NULL);

    ask.options = with_horizon(ask.call.arena, ask.options, horizon);
    hg_years_observed(ask.call.corpus, ask.cut.before, horizon);
    if (whole_graph)
        put_graph_details(rows, &ask, horizon);
    else
        put_property_details(rows, &ask, hgpg_text(PG_GETARG_DATUM(1)), horizon);
    return (Datum) 0;
}
