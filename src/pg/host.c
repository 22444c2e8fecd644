#include "pg/host.h"

#include "fmgr.h"
#include "lib/stringinfo.h"
#include "mb/pg_wchar.h"
#include "miscadmin.h"
#include "storage/ipc.h"
#include "utils/builtins.h"

#include "pg/values.h"

PG_MODULE_MAGIC;

/* Each guard takes one of the backend's 20 exit callbacks, and running out of those ends the connection. */
#define MAX_GUARD_DEPTH 6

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

typedef struct Cleanup
{
    HgAction action;
    void *argument;
} Cleanup;

static Cleanup cleanups[MAX_GUARD_DEPTH];
static int guard_depth;

static void
clean_up_to(int code, Datum depth)
{
    while (guard_depth > DatumGetInt32(depth))
    {
        guard_depth--;
        cleanups[guard_depth].action(cleanups[guard_depth].argument);
    }
}

/*
 * Only the latest exit callback can be withdrawn, and reading papers may load an extension that adds one.
 * Ours then stays, and does no harm.
 */
static void
withdraw_exit_callback(Datum depth)
{
    MemoryContext context = CurrentMemoryContext;

    PG_TRY();
    {
        cancel_before_shmem_exit(clean_up_to, depth);
    }
    PG_CATCH();
    {
        MemoryContextSwitchTo(context);
        FlushErrorState();
    }
    PG_END_TRY();
}

/* PG_FINALLY is skipped when the backend is terminated, and PG_ENSURE_ERROR_CLEANUP if it cannot withdraw. */
static void
guard(HgAction body, HgAction action, void *argument)
{
    MemoryContext context = CurrentMemoryContext;
    Datum depth = Int32GetDatum(guard_depth);
    ErrorData *volatile error = NULL;

    if (guard_depth == MAX_GUARD_DEPTH)
        ereport(
            ERROR, errcode(ERRCODE_STATEMENT_TOO_COMPLEX), errmsg("live corpora are nested too deeply"),
            errhint(
                "A view of papers may be reading itself. Store the inner corpus in a materialized view."));
    before_shmem_exit(clean_up_to, depth);
    cleanups[guard_depth++] = (Cleanup){action, argument};
    PG_TRY();
    {
        body(argument);
        guard_depth--;
    }
    PG_CATCH();
    {
        clean_up_to(0, depth);
        MemoryContextSwitchTo(context);
        error = CopyErrorData();
        FlushErrorState();
    }
    PG_END_TRY();
    withdraw_exit_callback(depth);
    if (error)
        ReThrowError(error);
}

static void
destroy_arena(void *arena)
{
    hg_arena_destroy(arena);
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

PGDLLEXPORT void _PG_init(void);

void
_PG_init(void)
{
    static const HgHost server = {raise_error, notify_client, poll_interrupts, guard};

    hg_set_host(&server);
    hgpg_define_settings();
}
