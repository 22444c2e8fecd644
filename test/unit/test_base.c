#include <setjmp.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "core/base/hash.h"
#include "core/base/lists.h"
#include "core/base/options.h"
#include "core/base/sort.h"
#include "core/base/string_set.h"
#include "core/base/threads.h"

#include "fixtures.h"

static void
count_call(void *calls)
{
    ++*(int *) calls;
}

static void
an_arena_ends_with_its_parent_unless_it_moves(void **state)
{
    HgArena *parent = hg_arena_create(*state);
    HgArena *stays = hg_arena_create(parent);
    HgArena *moves = hg_arena_create(parent);
    int ended[2] = {0};

    hg_arena_on_destroy(stays, count_call, &ended[0]);
    hg_arena_on_destroy(moves, count_call, &ended[1]);
    hg_new(stays, char, 100000);
    hg_new(moves, char, 200000);
    assert_in_range(hg_arena_size(parent), 300000, 310000);
    hg_arena_move(moves, *state);
    hg_arena_destroy(parent);
    assert_memory_equal(ended, ((int[]){1, 0}), sizeof ended);
    assert_in_range(hg_arena_size(*state), 200000, 210000);
    hg_arena_destroy(moves);
    assert_memory_equal(ended, ((int[]){1, 1}), sizeof ended);
}

static void
allocate_a_megabyte(void *arena)
{
    hg_new(arena, char, 1 << 20);
}

static void
allocate_past_size_t(void *arena)
{
    hg_alloc(arena, SIZE_MAX / 8 + 2, 8);
}

static void
memory_is_refused_past_the_limit_and_given_again_once_freed(void **state)
{
    size_t limit = hg_memory_limit();
    HgArena *first = hg_arena_create(*state);

    assert_string_equal(sqlstate_of(allocate_past_size_t, first), HG_NO_MEMORY);
    hg_set_memory_limit(3 << 19);
    assert_string_equal(sqlstate_of(allocate_a_megabyte, first), "");
    assert_string_equal(sqlstate_of(allocate_a_megabyte, *state), HG_NO_MEMORY);
    hg_arena_destroy(first);
    assert_string_equal(sqlstate_of(allocate_a_megabyte, *state), "");
    hg_set_memory_limit(limit);
}

static void
sorting_is_ordered_and_stable(void **state)
{
    static const uint64_t masks[] = {0, 1, 0xFF00, 0x8000000000000001U, 0x0101010101010101U, UINT64_MAX};
    uint64_t seed = 1;

    for (uint32_t trial = 0; trial < 600; trial++)
    {
        uint32_t count = trial < 400 ? trial / 4 : hg_random_below(&seed, 5000);
        uint64_t *keys = hg_new(*state, uint64_t, count);
        HgKeyed *items = hg_new(*state, HgKeyed, count);

        for (uint32_t i = 0; i < count; i++)
            items[i] = (HgKeyed){keys[i] = hg_random(&seed) & masks[trial % HG_LENGTH(masks)], i};
        hg_sort_keyed(*state, items, count);
        for (uint32_t i = 0; i < count; i++)
            assert_true(items[i].key == keys[items[i].id]);
        for (uint32_t i = 1; i < count; i++)
            assert_true(items[i - 1].key < items[i].key ||
                        (items[i - 1].key == items[i].key && items[i - 1].id < items[i].id));
    }
}

static void
sorted_ids_are_the_set_that_went_in(void **state)
{
    uint64_t seed = 2;

    for (uint32_t count = 0; count < 300; count++)
    {
        bool present[200] = {0};
        HgIdVec ids = {0};
        uint32_t below = 0;

        for (uint32_t i = 0; i < count; i++)
        {
            hg_push(*state, &ids, hg_random_below(&seed, HG_LENGTH(present)));
            present[ids.items[i]] = true;
        }
        hg_sort_unique(*state, &ids);
        for (uint32_t id = 0; id < HG_LENGTH(present); below += present[id++])
        {
            assert_int_equal(hg_lower_bound(hg_ids(&ids), id), below);
            assert_int_equal(hg_ids_between(hg_ids(&ids), id, id + 1).count, present[id]);
        }
        assert_int_equal(ids.count, below);
    }
}

static void
higher_scores_get_lower_keys(void **state)
{
    const double scores[] = {INFINITY, 1e300, 1, 5e-324, 0, -5e-324, -1, -1e300, -INFINITY, NAN};

    for (size_t i = 1; i < HG_LENGTH(scores); i++)
        assert_true(hg_descending_key(scores[i - 1]) < hg_descending_key(scores[i]));
    assert_true(hg_descending_key(-0.0) == hg_descending_key(0));
}

