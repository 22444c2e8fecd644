/* discoverers, discovery_authors, teams and paths. */
#include "pg/questions/ask.h"

#include "core/people/discoverers.h"
#include "core/people/discovery_authors.h"
#include "core/people/groups.h"
#include "core/search/suggest.h"
#include "pg/train/open_vectors.h"

/* discoverers(corpus, property, entity, k, method, before, vectors, options) */
PG_FUNCTION_INFO_V1(hypgen_discoverers);
Datum
hypgen_discoverers(PG_FUNCTION_ARGS)
{
    HgpgRows *rows = hgpg_rows(fcinfo);
    uint32_t k = hgpg_k_arg(fcinfo, 3);
    const HgMethod *method =
        hg_find_method(hg_people_methods, hgpg_text(hgpg_required_arg(fcinfo, 4, "method")));
    HgpgAsk ask = hgpg_ask_plainly(fcinfo, 5, &method->options, 1);
    uint32_t entity = PG_ARGISNULL(2) ? HG_NONE : hgpg_asked_entity(&ask, PG_GETARG_DATUM(2));
    HgQuestion question;

    ask.vectors = hgpg_vectors_arg(fcinfo, 6, &ask.call);
    if (PG_ARGISNULL(1) || !hgpg_question(&ask, ask.call.arena, hgpg_text(PG_GETARG_DATUM(1)), &question) ||
        (!PG_ARGISNULL(2) && entity == HG_NONE))
        return (Datum) 0;
    question.entity = entity;

    const uint32_t *names = hg_people(question.arena, &ask.cut)->name;
    const double *scores = hg_score(&question, method);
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

    if (!hgpg_pair(fcinfo, &ask, &question))
        return (Datum) 0;

    const HgPeople *people = hg_people(question.arena, &ask.cut);
    HgGroups groups = find(&question, question.entity, k);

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
