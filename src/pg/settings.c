/*
 * Until the library is loaded, the server holds our settings as placeholders that anyone may set. A value in
 * a client's connection options outranks the administrator's and overwrites it. When the library is loaded,
 * the client's value is refused, which would leave the built-in default. So if a limit had a placeholder and
 * took no starting value from it, we look the administrator's value up again, everywhere that the server did.
 */
#include "postgres.h"

#include <limits.h>
#include <unistd.h>

#include "access/genam.h"
#include "access/htup_details.h"
#include "access/table.h"
#include "access/xact.h"
#include "catalog/pg_db_role_setting.h"
#include "common/string.h"
#include "miscadmin.h"
#include "storage/fd.h"
#include "utils/array.h"
#include "utils/builtins.h"
#include "utils/guc.h"
#include "utils/rel.h"

#include "core/base/threads.h"
#include "pg/host.h"
#include "pg/settings.h"

/* Without this flag, a library that is loaded during a parallel query loses its placeholders' values. */
#ifndef GUC_ALLOW_IN_PARALLEL
#define GUC_ALLOW_IN_PARALLEL 0 /* minor releases that lack the flag keep them */
#endif

int hgpg_max_jobs;
static int max_threads;
static int max_memory;

static bool has_starting_value;

/* The server ranks the sources, so the order of calls matters only within one. */
static void
restore_if_named(const char *limit, const char *name, const char *value, GucSource source)
{
    if (value != NULL && pg_strcasecmp(name, limit) == 0)
        set_config_option(limit, value, PGC_SIGHUP, source, GUC_ACTION_SET, true, LOG, false);
}

static void
restore_from_assignment(const char *limit, const char *assignment, GucSource source)
{
    char *name;
    char *value;

    ParseLongOption(assignment, &name, &value);
    restore_if_named(limit, name, value, source);
}

static void
restore_from_file(const char *limit, const char *path)
{
    ConfigVariable *head = NULL;
    ConfigVariable *tail = NULL;

    ParseConfigFile(path, false, NULL, 0, 0, ERROR, &head, &tail);
    for (ConfigVariable *item = head; item != NULL; item = item->next)
        restore_if_named(limit, item->name, item->value, PGC_S_FILE);
    FreeConfigVariables(head);
}

/* postmaster.opts has the server's arguments, each in double quotes. */
static void
restore_from_command_line(const char *limit)
{
    FILE *file = AllocateFile("postmaster.opts", "r");
    char *line;

    if (file == NULL)
        return;
    while ((line = pg_get_line(file, NULL)) != NULL)
        for (char *word; (word = strsep(&line, "\"")) != NULL;)
            restore_from_assignment(limit, word + strspn(word, "-c"), PGC_S_ARGV);
    FreeFile(file);
}

/* ALTER DATABASE and ALTER ROLE */
static void
restore_from_catalog(const char *limit)
{
    static const GucSource sources[2][2] = {{PGC_S_GLOBAL, PGC_S_USER},
                                            {PGC_S_DATABASE, PGC_S_DATABASE_USER}};
    Relation catalog = table_open(DbRoleSettingRelationId, AccessShareLock);
    SysScanDesc scan = systable_beginscan(catalog, InvalidOid, false, NULL, 0, NULL);
    HeapTuple tuple;

    while ((tuple = systable_getnext(scan)) != NULL)
    {
        Form_pg_db_role_setting row = (Form_pg_db_role_setting) GETSTRUCT(tuple);
        bool of_database = OidIsValid(row->setdatabase);
        bool of_role = OidIsValid(row->setrole);
        bool is_null;
        Datum value =
            heap_getattr(tuple, Anum_pg_db_role_setting_setconfig, RelationGetDescr(catalog), &is_null);

        if (is_null || (of_database && row->setdatabase != MyDatabaseId) ||
            (of_role && row->setrole != GetAuthenticatedUserId()))
            continue;

        ArrayIterator assignments = array_create_iterator(DatumGetArrayTypeP(value), 0, NULL);

        while (array_iterate(assignments, &value, &is_null))
            if (!is_null)
                restore_from_assignment(limit, TextDatumGetCString(value), sources[of_database][of_role]);
    }
    systable_endscan(scan);
    table_close(catalog, AccessShareLock);
}

/* The server asks only about values that their setter had the right to set. */
static bool
note_starting_value(int *value, void **extra, GucSource source)
{
    has_starting_value |= source > PGC_S_DEFAULT && source < PGC_S_INTERACTIVE;
    return true;
}

static void
define_limit(const char *name, const char *description, int *variable, int value, int min, int max, int flags,
             GucIntAssignHook assign)
{
    bool had_placeholder = GetConfigOption(name, true, false) != NULL;

    has_starting_value = false;
    DefineCustomIntVariable(name, description, NULL, variable, value, min, max, PGC_SUSET,
                            flags | GUC_ALLOW_IN_PARALLEL, note_starting_value, assign, NULL);
    /* Outside a transaction, the process is still starting and has heard from no client. */
    if (!had_placeholder || has_starting_value || !IsTransactionState())
        return;
    restore_from_file(name, ConfigFileName);
    restore_from_file(name, PG_AUTOCONF_FILENAME);
    restore_from_command_line(name);
    restore_from_catalog(name);
}

static void
assign_max_threads(int threads, void *extra)
{
    hg_set_threads(Min(threads, (int) sysconf(_SC_NPROCESSORS_ONLN)));
}

static void
assign_max_memory(int megabytes, void *extra)
{
    hg_set_memory_limit((size_t) megabytes << 20);
}

static void
assign_cache_size(int kilobytes, void *extra)
{
    hgpg_cache_size = kilobytes;
    hgpg_trim_if_idle();
}

void
hgpg_define_settings(void)
{
    define_limit("hypgen.max_threads", "Sets the most threads that one call or job may use.", &max_threads, 4,
                 1, HG_MAX_THREADS, 0, assign_max_threads);
    define_limit("hypgen.max_memory", "Sets the most memory that hypgen may hold in one process.",
                 &max_memory, 4096, 1, INT_MAX, GUC_UNIT_MB, assign_max_memory);
    define_limit("hypgen.max_jobs", "Sets the most background workers that training may take at once.",
                 &hgpg_max_jobs, 4, 0, 1000, 0, NULL);
    DefineCustomIntVariable("hypgen.cache_size", "Sets how much a connection caches between statements.",
                            "-1 is a quarter of the largest corpus that it has read, and at least 128 MB.",
                            &hgpg_cache_size, -1, -1, INT_MAX, PGC_USERSET,
                            GUC_UNIT_KB | GUC_ALLOW_IN_PARALLEL, NULL, assign_cache_size, NULL);
    MarkGUCPrefixReserved("hypgen");
}
