#include "pg/train/job_table.h"

#include "access/xact.h"
#include "catalog/pg_type.h"
#include "commands/trigger.h"
#include "miscadmin.h"
#include "replication/logicalworker.h"
#include "utils/acl.h"
#include "utils/timestamp.h"

#include "pg/train/statement.h"
#include "pg/train/target.h"

int64
hgpg_insert_job(const HgpgJob *job, dsm_handle segment, const char *procedure, Datum parameters)
{
    hgpg_execute_private(
        HGPG_SQL("INSERT INTO hypgen.job (owner, procedure, corpus, target, parameters, segment)"
                 " VALUES ($1, $2, $3::text, $4, $5, $6) RETURNING id",
                 HGPG_VALUE(OIDOID, ObjectIdGetDatum(job->role)), hgpg_string_argument(procedure),
                 HGPG_VALUE(REGCLASSOID, ObjectIdGetDatum(job->corpus)),
                 hgpg_string_argument(hgpg_target_name(&job->target)), HGPG_VALUE(JSONBOID, parameters),
                 HGPG_VALUE(INT8OID, Int64GetDatum(segment))));
    return DatumGetInt64(hgpg_result(1));
}

void
hgpg_finish_job(int64 id, HgpgStatus status, const ErrorData *error)
{
    const char *state = !error                                        ? HGPG_DONE
                        : error->sqlerrcode == ERRCODE_QUERY_CANCELED ? HGPG_CANCELLED
                                                                      : HGPG_FAILED;

    hgpg_execute_private(
        HGPG_SQL("UPDATE hypgen.job SET (state, finished, progress, speed, sqlstate, error, hint)"
                 " = ($2, clock_timestamp(), $3, $4, $5, $6, $7) WHERE id = $1 AND state IS NULL",
                 HGPG_VALUE(INT8OID, Int64GetDatum(id)), hgpg_string_argument(state),
                 HGPG_VALUE(FLOAT8OID, Float8GetDatum(status.progress)),
                 HGPG_VALUE(FLOAT8OID, Float8GetDatum(status.speed)),
                 hgpg_string_argument(error ? unpack_sql_state(error->sqlerrcode) : NULL),
                 hgpg_string_argument(error ? error->message : NULL),
                 hgpg_string_argument(error ? error->hint : NULL)));
}

static char *
result_string(int column)
{
    return SPI_getvalue(SPI_tuptable->vals[0], SPI_tuptable->tupdesc, column);
}

bool
hgpg_read_job(int64 id, HgpgJobRow *row)
{
    hgpg_execute_private(
        HGPG_SQL("SELECT owner, segment, xmin, state, coalesce(finished, started), coalesce(progress, 0),"
                 " coalesce(speed, 0), sqlstate, error, hint FROM hypgen.job WHERE id = $1",
                 HGPG_VALUE(INT8OID, Int64GetDatum(id))));
    if (SPI_processed == 0 || !has_privs_of_role(GetUserId(), DatumGetObjectId(hgpg_result(1))))
        return false;
    *row = (HgpgJobRow){
        .id = id,
        .segment = (dsm_handle) DatumGetInt64(hgpg_result(2)),
        .uncommitted = TransactionIdIsCurrentTransactionId(DatumGetTransactionId(hgpg_result(3))),
        .state = result_string(4),
        .finished = DatumGetTimestampTz(hgpg_result(5)),
        .status = {.progress = DatumGetFloat8(hgpg_result(6)), .speed = DatumGetFloat8(hgpg_result(7))},
        .sqlstate = result_string(8),
        .error = result_string(9),
        .hint = result_string(10)};
    return true;
}

PG_FUNCTION_INFO_V1(hypgen_skip_replicated);
Datum
hypgen_skip_replicated(PG_FUNCTION_ARGS)
{
    if (!CALLED_AS_TRIGGER(fcinfo))
        ereport(ERROR, errcode(ERRCODE_E_R_I_E_TRIGGER_PROTOCOL_VIOLATED),
                errmsg("skip_replicated must be called as a trigger"));

    const TriggerData *trigger = (TriggerData *) fcinfo->context;

    if (IsLogicalWorker())
        PG_RETURN_POINTER(NULL);
    PG_RETURN_POINTER(TRIGGER_FIRED_BY_UPDATE(trigger->tg_event) ? trigger->tg_newtuple
                                                                 : trigger->tg_trigtuple);
}
