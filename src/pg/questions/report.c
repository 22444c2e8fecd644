/* report. */
#include "pg/questions/ask.h"

#include "utils/builtins.h"
#include "utils/fmgroids.h"
#include "utils/memutils.h"

#include "core/base/string_set.h"
#include "core/evidence/evidence.h"
#include "core/report/report.h"
#include "pg/relation.h"

static const HgOption papers_option = {"papers", .type = HG_TEXTS};

typedef struct Fetch
{
    HgArena *arena;
    HgStringSet ids;
    HgPaperText *papers;
} Fetch;

static void
take_paper(void *argument, const Datum *values, const bool *nulls)
{
    Fetch *fetch = argument;
    uint32_t place = hg_string_set_find(&fetch->ids, hgpg_text(values[0]));

    if (place == HG_NONE)
        return;

    HgPaperText *paper = &fetch->papers[place];
    HgText *fields[] = {&paper->title, &paper->abstract, &paper->doi, &paper->url};

    for (size_t i = 0; i < lengthof(fields); i++)
        if (!nulls[i + 1])
            *fields[i] = hg_text_copy(fetch->arena, hgpg_text(values[i + 1]));
}

/* Ids are compared as text, since the relation need not be the one that the corpus was built from. */
static void
fetch_papers(void *source, HgArena *arena, const HgText *ids, uint32_t count, HgPaperText *papers)
{
    static const char *const fields[] = {"title", "abstract", "doi", "url"};
    const HgpgRelation *relation = source;
    const char *id = hgpg_require_column(relation, "id", "id, title, abstract, doi and url").name;
    Fetch fetch = {.arena = arena, .papers = papers};
    StringInfoData query;

    for (uint32_t i = 0; i < count; i++)
        hg_intern(arena, &fetch.ids, ids[i]);
    initStringInfo(&query);
    appendStringInfo(&query, "SELECT %s::pg_catalog.text", id);
    for (size_t i = 0; i < lengthof(fields); i++)
    {
        const char *column = hgpg_find_column(relation, fields[i]).name;

        appendStringInfo(&query, ", %s::pg_catalog.text", column ? column : "NULL");
    }
    appendStringInfo(&query,
                     " FROM %s WHERE %s::pg_catalog.text OPERATOR(pg_catalog.=) ANY (%s::pg_catalog.text[])",
                     relation->name, id,
                     quote_literal_cstr(OidOutputFunctionCall(F_ARRAY_OUT, hgpg_text_array(ids, count))));
    hgpg_scan(query.data, take_paper, &fetch);
}

static HgpgRelation
papers_relation(const HgSetting *setting)
{
    if (setting->count != 1)
        ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
                errmsg("option \"papers\" must name one relation"));

    char *name = TextDatumGetCString(hgpg_text_datum(setting->values[0]));

    return hgpg_relation(DatumGetObjectId(DirectFunctionCall1(regclassin, CStringGetDatum(name))));
}

/* report(corpus, property, k, method, before, vectors, options) */
PG_FUNCTION_INFO_V1(hypgen_report);
Datum
hypgen_report(PG_FUNCTION_ARGS)
{
    uint32_t k = hgpg_k_arg(fcinfo, 2);
    HgpgAsk ask =
        hgpg_ask(fcinfo, 3, 4, HG_OPTIONS(&papers_option, &hg_memory_option, &hg_papers_per_side_option));
    const HgSetting *papers = hg_option_texts(ask.options, &papers_option);
    HgpgRelation relation = papers ? papers_relation(papers) : (HgpgRelation){0};
    HgQuestion question;

    if (PG_ARGISNULL(1) || !hgpg_question(&ask, ask.call.arena, hgpg_text(PG_GETARG_DATUM(1)), &question))
        PG_RETURN_NULL();

    HgText page =
        hg_report(&question, ask.method, k, papers ? &(HgPaperTexts){fetch_papers, &relation} : NULL);

    if (page.length >= MaxAllocSize / 2)
        ereport(ERROR, errcode(ERRCODE_PROGRAM_LIMIT_EXCEEDED),
                errmsg("the report would be larger than 512 MB"), errhint("Give a smaller k."));
    return hgpg_text_datum(page);
}
