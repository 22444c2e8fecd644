/* Loads the library, and gives the core the server's messages and interrupts. */
#include "postgres.h"

#include "lib/stringinfo.h"
#include "mb/pg_wchar.h"
#include "miscadmin.h"
#include "utils/builtins.h"
#include "utils/memutils.h"

#include "pg/settings.h"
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
    static const HgHost server = {raise_error, notify_client, poll_interrupts, hgpg_guard};

    hg_set_host(&server);
    show_arenas();
    hgpg_follow_statements();
    hgpg_define_settings();
}
