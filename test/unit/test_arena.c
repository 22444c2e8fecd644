/* Who owns memory, and its limit. */
#include "core/base/arena.h"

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

int
main(void)
{
    const struct CMUnitTest tests[] = {
        with_arena(an_arena_ends_with_its_parent_unless_it_moves),
        with_arena(memory_is_refused_past_the_limit_and_given_again_once_freed),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
