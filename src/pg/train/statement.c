#include "pg/train/statement.h"

#include "catalog/namespace.h"
#include "catalog/pg_class.h"
#include "catalog/pg_type.h"
#include "miscadmin.h"
#include "utils/builtins.h"
#include "utils/guc.h"
#include "utils/lsyscache.h"
#include "utils/snapmgr.h"
#include "utils/syscache.h"

/* Arguments as SPI takes them. */
typedef struct Bound
{
    Oid *types;
    Datum *values;
    char *nulls;
} Bound;

HgpgArgument
hgpg_string_argument(const char *string)
{
    return (HgpgArgument){TEXTOID, string ? CStringGetTextDatum(string) : (Datum) 0, !string};
}

static Bound
bind_arguments(HgpgSql statement)
{
    Bound bound = {palloc(statement.count * sizeof(Oid)), palloc(statement.count * sizeof(Datum)),
                   palloc(statement.count)};

    for (int i = 0; i < statement.count; i++)
    {
        bound.types[i] = statement.arguments[i].type;
        bound.values[i] = statement.arguments[i].value;
        bound.nulls[i] = statement.arguments[i].is_null ? 'n' : ' ';
    }
    return bound;
}

static void
check_result(int result)
{
    if (result < 0)
        elog(ERROR, "could not run a statement: %s", SPI_result_code_string(result));
}

void
hgpg_execute_latest(HgpgSql statement, Snapshot crosscheck)
{
    Bound bound = bind_arguments(statement);
    SPIPlanPtr plan = SPI_prepare(statement.sql, statement.count, bound.types);

    check_result(SPI_execute_snapshot(plan, bound.values, bound.nulls, GetLatestSnapshot(), crosscheck, false,
                                      true, 0));
    SPI_freeplan(plan);
}

static Oid
table_owner(void)
{
    Oid table = get_relname_relid("job", get_namespace_oid("hypgen", false));
    HeapTuple tuple = SearchSysCache1(RELOID, ObjectIdGetDatum(table));

    if (!HeapTupleIsValid(tuple))
        ereport(ERROR, errcode(ERRCODE_UNDEFINED_TABLE), errmsg("extension \"hypgen\" has been dropped"));

    Oid owner = ((Form_pg_class) GETSTRUCT(tuple))->relowner;

    ReleaseSysCache(tuple);
    return owner;
}

void
hgpg_execute_private(HgpgSql statement)
{
    Oid user;
    int context;
    int nesting = NewGUCNestLevel();

    GetUserIdAndSecContext(&user, &context);
    set_config_option("search_path", "pg_catalog, pg_temp", PGC_USERSET, PGC_S_SESSION, GUC_ACTION_SAVE, true,
                      0, false);
    SetUserIdAndSecContext(table_owner(),
                           context | SECURITY_LOCAL_USERID_CHANGE | SECURITY_RESTRICTED_OPERATION);
    hgpg_execute_latest(statement, InvalidSnapshot);
    SetUserIdAndSecContext(user, context);
    AtEOXact_GUC(false, nesting);
}

Datum
hgpg_result(uint64 row, int column, bool *is_null)
{
    bool ignored;

    return SPI_getbinval(SPI_tuptable->vals[row], SPI_tuptable->tupdesc, column,
                         is_null ? is_null : &ignored);
}
