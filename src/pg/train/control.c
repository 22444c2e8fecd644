/*
 * The view jobs, and the functions wait, cancel and latest_job.
 *
 * A client's latest background job cannot be remembered in the backend, which a pooler hands from one client
 * to the next between transactions. What poolers do carry along with each client is application_name, so the
 * job's id is kept at the end of that. But PgBouncer hands it on to a client that has no name, unless the
 * backend started with one, and nothing tells such a client from the job's own. So there cancel needs the id.
 */
#include "pg/train/job.h"

#include <math.h>
#include <signal.h>

#include "access/xlog.h"
#include "executor/spi.h"
#include "miscadmin.h"
#include "utils/builtins.h"
#include "utils/guc.h"
#include "utils/timestamp.h"

#include "pg/rows.h"
#include "pg/train/job_table.h"

#define JOB_TAG " hypgen:"

/* The backend's latest job, if its CALL waited. It has ended, so nothing can be done to it. */
static int64 awaited_job;

/* 0 if there is none. */
static int64
latest_background_job(void)
{
    const char *tag = strstr(application_name, JOB_TAG);

    return tag ? strtoll(tag + strlen(JOB_TAG), NULL, 10) : 0;
}

void
hgpg_set_latest_job(const HgpgJob *job)
{
    const char *old_tag = strstr(application_name, JOB_TAG);
    const char *tag = job->caller_waits ? "" : psprintf(JOB_TAG "%lld", (long long) job->id);
    size_t length = old_tag ? (size_t) (old_tag - application_name) : strlen(application_name);

    awaited_job = job->caller_waits ? job->id : 0;
    if (old_tag || !job->caller_waits)
        SetConfigOption(
            "application_name",
            psprintf("%.*s%s", (int) Min(length, NAMEDATALEN - 1 - strlen(tag)), application_name, tag),
            PGC_USERSET, PGC_S_SESSION);
}

PG_FUNCTION_INFO_V1(hypgen_latest_job);
Datum
hypgen_latest_job(PG_FUNCTION_ARGS)
{
    int64 id = latest_background_job();

    fcinfo->isnull = id == 0;
    PG_RETURN_INT64(id);
}

bool
hgpg_interrupt_job(HgpgJob *job)
{
    int pid = hgpg_job_status(job).pid;

    return pid != 0 && kill(pid, SIGINT) == 0;
}

/* After a restart, the row's handle may name someone else's segment. */
static HgpgStatus
live_status(const HgpgJobRow *row, bool interrupt)
{
    dsm_segment *own = dsm_find_mapping(row->segment);
    dsm_segment *segment = own ? own : dsm_attach(row->segment);
    HgpgStatus status = {0};

    if (!segment)
        return status;

    HgpgJob *job = dsm_segment_address(segment);

    if (dsm_segment_map_length(segment) >= sizeof *job && job->magic == HGPG_JOB_MAGIC &&
        job->database == MyDatabaseId && job->id == row->id)
    {
        status = hgpg_job_status(job);
        if (interrupt)
            hgpg_interrupt_job(job);
    }
    if (!own)
        dsm_detach(segment);
    return status;
}

/* The job's row, with the status of its process if it is under way. */
static bool
look_up(int64 id, HgpgJobRow *row)
{
    if (!hgpg_read_job(id, row))
        return false;
    if (row->state)
        return true;
    row->status = live_status(row, false);
    /* A job with no process may have ended since its row was read. */
    return row->status.pid != 0 || hgpg_read_job(id, row);
}

static const char *
state_of(const HgpgJobRow *row)
{
    if (row->state)
        return row->state;
    if (row->status.pid != 0)
        return row->status.started ? "running" : "queued";
    /* A standby cannot see the primary's processes. */
    return RecoveryInProgress() ? "unknown" : "lost";
}

static void
put_status(HgpgRows *rows, const HgpgJobRow *row)
{
    const HgpgStatus *status = &row->status;
    Interval time_left = {.time = (TimeOffset) fmin(ceil(status->seconds_left), INT_MAX) * USECS_PER_SEC};

    hgpg_put(rows, CStringGetTextDatum(state_of(row)));
    hgpg_put_float8(rows, row->state || status->pid != 0 ? status->progress : NAN);
    hgpg_put_float8(rows, status->speed > 0 ? status->speed : NAN);
    hgpg_put_if(rows, IntervalPGetDatum(&time_left), status->speed > 0 && status->pid != 0);
    hgpg_put_if(rows, Int32GetDatum(status->pid), status->pid != 0);
    hgpg_put_if(rows, TimestampTzGetDatum(row->finished), row->state != NULL);
    hgpg_put_if(rows, CStringGetTextDatum(row->error ? row->error : ""), row->error != NULL);
}

