/* The rows of hypgen.job. The caller has connected to SPI. */
#ifndef HGPG_JOB_TABLE_H
#define HGPG_JOB_TABLE_H

#include "pg/train/job.h"

#define HGPG_DONE "done"
#define HGPG_FAILED "failed"
#define HGPG_CANCELLED "cancelled"

typedef struct HgpgJobRow
{
    int64 id;
    dsm_handle segment;
    /* This transaction made the row, so no worker can see it yet. */
    bool uncommitted;
    /* How far it got. Its pid is 0. */
    HgpgStatus status;
    /* NULL until the job has ended; the rest is set with it. */
    char *state;
    TimestampTz finished;
    char *sqlstate;
    char *error;
    char *hint;
} HgpgJobRow;

/* Returns the new job's id. parameters is jsonb. */
extern int64 hgpg_insert_job(const HgpgJob *job, dsm_handle segment, const char *procedure, Datum parameters);

/* Records success if error is NULL. A job that has already ended stays as it is. */
extern void hgpg_finish_job(int64 id, HgpgStatus status, const ErrorData *error);

/* The row as it is now; false if there is none that the current role may see. */
extern bool hgpg_read_job(int64 id, HgpgJobRow *row);

#endif
