/*
 * A table of vectors is an ordinary table that anyone may change, and nothing tells us when. So what one
 * statement has read serves the next only if that has the very same snapshot, which is so for as long as no
 * transaction that writes ends.
 */
#include "pg/train/open_vectors.h"

#include "access/xact.h"
#include "miscadmin.h"
#include "utils/acl.h"
#include "utils/builtins.h"
#include "utils/regproc.h"
#include "utils/snapmgr.h"

#include "pg/relation.h"
#include "pg/train/target.h"
#include "pg/train/vector_math.h"
#include "pg/values.h"

typedef struct Table
{
    HgVectorTable base;
    Oid relation;
} Table;

typedef struct Reading
{
    HgStoredModel *model;
    HgVectorRows *rows;
} Reading;

static char *
literal(HgText utf8)
{
    return quote_literal_cstr(TextDatumGetCString(hgpg_text_datum(utf8)));
}

static void
add_model(void *argument, const Datum *values, const bool *nulls)
{
    HgVectorTable *table = argument;
    HgStoredModel model = {.table = table,
                           .name = hg_text_copy(table->arena, hgpg_text(values[0])),
                           .before = DatumGetInt32(values[1])};

    hg_push(table->arena, &table->models, model);
}

/* It hops from one model to the next in the primary key, where DISTINCT would read every row. */
static void
list_models(Table *table)
{
    const char *name = hgpg_relation(table->relation).name;

    hgpg_scan_prepared(
        psprintf("WITH RECURSIVE listed AS ("
                 " (SELECT model, before FROM %s WHERE (model, before) IS NOT NULL ORDER BY 1, 2 LIMIT 1)"
                 " UNION ALL SELECT later.* FROM listed l, LATERAL ("
                 "  SELECT model, before FROM %s WHERE (model, before) IS NOT NULL"
                 "  AND (model, before) OPERATOR(pg_catalog.>) (l.model, l.before) ORDER BY 1, 2 LIMIT 1"
                 " ) later) SELECT * FROM listed",
                 name, name),
        add_model, table);
}

static void
add_row(void *argument, const Datum *values, const bool *nulls)
{
    const Reading *reading = argument;
    uint32_t length;

    if (nulls[0] || nulls[1])
        return;

    const float *vector = hgpg_floats(values[1], &length);

    hg_add_vector(reading->model, reading->rows, hgpg_text(values[0]), vector, length);
}

static void
read_rows(HgStoredModel *model, HgVectorPart part, const HgText *term, HgVectorRows *rows)
{
    const Table *table = (const Table *) model->table;

    hgpg_scan(psprintf("SELECT term, %s FROM %s WHERE model OPERATOR(pg_catalog.=) %s"
                       " AND before OPERATOR(pg_catalog.=) '%d' AND %s is_entity%s%s",
                       part == HG_ENTITY_OUTPUTS ? "output" : "input", hgpg_relation(table->relation).name,
                       literal(model->name), model->before, part == HG_KEYWORD_INPUTS ? "NOT" : "",
                       term ? " AND term OPERATOR(pg_catalog.=) " : "", term ? literal(*term) : ""),
              add_row, &(Reading){model, rows});
}

static void
add_provenance(void *argument, const Datum *values, const bool *nulls)
{
    HgStoredModel *model = argument;

    hg_push(model->cached.arena, &model->provenance,
            (HgProvenance){DatumGetUInt64(values[0]), DatumGetFloat8(values[1]), DatumGetBool(values[2]),
                           DatumGetInt32(values[3])});
}

static void
read_provenance(HgStoredModel *model, uint64_t digest)
{
    model->provenance.count = 0;
    hgpg_scan(
        psprintf("SELECT papers, regularization, binary_links, min_keyword_papers FROM hypgen.provenance"
                 " WHERE vectors OPERATOR(pg_catalog.=) '%lld'",
                 (long long) digest),
        add_provenance, model);
}

/* Equal results mean that a plain table shows the same rows. */
static HgText
visibility(HgArena *arena, Oid relation)
{
    Snapshot snapshot = GetActiveSnapshot();
    TransactionId own = GetTopTransactionIdIfAny();
    const uint32 fixed[] = {HGPG_VECTOR_TABLE,
                            relation,
                            GetUserId(),
                            snapshot->xmin,
                            snapshot->xmax,
                            snapshot->xcnt,
                            own,
                            own ? GetCurrentSubTransactionId() : 0,
                            own ? snapshot->curcid : 0};
    HgIdVec words = {0};

    hg_append(arena, &words, fixed, lengthof(fixed));
    hg_append(arena, &words, snapshot->xip, snapshot->xcnt);
    hg_append(arena, &words, snapshot->subxip, snapshot->subxcnt);
    return (HgText){(const char *) words.items, words.count * sizeof *words.items};
}

static HgpgOpened *
open_table(HgArena *scratch, Oid relation, HgCacheGroup *statement)
{
    hgpg_check_vectors_table(hgpg_relation(relation).id);

    /* Not reading it again must skip no check and no predicate lock. */
    bool is_shared = hgpg_is_plain_table(relation) && !IsolationIsSerializable() &&
                     pg_class_aclcheck(relation, GetUserId(), ACL_SELECT) == ACLCHECK_OK;
    HgText name = visibility(scratch, relation);
    HgpgOpened *known = is_shared ? hg_cache_find(hgpg_connection_cache(), name) : NULL;

    if (known)
        return known;

    HgArena *arena = hg_arena_create(scratch);
    Table *table = hg_boxed(arena, Table,
                            {{arena, .read_rows = read_rows, .read_provenance = read_provenance}, relation});

    list_models(table);
    table->base.cache = hg_cache_group(arena);
    return hgpg_keep_opened(arena, table, is_shared ? &name : NULL, statement);
}

static HgText
relation_literal(HgArena *arena, Oid relation)
{
    const char *quoted = quote_literal_cstr(DatumGetCString(DirectFunctionCall1(regclassout, relation)));

    return hg_text_copy(arena, hgpg_utf8(quoted, strlen(quoted)));
}

HgVectors *
hgpg_vectors_arg(FunctionCallInfo fcinfo, int index, HgpgCall *call)
{
    Oid relation = PG_ARGISNULL(index) ? InvalidOid : PG_GETARG_OID(index);
    const uint32 words[] = {HGPG_VECTORS_ARGUMENT, PG_GETARG_OID(0), relation};
    HgText key = {(const char *) words, sizeof words};
    HgVectors *vectors = hg_cache_find(call->statement->cache, key);

    if (!vectors)
    {
        HgArena *arena = hg_arena_create(call->arena);

        vectors =
            hg_boxed(arena, HgVectors,
                     {.corpus_literal = relation_literal(arena, PG_GETARG_OID(0)),
                      .table_literal = relation ? relation_literal(arena, relation) : hg_text("'vectors'"),
                      .arena = arena});
        hg_cache_keep(call->statement->cache, key, arena, vectors);
    }
    if (OidIsValid(relation))
    {
        const HgpgOpened *opened =
            hgpg_open(call->arena, call->statement, HGPG_VECTOR_TABLE, relation, open_table);

        vectors->table = opened->contents;
        call->vectors_serial = opened->serial;
    }
    call->pins = hg_cache_mark();
    return vectors;
}