PG_FUNCTION_INFO_V1(hypgen_job_status);
Datum
hypgen_job_status(PG_FUNCTION_ARGS)
{
    HgpgRows *rows = hgpg_rows(fcinfo);
    HgpgJobRow row;

    SPI_connect();
    if (look_up(PG_GETARG_INT64(0), &row))
        put_status(rows, &row);
    SPI_finish();
    PG_RETURN_VOID();
}

static int64
job_argument(FunctionCallInfo fcinfo)
{
    if (!PG_ARGISNULL(0))
        return PG_GETARG_INT64(0);

    int64 id = latest_background_job();

    if (id == 0 && awaited_job == 0)
        ereport(ERROR, errcode(ERRCODE_OBJECT_NOT_IN_PREREQUISITE_STATE),
                errmsg("this connection has started no job"), errhint("Pass an id from hypgen.jobs."));
    return id != 0 ? id : awaited_job;
}

static HgpgJobRow
own_job(int64 id)
{
    HgpgJobRow row;

    if (!look_up(id, &row))
        ereport(ERROR, errcode(ERRCODE_UNDEFINED_OBJECT), errmsg("you have no job %lld", (long long) id),
                errhint("The view hypgen.jobs lists your jobs."));
    return row;
}

/* Waiting for a lock lets the server see a deadlock, as when the worker needs a table that we have locked. */
static void
await_worker(int64 id)
{
    LOCKTAG tag = hgpg_lock_tag(HGPG_JOB_LOCK, MyDatabaseId, id);

    LockAcquire(&tag, ShareLock, false, false);
    LockRelease(&tag, ShareLock, false);
}

static void
raise_failure(const HgpgJobRow *row)
{
    const char *code = row->sqlstate;

    if (!row->state)
        ereport(ERROR, errcode(ERRCODE_OBJECT_NOT_IN_PREREQUISITE_STATE),
                errmsg("job %lld was lost", (long long) row->id),
                errdetail("Its process was terminated, or the server restarted. Its target is unchanged."));
    if (strcmp(row->state, HGPG_FAILED) == 0)
        ereport(ERROR, errcode(MAKE_SQLSTATE(code[0], code[1], code[2], code[3], code[4])),
                errmsg("%s", row->error), row->hint ? errhint("%s", row->hint) : 0);
}

PG_FUNCTION_INFO_V1(hypgen_wait);
Datum
hypgen_wait(PG_FUNCTION_ARGS)
{
    PreventCommandDuringRecovery("hypgen.wait()");

    int64 id = job_argument(fcinfo);

    SPI_connect();

    HgpgJobRow row = own_job(id);

    if (!row.state && row.uncommitted)
        ereport(ERROR, errcode(ERRCODE_ACTIVE_SQL_TRANSACTION),
                errmsg("job %lld cannot start before this transaction commits", (long long) id),
                errhint("Commit first, or train with wait => true."));
    await_worker(id);
    row = own_job(id);
    raise_failure(&row);

    bool done = strcmp(row.state, HGPG_DONE) == 0;

    SPI_finish();
    PG_RETURN_TEXT_P(cstring_to_text(done ? HGPG_DONE : HGPG_CANCELLED));
}

PG_FUNCTION_INFO_V1(hypgen_cancel);
Datum
hypgen_cancel(PG_FUNCTION_ARGS)
{
    PreventCommandDuringRecovery("hypgen.cancel()");

    int64 id = job_argument(fcinfo);
    bool stopped = false;

    SPI_connect();

    HgpgJobRow row = own_job(id);

    /* A job that runs in this very process can only be reached from its own triggers. */
    if (row.status.pid != 0 && row.status.pid != MyProcPid)
    {
        if (PG_ARGISNULL(0) && !row.uncommitted && !GetConfigOptionResetString("application_name")[0])
            ereport(ERROR, errcode(ERRCODE_OBJECT_NOT_IN_PREREQUISITE_STATE),
                    errmsg("cannot tell whether this client started job %lld", (long long) id),
                    errdetail("The connection was opened with no application_name, as a pooler's is."),
                    errhint("Pass your job's id, which hypgen.latest_job() gives after your CALL."));
        live_status(&row, true);
        await_worker(id);
        if (row.uncommitted)
            hgpg_finish_job(id, row.status, &(ErrorData){.sqlerrcode = ERRCODE_QUERY_CANCELED});
        row = own_job(id);
        stopped = !row.state || strcmp(row.state, HGPG_CANCELLED) == 0;
    }
    SPI_finish();
    PG_RETURN_BOOL(stopped);
}
