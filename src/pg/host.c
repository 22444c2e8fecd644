#include "pg/host.h"

#include "fmgr.h"
#include "lib/stringinfo.h"
#include "mb/pg_wchar.h"
#include "miscadmin.h"
#include "storage/ipc.h"
#include "utils/builtins.h"
#include "utils/memutils.h"

#include "pg/statement.h"
#include "pg/values.h"

PG_MODULE_MAGIC;

/* A message may quote a cut-off character, or bytes of a damaged corpus. They are left out. */
static char *
printable(const char *utf8)
{
    StringInfoData valid;

    initStringInfo(&valid);
    for (int left = (int) strlen(utf8), length; left > 0; utf8 += length + 1, left -= length + 1)
    {
        length = pg_encoding_verifymbstr(PG_UTF8, utf8, left);
        appendBinaryStringInfo(&valid, utf8, length);
    }
    return TextDatumGetCString(hgpg_text_datum(hg_text(valid.data)));
}

static void
report(int level, const HgMessage *message)
{
    const char *state = message->sqlstate;
    char *text = printable(message->text);
    char *hint = printable(message->hint);

    ereport(level, errcode(MAKE_SQLSTATE(state[0], state[1], state[2], state[3], state[4])),
            errmsg("%s", text), hint[0] ? errhint("%s", hint) : 0);
}

static void
raise_error(const HgMessage *error)
{
    report(ERROR, error);
}

static void
notify_client(const HgMessage *message)
{
    report(strcmp(message->sqlstate, HG_NOTICE) == 0 ? NOTICE : WARNING, message);
}

static void
poll_interrupts(void)
{
    CHECK_FOR_INTERRUPTS();
}

typedef struct Guard
{
    HgAction cleanup;
    void *argument;
    struct Guard *outer;
} Guard;

static Guard *innermost_guard;

/* A terminated backend skips PG_CATCH, but leaves the stack as it is. */
static void
clean_up_at_exit(int code, Datum unused)
{
    for (; innermost_guard; innermost_guard = innermost_guard->outer)
        innermost_guard->cleanup(innermost_guard->argument);
}

/* PG_ENSURE_ERROR_CLEANUP fails if the body adds an exit callback, as loading an extension may. */
static void
guard(HgAction body, HgAction cleanup, void *argument)
{
    static bool has_exit_callback;
    Guard self = {cleanup, argument, innermost_guard};

    if (!has_exit_callback)
        before_shmem_exit(clean_up_at_exit, 0);
    has_exit_callback = true;
    innermost_guard = &self;
    PG_TRY();
    {
        body(argument);
    }
    PG_CATCH();
    {
        innermost_guard = self.outer;
        cleanup(argument);
        PG_RE_THROW();
    }
    PG_END_TRY();
    innermost_guard = self.outer;
}

static void
destroy_arena(void *arena)
{
    /* A later exit callback than ours, such as that for temporary tables, may abort the transaction. */
    if (proc_exit_inprogress)
        clean_up_at_exit(0, 0);
    hg_arena_destroy(arena);
    hgpg_trim_if_idle();
}

HgArena *
hgpg_arena(MemoryContext context)
{
    MemoryContextCallback *callback = MemoryContextAlloc(context, sizeof *callback);

    callback->func = destroy_arena;
    callback->arg = hg_arena_create(NULL);
    MemoryContextRegisterResetCallback(context, callback);
    return callback->arg;
}

static void
count_arenas(MemoryContext context, MemoryStatsPrintFunc print, void *argument, MemoryContextCounters *totals,
             bool to_stderr)
{
    char line[40];

    snprintf(line, sizeof line, "%zu total", hg_memory_in_use());
    if (print)
        print(context, argument, line, to_stderr);
    if (totals)
        totals->totalspace += hg_memory_in_use();
}

/* Threads cannot allocate in a memory context, so an empty one reports the arenas' bytes as its own. */
static void
show_arenas(void)
{
    static MemoryContextMethods methods;
    MemoryContext context = AllocSetContextCreate(TopMemoryContext, "hypgen", ALLOCSET_SMALL_SIZES);

    methods = *context->methods;
    methods.stats = count_arenas;
    context->methods = &methods;
}

PGDLLEXPORT void _PG_init(void);

void
_PG_init(void)
{
    static const HgHost server = {raise_error, notify_client, poll_interrupts, guard};

    hg_set_host(&server);
    show_arenas();
    hgpg_follow_statements();
    hgpg_define_settings();
}
