#include "pg/authors.h"

#include "utils/builtins.h"

#include "pg/host.h"
#include "pg/values.h"

/* Kept between calls, so that most allocate nothing. */
typedef struct Scratch
{
    HgArena *arena;
    HgStrings strings;
} Scratch;

static Scratch *
empty_scratch(FunctionCallInfo fcinfo)
{
    Scratch *scratch = fcinfo->flinfo->fn_extra;

    if (!scratch)
    {
        scratch = MemoryContextAllocZero(fcinfo->flinfo->fn_mcxt, sizeof *scratch);
        scratch->arena = hgpg_arena(fcinfo->flinfo->fn_mcxt);
        fcinfo->flinfo->fn_extra = scratch;
    }
    scratch->strings.bytes.count = scratch->strings.ends.count = 0;
    return scratch;
}

HgText
hgpg_author_key(FunctionCallInfo fcinfo, Datum name, HgAuthorMatch match)
{
    Scratch *scratch = empty_scratch(fcinfo);

    hg_author_key(scratch->arena, &scratch->strings.bytes, hgpg_text(name), match);
    return hg_buffer_text(&scratch->strings.bytes);
}

static HgAuthorMatch
read_match(const char *name)
{
    if (pg_strcasecmp(name, "given_name") == 0)
        return HG_MATCH_GIVEN_NAME;
    if (pg_strcasecmp(name, "initial") != 0)
        ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE), errmsg("unknown author_match \"%s\"", name),
                errhint("Valid values are \"initial\" and \"given_name\"."));
    return HG_MATCH_INITIAL;
}

PG_FUNCTION_INFO_V1(hypgen_author_key);

/* author_key(name text [, author_match text]) */
Datum
hypgen_author_key(PG_FUNCTION_ARGS)
{
    HgAuthorMatch match =
        PG_NARGS() > 1 ? read_match(text_to_cstring(PG_GETARG_TEXT_PP(1))) : HG_MATCH_INITIAL;
    HgText key = hgpg_author_key(fcinfo, PG_GETARG_DATUM(0), match);

    if (key.length == 0)
        PG_RETURN_NULL();
    return hgpg_text_datum(key);
}

PG_FUNCTION_INFO_V1(hypgen_split_authors);

/* split_authors(byline text) */
Datum
hypgen_split_authors(PG_FUNCTION_ARGS)
{
    Scratch *scratch = empty_scratch(fcinfo);

    hg_split_authors(scratch->arena, &scratch->strings, hgpg_text(PG_GETARG_DATUM(0)));

    uint32_t count = hg_strings_count(&scratch->strings);
    HgText *names = palloc(count * sizeof *names);

    for (uint32_t i = 0; i < count; i++)
        names[i] = hg_strings_get(&scratch->strings, i);
    return hgpg_text_array(names, count);
}
