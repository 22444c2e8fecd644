/* What several unit tests need. It follows cmocka.h. */
#ifndef HG_TEST_FIXTURES_H
#define HG_TEST_FIXTURES_H

#include "core/base/common.h"

static inline int
create_arena(void **state)
{
    *state = hg_arena_create(NULL);
    return 0;
}

static inline int
destroy_arena(void **state)
{
    hg_arena_destroy(*state);
    return 0;
}

/* A test whose *state is an arena of its own. */
#define with_arena(test) cmocka_unit_test_setup_teardown(test, create_arena, destroy_arena)

/* Empty if the body does not fail. */
static inline const char *
sqlstate_of(HgAction body, void *argument)
{
    static HgMessage error;

    return hg_try(body, argument, &error) ? "" : error.sqlstate;
}

static inline void
assert_same_ids(HgIds have, HgIds want)
{
    assert_int_equal(have.count, want.count);
    assert_memory_equal(have.items, want.items, want.count * sizeof *want.items);
}

#endif
