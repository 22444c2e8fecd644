#include "pg/questions/ask.h"

#include "core/methods/candidates.h"
#include "core/search/suggest.h"
#include "pg/host.h"
#include "pg/train/open_vectors.h"

HgpgAsk
hgpg_ask(FunctionCallInfo fcinfo, HgpgPlaces places)
{
    return hgpg_ask_with(fcinfo, places, NULL);
}

HgpgAsk
hgpg_ask_with(FunctionCallInfo fcinfo, HgpgPlaces places, HgOptionList own_options)
{
    HgArena *scratch = hgpg_arena(CurrentMemoryContext);
    HgpgAsk ask = {.method =
                       hg_find_method(scratch, hgpg_text(hgpg_required_arg(fcinfo, places.method, "method"))),
                   .options = hgpg_options_arg(fcinfo, places.options)};
    const HgMethod *takers[] = {ask.method, &(HgMethod){.options = own_options}};

    hg_check_method_options(scratch, ask.options, takers, lengthof(takers));
    ask.call = hgpg_begin(fcinfo);
    ask.cut = hg_cut(ask.call.corpus, hgpg_before_arg(fcinfo, places.before));
    ask.vectors = hgpg_vectors_arg(fcinfo, places.vectors, &ask.call);
    hg_warn_of_unknown_candidates(scratch, &ask.cut, ask.options);
    return ask;
}

HgpgAsk
hgpg_ask_plainly(FunctionCallInfo fcinfo, int before, const HgOptionList *valid, size_t count)
{
    HgpgAsk ask = {.options = hgpg_options_arg(fcinfo, PG_NARGS() - 1)};

    hg_check_options(hgpg_arena(CurrentMemoryContext), ask.options, valid, count);
    ask.call = hgpg_begin(fcinfo);
    ask.cut = hg_cut(ask.call.corpus, hgpg_before_arg(fcinfo, before));
    hg_warn_of_unknown_candidates(ask.call.arena, &ask.cut, ask.options);
    return ask;
}

void
hgpg_put_prediction(HgpgRows *rows, const HgpgAsk *ask, HgIds best, uint32_t place, const double *scores)
{
    hgpg_put_int(rows, (int32) place + 1);
    hgpg_put_key_and_name(rows, &ask->cut, HG_ENTITY, best.items[place]);
    hgpg_put_float8(rows, scores[best.items[place]]);
    hgpg_put_int(rows, (int32) hg_paper_counts(ask->call.arena, &ask->cut, HG_ENTITY)[best.items[place]]);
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
