/*
 * A job writes its model in one transaction: it locks the target's name, creates the table if it is missing,
 * deletes the model's old rows, and inserts the new ones in batches from a tuplestore. All of it is plain
 * SQL, so that rights, policies and triggers apply.
 */
#include "pg/train/target.h"

#include "access/heaptoast.h"
#include "access/xact.h"
#include "catalog/namespace.h"
#include "catalog/pg_class.h"
#include "catalog/pg_type.h"
#include "common/hashfn.h"
#include "miscadmin.h"
#include "utils/acl.h"
#include "utils/builtins.h"
#include "utils/inval.h"
#include "utils/lsyscache.h"
#include "utils/memutils.h"
#include "utils/snapmgr.h"
#include "utils/tuplestore.h"
#include "utils/varlena.h"

#include "pg/train/statement.h"
#include "pg/values.h"

#define COLUMN_NAMES "model, before, is_entity, term, input, output"
#define COLUMN_DEFINITIONS "model text, before int, is_entity boolean, term text, input real[], output real[]"

/* About how much one INSERT writes. Its rows stay in the processor's cache. */
#define BATCH_BYTES ((size_t) 1 << 19)

static const struct
{
    const char *name;
    Oid type;
} columns[] = {{"model", TEXTOID}, {"before", INT4OID},       {"is_entity", BOOLOID},
               {"term", TEXTOID},  {"input", FLOAT4ARRAYOID}, {"output", FLOAT4ARRAYOID}};

void
hgpg_check_vectors_table(Oid relation)
{
    const char *name = get_rel_name(relation);

    for (size_t i = 0; i < lengthof(columns); i++)
        if (get_atttype(relation, get_attnum(relation, columns[i].name)) != columns[i].type)
            ereport(ERROR, errcode(ERRCODE_WRONG_OBJECT_TYPE),
                    errmsg("\"%s\" is not a table of vectors: it has no column \"%s\" of type %s", name,
                           columns[i].name, format_type_be(columns[i].type)),
                    errhint("A table of vectors has the columns (" COLUMN_DEFINITIONS
                            "). Training creates one under a new name."));
}

static void
check_existing_target(Oid relation)
{
    char kind = get_rel_relkind(relation);

    if (kind != RELKIND_RELATION && kind != RELKIND_PARTITIONED_TABLE)
        ereport(ERROR, errcode(ERRCODE_WRONG_OBJECT_TYPE),
                errmsg("target \"%s\" is not a table", get_rel_name(relation)),
                errhint("Name a new table, or one that holds vectors."));
    hgpg_check_vectors_table(relation);
}

static bool
may_write(Oid relation)
{
    return pg_class_aclcheck(relation, GetUserId(), ACL_DELETE) == ACLCHECK_OK &&
           (pg_class_aclcheck(relation, GetUserId(), ACL_INSERT) == ACLCHECK_OK ||
            pg_attribute_aclcheck_all(relation, GetUserId(), ACL_INSERT, ACLMASK_ANY) == ACLCHECK_OK);
}

/* The statements that write check rights again. Checking now spares a long job that cannot end well. */
HgpgTarget
hgpg_resolve_target(text *name)
{
    RangeVar *written = makeRangeVarFromNameList(textToQualifiedNameList(name));
    Oid relation = RangeVarGetRelid(written, NoLock, true);
    HgpgTarget target = {0};

    if (OidIsValid(relation))
    {
        check_existing_target(relation);
        if (!may_write(relation))
            aclcheck_error(ACLCHECK_NO_PRIV, OBJECT_TABLE, written->relname);
    }
    namestrcpy(&target.table, written->relname);
    namestrcpy(&target.schema, get_namespace_name(OidIsValid(relation) ? get_rel_namespace(relation)
                                                                       : RangeVarGetAndCheckCreationNamespace(
                                                                             written, NoLock, NULL)));
    return target;
}

char *
hgpg_target_name(const HgpgTarget *target)
{
    return quote_qualified_identifier(NameStr(target->schema), NameStr(target->table));
}

bool
hgpg_target_is_temporary(const HgpgTarget *target)
{
    return isAnyTempNamespace(get_namespace_oid(NameStr(target->schema), false));
}

/* Jobs on one target write in turn. The lock is on the name, since the table may not exist yet. */
static void
claim_target(const HgpgTarget *target)
{
    LOCKTAG tag = hgpg_lock_tag(HGPG_TARGET_LOCK, MyDatabaseId,
                                hash_bytes_extended((const unsigned char *) target, sizeof *target, 0));

    LockAcquire(&tag, ExclusiveLock, false, false);
    AcceptInvalidationMessages();

    Oid relation =
        get_relname_relid(NameStr(target->table), get_namespace_oid(NameStr(target->schema), false));

    if (OidIsValid(relation))
        check_existing_target(relation);
    else
        /* Floats do not compress, and trying would take longer than writing them. */
        hgpg_execute_latest(
            (HgpgSql){.sql = psprintf("CREATE TABLE %s (model pg_catalog.text, before int, is_entity boolean,"
                                      " term pg_catalog.text, input real[], output real[],"
                                      " PRIMARY KEY (model, before, is_entity, term))"
                                      " WITH (toast_tuple_target = %d)",
                                      hgpg_target_name(target), (int) TOAST_TUPLE_TARGET_MAIN)},
            InvalidSnapshot);
}

