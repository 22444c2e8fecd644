/* parse_year, split_terms, split_list, plain_text and title_key: the rules by which the fields of papers are
 * read. */
#include "postgres.h"

#include "utils/builtins.h"

#include "core/ingest/fields.h"
#include "core/words/readable.h"
#include "core/words/title_key.h"
#include "pg/host.h"
#include "pg/values.h"

PG_FUNCTION_INFO_V1(hypgen_parse_year);

/* parse_year(date text [, otherwise int]) */
Datum
hypgen_parse_year(PG_FUNCTION_ARGS)
{
    HgText date = hgpg_text(PG_GETARG_DATUM(0));
    int year;

    if (!hg_parse_year(date, &year))
    {
        if (PG_NARGS() > 1)
            PG_RETURN_DATUM(PG_GETARG_DATUM(1));
        hg_fail(HG_BAD_DATE, "Give a four-digit year or a date that holds one.",
                "cannot read a year in \"%.*s\"", HG_SHOWN(date));
    }
    if (year == HG_NO_YEAR)
        PG_RETURN_NULL();
    PG_RETURN_INT32(year);
}

PG_FUNCTION_INFO_V1(hypgen_split_terms);

/* split_terms(VARIADIC lists text[]) */
Datum
hypgen_split_terms(PG_FUNCTION_ARGS)
{
    HgArena *arena = hgpg_arena(CurrentMemoryContext);
    size_t count;
    const HgText *lists = hgpg_texts(PG_GETARG_DATUM(0), &count);
    HgStrings items = {0};
    HgStringSet seen = {0};
    HG_VEC(HgText) terms = {0};

    for (size_t i = 0; i < count; i++)
        hg_split_terms(arena, &items, lists[i]);
    for (uint32_t i = 0; i < hg_strings_count(&items); i++)
    {
        HgText term = hg_trim(hg_strings_get(&items, i));

        hg_poll();
        if (term.length && hg_intern(arena, &seen, term) == terms.count)
            hg_push(arena, &terms, term);
    }
    return hgpg_text_array(terms.items, terms.count);
}

PG_FUNCTION_INFO_V1(hypgen_split_list);

/* split_list(list text) */
Datum
hypgen_split_list(PG_FUNCTION_ARGS)
{
    HgStrings items = {0};

    hg_split_terms(hgpg_arena(CurrentMemoryContext), &items, hgpg_text(PG_GETARG_DATUM(0)));

    uint32_t count = hg_strings_count(&items);
    HgText *texts = palloc(count * sizeof *texts);

    for (uint32_t i = 0; i < count; i++)
        texts[i] = hg_trim(hg_strings_get(&items, i));
    return hgpg_text_array(texts, count);
}

static HgMarkupMode
read_mode(const char *name)
{
    if (pg_strcasecmp(name, "html") == 0)
        return HG_READABLE_HTML;
    if (pg_strcasecmp(name, "latex") != 0)
        ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE), errmsg("unknown markup \"%s\"", name),
                errhint("Valid values are \"html\" and \"latex\"."));
    return HG_READABLE_LATEX;
}

PG_FUNCTION_INFO_V1(hypgen_plain_text);

/* plain_text(text [, markup text]) */
Datum
hypgen_plain_text(PG_FUNCTION_ARGS)
{
    if (PG_ARGISNULL(0))
        PG_RETURN_NULL();
    if (PG_NARGS() > 1 && PG_ARGISNULL(1))
        PG_RETURN_DATUM(PG_GETARG_DATUM(0));

    HgArena *arena = hgpg_arena(CurrentMemoryContext);
    HgText given = hgpg_text(PG_GETARG_DATUM(0));
    HgBuffer plain = {0};

    if (PG_NARGS() > 1)
        hg_readable_text(arena, &plain, given, read_mode(text_to_cstring(PG_GETARG_TEXT_PP(1))));
    else
        hg_plain_text(arena, &plain, given);
    return hgpg_text_datum(hg_buffer_text(&plain));
}

PG_FUNCTION_INFO_V1(hypgen_title_key);

/* title_key(title text) */
Datum
hypgen_title_key(PG_FUNCTION_ARGS)
{
    HgBuffer key = {0};

    hg_title_key(hgpg_arena(CurrentMemoryContext), &key, hgpg_text(PG_GETARG_DATUM(0)));
    if (key.count == 0)
        PG_RETURN_NULL();
    return hgpg_text_datum(hg_buffer_text(&key));
}
