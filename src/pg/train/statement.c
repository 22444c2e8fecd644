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

HgpgArgument
hgpg_string_argument(const char *string)
{
    return (HgpgArgument){TEXTOID, string ? CStringGetTextDatum(string) : (Datum) 0, !string};
}

void
hgpg_execute_latest(HgpgSql statement, Snapshot crosscheck)
{
    Oid types[FUNC_MAX_ARGS];
    Datum values[FUNC_MAX_ARGS];
    char nulls[FUNC_MAX_ARGS];

    for (int i = 0; i < statement.count; i++)
    {
        types[i] = statement.arguments[i].type;
        values[i] = statement.arguments[i].value;
        nulls[i] = statement.arguments[i].is_null ? 'n' : ' ';
    }

    SPIPlanPtr plan = SPI_prepare(statement.sql, statement.count, types);
    int result = SPI_execute_snapshot(plan, values, nulls, GetLatestSnapshot(), crosscheck, false, true, 0);

    if (result < 0)
        elog(ERROR, "could not run a statement: %s", SPI_result_code_string(result));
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
hgpg_result(int column)
{
    return SPI_getbinval(SPI_tuptable->vals[0], SPI_tuptable->tupdesc, column, &(bool){false});
}
