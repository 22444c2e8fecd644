/* hypgen.corpus, which builds a corpus and returns it as rows. */
#include "pg/corpus/sources.h"

#include "utils/builtins.h"

#include "core/corpus/derived.h"
#include "pg/arguments.h"
#include "pg/host.h"
#include "pg/rows.h"
#include "pg/spill.h"

static void
put_segment(void *rows, uint32_t segment, const char *bytes, size_t length)
{
    text *value = cstring_to_text_with_len(bytes, (int) length);

    hgpg_put_int(rows, (int32) segment);
    hgpg_put(rows, PointerGetDatum(value));
    pfree(value);
}

static Oid
optional_relation(FunctionCallInfo fcinfo, int index)
{
    return PG_ARGISNULL(index) ? InvalidOid : PG_GETARG_OID(index);
}

/* corpus(papers, authorships, terms, dictionary, options) */
PG_FUNCTION_INFO_V1(hypgen_corpus);
Datum
hypgen_corpus(PG_FUNCTION_ARGS)
{
    HgpgRows *rows = hgpg_rows(fcinfo);
    HgArena *arena = hg_arena_create(hgpg_arena(CurrentMemoryContext));
    HgpgSources sources = {DatumGetObjectId(hgpg_required_arg(fcinfo, 0, "papers")),
                           optional_relation(fcinfo, 1), optional_relation(fcinfo, 2),
                           optional_relation(fcinfo, 3)};
    HgSpillFile *spill = hgpg_open_spill();
    HgStore *store = hgpg_build(arena, sources, hgpg_options_arg(fcinfo, 4), spill);

    hg_store_derived(arena, store);
    hg_store_write(arena, store, put_segment, rows);
    hg_arena_destroy(arena);
    hgpg_close_spill(spill);
    return (Datum) 0;
}
