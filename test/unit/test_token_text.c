/* A text that has moved to the spill file comes back whole, a small part at a time. */
#include "core/train/token_text.h"

#include "fixtures.h"

#define SENTENCES 5000
#define TOKENS 100000
#define PART_BYTES 20000

/* It starts with its own number. */
static HgIds
sentence_of(uint32_t number, uint32_t room[static 20])
{
    uint64_t state = number;

    room[0] = number;
    for (int i = 1; i < 20; i++)
        room[i] = hg_random_below(&state, TOKENS);
    return (HgIds){room, 1 + number % 20};
}

static void
the_parts_hold_each_sentence_once(void **state)
{
    File file = {.arena = *state};
    HgSpillFile spill = {append_to_file, read_from_file, &file, PART_BYTES};
    HgTokenText text = hg_token_text(*state, TOKENS, &spill);
    uint32_t *seen = hg_new0(*state, uint32_t, SENTENCES);
    uint32_t room[20];

    for (uint32_t number = 0; number < SENTENCES; number++)
        hg_add_sentence(&text, sentence_of(number, room));

    size_t parts = hg_finish_text(&text);

    assert_true(parts > 5);
    for (size_t part = 0; part < parts; part++)
    {
        for (size_t i = 0, count = hg_load_part(&text, part); i < count; i++)
        {
            HgIdVec tokens = {0};

            for (HgPacked packed = hg_sentence(&text, i); hg_packed_more(&packed);)
                hg_push(*state, &tokens, hg_unpack(&packed));

            uint32_t number = tokens.count ? tokens.items[0] : 0;

            assert_same_ids(hg_ids(&tokens), sentence_of(number, room));
            seen[number]++;
        }
        assert_in_range(text.units.count * sizeof(uint16_t), PART_BYTES / 2, PART_BYTES * 3 / 2);
    }
    for (uint32_t number = 0; number < SENTENCES; number++)
        assert_int_equal(seen[number], 1);
}

int
main(void)
{
    const struct CMUnitTest tests[] = {with_arena(the_parts_hold_each_sentence_once)};

    return cmocka_run_group_tests(tests, NULL, NULL);
}
