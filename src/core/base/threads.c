#include "core/base/threads.h"

#ifdef __GLIBC__
#include <malloc.h>
#endif
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <time.h>

typedef struct Team Team;

typedef struct Member
{
    Team *team;
    pthread_t thread;
    int worker;
    HgMessage error;
} Member;

struct Team
{
    HgWorker body;
    void *shared;
    int size;
    int started;
    atomic_int running;
    HgStopSignal stop;
    HgStopSignal *outer_stop;
    Member members[HG_MAX_THREADS];
};

typedef struct Ranges
{
    HgRangeWorker body;
    void *shared;
    size_t count;
    size_t step;
    atomic_size_t next;
} Ranges;

static atomic_int thread_count = 1;

int
hg_threads(void)
{
    return thread_count;
}

void
hg_set_threads(int threads)
{
    thread_count = HG_MAX(1, HG_MIN(threads, HG_MAX_THREADS));
}

void
hg_pause(void)
{
    nanosleep(&(struct timespec){.tv_nsec = 20000}, NULL);
    hg_poll();
}

/* The first reason to stop is the one reported. */
static void
stop_team(Team *team, const HgMessage *reason)
{
    const HgMessage *none = NULL;

    atomic_compare_exchange_strong(&team->stop, &none, reason);
}

static void
run_member(void *argument)
{
    const Member *member = argument;

    member->team->body(member->team->shared, member->worker);
}

static void *
thread_main(void *argument)
{
    Member *member = argument;

    hg_watch(&member->team->stop);
    if (!hg_try(run_member, member, &member->error))
        stop_team(member->team, &member->error);
    member->team->running--;
    return NULL;
}

/* Threads inherit the blocked signals, so the host's handlers only ever run on its own thread. */
static void
start_members(Team *team)
{
    sigset_t all;
    sigset_t previous;
    int failure = 0;

#ifdef __GLIBC__
    /* A heap of the thread's own would keep up to 64 MB that hg_return_memory cannot give back. */
    mallopt(M_ARENA_MAX, 1);
#endif
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &previous);
    while (team->started < team->size - 1 && !failure)
    {
        Member *member = &team->members[team->started];

        member->team = team;
        member->worker = team->started + 1;
        team->running++;
        failure = pthread_create(&member->thread, NULL, thread_main, member);
        team->started += !failure;
    }
    pthread_sigmask(SIG_SETMASK, &previous, NULL);
    if (failure)
        hg_fail(HG_NO_RESOURCES, "Lower hypgen.max_threads.", "could not start a thread: %s",
                strerror(failure));
}

static void
lead_team(void *argument)
{
    Team *team = argument;

    start_members(team);
    team->body(team->shared, 0);
    while (team->running > 0)
        hg_pause();
    hg_poll();
}

static void
disband_team(void *argument)
{
    static const HgMessage abandoned = {HG_WRONG_STATE, "the work was abandoned", ""};
    Team *team = argument;

    stop_team(team, &abandoned);
    for (int i = 0; i < team->started; i++)
        pthread_join(team->members[i].thread, NULL);
    hg_watch(team->outer_stop);
}

void
hg_run_workers(int threads, HgWorker body, void *shared)
{
    if (threads <= 1)
    {
        body(shared, 0);
        return;
    }

    Team team = {.body = body, .shared = shared, .size = HG_MIN(threads, HG_MAX_THREADS)};

    team.outer_stop = hg_watch(&team.stop);
    hg_guard(lead_team, disband_team, &team);
    disband_team(&team);
}

static void
take_ranges(void *shared, int worker)
{
    Ranges *ranges = shared;

    for (size_t first; (first = atomic_fetch_add(&ranges->next, ranges->step)) < ranges->count;)
    {
        hg_poll();
        ranges->body(ranges->shared, worker, first, HG_MIN(first + ranges->step, ranges->count));
    }
}

void
hg_parallel_for(int threads, size_t count, size_t step, HgRangeWorker body, void *shared)
{
    Ranges ranges = {body, shared, count, step, 0};

    hg_run_workers((int) HG_MIN((size_t) threads, (count + step - 1) / step), take_ranges, &ranges);
}
