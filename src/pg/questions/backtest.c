/* backtest and backtest_details. */
#include "pg/questions/backtest.h"

#include <math.h>

#include "catalog/pg_type.h"
#include "utils/array.h"

#include "core/methods/candidates.h"
#include "core/methods/ranking.h"
#include "core/ranker/ranker.h"
#include "pg/host.h"
#include "pg/train/open_vectors.h"

static void
read_years(HgpgTrials *trials, Datum array)
{
    Datum *elements;
    bool *nulls;
    int count;

    deconstruct_array(DatumGetArrayTypeP(array), INT4OID, sizeof(int32), true, TYPALIGN_INT, &elements,
                      &nulls, &count);
    trials->years = palloc(count * sizeof *trials->years);
    for (int i = 0; i < count; i++)
        if (!nulls[i])
            trials->years[trials->year_count++] = hgpg_checked_before(DatumGetInt32(elements[i]));
}

HgpgTrials
hgpg_trials(FunctionCallInfo fcinfo)
{
    HgpgTrials trials = {.k = hgpg_k_arg(fcinfo, HGPG_TRIAL_K),
                         .horizon = hgpg_horizon_arg(fcinfo, HGPG_TRIAL_HORIZON),
                         .options = hgpg_options_arg(fcinfo, HGPG_TRIAL_OPTIONS)};

    if (trials.k == 0)
        ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE), errmsg("k must be at least 1 in a backtest"),
                errhint("Use NULL for all candidates."));
    trials.properties =
        hgpg_texts(hgpg_required_arg(fcinfo, HGPG_TRIAL_PROPERTIES, "properties"), &trials.property_count);
    read_years(&trials, hgpg_required_arg(fcinfo, HGPG_TRIAL_YEARS, "years"));
    trials.all_methods = PG_ARGISNULL(HGPG_TRIAL_METHODS);
    if (!trials.all_methods)
        trials.method_names = hgpg_texts(PG_GETARG_DATUM(HGPG_TRIAL_METHODS), &trials.method_count);
    return trials;
}

void
hgpg_put_trial(HgpgRows *rows, const HgpgTrial *trial, const char *method, const HgEvaluation *evaluation)
{
    hgpg_put_text(rows, hg_text(method));
    hgpg_put_text(rows, trial->property);
    hgpg_put_int(rows, trial->before);
    hgpg_put_int(rows, (int32) evaluation->candidates);
    hgpg_put_int(rows, (int32) evaluation->discoveries);
    hgpg_put_int(rows, (int32) trial->unreachable);
    hgpg_put_float8(rows, evaluation->precision_at_k);
    hgpg_put_float8(rows, evaluation->auroc);
    hgpg_put_float8(rows, evaluation->auroc_se);
    hgpg_put_float8(rows, evaluation->average_precision);
    if (isnan(evaluation->precision_at_k))
        hgpg_put_null(rows);
    else
        hgpg_put(rows, hgpg_float8_array(evaluation->precision_by_year, trial->horizon));
    hgpg_put_int(rows, trial->years_observed);
}

bool
hgpg_is_left_out(const HgpgTrial *trial, const HgQuestion *question, const char *model)
{
    return trial->all_methods && model &&
           !hg_find_model(question->arena, question->vectors, &question->cut, model, &question->property);
}

typedef HG_VEC(const HgMethod *) Methods;

static void
try_entity_methods(HgpgRows *rows, const HgQuestion *question, HgpgTrial trial, uint32_t k,
                   const void *argument)
{
    const Methods *methods = argument;
    HgFuture future = hg_future(question, trial.horizon);

    trial.unreachable = hg_unreachable(question, &future);
    for (size_t i = 0; i < methods->count; i++)
    {
        if (hgpg_is_left_out(&trial, question, methods->items[i]->model))
            continue;

        double *scores = hg_score(question, methods->items[i]);
        HgEvaluation evaluation =
            hg_evaluate(question->arena, &future, question->candidates, scores, future.first_papers, k);

        hgpg_put_trial(rows, &trial, methods->items[i]->name, &evaluation);
        hg_free(scores);
    }
}

void
hgpg_run_trials(FunctionCallInfo fcinfo, const HgpgTrials *trials, HgpgTrier try_methods, const void *methods)
{
    HgpgRows *rows = hgpg_rows(fcinfo);
    HgpgAsk ask = {.call = hgpg_begin(fcinfo), .options = trials->options};

    ask.vectors = hgpg_vectors_arg(fcinfo, HGPG_TRIAL_VECTORS, &ask.call);
    for (size_t year = 0; year < trials->year_count; year++)
    {
        HgpgTrial trial = {
            .before = trials->years[year], .horizon = trials->horizon, .all_methods = trials->all_methods};

        hgpg_make_room(&ask.call);
        ask.cut = hg_cut(ask.call.corpus, trial.before);
        hg_warn_of_unknown_candidates(ask.call.arena, &ask.cut, ask.options);
        trial.years_observed = hg_years_observed(ask.call.corpus, trial.before, trial.horizon);
        for (size_t i = 0; i < trials->property_count; i++)
        {
            HgArena *arena = hg_arena_create(ask.call.arena);
            HgQuestion question;

            trial.property = trials->properties[i];
            if (hgpg_question(&ask, arena, trial.property, &question))
                try_methods(rows, &question, trial, trials->k, methods);
            hg_arena_destroy(arena);
        }
    }
}

/* backtest(corpus, properties, years, methods, k, horizon, vectors, options) */
PG_FUNCTION_INFO_V1(hypgen_backtest);
Datum
hypgen_backtest(PG_FUNCTION_ARGS)
{
    HgArena *arena = hgpg_arena(CurrentMemoryContext);
    HgpgTrials trials = hgpg_trials(fcinfo);
    Methods methods = {0};

    for (size_t i = 0; trials.all_methods && hg_methods[i]; i++)
        hg_push(arena, &methods, hg_methods[i]);
    for (size_t i = 0; i < trials.method_count; i++)
        hg_push(arena, &methods, hg_find_method(arena, trials.method_names[i]));
    hg_check_method_options(arena, trials.options, methods.items, methods.count);
    hgpg_run_trials(fcinfo, &trials, try_entity_methods, &methods);
    return (Datum) 0;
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
    int horizon = hgpg_horizon_arg(fcinfo, 4);
    bool whole_graph = PG_ARGISNULL(1);

    hgpg_required_arg(fcinfo, 2, "before");

    HgpgAsk ask = hgpg_ask_with(fcinfo, (HgpgPlaces){.before = 2, .method = 3, .vectors = 5, .options = 6},
                                whole_graph ? hg_graph_options : NULL);

    ask.options = with_horizon(ask.call.arena, ask.options, horizon);
    hg_years_observed(ask.call.corpus, ask.cut.before, horizon);
    if (whole_graph)
        put_graph_details(rows, &ask, horizon);
    else
        put_property_details(rows, &ask, hgpg_text(PG_GETARG_DATUM(1)), horizon);
    return (Datum) 0;
}
