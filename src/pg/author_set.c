/* Input, output and comparison of author sets. */
#include "pg/author_set.h"

#include "access/detoast.h"
#include "utils/builtins.h"

#include "pg/values.h"

#define MAX_MEMORY_YEARS 10000

static HgText
bytes_of(Datum value)
{
    const bytea *bytes = DatumGetByteaPP(value);

    return (HgText){VARDATA_ANY(bytes), VARSIZE_ANY_EXHDR(bytes)};
}

HgAuthorSet
hgpg_author_set(Datum value)
{
    HgText bytes = bytes_of(value);

    hgpg_prefetch(bytes.bytes, bytes.length);
    return hg_author_set_read(bytes, HG_DAMAGED);
}

PG_FUNCTION_INFO_V1(hypgen_author_set_in);

/* The text form is that of bytea. */
Datum
hypgen_author_set_in(PG_FUNCTION_ARGS)
{
    const char *input = PG_GETARG_CSTRING(0);

    if (strncmp(input, "\\x", 2) != 0)
        hg_fail(HG_BAD_TEXT, "Make an author_set with hypgen.author_agg.",
                "invalid input syntax for type author_set: \"%.200s\"", input);

    Datum set = DirectFunctionCall1(byteain, CStringGetDatum(input));

    hg_author_set_verify(bytes_of(set), HG_BAD_TEXT);
    return set;
}

PG_FUNCTION_INFO_V1(hypgen_author_set_out);

/* Not byteaout, which follows the setting bytea_output. */
Datum
hypgen_author_set_out(PG_FUNCTION_ARGS)
{
    HgText bytes = bytes_of(PG_GETARG_DATUM(0));
    char *output = palloc0(2 * bytes.length + sizeof "\\x");

    output[0] = '\\';
    output[1] = 'x';
    hex_encode(bytes.bytes, bytes.length, output + 2);
    PG_RETURN_CSTRING(output);
}

PG_FUNCTION_INFO_V1(hypgen_author_set_recv);

Datum
hypgen_author_set_recv(PG_FUNCTION_ARGS)
{
    Datum set = DirectFunctionCall1(bytearecv, PG_GETARG_DATUM(0));

    hg_author_set_verify(bytes_of(set), HG_BAD_BINARY);
    return set;
}

/* The last value of an argument that came from a TOAST table. */
typedef struct Fetched
{
    char pointer[TOAST_POINTER_SIZE];
    struct varlena *value;
} Fetched;

/* A join compares one large stored set with many others, and must not fetch it for each. */
static HgAuthorSet
set_argument(FunctionCallInfo fcinfo, int argument)
{
    struct varlena *given = PG_GETARG_RAW_VARLENA_P(argument);
    FmgrInfo *function = fcinfo->flinfo;

    if (!VARATT_IS_EXTERNAL_ONDISK(given))
        return hgpg_author_set(PointerGetDatum(given));
    if (!function->fn_extra)
        function->fn_extra = MemoryContextAllocZero(function->fn_mcxt, 2 * sizeof(Fetched));

    Fetched *last = (Fetched *) function->fn_extra + argument;

    if (memcmp(last->pointer, given, TOAST_POINTER_SIZE) != 0)
    {
        MemoryContext outer = MemoryContextSwitchTo(function->fn_mcxt);
        struct varlena *value = detoast_attr(given);

        MemoryContextSwitchTo(outer);
        if (last->value)
            pfree(last->value);
        last->value = value;
        memcpy(last->pointer, given, TOAST_POINTER_SIZE);
    }
    return hgpg_author_set(PointerGetDatum(last->value));
}

PG_FUNCTION_INFO_V1(hypgen_author_count);

Datum
hypgen_author_count(PG_FUNCTION_ARGS)
{
    Datum set = PG_GETARG_DATUM(0);

    if (!VARATT_IS_EXTERNAL_ONDISK(DatumGetPointer(set)))
        PG_RETURN_INT32((int32) hg_author_set_read(bytes_of(set), HG_DAMAGED).author_count);

    Datum header = PointerGetDatum(DatumGetByteaPSlice(set, 0, HG_AUTHOR_SET_HEADER));

    PG_RETURN_INT32((int32) hg_author_count(bytes_of(header), toast_raw_datum_size(set) - VARHDRSZ));
}

PG_FUNCTION_INFO_V1(hypgen_social_density);

Datum
hypgen_social_density(PG_FUNCTION_ARGS)
{
    HgAuthorSet a = set_argument(fcinfo, 0);
    HgAuthorSet b = set_argument(fcinfo, 1);

    PG_RETURN_FLOAT8(hg_social_density(&a, &b));
}

PG_FUNCTION_INFO_V1(hypgen_jaccard);

Datum
hypgen_jaccard(PG_FUNCTION_ARGS)
{
    HgAuthorSet a = set_argument(fcinfo, 0);
    HgAuthorSet b = set_argument(fcinfo, 1);

    PG_RETURN_FLOAT8(hg_jaccard(&a, &b));
}

PG_FUNCTION_INFO_V1(hypgen_yearwise_sd);

/* yearwise_sd(a author_set, b author_set, before int, memory int) */
Datum
hypgen_yearwise_sd(PG_FUNCTION_ARGS)
{
    HgAuthorSet a = set_argument(fcinfo, 0);
    HgAuthorSet b = set_argument(fcinfo, 1);
    int64 before = PG_GETARG_INT32(2);
    int32 memory = PG_GETARG_INT32(3);

    if (memory < 1 || memory > MAX_MEMORY_YEARS)
        hg_fail(HG_BAD_PARAMETER, NULL, "memory must be between 1 and %d years, not %d", MAX_MEMORY_YEARS,
                memory);
    if (!a.dated || !b.dated)
        hg_fail(HG_BAD_PARAMETER, "Make both sets with hypgen.author_agg(author, year).",
                "yearwise_sd needs author sets with years");

    double *densities = palloc(memory * sizeof *densities);

    for (int32 i = 0; i < memory; i++)
        densities[i] = hg_social_density_in(&a, &b, before - 1 - i);
    return hgpg_number_array(FLOAT8OID, densities, memory);
}
