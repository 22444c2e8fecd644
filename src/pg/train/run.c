/* The work of a job, which is the same in a worker and in the caller. */
#include "pg/train/job.h"

#include "access/xact.h"
#include "miscadmin.h"
#include "storage/pmsignal.h"
#include "utils/memutils.h"
#include "utils/resowner.h"
#include "utils/snapmgr.h"
#include "utils/timestamp.h"

#include "core/train/mf_model.h"
#include "core/train/word_model.h"
#include "pg/corpus/open.h"
#include "pg/host.h"
#include "pg/spill.h"
#include "pg/train/job_table.h"
#include "pg/train/target.h"

#define NOTICE_MILLISECONDS 5000

/* What report_progress needs. Training runs no SQL, so one job at a time uses it. */
static struct
{
    HgpgJob *job;
    TimestampTz started;
    TimestampTz noticed;
} meter;

static void
report_progress(double done, double total)
{
    TimestampTz now = GetCurrentTimestamp();
    double speed = done * USECS_PER_SEC / (double) Max(now - meter.started, 1);
    HgpgStatus status = {MyProcPid, true, done / total, speed, done > 0 ? (total - done) / speed : 0};

    /* While a job holds the shared memory, the server cannot start again. */
    if (!PostmasterIsAlive())
        ereport(FATAL, errcode(ERRCODE_ADMIN_SHUTDOWN),
                errmsg("stopping the job because the postmaster is gone"));
    hgpg_set_job_status(meter.job, status);
    if (!meter.job->caller_waits || !TimestampDifferenceExceeds(meter.noticed, now, NOTICE_MILLISECONDS))
        return;
    meter.noticed = now;
    ereport(NOTICE, errmsg("job %lld: %.0f%% trained, about %.0f s left", (long long) meter.job->id,
                           100 * status.progress, status.seconds_left));
}

/* Rolling back releases the locks that reading took, so a long job does not hold up a refresh. */
static HgModel *
read_corpus(HgArena *arena, const HgpgJob *job, const HgSpillFile *spill)
{
    MemoryContext outer = CurrentMemoryContext;
    ResourceOwner owner = CurrentResourceOwner;
    HgText property = job->property[0] ? hg_text(job->property) : (HgText){NULL, 0};
    HgModel *volatile model = NULL;
    ErrorData *volatile error = NULL;

    BeginInternalSubTransaction(NULL);
    PG_TRY();
    {
        PushActiveSnapshot(GetTransactionSnapshot());

        HgCut cut = hg_cut(hgpg_open_corpus(job->corpus).corpus, job->recipe.before);

        model = job->recipe.kind == HG_MF ? hg_mf_model(arena, &cut, &job->recipe)
                                          : hg_word_model(arena, &cut, &job->recipe, property, spill);
        PopActiveSnapshot();
    }
    PG_CATCH();
    {
        MemoryContextSwitchTo(outer);
        error = CopyErrorData();
        FlushErrorState();
    }
    PG_END_TRY();
    RollbackAndReleaseCurrentSubTransaction();
    MemoryContextSwitchTo(outer);
    CurrentResourceOwner = owner;
    if (error)
        ReThrowError(error);
    return model;
}

void
hgpg_run_job(HgpgJob *job)
{
    MemoryContext context = AllocSetContextCreate(CurrentMemoryContext, "hypgen job", ALLOCSET_DEFAULT_SIZES);
    MemoryContext outer = MemoryContextSwitchTo(context);
    HgArena *arena = hgpg_arena(context);

    hgpg_set_job_status(job, (HgpgStatus){.pid = MyProcPid, .started = true});

    HgSpillFile *spill = hgpg_open_spill();
    HgModel *model = read_corpus(arena, job, spill);

    /* A worker then holds no snapshot, and does not keep VACUUM from its work. */
    InvalidateCatalogSnapshot();
    meter.job = job;
    meter.started = meter.noticed = GetCurrentTimestamp();
    model->train(arena, model, report_progress);

    HgpgStatus status = {MyProcPid, true, 1, hgpg_job_status(job).speed, 0};

    hgpg_close_spill(spill);
    hgpg_set_job_status(job, status);
    PushActiveSnapshot(GetTransactionSnapshot());
    hgpg_write_model(arena, &job->target, model);
    hgpg_finish_job(job->id, status, NULL);
    PopActiveSnapshot();
    MemoryContextSwitchTo(outer);
    MemoryContextDelete(context);
}
