#include "pg/rows.h"

#include <math.h>

#include "funcapi.h"
#include "miscadmin.h"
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
    /* By column, room for a short text, which then needs no allocation. */
    char (*short_texts)[VARATT_SHORT_MAX];
};

HgpgRows *
hgpg_rows(FunctionCallInfo fcinfo)
{
    HgpgRows *rows = palloc0(sizeof *rows);

    InitMaterializedSRF(fcinfo, 0);
    rows->result = (ReturnSetInfo *) fcinfo->resultinfo;
    rows->row_context = AllocSetContextCreate(CurrentMemoryContext, "hypgen row", ALLOCSET_SMALL_SIZES);
    rows->values = palloc(rows->result->setDesc->natts * sizeof *rows->values);
    rows->nulls = palloc(rows->result->setDesc->natts * sizeof *rows->nulls);
    rows->short_texts = palloc(rows->result->setDesc->natts * sizeof *rows->short_texts);
    return rows;
}

void
hgpg_put_if(HgpgRows *rows, Datum value, bool is_known)
{
    rows->values[rows->column] = value;
    rows->nulls[rows->column] = !is_known;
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
    hgpg_put_if(rows, value, true);
}

void
hgpg_put_null(HgpgRows *rows)
{
    hgpg_put_if(rows, (Datum) 0, false);
}

void
hgpg_put_int(HgpgRows *rows, int32 value)
{
    hgpg_put(rows, Int32GetDatum(value));
}

/* Returns whether the text is ASCII without zero bytes, and so sound and the same in every encoding. */
static bool
copy_plain(char *out, HgText utf8)
{
    bool plain = true;

    for (size_t i = 0; i < utf8.length; i++)
        plain &= (int8) (out[i] = utf8.bytes[i]) > 0;
    return plain;
}

void
hgpg_put_text(HgpgRows *rows, HgText utf8)
{
    char *room = rows->short_texts[rows->column];

    if (utf8.length <= VARATT_SHORT_MAX - VARHDRSZ_SHORT && copy_plain(VARDATA_SHORT(room), utf8))
    {
        SET_VARSIZE_SHORT(room, VARHDRSZ_SHORT + utf8.length);
        hgpg_put(rows, PointerGetDatum(room));
        return;
    }

    MemoryContext outer = MemoryContextSwitchTo(rows->row_context);
    Datum value = hgpg_text_datum(utf8);

    MemoryContextSwitchTo(outer);
    hgpg_put(rows, value);
}

void
hgpg_put_texts(HgpgRows *rows, const HgText *texts, size_t count)
{
    MemoryContext outer = MemoryContextSwitchTo(rows->row_context);
    Datum value = hgpg_text_array(texts, count);

    MemoryContextSwitchTo(outer);
    hgpg_put(rows, value);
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
    hgpg_put_if(rows, Float8GetDatum(value), !isnan(value));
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
