/*
 * Two things outlive a call.
 *
 * A statement remembers each corpus that it has opened, so that a live one is built once and not once per
 * row.
 *
 * The connection caches what it has read of stored corpora. Every statement first scans the relation under
 * its own snapshot and rights, and uses a cached corpus only if that was opened from the very same values. So
 * a refresh, a rollback, a revoked grant or a row policy needs no invalidation.
 */
#include "pg/corpus/open.h"

#include "lib/ilist.h"
#include "miscadmin.h"
#include "utils/memutils.h"
#include "utils/snapmgr.h"

#include "core/corpus/memo.h"
#include "pg/arguments.h"
#include "pg/corpus/segments.h"
#include "pg/corpus/sources.h"
#include "pg/host.h"

#define MAX_CACHED_CORPORA 16

typedef struct Opened
{
    /* Holds this struct. */
    HgArena *arena;
    HgCorpus *corpus;
    Oid relation;
    /* NULL if it was built from papers. */
    HgpgSegments *segments;
    bool is_cached;
    dlist_node in_cache;
    /* Statements and calls that hold it, and the calls among those. */
    int holders;
    int calls;
} Opened;

/* What two calls must agree on to be part of one statement. */
typedef struct Identity
{
    MemoryContext executor;
    Snapshot snapshot;
    TransactionId xmin;
    TransactionId xmax;
    CommandId command;
    Oid role;
    Oid relation;
} Identity;

typedef struct State
{
    const void *owner;
    void *block;
} State;

typedef struct HgpgStatement
{
    Identity identity;
    HgArena *arena;
    Opened *opened;
    dlist_node node;
    HG_VEC(State) states;
} HgpgStatement;

/* Most recently used first. */
static dlist_head cache = DLIST_STATIC_INIT(cache);
static dlist_head statements = DLIST_STATIC_INIT(statements);
static uint64_t call_clock;

static void
uncache(Opened *opened)
{
    dlist_delete(&opened->in_cache);
    opened->is_cached = false;
    if (opened->holders == 0)
        hg_arena_destroy(opened->arena);
}

size_t
hgpg_cache_room(void)
{
    size_t largest = 0;
    dlist_iter iterator;

    if (hgpg_cache_size >= 0)
        return (size_t) hgpg_cache_size << 10;
    dlist_foreach (iterator, &cache)
        largest = Max(largest, hg_store_size(dlist_container(Opened, in_cache, iterator.cur)->corpus->store));
    return hg_default_cache_room(largest);
}

static void
trim_cache(void)
{
    size_t room = hgpg_cache_room();
    int count = 0;
    dlist_mutable_iter iterator;

    dlist_foreach_modify (iterator, &cache)
    {
        Opened *opened = dlist_container(Opened, in_cache, iterator.cur);

        if (opened->holders > 0)
            continue;
        if (++count > MAX_CACHED_CORPORA || opened->segments->values.count >= room)
        {
            uncache(opened);
            continue;
        }
        room -= opened->segments->values.count;
        hg_corpus_trim(opened->corpus, room);
        room -= hg_corpus_cached_bytes(opened->corpus);
    }
}

static void
release(Opened *opened)
{
    if (--opened->holders > 0)
        return;
    if (opened->is_cached)
        trim_cache();
    else
        hg_arena_destroy(opened->arena);
}

static void
end_statement(void *argument)
{
    HgpgStatement *statement = argument;

    if (!statement->opened)
        return;
    dlist_delete(&statement->node);
    release(statement->opened);
}

static void
end_call(void *argument)
{
    Opened **held = argument;

    if (!*held)
        return;
    (*held)->calls--;
    release(*held);
}

static Opened *
find_cached(Oid relation, const HgpgSegments *segments)
{
    dlist_mutable_iter iterator;

    dlist_foreach_modify (iterator, &cache)
    {
        Opened *opened = dlist_container(Opened, in_cache, iterator.cur);

        if (opened->relation != relation)
            continue;
        if (hgpg_same_segments(opened->segments, segments))
        {
            dlist_move_head(&cache, &opened->in_cache);
            return opened;
        }
        uncache(opened);
    }
    return NULL;
}

