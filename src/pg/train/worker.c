/*
 * Both ends of a job in a background worker.
 *
 * The caller starts the worker before it commits, so that it can still fall back or fail if there is no room.
 * The worker connects, takes a slot and its job's lock, shows its pid, and only then waits for that commit.
 */
#include "pg/train/job.h"

#include "access/xact.h"
#include "executor/spi.h"
#include "libpq/pqformat.h"
#include "libpq/pqmq.h"
#include "mb/pg_wchar.h"
#include "miscadmin.h"
#include "pgstat.h"
#include "postmaster/bgworker.h"
#include "storage/ipc.h"
#include "storage/lmgr.h"
#include "storage/proc.h"
#include "storage/shm_mq.h"
#include "tcop/tcopprot.h"
#include "utils/guc.h"
#include "utils/memutils.h"
#include "utils/snapmgr.h"

#include "pg/settings.h"
#include "pg/train/job_table.h"

/* The segment holds the job, a queue for the worker's messages, and the caller's settings. */
#define QUEUE_OFFSET MAXALIGN(sizeof(HgpgJob))
#define QUEUE_BYTES 16384
#define SETTINGS_OFFSET (QUEUE_OFFSET + QUEUE_BYTES)

/* How long a cancelled caller waits for its worker to stop. */
#define STOP_MILLISECONDS 2000

struct HgpgWorker
{
    dsm_segment *segment;
    BackgroundWorkerHandle *handle;
};

static void *
segment_part(dsm_segment *segment, size_t offset)
{
    return (char *) dsm_segment_address(segment) + offset;
}

dsm_segment *
hgpg_job_segment(const HgpgJob *job)
{
    size_t settings_bytes = EstimateGUCStateSpace();
    dsm_segment *segment = dsm_create(SETTINGS_OFFSET + settings_bytes, 0);
    HgpgJob *shared = dsm_segment_address(segment);

    *shared = *job;
    SpinLockInit(&shared->lock);
    shared->magic = HGPG_JOB_MAGIC;
    shm_mq_create(segment_part(segment, QUEUE_OFFSET), QUEUE_BYTES);
    SerializeGUCState(settings_bytes, segment_part(segment, SETTINGS_OFFSET));
    return segment;
}

/* The caller's end */

static BackgroundWorkerHandle *
register_worker(dsm_segment *segment, int64 id)
{
    BackgroundWorker worker = {.bgw_type = "hypgen job",
                               .bgw_flags = BGWORKER_SHMEM_ACCESS | BGWORKER_BACKEND_DATABASE_CONNECTION,
                               .bgw_start_time = BgWorkerStart_RecoveryFinished,
                               .bgw_restart_time = BGW_NEVER_RESTART,
                               .bgw_library_name = "$libdir/hypgen",
                               .bgw_function_name = "hgpg_worker_main",
                               .bgw_main_arg = UInt32GetDatum(dsm_segment_handle(segment)),
                               .bgw_notify_pid = MyProcPid};
    BackgroundWorkerHandle *handle;

    snprintf(worker.bgw_name, sizeof worker.bgw_name, "hypgen job %lld", (long long) id);
    return RegisterDynamicBackgroundWorker(&worker, &handle) ? handle : NULL;
}

HgpgWorker *
hgpg_start_worker(dsm_segment *segment)
{
    HgpgJob *job = dsm_segment_address(segment);
    HgpgWorker *worker = palloc(sizeof *worker);
    pid_t pid;

    job->caller_transaction = GetTopTransactionId();
    job->caller_latch = MyLatch;
    *worker = (HgpgWorker){segment, hgpg_max_jobs > 0 ? register_worker(segment, job->id) : NULL};
    if (!worker->handle)
        return NULL;
    while (hgpg_job_status(job).pid == 0)
    {
        if (GetBackgroundWorkerPid(worker->handle, &pid) == BGWH_STOPPED)
            return NULL;
        WaitLatch(MyLatch, WL_LATCH_SET | WL_EXIT_ON_PM_DEATH, 0, PG_WAIT_EXTENSION);
        ResetLatch(MyLatch);
        CHECK_FOR_INTERRUPTS();
    }
    return worker;
}

/* Runs when the caller leaves the segment, even by being terminated. */
static void
stop_worker(dsm_segment *segment, Datum argument)
{
    HgpgJob *job = dsm_segment_address(segment);

    hgpg_interrupt_job(job);
    for (int waited = 0; waited < STOP_MILLISECONDS && hgpg_job_status(job).pid != 0; waited++)
        pg_usleep(1000);
}

/* Passes on notices until the worker is gone, and returns its first error or NULL. */
static ErrorData *
relay_messages(shm_mq_handle *queue)
{
    ErrorData *error = NULL;
    Size length;
    void *bytes;

    while (shm_mq_receive(queue, &length, &bytes, false) == SHM_MQ_SUCCESS)
    {
        StringInfoData message = {.data = bytes, .len = (int) length};
        int type = pq_getmsgbyte(&message);

        if (type != 'E' && type != 'N')
            continue;

        ErrorData *report = palloc(sizeof *report);

        pq_parse_errornotice(&message, report);
        if (report->elevel < ERROR)
            ThrowErrorData(report);
        else if (!error)
            error = report;
    }
    return error;
}

