#include "pg/values.h"

#include <utf8proc.h>

#include "catalog/namespace.h"
#include "lib/stringinfo.h"
#include "mb/pg_wchar.h"
#include "miscadmin.h"
#include "utils/builtins.h"
#include "utils/memutils.h"

static Oid
conversion_from_utf8(void)
{
    Oid conversion = FindDefaultConversionProc(PG_UTF8, GetDatabaseEncoding());

    if (!OidIsValid(conversion))
        ereport(ERROR, errcode(ERRCODE_FEATURE_NOT_SUPPORTED),
                errmsg("hypgen does not support the encoding %s", GetDatabaseEncodingName()));
    return conversion;
}

static bool
encoding_lacks(int32_t character)
{
    unsigned char utf8[MAX_MULTIBYTE_CHAR_LEN];
    unsigned char converted[MAX_MULTIBYTE_CHAR_LEN * MAX_CONVERSION_GROWTH + 1];
    int length = (int) utf8proc_encode_char(character, utf8);

    CHECK_FOR_INTERRUPTS();
    return pg_do_encoding_conversion_buf(conversion_from_utf8(), PG_UTF8, GetDatabaseEncoding(), utf8, length,
                                         converted, sizeof converted, true) == 0;
}

/* The character of a reference that convert_with_references could have written, or 0. Moves past it. */
static int32_t
read_reference(const char **at)
{
    const char *start = *at;
    char *end;

    if (start[0] != '&' || start[1] != '#' || start[2] < '1' || start[2] > '9')
        return 0;

    long character = strtol(start + 2, &end, 10);

    if (*end != ';' || character > PG_INT32_MAX || !utf8proc_codepoint_valid((int32_t) character) ||
        !encoding_lacks((int32_t) character))
        return 0;
    *at = end + 1;
    return (int32_t) character;
}

/* In place, since a character is shorter than its reference. */
static HgText
resolve_references(char *utf8)
{
    char *out = utf8;

    for (const char *at = utf8; *at;)
    {
        int32_t character = read_reference(&at);

        if (character)
            out += utf8proc_encode_char(character, (uint8_t *) out);
        else
            *out++ = *at++;
    }
    *out = '\0';
    return (HgText){utf8, (size_t) (out - utf8)};
}

HgText
hgpg_utf8(const char *server_bytes, size_t length)
{
    char *converted = pg_server_to_any(server_bytes, (int) length, PG_UTF8);

    return converted == server_bytes ? (HgText){server_bytes, length} : resolve_references(converted);
}

HgText
hgpg_text(Datum value)
{
    const text *string = DatumGetTextPP(value);

    return hgpg_utf8(VARDATA_ANY(string), VARSIZE_ANY_EXHDR(string));
}

/*
 * Markup and folding make characters that the database's encoding may lack, as δ from \delta in LATIN1. A
 * reference stands for one, and hgpg_utf8 reads it as that character again.
 */
static text *
convert_with_references(HgText utf8)
{
    const unsigned char *at = (const unsigned char *) utf8.bytes;
    const unsigned char *end = at + utf8.length;
    Oid conversion = conversion_from_utf8();
    StringInfoData result;

    initStringInfo(&result);
    while (at < end)
    {
        unsigned char part[1024];
        int taken =
            pg_do_encoding_conversion_buf(conversion, PG_UTF8, GetDatabaseEncoding(), (unsigned char *) at,
                                          (int) (end - at), part, sizeof part, true);

        CHECK_FOR_INTERRUPTS();
        if (taken > 0)
            appendStringInfoString(&result, (const char *) part);
        else
            appendStringInfo(&result, "&#%u;", utf8_to_unicode(at));
        at += taken > 0 ? taken : pg_utf_mblen(at);
    }
    return cstring_to_text_with_len(result.data, result.len);
}

Datum
hgpg_text_datum(HgText utf8)
{
    int encoding = GetDatabaseEncoding();

    if (utf8.length > MaxAllocSize - VARHDRSZ)
        ereport(ERROR, errcode(ERRCODE_PROGRAM_LIMIT_EXCEEDED),
                errmsg("a result of %zu bytes does not fit in a text value", utf8.length));
    /* The bytes may come from a forged corpus. */
    pg_verify_mbstr(PG_UTF8, utf8.bytes, (int) utf8.length, false);
    return PointerGetDatum(encoding == PG_UTF8 || encoding == PG_SQL_ASCII
                               ? cstring_to_text_with_len(utf8.bytes, (int) utf8.length)
                               : convert_with_references(utf8));
}

Datum
hgpg_text_array(const HgText *texts, size_t count)
{
    Datum *elements = palloc(count * sizeof *elements);

    for (size_t i = 0; i < count; i++)
    {
        CHECK_FOR_INTERRUPTS();
        elements[i] = hgpg_text_datum(texts[i]);
    }
    return PointerGetDatum(construct_array(elements, (int) count, TEXTOID, -1, false, TYPALIGN_INT));
}

ArrayType *
hgpg_new_array(Oid type, size_t length, size_t bytes)
{
    if (length == 0)
        return construct_empty_array(type);

    ArrayType *array = palloc0(ARR_OVERHEAD_NONULLS(1) + bytes);

    SET_VARSIZE(array, ARR_OVERHEAD_NONULLS(1) + bytes);
    ARR_NDIM(array) = 1;
    ARR_ELEMTYPE(array) = type;
    ARR_DIMS(array)[0] = (int) length;
    ARR_LBOUND(array)[0] = 1;
    return array;
}

Datum
hgpg_number_array(Oid type, const void *numbers, size_t count)
{
    size_t bytes = count * (type == FLOAT4OID ? sizeof(float) : sizeof(double));
    ArrayType *array = hgpg_new_array(type, count, bytes);

    if (count > 0)
        memcpy(ARR_DATA_PTR(array), numbers, bytes);
    return PointerGetDatum(array);
}

HgText *
hgpg_texts(Datum array, size_t *count)
{
    Datum *elements;
    bool *nulls;
    int length;

    deconstruct_array(DatumGetArrayTypeP(array), TEXTOID, -1, false, TYPALIGN_INT, &elements, &nulls,
                      &length);

    HgText *texts = palloc(length * sizeof *texts);

    *count = 0;
    for (int i = 0; i < length; i++)
        if (!nulls[i])
            texts[(*count)++] = hgpg_text(elements[i]);
    return texts;
}