/* The result belongs to `scratch` until it is complete. Nothing may fail before the caller holds it. */
static Opened *
open_relation(HgArena *scratch, Oid id)
{
    HgpgRelation relation = hgpg_relation(id);
    HgArena *arena = hg_arena_create(scratch);
    Opened *opened = hg_new0(arena, Opened, 1);
    HgStore *store;

    opened->arena = arena;
    opened->relation = id;
    if (hgpg_holds_segments(&relation))
    {
        opened->segments = hgpg_scan_segments(arena, &relation);

        Opened *cached = find_cached(id, opened->segments);

        if (cached)
            return cached;
        store = hg_store_open(arena, hgpg_segment_reader(opened->segments));
    }
    else
        store = hgpg_build(arena, (HgpgSources){.papers = id}, &(HgOptions){0}, NULL);
    opened->corpus = hg_corpus_open(arena, store);
    hg_arena_move(arena, NULL);
    opened->is_cached = opened->segments != NULL;
    if (opened->is_cached)
        dlist_push_head(&cache, &opened->in_cache);
    return opened;
}

static HgpgStatement *
begin_statement(HgArena *scratch, MemoryContext owner, Oid relation, const Identity *identity)
{
    HgArena *arena = hgpg_arena(owner);
    HgpgStatement *statement = hg_new0(arena, HgpgStatement, 1);

    statement->arena = arena;
    if (identity)
        statement->identity = *identity;
    hg_arena_on_destroy(arena, end_statement, statement);
    statement->opened = open_relation(scratch, relation);
    statement->opened->holders++;
    dlist_push_head(&statements, &statement->node);
    return statement;
}

static bool
same_identity(const Identity *a, const Identity *b)
{
    return a->executor == b->executor && a->snapshot == b->snapshot && a->xmin == b->xmin &&
           a->xmax == b->xmax && a->command == b->command && a->role == b->role && a->relation == b->relation;
}

static HgpgStatement *
find_statement(const Identity *identity)
{
    dlist_iter iterator;

    dlist_foreach (iterator, &statements)
    {
        HgpgStatement *statement = dlist_container(HgpgStatement, node, iterator.cur);

        if (same_identity(&statement->identity, identity))
            return statement;
    }
    return NULL;
}

/* Without an identity, the call is a statement of its own. */
static HgpgCall
begin_call(Oid relation, const Identity *identity)
{
    HgArena *arena = hgpg_arena(CurrentMemoryContext);
    Opened **held = hg_new0(arena, Opened *, 1);
    HgpgStatement *statement = identity ? find_statement(identity) : NULL;

    hg_arena_on_destroy(arena, end_call, held);
    if (!statement)
        statement =
            begin_statement(arena, identity ? identity->executor : CurrentMemoryContext, relation, identity);

    Opened *opened = *held = statement->opened;
    HgpgCall call = {arena, opened->corpus, statement};

    opened->holders++;
    opened->calls++;
    hgpg_make_room(&call);
    return call;
}

void
hgpg_make_room(const HgpgCall *call)
{
    /* Within a statement, only the need to stay below hypgen.max_memory is worth reading anything twice. */
    if (call->statement->opened->calls == 1)
        hg_corpus_trim(call->corpus, hg_memory_limit() / 4);
    hg_corpus_set_clock(call->corpus, ++call_clock);
}

HgpgCall
hgpg_open_corpus(Oid relation)
{
    return begin_call(relation, NULL);
}

HgpgCall
hgpg_begin(FunctionCallInfo fcinfo)
{
    Oid relation = DatumGetObjectId(hgpg_required_arg(fcinfo, 0, "corpus"));
    Snapshot snapshot = ActiveSnapshotSet() ? GetActiveSnapshot() : NULL;

    /*
     * An executor registers its snapshot. PL/pgSQL evaluates simple expressions without one, in memory that
     * lasts the whole transaction, during which tables, settings and rights may change. In a STABLE function
     * they borrow the caller's snapshot, so there only that memory tells.
     */
    if (!snapshot || snapshot->regd_count == 0 ||
        MemoryContextGetParent(fcinfo->flinfo->fn_mcxt) == TopTransactionContext)
        return begin_call(relation, NULL);
    return begin_call(relation, &(Identity){fcinfo->flinfo->fn_mcxt, snapshot, snapshot->xmin, snapshot->xmax,
                                            snapshot->curcid, GetUserId(), relation});
}

void *
hgpg_statement_state(const HgpgCall *call, const void *owner, size_t size, HgArena **arena)
{
    HgpgStatement *statement = call->statement;

    *arena = statement->arena;
    for (size_t i = 0; i < statement->states.count; i++)
        if (statement->states.items[i].owner == owner)
            return statement->states.items[i].block;

    State state = {owner, hg_alloc_zeroed(statement->arena, 1, size)};

    hg_push(statement->arena, &statement->states, state);
    return state.block;
}
