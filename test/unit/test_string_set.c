/* Sets and lists of strings against a linear search. */
#include "core/base/string_set.h"

#include "fixtures.h"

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

int
main(void)
{
    const struct CMUnitTest tests[] = {
        with_arena(a_set_numbers_strings_by_first_appearance),
        with_arena(strings_are_ordered_bytewise_and_stably),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
