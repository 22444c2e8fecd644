/* cmocka, and what several unit tests need. */
#ifndef HG_TEST_FIXTURES_H
#define HG_TEST_FIXTURES_H

/* cmocka.h includes nothing itself. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "core/base/hash.h"

/* Any item of an array. */
#define PICK(seed, array) (array)[hg_random_below(seed, HG_LENGTH(array))]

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

static inline void
append_string(HgArena *arena, HgBuffer *buffer, const char *string)
{
    hg_append(arena, buffer, string, strlen(string));
}

/* It stays valid until the buffer grows. */
static inline const char *
as_string(HgArena *arena, HgBuffer *buffer)
{
    hg_push(arena, buffer, '\0');
    buffer->count--;
    return buffer->items;
}

/* For an HgSpillFile. */
typedef struct File
{
    HgArena *arena;
    HgBuffer bytes;
} File;

static inline void
append_to_file(void *argument, const char *bytes, size_t length)
{
    File *file = argument;

    hg_append(file->arena, &file->bytes, bytes, length);
}

static inline void
read_from_file(void *argument, size_t offset, size_t length, char *out)
{
    const File *file = argument;

    assert_true(offset + length <= file->bytes.count);
    memcpy(out, file->bytes.items + offset, length);
}

#endif
