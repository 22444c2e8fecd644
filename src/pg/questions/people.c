/* discoverers, discovery_authors, teams, paths and backtest_discoverers. */
#include "pg/questions/backtest.h"

#include "core/methods/candidates.h"
#include "core/people/discoverers.h"
#include "core/people/discovery_authors.h"
#include "core/people/groups.h"
#include "core/search/suggest.h"
#include "pg/host.h"
#include "pg/questions/pair.h"
#include "pg/train/open_vectors.h"

/* discoverers(corpus, property, entity, k, method, before, vectors, options) */
PG_FUNCTION_INFO_V1(hypgen_discoverers);
Datum
hypgen_discoverers(PG_FUNCTION_ARGS)
{
    HgpgRows *rows = hgpg_rows(fcinfo);
    uint32_t k = hgpg_k_arg(fcinfo, 3);
    const HgPeopleMethod *method = hg_find_people_method(hgpg_arena(CurrentMemoryContext),
                                                         hgpg_text(hgpg_required_arg(fcinfo, 4, "method")));
    HgpgAsk ask = hgpg_ask_plainly(fcinfo, 5, &method->options, 1);
    uint32_t entity = PG_ARGISNULL(2) ? HG_NONE : hgpg_asked_entity(&ask, PG_GETARG_DATUM(2));
    HgQuestion question;

    ask.vectors = hgpg_vectors_arg(fcinfo, 6, &ask.call);
    if (PG_ARGISNULL(1) || !hgpg_question(&ask, ask.call.arena, hgpg_text(PG_GETARG_DATUM(1)), &question) ||
        (!PG_ARGISNULL(2) && entity == HG_NONE))
        return (Datum) 0;

    const uint32_t *names = hg_people(question.arena, &ask.cut)->name;
    const double *scores = hg_score_people(&question, method, entity);
    HgIds best = hg_best_people(&question, method, scores, k);

    for (uint32_t i = 0; i < best.count; i++)
    {
        hgpg_put_int(rows, (int32) i + 1);
        hgpg_put_text(rows, hg_signature_key(&ask.cut, names[best.items[i]]));
        hgpg_put_text(rows, hg_key(&ask.cut, HG_SIGNATURE, names[best.items[i]]));
        hgpg_put_float8(rows, scores[best.items[i]]);
    }
    return (Datum) 0;
}

/* discovery_authors(corpus, property, before) */
PG_FUNCTION_INFO_V1(hypgen_discovery_authors);
Datum
hypgen_discovery_authors(PG_FUNCTION_ARGS)
{
    HgpgRows *rows = hgpg_rows(fcinfo);
    HgpgCall call = hgpg_begin(fcinfo);
    HgCut cut = hg_cut(call.corpus, hgpg_before_arg(fcinfo, 2));

    if (PG_ARGISNULL(1))
        return (Datum) 0;

    HgProperty property = hg_asked_property(call.arena, &cut, hgpg_text(PG_GETARG_DATUM(1)));
    HgDiscoveryAuthors authors = hg_discovery_authors(call.arena, &cut, &property);

    for (size_t i = 0; i < authors.count; i++)
    {
        const HgDiscoveryAuthor *author = &authors.items[i];

        hgpg_put_text(rows, hg_key(&cut, HG_ENTITY, author->discovery.entity));
        hgpg_put_paper(rows, &cut, author->discovery.paper);
        hgpg_put_text(rows, hg_signature_key(&cut, author->name));
        hgpg_put_int(rows, (int32) author->prior_entity_papers);
        hgpg_put_int(rows, (int32) author->prior_property_papers);
        hgpg_put_text(rows, hg_key(&cut, HG_SIGNATURE, author->name));
    }
    return (Datum) 0;
}

