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
