#include "pg/corpus/segments.h"

#include "access/detoast.h"
#include "catalog/namespace.h"
#include "catalog/pg_type.h"
#include "utils/builtins.h"
#include "utils/syscache.h"

typedef struct Row
{
    int32 segment;
    size_t start;
} Row;

typedef struct SegmentScan
{
    HgArena *arena;
    HgpgSegments *segments;
    HG_VEC(Row) rows;
} SegmentScan;

bool
hgpg_holds_segments(const HgpgRelation *relation)
{
    HgpgColumn data = hgpg_find_column(relation, "data");

    return data.name &&
           data.type == GetSysCacheOid2(TYPENAMENSP, Anum_pg_type_oid, CStringGetDatum("segment"),
                                        ObjectIdGetDatum(get_namespace_oid("hypgen", false)));
}

static void
keep_segment(void *argument, const Datum *values, const bool *nulls)
{
    static const char padding[MAXIMUM_ALIGNOF];
    SegmentScan *scan = argument;
    HgBuffer *kept = &scan->segments->values;

    if (nulls[0] || nulls[1])
        hg_damaged("a segment is NULL");

    struct varlena *value = (struct varlena *) DatumGetPointer(values[1]);

    /* Any other kind of pointer leads into memory that is gone with the row. */
    if (VARATT_IS_EXTERNAL_ONDISK(value))
        scan->segments->has_pointers = true;
    else
        value = detoast_attr(value);
    hg_push(scan->arena, &scan->rows, (Row){DatumGetInt32(values[0]), kept->count});
    hg_append(scan->arena, kept, (const char *) value, VARSIZE_ANY(value));
    hg_append(scan->arena, kept, padding, MAXALIGN(kept->count) - kept->count);
}

HgpgSegments *
hgpg_scan_segments(HgArena *arena, const HgpgRelation *relation)
{
    HgpgSegments *segments = hg_new0(arena, HgpgSegments, 1);
    SegmentScan scan = {.arena = arena, .segments = segments};

    hgpg_scan_prepared(psprintf("SELECT r.%s::pg_catalog.int4, r.%s FROM %s r",
                                hgpg_require_column(relation, "segment", "segment and data").name,
                                hgpg_find_column(relation, "data").name, relation->name),
                       keep_segment, &scan);
    segments->count = (uint32_t) scan.rows.count;
    segments->starts = hg_new(arena, size_t, segments->count);
    memset(segments->starts, 0xFF, segments->count * sizeof *segments->starts);
    for (uint32_t i = 0; i < segments->count; i++)
    {
        Row row = scan.rows.items[i];

        if (row.segment < 0 || (uint32_t) row.segment >= segments->count)
            hg_damaged("it has a segment %d, but only %u segments", row.segment, segments->count);
        if (segments->starts[row.segment] != SIZE_MAX)
            hg_fail(
                HG_DAMAGED,
                "If it holds several corpora, ask through a view or a row security policy that picks one. "
                "Otherwise build it again.",
                "the stored corpus has segment %d twice", row.segment);
        segments->starts[row.segment] = row.start;
    }
    return segments;
}

bool
hgpg_same_segments(const HgpgSegments *a, const HgpgSegments *b)
{
    return a->count == b->count && memcmp(a->starts, b->starts, a->count * sizeof *a->starts) == 0 &&
           hg_text_equal(hg_buffer_text(&a->values), hg_buffer_text(&b->values));
}

static Datum
segment_value(const HgpgSegments *segments, uint32_t segment)
{
    return PointerGetDatum(segments->values.items + segments->starts[segment]);
}

static size_t
segment_size(void *source, uint32_t segment)
{
    return toast_raw_datum_size(segment_value(source, segment)) - VARHDRSZ;
}

static void
read_segment(void *source, uint32_t segment, size_t offset, size_t length, char *out)
{
    bytea *slice = DatumGetByteaPSlice(segment_value(source, segment), (int32) offset, (int32) length);

    if (VARSIZE_ANY_EXHDR(slice) != length)
        hg_damaged("segment %u is cut short", segment);
    memcpy(out, VARDATA_ANY(slice), length);
    pfree(slice);
}

HgSegments
hgpg_segment_reader(HgpgSegments *segments)
{
    return (HgSegments){segments->count, segment_size, read_segment, segments};
}

static Datum
checked_segment(Datum value)
{
    const bytea *bytes = DatumGetByteaPP(value);

    hg_check_segment(VARDATA_ANY(bytes), VARSIZE_ANY_EXHDR(bytes));
    return value;
}

PG_FUNCTION_INFO_V1(hypgen_segment_in);
Datum
hypgen_segment_in(PG_FUNCTION_ARGS)
{
    return checked_segment(DirectFunctionCall1(byteain, PG_GETARG_DATUM(0)));
}

PG_FUNCTION_INFO_V1(hypgen_segment_recv);
Datum
hypgen_segment_recv(PG_FUNCTION_ARGS)
{
    return checked_segment(DirectFunctionCall1(bytearecv, PG_GETARG_DATUM(0)));
}
