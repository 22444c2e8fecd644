/* report. */
#include "pg/questions/ask.h"

#include "utils/memutils.h"

#include "core/evidence/evidence.h"
#include "core/report/report.h"

/* report(corpus, property, k, method, before, vectors, options) */
PG_FUNCTION_INFO_V1(hypgen_report);
Datum
hypgen_report(PG_FUNCTION_ARGS)
{
    uint32_t k = hgpg_k_arg(fcinfo, 2);
    HgpgAsk ask = hgpg_ask_with(fcinfo, hgpg_places_from(3), hg_evidence_options);
    HgQuestion question;

    if (PG_ARGISNULL(1) || !hgpg_question(&ask, ask.call.arena, hgpg_text(PG_GETARG_DATUM(1)), &question))
        PG_RETURN_NULL();

    HgText page = hg_report(&question, ask.method, k);

    if (page.length >= MaxAllocSize / 2)
        ereport(ERROR, errcode(ERRCODE_PROGRAM_LIMIT_EXCEEDED),
                errmsg("the report would be larger than 512 MB"), errhint("Give a smaller k."));
    return hgpg_text_datum(page);
}
