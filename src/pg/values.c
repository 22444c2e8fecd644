#include "pg/values.h"

#include <math.h>

#include "catalog/pg_type.h"
#include "funcapi.h"
#include "mb/pg_wchar.h"
#include "miscadmin.h"
#include "utils/array.h"
#include "utils/builtins.h"
#include "utils/memutils.h"
#include "utils/tuplestore.h"

struct HgpgRows
{
    ReturnSetInfo *result;
    /* Holds the texts of the row being filled. */
    MemoryContext row_context;
    int column;
    Datum *values;
    bool *nulls;
};

HgText
hgpg_utf8(const char *server_bytes, size_t length)
{
    const char *converted = pg_server_to_any(server_bytes, (int) length, PG_UTF8);

    return converted == server_bytes ? (HgText){server_bytes, length} : hg_text(converted);
}

HgText
hgpg_text(Datum value)
{
    const text *string = DatumGetTextPP(value);

    return hgpg_utf8(VARDATA_ANY(string), VARSIZE_ANY_EXHDR(string));
}

Datum
hgpg_text_datum(HgText utf8)
{
    /* This also verifies the bytes, which may come from a forged corpus. */
    const char *converted = pg_any_to_server(utf8.bytes, (int) utf8.length, PG_UTF8);

    return PointerGetDatum(converted == utf8.bytes ? cstring_to_text_with_len(utf8.bytes, (int) utf8.length)
                                                   : cstring_to_text(converted));
}

Datum
hgpg_text_array(const HgText *texts, size_t count)
{
    Datum *elements = palloc(count * sizeof *elements);

    for (size_t i = 0; i < count; i++)
        elements[i] = hgpg_text_datum(texts[i]);
    return PointerGetDatum(construct_array(elements, (int) count, TEXTOID, -1, false, TYPALIGN_INT));
}

Datum
hgpg_float8_array(const double *numbers, size_t count)
{
    Datum *elements = palloc(count * sizeof *elements);

    for (size_t i = 0; i < count; i++)
        elements[i] = Float8GetDatum(numbers[i]);
    return PointerGetDatum(
        construct_array(elements, (int) count, FLOAT8OID, sizeof(float8), FLOAT8PASSBYVAL, TYPALIGN_DOUBLE));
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

HgpgRows *
hgpg_rows(FunctionCallInfo fcinfo)
{
    HgpgRows *rows = palloc0(sizeof *rows);

    InitMaterializedSRF(fcinfo, 0);
    rows->result = (ReturnSetInfo *) fcinfo->resultinfo;
    rows->row_context = AllocSetContextCreate(CurrentMemoryContext, "hypgen row", ALLOCSET_SMALL_SIZES);
    rows->values = palloc(rows->result->setDesc->natts * sizeof *rows->values);
    rows->nulls = palloc(rows->result->setDesc->natts * sizeof *rows->nulls);
    return rows;
}

static void
put(HgpgRows *rows, Datum value, bool is_null)
{
    rows->values[rows->column] = value;
    rows->nulls[rows->column] = is_null;
    if (++rows->column < rows->result->setDesc->natts)
        return;
    tuplestore_putvalues(rows->result->setResult, rows->result->setDesc, rows->values, rows->nulls);
    rows->column = 0;
    MemoryContextReset(rows->row_context);
    CHECK_FOR_INTERRUPTS();
}

void
hgpg_put(HgpgRows *rows, Datum value)
{
    put(rows, value, false);
}

void
hgpg_put_null(HgpgRows *rows)
{
    put(rows, (Datum) 0, true);
}

void
hgpg_put_int(HgpgRows *rows, int32 value)
{
    put(rows, Int32GetDatum(value), false);
}

void
hgpg_put_text(HgpgRows *rows, HgText utf8)
{
    MemoryContext outer = MemoryContextSwitchTo(rows->row_context);
    Datum value = hgpg_text_datum(utf8);

    MemoryContextSwitchTo(outer);
    put(rows, value, false);
}

void
hgpg_put_texts(HgpgRows *rows, const HgText *texts, size_t count)
{
    MemoryContext outer = MemoryContextSwitchTo(rows->row_context);
    Datum value = hgpg_text_array(texts, count);

    MemoryContextSwitchTo(outer);
    put(rows, value, false);
}

void
hgpg_put_key_and_name(HgpgRows *rows, const HgCut *cut, HgNode node, uint32_t id)
{
    hgpg_put_text(rows, hg_key(cut, node, id));
    hgpg_put_text(rows, hg_name(cut, node, id));
}

void
hgpg_put_paper(HgpgRows *rows, const HgCut *cut, uint32_t paper)
{
    if (paper == HG_NONE)
    {
        hgpg_put_null(rows);
        hgpg_put_null(rows);
        return;
    }
    hgpg_put_int(rows, hg_paper_year(cut, paper));
    hgpg_put_text(rows, hg_key(cut, HG_PAPER, paper));
}

void
hgpg_put_float8(HgpgRows *rows, double value)
{
    put(rows, Float8GetDatum(value), isnan(value));
}
