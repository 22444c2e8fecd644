/* Damaged author sets are refused. */
#include "core/base/hash.h"
#include "core/people/author_set.h"

#include "fixtures.h"

typedef struct Trial
{
    HgArena *arena;
    HgText bytes;
} Trial;

static HgText
random_set(HgArena *arena, uint64_t *seed)
{
    HgMember members[12];
    size_t count = hg_random_below(seed, HG_LENGTH(members));

    for (size_t i = 0; i < count; i++)
    {
        char key = (char) hg_random_below(seed, 8);

        members[i] = hg_member((HgText){&key, 1}, (int32_t) hg_random_below(seed, 4) - 2);
    }
    return hg_author_set_pack(arena, members, count, hg_random_below(seed, 4) > 0);
}

static void
verify_and_repack(void *argument)
{
    Trial *trial = argument;

    hg_author_set_verify(trial->bytes, HG_BAD_BINARY);

    HgAuthorSet set = hg_author_set_read(trial->bytes, HG_BAD_BINARY);
    HgMember *members = hg_new(trial->arena, HgMember, set.hash_count);

    hg_author_set_unpack(&set, members, NULL);
    assert_true(
        hg_text_equal(hg_author_set_pack(trial->arena, members, set.hash_count, set.dated), trial->bytes));
}

static void
only_what_pack_could_write_is_accepted(void **state)
{
    uint64_t seed = 1;
    int refused = 0;

    for (int i = 0; i < 20000; i++)
    {
        Trial trial = {.arena = hg_arena_create(NULL)};
        HgMessage error;

        trial.bytes = random_set(trial.arena, &seed);
        assert_true(hg_try(verify_and_repack, &trial, &error));

        size_t length = trial.bytes.length - (i % 10 == 0);
        char *damaged = memcpy(hg_new(trial.arena, char, length), trial.bytes.bytes, length);

        damaged[hg_random_below(&seed, (uint32_t) length)] = (char) hg_random_below(&seed, i % 2 ? 256 : 4);
        trial.bytes = (HgText){damaged, length};
        if (!hg_try(verify_and_repack, &trial, &error))
        {
            assert_string_equal(error.sqlstate, HG_BAD_BINARY);
            refused++;
        }
        hg_arena_destroy(trial.arena);
    }
    assert_true(refused > 0);
}

int
main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(only_what_pack_could_write_is_accepted)};

    return cmocka_run_group_tests(tests, NULL, NULL);
}
