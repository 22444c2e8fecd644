/* mention_roles. */
#include "pg/arguments.h"
#include "pg/corpus/open.h"
#include "pg/rows.h"

#include "core/search/roles.h"
#include "core/search/suggest.h"

/* Two columns, both NULL if there is no role. */
static void
put_role(HgpgRows *rows, const uint8_t *role)
{
    if (role)
    {
        hgpg_put_text(rows, hg_text(*role & HG_SUBJECT ? "subject" : "background"));
        hgpg_put(rows, BoolGetDatum(*role & HG_TITLED));
        return;
    }
    hgpg_put_null(rows);
    hgpg_put_null(rows);
}

/* mention_roles(corpus, property, before) */
PG_FUNCTION_INFO_V1(hypgen_mention_roles);
Datum
hypgen_mention_roles(PG_FUNCTION_ARGS)
{
    HgpgRows *rows = hgpg_rows(fcinfo);
    HgpgCall call = hgpg_begin(fcinfo);
    HgCut cut = hg_cut(call.corpus, hgpg_before_arg(fcinfo, 2));
    HgIds papers = {NULL, cut.count[HG_PAPER]};
    const uint8_t *property_roles = NULL;

    if (!PG_ARGISNULL(1))
    {
        HgProperty property = hg_asked_property(call.arena, &cut, hgpg_text(PG_GETARG_DATUM(1)));

        papers = property.papers;
        property_roles = hg_property_roles(call.arena, &cut, &property, papers);
    }

    const uint8_t *roles = hg_entity_roles(call.arena, &cut);
    HgLists entities = hg_paper_lists(&cut, HG_ENTITY, hg_all_papers(&cut));

    for (uint32_t i = 0; i < papers.count; i++)
    {
        uint32_t paper = property_roles ? papers.items[i] : i;
        uint32_t end = entities.starts[paper + 1];

        /* A paper of the property gets a row even if it has no entity. */
        for (uint32_t at = entities.starts[paper];
             at < end || (property_roles && at == entities.starts[paper]); at++)
        {
            hgpg_put_text(rows, hg_key(&cut, HG_PAPER, paper));
            if (at < end)
                hgpg_put_text(rows, hg_key(&cut, HG_ENTITY, entities.items[at]));
            else
                hgpg_put_null(rows);
            hgpg_put_int(rows, hg_paper_year(&cut, paper));
            put_role(rows, at < end ? &roles[at] : NULL);
            put_role(rows, property_roles ? &property_roles[i] : NULL);
        }
    }
    return (Datum) 0;
}
