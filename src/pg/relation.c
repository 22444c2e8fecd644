#include "pg/relation.h"

#include "access/relation.h"
#include "catalog/pg_inherits.h"
#include "executor/tuptable.h"
#include "miscadmin.h"
#include "optimizer/optimizer.h"
#include "utils/builtins.h"
#include "utils/lsyscache.h"
#include "utils/memutils.h"
#include "utils/plancache.h"
#include "utils/rel.h"
#include "utils/rls.h"

#include "core/base/cache.h"

#define KEPT_PLANS 16

uint64_t hgpg_volatile_scans;

HgpgRelation
hgpg_relation(Oid id)
{
    Relation relation = try_relation_open(id, AccessShareLock);

    if (!relation)
        ereport(ERROR, errcode(ERRCODE_UNDEFINED_TABLE), errmsg("relation with OID %u does not exist", id));

    HgpgRelation result = {id,
                           quote_qualified_identifier(get_namespace_name(RelationGetNamespace(relation)),
                                                      RelationGetRelationName(relation)),
                           CreateTupleDescCopy(RelationGetDescr(relation))};

    relation_close(relation, NoLock);
    return result;
}

/* A table made from a CSV header may have kept its spaces and its byte-order mark. */
static HgText
bare_name(const char *name)
{
    static const char mark[] = "\xEF\xBB\xBF";

    return hg_trim(hg_text(name + (strncmp(name, mark, strlen(mark)) == 0 ? strlen(mark) : 0)));
}

HgpgColumn
hgpg_find_column(const HgpgRelation *relation, const char *name)
{
    Form_pg_attribute found = NULL;
    int matches = 0;

    for (int i = 0; i < relation->columns->natts; i++)
    {
        Form_pg_attribute column = TupleDescAttr(relation->columns, i);

        if (column->attisdropped || !hg_is_name(bare_name(NameStr(column->attname)), name))
            continue;
        found = column;
        matches++;
    }
    if (matches > 1)
        ereport(
            ERROR, errcode(ERRCODE_AMBIGUOUS_COLUMN),
            errmsg("%s has %d columns named \"%s\" in different letter case", relation->name, matches, name),
            errhint("Choose one of them with a view."));
    return found ? (HgpgColumn){quote_identifier(NameStr(found->attname)), getBaseType(found->atttypid)}
                 : (HgpgColumn){NULL, InvalidOid};
}

HgpgColumn
hgpg_require_column(const HgpgRelation *relation, const char *name, const char *expected)
{
    HgpgColumn column = hgpg_find_column(relation, name);

    if (!column.name)
        ereport(ERROR, errcode(ERRCODE_UNDEFINED_COLUMN),
                errmsg("%s has no column \"%s\"", relation->name, name),
                errhint("The columns are found by name: %s. Map other names with a view.", expected));
    return column;
}

typedef struct Receiver
{
    DestReceiver base;
    HgpgRowHandler handler;
    void *argument;
    MemoryContext row_context;
    /* A message about a row needs no copy of the query that we wrote to fetch it. */
    ErrorContextCallback *error_context;
} Receiver;

static bool
receive_row(TupleTableSlot *slot, DestReceiver *self)
{
    const Receiver *receiver = (const Receiver *) self;
    MemoryContext outer = MemoryContextSwitchTo(receiver->row_context);
    ErrorContextCallback *query_context = error_context_stack;

    slot_getallattrs(slot);
    error_context_stack = receiver->error_context;
    receiver->handler(receiver->argument, slot->tts_values, slot->tts_isnull);
    error_context_stack = query_context;
    MemoryContextSwitchTo(outer);
    MemoryContextReset(receiver->row_context);
    return true;
}

static void
run_plan(SPIPlanPtr plan, HgpgRowHandler handler, void *argument)
{
    Receiver receiver = {*None_Receiver, handler, argument,
                         AllocSetContextCreate(CurrentMemoryContext, "hypgen scan", ALLOCSET_DEFAULT_SIZES),
                         error_context_stack};

    receiver.base.receiveSlot = receive_row;

    int status =
        SPI_execute_plan_extended(plan, &(SPIExecuteOptions){.read_only = true, .dest = &receiver.base});

    if (status < 0)
        elog(ERROR, "could not read a relation: %s", SPI_result_code_string(status));

    const CachedPlanSource *source = linitial(SPI_plan_get_plan_sources(plan));

    hgpg_volatile_scans += contain_volatile_functions_not_nextval((Node *) source->query_list);
}

static SPIPlanPtr
prepare(const char *query)
{
    SPIPlanPtr plan = SPI_prepare(query, 0, NULL);

    if (!plan)
        elog(ERROR, "could not prepare a query: %s", SPI_result_code_string(SPI_result));
    return plan;
}

typedef struct KeptPlan
{
    char *query;
    /* Rights to a schema are checked when a query is parsed, so each role has plans of its own. */
    Oid role;
    SPIPlanPtr plan;
} KeptPlan;

static KeptPlan kept_plans[KEPT_PLANS];
static int next_replaced;
/* Whether a scan is running, further up the stack. */
static bool is_scanning;
/* The cache's mark when it began. */
static uint64_t outer_pins;

static pg_noinline SPIPlanPtr
kept_plan(const char *query, bool may_replace)
{
    for (const KeptPlan *kept = kept_plans; kept < kept_plans + KEPT_PLANS; kept++)
        if (kept->plan && kept->role == GetUserId() && strcmp(kept->query, query) == 0)
            return kept->plan;

    SPIPlanPtr plan = prepare(query);

    if (!may_replace)
        return plan;

    KeptPlan *kept = &kept_plans[next_replaced];
    char *copy = MemoryContextStrdup(TopMemoryContext, query);

    SPI_keepplan(plan);
    if (kept->plan)
    {
        SPI_freeplan(kept->plan);
        pfree(kept->query);
    }
    *kept = (KeptPlan){copy, GetUserId(), plan};
    next_replaced = (next_replaced + 1) % KEPT_PLANS;
    return plan;
}

static void
scan(const char *query, bool keeps_plan, HgpgRowHandler handler, void *argument)
{
    bool was_scanning = is_scanning;
    uint64_t pins = outer_pins;

    is_scanning = true;
    outer_pins = hg_cache_mark();
    PG_TRY();
    {
        SPI_connect();
        /* An outer scan may be running the plan that would be replaced. */
        run_plan(keeps_plan ? kept_plan(query, !was_scanning) : prepare(query), handler, argument);
        SPI_finish();
    }
    PG_FINALLY();
    {
        is_scanning = was_scanning;
        outer_pins = pins;
    }
    PG_END_TRY();
}

void
hgpg_scan(const char *query, HgpgRowHandler handler, void *argument)
{
    scan(query, false, handler, argument);
}

void
hgpg_scan_prepared(const char *query, HgpgRowHandler handler, void *argument)
{
    scan(query, true, handler, argument);
}

uint64_t
hgpg_outer_pins(void)
{
    return outer_pins;
}

bool
hgpg_is_plain_table(Oid relation)
{
    char kind = get_rel_relkind(relation);

    return (kind == RELKIND_RELATION || kind == RELKIND_MATVIEW) && !has_subclass(relation) &&
           check_enable_rls(relation, InvalidOid, true) != RLS_ENABLED;
}