/* A transaction with an old snapshot would go on seeing the rows that a later job deleted, beside its own. */
static void
delete_model(const HgpgTarget *target, const HgModel *model)
{
    Snapshot crosscheck = IsolationUsesXactSnapshot() ? GetTransactionSnapshot() : InvalidSnapshot;

    hgpg_execute_latest(HGPG_SQL(psprintf("DELETE FROM %s WHERE model OPERATOR(pg_catalog.=) $1"
                                          " AND before OPERATOR(pg_catalog.=) $2",
                                          hgpg_target_name(target)),
                                 HGPG_VALUE(TEXTOID, hgpg_text_datum(model->name)),
                                 HGPG_VALUE(INT4OID, Int32GetDatum(model->before))),
                        crosscheck);
}

/* Lets statements read `batch`, whose rows are in a tuplestore. */
static EphemeralNamedRelation
register_batch(void)
{
    EphemeralNamedRelation batch = palloc0(sizeof *batch);

    batch->md.name = "batch";
    batch->md.enrtype = ENR_NAMED_TUPLESTORE;
    batch->md.tupdesc = CreateTemplateTupleDesc(lengthof(columns));
    for (size_t i = 0; i < lengthof(columns); i++)
        TupleDescInitEntry(batch->md.tupdesc, (AttrNumber) (i + 1), columns[i].name, columns[i].type, -1, 0);
    SPI_register_relation(batch);
    return batch;
}

static void
put_term(EphemeralNamedRelation batch, const HgModel *model, uint32_t term)
{
    const HgWordVectors *vectors = &model->vectors;
    Datum values[] = {
        hgpg_text_datum(model->name),
        Int32GetDatum(model->before),
        BoolGetDatum(model->is_entity.items[term]),
        hgpg_text_datum(hg_strings_get(&model->terms, term)),
        hgpg_number_array(FLOAT4OID, hg_matrix_row(&vectors->input, term), vectors->input.columns),
        hgpg_number_array(FLOAT4OID, hg_matrix_row(&vectors->output, term), vectors->output.columns)};

    tuplestore_putvalues(batch->reldata, batch->md.tupdesc, values, (bool[lengthof(columns)]){0});
}

/* Unlike COPY, INSERT works under row security. */
static void
insert_model(const HgpgTarget *target, const HgModel *model, const uint32_t *order)
{
    HgpgSql insert = {
        .sql = psprintf("INSERT INTO %s (" COLUMN_NAMES ") SELECT * FROM batch", hgpg_target_name(target))};
    EphemeralNamedRelation batch = register_batch();
    /* Its first block holds a whole batch, and is kept from one to the next. */
    MemoryContext batch_context = AllocSetContextCreate(CurrentMemoryContext, "hypgen batch", 4 * BATCH_BYTES,
                                                        ALLOCSET_DEFAULT_INITSIZE, ALLOCSET_DEFAULT_MAXSIZE);
    uint32_t count = hg_strings_count(&model->terms);
    uint32_t batch_rows = BATCH_BYTES / (2 * hg_matrix_bytes(1, model->vectors.input.columns));

    for (uint32_t first = 0; first < count; first += batch_rows)
    {
        MemoryContext outer = MemoryContextSwitchTo(batch_context);

        batch->reldata = tuplestore_begin_heap(false, false, 4 * BATCH_BYTES / 1024);
        for (uint32_t term = first; term < Min(first + batch_rows, count); term++)
            put_term(batch, model, order[term]);
        MemoryContextSwitchTo(outer);
        hgpg_execute_latest(insert, InvalidSnapshot);
        tuplestore_end(batch->reldata);
        MemoryContextReset(batch_context);
    }
    SPI_unregister_relation(batch->md.name);
}

/* That of the primary key, or nearly: the index is filled faster, and the entities share their pages. */
static uint32_t *
row_order(HgArena *arena, const HgModel *model)
{
    const uint32_t *by_term = hg_strings_order(arena, &model->terms);
    HgIdVec order = {0};

    for (int is_entity = 0; is_entity <= 1; is_entity++)
        for (uint32_t i = 0; i < hg_strings_count(&model->terms); i++)
            if (model->is_entity.items[by_term[i]] == is_entity)
                hg_push(arena, &order, by_term[i]);
    return order.items;
}

static void
record_provenance(const HgModel *model)
{
    const HgProvenance *provenance = &model->provenance;

    hgpg_execute_private(
        HGPG_SQL("INSERT INTO hypgen.provenance SELECT $1, $2, $3, $4, $5 EXCEPT SELECT * FROM "
                 "hypgen.provenance WHERE vectors = $1",
                 HGPG_VALUE(INT8OID, UInt64GetDatum(hg_model_digest(model))),
                 HGPG_VALUE(INT8OID, UInt64GetDatum(provenance->papers)),
                 HGPG_VALUE(FLOAT8OID, Float8GetDatum(provenance->regularization)),
                 HGPG_VALUE(BOOLOID, BoolGetDatum(provenance->binary_links)),
                 HGPG_VALUE(INT4OID, Int32GetDatum(provenance->min_keyword_papers))));
}

void
hgpg_write_model(HgArena *scratch, const HgpgTarget *target, const HgModel *model)
{
    claim_target(target);
    delete_model(target, model);
    insert_model(target, model, row_order(scratch, model));
    record_provenance(model);
}
