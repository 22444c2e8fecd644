/* Reading the value of an option. */
#include "core/base/options.h"

#include "fixtures.h"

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
        with_arena(a_whole_number_is_read_only_within_its_range),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
