/*
 * A job is one call of a training procedure. It has a row in hypgen.job, which is written when it starts and
 * when it ends, and a segment of dynamic shared memory, which holds its arguments and its progress. The
 * segment goes with the process, so a row with neither an end nor a process is a lost job.
 */
#ifndef HGPG_JOB_H
#define HGPG_JOB_H

#include "postgres.h"

#include "datatype/timestamp.h"
#include "storage/dsm.h"
#include "storage/latch.h"
#include "storage/lock.h"
#include "storage/spin.h"

#include "core/train/model.h"

#define HGPG_JOB_MAGIC UINT64CONST(0x6879706a6f620001)
/* With the name of the model and a term, a property must fit in an entry of the target's index. */
#define HGPG_MAX_PROPERTY_BYTES 1000

typedef struct HgpgTarget
{
    NameData schema;
    NameData table;
} HgpgTarget;

typedef struct HgpgStatus
{
    /* 0 before the process has taken the job, and once it has gone. */
    int pid;
    /* Until then, it waits for the caller to commit. */
    bool started;
    /* Of training alone: from 0 to 1, and words or iterations a second. */
    double progress;
    double speed;
    double seconds_left;
} HgpgStatus;

typedef struct HgpgJob
{
    uint64 magic;
    int64 id;

    Oid corpus;
    HgpgTarget target;
    HgRecipe recipe;
    /* UTF-8; empty if there is none. */
    char property[HGPG_MAX_PROPERTY_BYTES + 1];

    /* What a worker needs to stand in for the caller. */
    Oid database;
    Oid login;
    Oid role;
    TransactionId caller_transaction;
    Latch *caller_latch;
    bool caller_waits;
    /* Stays true if the worker dies while it connects as the caller. */
    bool connecting;

    slock_t lock;
    HgpgStatus status;
} HgpgJob;

static inline HgpgStatus
hgpg_job_status(HgpgJob *job)
{
    SpinLockAcquire(&job->lock);

    HgpgStatus status = job->status;

    SpinLockRelease(&job->lock);
    return status;
}

static inline void
hgpg_set_job_status(HgpgJob *job, HgpgStatus status)
{
    SpinLockAcquire(&job->lock);
    job->status = status;
    SpinLockRelease(&job->lock);
}

/* Advisory locks, in classes that SQL's functions cannot reach: those use 1 and 2. */
typedef enum HgpgLockClass
{
    /* A worker holds its job's for as long as it lives. */
    HGPG_JOB_LOCK = 0x6801,
    /* One of hypgen.max_jobs, in the whole cluster. */
    HGPG_SLOT_LOCK,
    HGPG_TARGET_LOCK
} HgpgLockClass;

static inline LOCKTAG
hgpg_lock_tag(HgpgLockClass class, Oid database, uint64 key)
{
    LOCKTAG tag;

    SET_LOCKTAG_ADVISORY(tag, database, (uint32) (key >> 32), (uint32) key, class);
    return tag;
}

/* run.c: reads, trains, writes and marks the job done, all in the current transaction. */
extern void hgpg_run_job(HgpgJob *job);

/* worker.c: a segment with a copy of the job at its start, and with the caller's settings. */
extern dsm_segment *hgpg_job_segment(const HgpgJob *job);

typedef struct HgpgWorker HgpgWorker;

/* Returns once the worker has taken the job; NULL if there is no room for one. */
extern HgpgWorker *hgpg_start_worker(dsm_segment *segment);
/* Commits, passes on the worker's messages and its error, and stops it if the wait is cut short. */
extern void hgpg_commit_and_follow(HgpgWorker *worker);

/* control.c: asks the job's process to stop. False if there is none. */
extern bool hgpg_interrupt_job(HgpgJob *job);
extern void hgpg_set_latest_job(const HgpgJob *job);

#endif
