/*
 * A table of vectors is an ordinary table that anyone may change, and nothing tells us when. So what one
 * statement has read serves the next only if that has the very same snapshot, which is so for as long as no
 * transaction that writes ends. The connection keeps the last such table.
 */
#include "pg/train/open_vectors.h"

#include "access/xact.h"
#include "catalog/pg_class.h"
#include "catalog/pg_inherits.h"
#include "miscadmin.h"
#include "utils/acl.h"
#include "utils/builtins.h"
#include "utils/lsyscache.h"
#include "utils/regproc.h"
#include "utils/rls.h"
#include "utils/snapmgr.h"

#include "pg/host.h"
#include "pg/relation.h"
#include "pg/train/target.h"
#include "pg/train/vector_math.h"
#include "pg/values.h"

typedef struct Table
{
    HgVectorTable base;
    Oid relation;
    /* What decided which rows were seen. */
    HgText visibility;
    /* The statements that use it, and the connection if it keeps it. */
    int holders;
} Table;

typedef struct Use
{
    HgVectors vectors;
    Oid relation;
    struct Use *next;
} Use;

typedef struct Reading
{
    HgStoredModel *model;
    HgVectorRows *rows;
} Reading;

static Table *kept;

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

    hg_push(model->table->arena, &model->provenance,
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
visibility(HgArena *arena)
{
    Snapshot snapshot = GetActiveSnapshot();
    TransactionId own = GetTopTransactionIdIfAny();
    const uint32 fixed[] = {GetUserId(),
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

/* Whether the snapshot alone decides the rows, and not reading them skips no check and no predicate lock. */
static bool
is_plain_table(Oid relation)
{
    char kind = get_rel_relkind(relation);

    return (kind == RELKIND_RELATION || kind == RELKIND_MATVIEW) && !has_subclass(relation) &&
           check_enable_rls(relation, InvalidOid, true) != RLS_ENABLED && !IsolationIsSerializable() &&
           pg_class_aclcheck(relation, GetUserId(), ACL_SELECT) == ACLCHECK_OK;
}

static void
release(Table *table)
{
    if (table && --table->holders == 0)
        hg_arena_destroy(table->base.arena);
}

static void
keep(Table *table)
{
    release(kept);
    kept = table;
    if (table)
        table->holders++;
}

static void
end_use(void *argument)
{
    Table *table = (Table *) ((Use *) argument)->vectors.table;

    if (table && table == kept && hg_arena_size(table->base.arena) > hgpg_cache_room())
        keep(NULL);
    release(table);
}

/* Nothing may fail before the caller holds the result. */
static Table *
open_table(HgArena *scratch, Oid relation)
{
    hgpg_check_vectors_table(hgpg_relation(relation).id);

    bool is_plain = is_plain_table(relation);
    HgText seen = visibility(scratch);

    if (is_plain && kept && kept->relation == relation && hg_text_equal(kept->visibility, seen))
        return kept;

    HgArena *arena = hg_arena_create(scratch);
    Table *table = hg_new(arena, Table, 1);

    *table = (Table){.base = {arena, .read_rows = read_rows, .read_provenance = read_provenance},
                     .relation = relation,
                     .visibility = hg_text_copy(arena, seen)};
    list_models(table);
    hg_arena_move(arena, NULL);
    if (is_plain)
        keep(table);
    return table;
}

static HgText
relation_literal(HgArena *arena, Oid relation)
{
    const char *quoted = quote_literal_cstr(DatumGetCString(DirectFunctionCall1(regclassout, relation)));

    return hg_text_copy(arena, hgpg_utf8(quoted, strlen(quoted)));
}

HgVectors *
hgpg_vectors_arg(FunctionCallInfo fcinfo, int index, const HgpgCall *call)
{
    Oid relation = PG_ARGISNULL(index) ? InvalidOid : PG_GETARG_OID(index);
    HgArena *arena;
    Use **uses = hgpg_statement_state(call, &kept, sizeof *uses, &arena);

    for (Use *use = *uses; use; use = use->next)
        if (use->relation == relation)
            return &use->vectors;

    Use *use = hg_new(arena, Use, 1);

    *use = (Use){
        .vectors = {.corpus_literal = relation_literal(arena, PG_GETARG_OID(0)),
                    .table_literal = relation ? relation_literal(arena, relation) : hg_text("'vectors'"),
                    .arena = arena},
        .relation = relation};
    hg_arena_on_destroy(arena, end_use, use);
    if (OidIsValid(relation))
    {
        Table *table = open_table(call->arena, relation);

        table->holders++;
        use->vectors.table = &table->base;
    }
    use->next = *uses;
    *uses = use;
    return &use->vectors;
}