static void
follow(HgpgWorker *worker)
{
    const HgpgJob *job = dsm_segment_address(worker->segment);
    shm_mq *queue = segment_part(worker->segment, QUEUE_OFFSET);
    HgpgJobRow row;

    shm_mq_set_receiver(queue, MyProc);

    ErrorData *error = relay_messages(shm_mq_attach(queue, worker->segment, worker->handle));

    /* Only then is its slot free for the next job. */
    WaitForBackgroundWorkerShutdown(worker->handle);
    if (error)
    {
        error->elevel = ERROR;
        ThrowErrorData(error);
    }
    PushActiveSnapshot(GetTransactionSnapshot());
    if (hgpg_read_job(job->id, &row) && (!row.state || strcmp(row.state, HGPG_DONE) != 0))
        ereport(ERROR, errcode(ERRCODE_OBJECT_NOT_IN_PREREQUISITE_STATE),
                errmsg("the worker of job %lld stopped without a word", (long long) job->id),
                errhint("The server's log may say why."));
    PopActiveSnapshot();
}

void
hgpg_commit_and_follow(HgpgWorker *worker)
{
    on_dsm_detach(worker->segment, stop_worker, (Datum) 0);
    dsm_pin_mapping(worker->segment);
    PG_TRY();
    {
        SPI_commit();
        follow(worker);
    }
    PG_FINALLY();
    {
        dsm_detach(worker->segment);
    }
    PG_END_TRY();
}

/* The worker's end */

/* So that it sees every commit before its own, whatever the caller's default is. */
static void
begin(void)
{
    SetCurrentStatementStartTimestamp();
    StartTransactionCommand();
    XactIsoLevel = XACT_READ_COMMITTED;
    XactReadOnly = false;
    SPI_connect();
    PushActiveSnapshot(GetTransactionSnapshot());
}

static void
commit(void)
{
    PopActiveSnapshot();
    SPI_finish();
    CommitTransactionCommand();
}

/* Row policies and views may read any setting, so the worker takes them all, as a parallel one does. */
static void
connect_as_caller(dsm_segment *segment)
{
    const HgpgJob *job = dsm_segment_address(segment);

    /* The current role may be one that cannot log in. */
    BackgroundWorkerInitializeConnectionByOid(job->database, job->login, 0);
    StartTransactionCommand();
    RestoreGUCState(segment_part(segment, SETTINGS_OFFSET));
    CommitTransactionCommand();
    /* The caller converts messages for its client. */
    SetClientEncoding(GetDatabaseEncoding());
    SetCurrentRoleId(job->role, false);
    pgstat_report_activity(STATE_RUNNING, MyBgworkerEntry->bgw_name);
}

static bool
take_slot(void)
{
    for (int slot = 0; slot < hgpg_max_jobs; slot++)
    {
        LOCKTAG tag = hgpg_lock_tag(HGPG_SLOT_LOCK, InvalidOid, slot);

        if (LockAcquire(&tag, ExclusiveLock, true, true) != LOCKACQUIRE_NOT_AVAIL)
            return true;
    }
    return false;
}

static void
leave_job(int code, Datum job)
{
    hgpg_set_job_status((HgpgJob *) DatumGetPointer(job), (HgpgStatus){0});
}

/* False if the caller rolled the job back. */
static bool
await_caller(HgpgJob *job)
{
    LOCKTAG tag = hgpg_lock_tag(HGPG_JOB_LOCK, MyDatabaseId, job->id);
    HgpgJobRow row;

    begin();
    LockAcquire(&tag, ExclusiveLock, true, false);
    before_shmem_exit(leave_job, PointerGetDatum(job));
    hgpg_set_job_status(job, (HgpgStatus){.pid = MyProcPid});
    SetLatch(job->caller_latch);
    /* The caller may take as long as it likes to commit. This setting ends with our transaction. */
    set_config_option("lock_timeout", "0", PGC_USERSET, PGC_S_SESSION, GUC_ACTION_LOCAL, true, 0, false);
    XactLockTableWait(job->caller_transaction, NULL, NULL, XLTW_None);

    bool committed = hgpg_read_job(job->id, &row) && !row.state;

    commit();
    return committed;
}

/* Code in views and triggers must not get from the calling role back to the login role, now or at commit. */
static void
run_restricted(HgpgJob *job)
{
    begin();
    SetUserIdAndSecContext(job->role, SECURITY_LOCAL_USERID_CHANGE | SECURITY_RESTRICTED_OPERATION);
    PopActiveSnapshot();
    hgpg_run_job(job);
    PushActiveSnapshot(GetTransactionSnapshot());
    SetUserIdAndSecContext(job->role, 0);
    commit();
}

static void
record_error(HgpgJob *job)
{
    HOLD_INTERRUPTS();
    MemoryContextSwitchTo(TopMemoryContext);

    ErrorData *error = CopyErrorData();

    EmitErrorReport();
    FlushErrorState();
    AbortOutOfAnyTransaction();
    begin();
    hgpg_finish_job(job->id, hgpg_job_status(job), error);
    commit();
}

PGDLLEXPORT void hgpg_worker_main(Datum handle);

void
hgpg_worker_main(Datum handle)
{
    pqsignal(SIGTERM, die);
    BackgroundWorkerUnblockSignals();

    dsm_segment *segment = dsm_attach(DatumGetUInt32(handle));

    /* The caller gave up. */
    if (!segment)
        return;

    HgpgJob *job = dsm_segment_address(segment);
    shm_mq *queue = segment_part(segment, QUEUE_OFFSET);

    job->connecting = true;
    connect_as_caller(segment);
    job->connecting = false;
    if (!take_slot())
        return;
    if (job->caller_waits)
    {
        shm_mq_set_sender(queue, MyProc);
        pq_redirect_to_shm_mq(segment, shm_mq_attach(queue, segment, NULL));
    }
    PG_TRY();
    {
        if (await_caller(job))
            run_restricted(job);
    }
    PG_CATCH();
    {
        record_error(job);
    }
    PG_END_TRY();
}