/* Few letters and long shared prefixes, so that strings repeat and differ late. */
static HgText
random_string(uint64_t *seed, char bytes[24])
{
    uint32_t length = hg_random_below(seed, 24);

    for (uint32_t i = 0; i < length; i++)
        bytes[i] = "\0b\377aaaaaaaaaaaaa"[hg_random_below(seed, 16)];
    return (HgText){bytes, length};
}

static void
a_set_numbers_strings_by_first_appearance(void **state)
{
    HgStringSet set = {0};
    uint64_t seed = 3;
    char bytes[24];

    for (int trial = 0; trial < 3000; trial++)
    {
        HgText text = random_string(&seed, bytes);
        uint32_t count = hg_strings_count(&set.strings);
        uint32_t id = 0;

        while (id < count && !hg_text_equal(hg_strings_get(&set.strings, id), text))
            id++;
        assert_int_equal(hg_string_set_find(&set, text), id < count ? id : HG_NONE);
        assert_int_equal(hg_intern(*state, &set, text), id);
        assert_true(hg_text_equal(hg_strings_get(&set.strings, id), text));
    }
}

static void
strings_are_ordered_bytewise_and_stably(void **state)
{
    HgStrings strings = {0};
    uint64_t seed = 4;
    char bytes[24];

    while (hg_strings_count(&strings) < 5000)
        hg_strings_add(*state, &strings, random_string(&seed, bytes));

    const uint32_t *order = hg_strings_order(*state, &strings);

    for (uint32_t i = 1; i < hg_strings_count(&strings); i++)
    {
        int sign =
            hg_text_compare(hg_strings_get(&strings, order[i - 1]), hg_strings_get(&strings, order[i]));

        assert_true(sign < 0 || (sign == 0 && order[i - 1] < order[i]));
    }
}

static void
lists_are_inverted_and_gathered(void **state)
{
    HgListsWriter writer = hg_lists_writer(*state);
    HgIdVec chosen = {0};
    HgIdVec wanted = {0};
    bool holds[100][20];
    uint64_t seed = 5;

    for (uint32_t list = 0; list < 100; list++)
    {
        for (uint32_t id = 0; id < 20; id++)
            if ((holds[list][id] = hg_random_below(&seed, 5) < list % 6))
                hg_push(*state, &writer.items, id);
        hg_end_list(*state, &writer);
    }

    HgLists lists = hg_written_lists(&writer);
    HgLists inverted = hg_invert(*state, lists, (HgRange){10, 90}, 20);

    for (uint32_t id = 0; id < 20; id++)
    {
        chosen.count = wanted.count = 0;
        for (uint32_t list = 10; list < 90; list++)
        {
            if (!holds[list][id])
                continue;
            hg_push(*state, &chosen, list);
            hg_append(*state, &wanted, hg_list(lists, list).items, hg_list(lists, list).count);
        }
        assert_same_ids(hg_list(inverted, id), hg_ids(&chosen));
        assert_same_ids(hg_gather(*state, lists, hg_ids(&chosen)), hg_ids(&wanted));
    }
}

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

static const HgOption size_option = {"size", HG_INTEGER, .fallback = 5, .min = 1, .max = 100};

static double
size_of(const char *value)
{
    HgText text = hg_text(value);

    return hg_option_number(&(HgOptions){&(HgSetting){hg_text("Size"), &text, 1}, 1}, &size_option);
}

static void
read_size(void *value)
{
    size_of(value);
}

static void
a_whole_number_is_read_only_within_its_range(void **state)
{
    static char *const refused[] = {"", "0", "101", "1.5", "nan", "inf", "7 years", "true"};

    assert_true(hg_option_number(&(HgOptions){0}, &size_option) == 5);
    assert_true(size_of("1") == 1 && size_of("7.0") == 7 && size_of("1e2") == 100);
    for (size_t i = 0; i < HG_LENGTH(refused); i++)
        assert_string_equal(sqlstate_of(read_size, refused[i]), HG_BAD_PARAMETER);
}

int
main(void)
{
    const struct CMUnitTest tests[] = {
        with_arena(an_arena_ends_with_its_parent_unless_it_moves),
        with_arena(memory_is_refused_past_the_limit_and_given_again_once_freed),
        with_arena(sorting_is_ordered_and_stable),
        with_arena(sorted_ids_are_the_set_that_went_in),
        with_arena(higher_scores_get_lower_keys),
        with_arena(a_set_numbers_strings_by_first_appearance),
        with_arena(strings_are_ordered_bytewise_and_stably),
        with_arena(lists_are_inverted_and_gathered),
        with_arena(threads_visit_each_item_once),
        with_arena(an_error_in_any_worker_stops_the_others),
        with_arena(a_whole_number_is_read_only_within_its_range),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