static void
put_group(HgpgRows *rows, const HgCut *cut, const HgPeople *people, int32 rank, const HgGroup *group)
{
    uint32_t count = group->members.count;
    HgText *keys = palloc(2 * sizeof *keys * count);
    HgText *names = keys + count;

    for (uint32_t i = 0; i < count; i++)
    {
        keys[i] = hg_signature_key(cut, people->name[group->members.items[i]]);
        names[i] = hg_key(cut, HG_SIGNATURE, people->name[group->members.items[i]]);
    }
    hgpg_put_int(rows, rank);
    hgpg_put_texts(rows, keys, count);
    hgpg_put_float8(rows, group->score);
    hgpg_put_papers(rows, cut, group->papers);
    hgpg_put_texts(rows, names, count);
    pfree(keys);
}

/* (corpus, entity, property, k, before, options) */
static Datum
list_groups(FunctionCallInfo fcinfo, HgOptionList options,
            HgGroups (*find)(const HgQuestion *, uint32_t, uint32_t))
{
    HgpgRows *rows = hgpg_rows(fcinfo);
    uint32_t k = hgpg_k_arg(fcinfo, 3);
    HgpgAsk ask = hgpg_ask_plainly(fcinfo, 4, &options, 1);
    HgQuestion question;
    uint32_t entity;

    if (!hgpg_pair(fcinfo, &ask, &entity, &question))
        return (Datum) 0;

    const HgPeople *people = hg_people(question.arena, &ask.cut);
    HgGroups groups = find(&question, entity, k);

    for (size_t i = 0; i < groups.count; i++)
        put_group(rows, &ask.cut, people, (int32) i + 1, &groups.items[i]);
    return (Datum) 0;
}

PG_FUNCTION_INFO_V1(hypgen_teams);
Datum
hypgen_teams(PG_FUNCTION_ARGS)
{
    return list_groups(fcinfo, hg_team_options, hg_teams);
}

PG_FUNCTION_INFO_V1(hypgen_paths);
Datum
hypgen_paths(PG_FUNCTION_ARGS)
{
    return list_groups(fcinfo, hg_path_options, hg_paths);
}

typedef HG_VEC(const HgPeopleMethod *) Methods;

static void
check_options(HgArena *arena, const HgOptions *options, const Methods *methods)
{
    HG_VEC(HgOptionList) lists = {0};

    for (size_t i = 0; i < methods->count; i++)
        hg_push(arena, &lists, methods->items[i]->options);
    hg_push(arena, &lists, hg_candidate_options);
    hg_check_options(arena, options, lists.items, lists.count);
}

static void
try_methods(HgpgRows *rows, const HgQuestion *question, HgpgTrial trial, uint32_t k, const void *argument)
{
    const Methods *methods = argument;
    HgFuture future = hg_future(question, trial.horizon);
    HgFutureAuthors authors = hg_future_authors(question, &future);
    HgIds everyone = hg_people(question->arena, &question->cut)->all;

    trial.unreachable = authors.newcomers;
    for (size_t i = 0; i < methods->count; i++)
    {
        if (hgpg_is_left_out(&trial, question, methods->items[i]->model))
            continue;

        double *scores = hg_score_people(question, methods->items[i], HG_NONE);
        HgEvaluation evaluation =
            hg_evaluate(question->arena, &future, everyone, scores, authors.first_papers, k);

        hgpg_put_trial(rows, &trial, methods->items[i]->name, &evaluation);
        hg_free(scores);
    }
}

/* backtest_discoverers(corpus, properties, years, methods, k, horizon, vectors, options) */
PG_FUNCTION_INFO_V1(hypgen_backtest_discoverers);
Datum
hypgen_backtest_discoverers(PG_FUNCTION_ARGS)
{
    HgArena *arena = hgpg_arena(CurrentMemoryContext);
    HgpgTrials trials = hgpg_trials(fcinfo);
    Methods methods = {0};

    for (size_t i = 0; trials.all_methods && hg_people_methods[i]; i++)
        hg_push(arena, &methods, hg_people_methods[i]);
    for (size_t i = 0; i < trials.method_count; i++)
        hg_push(arena, &methods, hg_find_people_method(arena, trials.method_names[i]));
    check_options(arena, trials.options, &methods);
    hgpg_run_trials(fcinfo, &trials, try_methods, &methods);
    return (Datum) 0;
}
