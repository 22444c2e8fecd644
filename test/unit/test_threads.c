/* Sharing work among threads, and stopping them. */
#include <stdatomic.h>

#include "core/base/threads.h"

#include "fixtures.h"

static void
visit_range(void *visits, int worker, size_t first, size_t end)
{
    for (size_t i = first; i < end; i++)
        ((atomic_int *) visits)[i]++;
}

static void
threads_visit_each_item_once(void **state)
{
    for (int threads = 1; threads <= 5; threads++)
    {
        for (size_t count = 0; count < 1000; count = 3 * count + 1)
        {
            atomic_int *visits = hg_new0(*state, atomic_int, count + 7);

            hg_parallel_for(threads, count, 7, visit_range, visits);
            for (size_t i = 0; i < count + 7; i++)
                assert_int_equal(visits[i], i < count);
        }
    }
}

/* Ends only if the failure reaches every other worker. */
static void
fail_or_wait(void *culprit, int worker)
{
    if (worker == *(int *) culprit)
        hg_fail(HG_BAD_DATA, NULL, "worker %d failed", worker);
    for (;;)
        hg_pause();
}

static void
run_doomed_team(void *culprit)
{
    hg_run_workers(4, fail_or_wait, culprit);
}

static void
an_error_in_any_worker_stops_the_others(void **state)
{
    for (int culprit = 0; culprit < 4; culprit++)
        assert_string_equal(sqlstate_of(run_doomed_team, &culprit), HG_BAD_DATA);
    hg_poll();
}

int
main(void)
{
    const struct CMUnitTest tests[] = {
        with_arena(threads_visit_each_item_once),
        with_arena(an_error_in_any_worker_stops_the_others),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
