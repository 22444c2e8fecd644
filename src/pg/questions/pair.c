#include "pg/questions/pair.h"

#include "core/search/lookup.h"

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
hgpg_pair(FunctionCallInfo fcinfo, const HgpgAsk *ask, uint32_t *entity, HgQuestion *question)
{
    if (PG_ARGISNULL(1))
        hg_notify(HG_WARNING, "Name an entity. hypgen.discoverers finds people for a property alone.",
                  "the entity is NULL, so there is no pair to ask about");
    if (PG_ARGISNULL(1) || PG_ARGISNULL(2))
        return false;
    *entity = hgpg_asked_entity(ask, PG_GETARG_DATUM(1));
    return hgpg_question(ask, ask->call.arena, hgpg_text(PG_GETARG_DATUM(2)), question) && *entity != HG_NONE;
}

void
hgpg_put_papers(HgpgRows *rows, const HgCut *cut, HgIds papers)
{
    HgText *ids = palloc(papers.count * sizeof *ids);

    for (uint32_t i = 0; i < papers.count; i++)
        ids[i] = hg_key(cut, HG_PAPER, papers.items[i]);
    hgpg_put_texts(rows, ids, papers.count);
    pfree(ids);
}
