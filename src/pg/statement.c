/*
 * A function such as score is called once per row, and must not scan its corpus, let alone build it, each
 * time. So a statement remembers what it found in a relation. That holds only while all that decides the
 * visible rows stays the same: the snapshot, the role and, behind a view or a policy, the settings. If that
 * calls a volatile function, what the transaction has written since counts too.
 *
 * A statement is one query of the executor, through all its fetches. A call under another snapshot than the
 * running query's, as in an expression of a volatile PL/pgSQL function, is a statement of its own. Nothing
 * but the executor's hooks tells the two apart: both have memory that outlives the call.
 */
#include "pg/statement.h"

#include "access/xact.h"
#include "executor/executor.h"
#include "miscadmin.h"
#include "tcop/pquery.h"
#include "utils/guc.h"
#include "utils/snapmgr.h"

#include "pg/relation.h"

/* 18 dropped ExecutorRun's last argument. */
#if PG_VERSION_NUM >= 180000
#define AND_ONCE(...)
#else
#define AND_ONCE(...) , __VA_ARGS__
#endif

typedef struct Running
{
    QueryDesc *query;
    uint64_t outer_pins;
} Running;

static ExecutorRun_hook_type next_run;
static ExecutorFinish_hook_type next_finish;
static Running running;

/* The hooks miss the query during which the library is loaded. */
static QueryDesc *
running_query(void)
{
    return running.query || !ActivePortal ? running.query : ActivePortal->queryDesc;
}

/* A STABLE function borrows its caller's snapshot. So does a scan of ours, but there a call is waiting. */
static bool
belongs_to_running(Snapshot snapshot)
{
    return running_query() && running_query()->snapshot == snapshot &&
           running.outer_pins == hgpg_outer_pins();
}

#define AS_RUNNING(query, step)                                                                              \
    Running outer = running;                                                                                 \
    if (!belongs_to_running((query)->snapshot))                                                              \
        running = (Running){query, hgpg_outer_pins()};                                                       \
    PG_TRY();                                                                                                \
    (step);                                                                                                  \
    PG_FINALLY();                                                                                            \
    running = outer;                                                                                         \
    PG_END_TRY()

static void
run_query(QueryDesc *query, ScanDirection direction, uint64 count AND_ONCE(bool once))
{
    AS_RUNNING(query, next_run(query, direction, count AND_ONCE(once)));
}

static void
finish_query(QueryDesc *query)
{
    AS_RUNNING(query, next_finish(query));
}

void
hgpg_follow_statements(void)
{
    next_run = ExecutorRun_hook ? ExecutorRun_hook : standard_ExecutorRun;
    next_finish = ExecutorFinish_hook ? ExecutorFinish_hook : standard_ExecutorFinish;
    ExecutorRun_hook = run_query;
    ExecutorFinish_hook = finish_query;
}

void
hgpg_release(uint64_t mark)
{
    hg_cache_release(mark);
    hg_cache_trim(hg_memory_limit() / 2);
}

static void
end_statement(void *statement)
{
    dlist_delete(&((HgpgStatement *) statement)->node);
    if (dlist_is_empty(&hgpg_statements))
        hg_cache_release(hgpg_outer_pins());
}

HgpgStatement *
hgpg_statement(void)
{
    bool is_in_query = ActiveSnapshotSet() && belongs_to_running(GetActiveSnapshot());
    MemoryContext context = is_in_query ? running_query()->estate->es_query_cxt : CurrentMemoryContext;
    dlist_iter iterator;

    dlist_foreach (iterator, &hgpg_statements)
        if (is_in_query && dlist_container(HgpgStatement, node, iterator.cur)->context == context)
            return dlist_container(HgpgStatement, node, iterator.cur);

    HgArena *arena = hgpg_arena(context);
    HgpgStatement *statement = hg_boxed(arena, HgpgStatement, {context, .cache = hg_cache_group(arena)});

    hg_arena_on_destroy(arena, end_statement, statement);
    dlist_push_head(&hgpg_statements, &statement->node);
    return statement;
}

HgCacheGroup *
hgpg_connection_cache(void)
{
    static HgCacheGroup *group;

    if (!group)
        group = hg_cache_group(NULL);
    return group;
}

HgpgOpened *
hgpg_keep_opened(HgArena *arena, void *contents, const HgText *name, HgCacheGroup *statement)
{
    static uint64_t serial;
    const uint64_t unshared[] = {HGPG_UNSHARED, ++serial};
    HgText key = hg_text_copy(arena, name ? *name : (HgText){(const char *) unshared, sizeof unshared});
    HgpgOpened *opened = hg_boxed(
        arena, HgpgOpened, {contents, name ? hgpg_connection_cache() : statement, key, .serial = serial});

    return hg_cache_keep(opened->group, opened->name, arena, opened);
}

/* A view or a policy can read any setting, so all count that a parallel worker would be given. */
static HgText
with_settings(HgText key)
{
    size_t room = EstimateGUCStateSpace();
    char *longer = memcpy(palloc0(key.length + room), key.bytes, key.length);

    SerializeGUCState(room, longer + key.length);
    return (HgText){longer, key.length + room};
}

/* It does not hold on to what was opened, which may be evicted between two calls. */
typedef struct Finding
{
    HgArena *arena;
    HgpgOpened copy;
    /* Rolling this back gives up the lock on the relation. */
    SubTransactionId subtransaction;
    bool is_volatile;
    CommandId command;
} Finding;

/* A volatile function would begin a new command, if the current one has written. */
static CommandId
current_command(bool is_volatile)
{
    if (is_volatile && !IsInParallelMode())
        CommandCounterIncrement();
    return GetCurrentCommandId(false);
}

const HgpgOpened *
hgpg_open(HgArena *scratch, HgpgStatement *statement, HgpgKeyKind kind, Oid relation, HgpgOpener open)
{
    const uint32 words[] = {kind, relation, GetUserId(), GetCurrentRoleId()};
    HgText key = {(const char *) words, sizeof words};
    SubTransactionId subtransaction = GetCurrentSubTransactionId();
    uint64_t volatile_scans = hgpg_volatile_scans;
    Finding *finding = hg_cache_find(statement->cache, key);

    if (!finding && !hgpg_is_plain_table(relation))
    {
        key = with_settings(key);
        finding = hg_cache_find(statement->cache, key);
    }

    const HgpgOpened *opened = finding ? hg_cache_find(finding->copy.group, finding->copy.name) : NULL;

    if (opened && opened->serial == finding->copy.serial &&
        (!(opened->is_perishable || finding->is_volatile) ||
         (finding->subtransaction == subtransaction &&
          finding->command == current_command(finding->is_volatile))))
        return opened;
    hg_arena_destroy(finding ? finding->arena : NULL);
    opened = open(scratch, relation, statement->cache);

    HgArena *arena = hg_arena_create(scratch);
    bool is_volatile = hgpg_volatile_scans != volatile_scans;

    finding =
        hg_boxed(arena, Finding, {arena, *opened, subtransaction, is_volatile, current_command(is_volatile)});
    finding->copy.name = hg_text_copy(arena, opened->name);
    hg_cache_keep(statement->cache, key, arena, finding);
    return opened;
}
