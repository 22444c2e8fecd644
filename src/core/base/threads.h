/*
 * Work on several threads. The calling thread is worker 0, and the only one that may reach the host's
 * facilities, such as parts of a corpus not yet read. An error or a cancellation in any worker stops the
 * others at their next hg_poll, and is raised in the caller once all have ended.
 */
#ifndef HG_THREADS_H
#define HG_THREADS_H

#include "core/base/common.h"

#define HG_MAX_THREADS 64

/* How many threads a piece of work should use. */
extern int hg_threads(void);
extern void hg_set_threads(int threads);

/* Runs body once for each worker, all at the same time. */
typedef void (*HgWorker)(void *shared, int worker);
extern void hg_run_workers(int threads, HgWorker body, void *shared);

/* Hands out 0 .. count - 1 in ranges of `step`, to whichever worker is free. It polls between ranges. */
typedef void (*HgRangeWorker)(void *shared, int worker, size_t first, size_t end);
extern void hg_parallel_for(int threads, size_t count, size_t step, HgRangeWorker body, void *shared);

/* For a worker with nothing to do yet: sleeps for a moment, and polls. */
extern void hg_pause(void);

#endif
