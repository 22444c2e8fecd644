#include "pg/questions/ask.h"

#include "core/methods/candidates.h"
#include "core/search/lookup.h"
#include "core/search/suggest.h"
#include "pg/train/open_vectors.h"

HgpgAsk
hgpg_ask_plainly(FunctionCallInfo fcinfo, int before, const HgOptionList *valid, size_t count)
{
    HgpgAsk ask = {.options = hgpg_options_arg(fcinfo, PG_NARGS() - 1)};

    hg_check_options(ask.options, valid, count);
    ask.call = hgpg_begin(fcinfo);
    ask.cut = hg_cut(ask.call.corpus, hgpg_before_arg(fcinfo, before));
    hg_warn_of_unknown_candidates(ask.call.arena, &ask.cut, ask.options);
    return ask;
}

HgpgAsk
hgpg_ask(FunctionCallInfo fcinfo, int method, int before, HgOptionList own_options)
{
    const HgMethod *found =
        hg_find_method(hg_methods, hgpg_text(hgpg_required_arg(fcinfo, method, "method")));
    const HgOptionList valid[] = {found->options, own_options, hg_candidate_options};
    HgpgAsk ask = hgpg_ask_plainly(fcinfo, before, valid, lengthof(valid));

    ask.method = found;
    ask.vectors = hgpg_vectors_arg(fcinfo, PG_NARGS() - 2, &ask.call);
    return ask;
}

void
hgpg_put_prediction(HgpgRows *rows, const HgpgAsk *ask, HgIds best, uint32_t index, const double *scores)
{
    hgpg_put_int(rows, (int32) index + 1);
    hgpg_put_key_and_name(rows, &ask->cut, HG_ENTITY, best.items[index]);
    hgpg_put_float8(rows, scores[best.items[index]]);
    hgpg_put_int(rows, (int32) hg_paper_counts(ask->call.arena, &ask->cut, HG_ENTITY)[best.items[index]]);
}

HgGraph
hgpg_graph(const HgpgAsk *ask)
{
    HgQuestion question = {
        .arena = ask->call.arena, .cut = ask->cut, .options = ask->options, .vectors = ask->vectors};

    return hg_graph(&question, ask->method);
}

bool
hgpg_question(const HgpgAsk *ask, HgArena *arena, HgText property, HgQuestion *question)
{
    HgProperty found = hg_asked_property(arena, &ask->cut, property);

    if (found.papers.count == 0)
        return false;
    *question = hg_question(arena, &ask->cut, ask->options, found);
    question->vectors = ask->vectors;
    return true;
}

uint32_t
hgpg_asked_entity(const HgpgAsk *ask, Datum spelling)
{
    HgText text = hgpg_text(spelling);
    uint32_t entity = hg_find_entity(ask->call.arena, &ask->cut, text);
    bool has_cutoff = ask->cut.years < ask->cut.corpus->year_count;

    if (entity == HG_NONE)
        hg_notify(HG_WARNING, "hypgen.entities lists the known entities.",
                  "no paper%s mentions the entity \"%.*s\"",
                  has_cutoff ? psprintf(" before %d", ask->cut.before) : "", HG_SHOWN(text));
    return entity;
}

bool
hgpg_pair(FunctionCallInfo fcinfo, const HgpgAsk *ask, HgQuestion *question)
{
    if (PG_ARGISNULL(1))
        hg_notify(HG_WARNING, "Name an entity. hypgen.discoverers finds people for a property alone.",
                  "the entity is NULL, so there is no pair to ask about");
    if (PG_ARGISNULL(1) || PG_ARGISNULL(2))
        return false;

    uint32_t entity = hgpg_asked_entity(ask, PG_GETARG_DATUM(1));
    bool is_known = hgpg_question(ask, ask->call.arena, hgpg_text(PG_GETARG_DATUM(2)), question);

    question->entity = entity;
    return is_known && entity != HG_NONE;
}
