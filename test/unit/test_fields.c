/* Reading a paper's year and its lists of terms. */
#include "core/base/hash.h"
#include "core/ingest/fields.h"
#include "core/words/unicode.h"

#include "fixtures.h"

static void
a_year_is_found_in_any_date(void **state)
{
    static const char *const dates[] = {
        "2009",     "2009-03-15", "15/03/2009",       "03.2009",       "Mar 15, 2009",
        "20090315", "2009a",      "vol. 1234 (2009)", "c2009",         "200903",
        "2,009",    " 2009.0",    "2009/2010",        "10:30:00 2009", "Sun, 15 Mar 2009 10:30:00 +1000"};
    static const char *const others[] = {"Nov",
                                         "令和",
                                         "200913",
                                         "1,234",
                                         "09",
                                         "15/03/09",
                                         "20091",
                                         "-2009",
                                         "0209",
                                         "15032009",
                                         "20091315",
                                         "1237111800",
                                         "15 Mar 09 10:30:00 +1000"};
    static const char *const none[] = {"", " - ", "n.d.", "N/A", "(In press)", "0000-00-00", "\\N", "s. d."};
    int year;

    for (size_t i = 0; i < HG_LENGTH(dates); i++)
    {
        year = 0;
        assert_true(hg_parse_year(hg_text(dates[i]), &year));
        assert_int_equal(year, 2009);
    }
    for (size_t i = 0; i < HG_LENGTH(others); i++)
        assert_false(hg_parse_year(hg_text(others[i]), &year));
    for (size_t i = 0; i < HG_LENGTH(none); i++)
    {
        assert_true(hg_parse_year(hg_text(none[i]), &year));
        assert_int_equal(year, HG_NO_YEAR);
    }
}

/* Each item between angle brackets. */
static const char *
split(HgArena *arena, HgText text)
{
    HgStrings items = {0};
    HgBuffer shown = {0};

    hg_split_terms(arena, &items, text);
    for (uint32_t i = 0; i < hg_strings_count(&items); i++)
    {
        hg_push(arena, &shown, '<');
        hg_append(arena, &shown, hg_strings_get(&items, i).bytes, hg_strings_get(&items, i).length);
        hg_push(arena, &shown, '>');
    }
    return as_string(arena, &shown);
}

static void
lists_are_split_in_any_notation(void **state)
{
    static const char *const cases[][2] = {
        {"", ""},
        {"[]", ""},
        {"{}", ""},
        {"a, b;c|d\te\nf", "<a, b><c><d><e><f>"},
        {" [\"a;b\" , \"c,d\"] ", "<a;b><c,d>"},
        {"['a\\'s', \"b's\"]", "<a's><b's>"},
        {"{a,\"b \\\"c\\\"\",NULL,\"NULL\"}", "<a><b \"c\"><><NULL>"},
        {"[null, 'a', None]", "<><a><>"},
        {"[\"\\u00e9\\ud835\\udefc\\/\\\\u00e9\"]", "<é𝛼/\\u00e9>"},
        {"[\"\\ud835 \\u0000 \\u{g} \\u12\"]", "<\\ud835 \\u0000 \\u{g} \\u12>"},
        {"[Fe(CN)6]", "<[Fe(CN)6]>"},
        {"[18F]FDG; [11C]", "<[18F]FDG>< [11C]>"},
        {"R&amp;D;R&D;t(9;22);(a; b)", "<R&amp;D><R&D><t(9;22)><(a>< b)>"},
        {"{A} and {B}", "<{A} and {B}>"},
        {"[\"a\", \"b]", "<[\"a\", \"b]>"},
    };

    for (size_t i = 0; i < HG_LENGTH(cases); i++)
        assert_string_equal(split(*state, hg_text(cases[i][0])), cases[i][1]);
}

static void
any_text_splits_into_valid_utf8(void **state)
{
    static const char *const pieces[] = {"\"",   "\"",   "'",    ",", "\\", "\\u", "d835",
                                         "dc00", "0000", "00e9", "é", " ",  "null"};
    uint64_t seed = 1;

    for (int trial = 0; trial < 30000; trial++)
    {
        HgArena *arena = hg_arena_create(*state);
        HgBuffer text = {0};

        hg_append(arena, &text, trial % 2 ? "[\"" : "{\"", 2);
        for (uint32_t left = hg_random_below(&seed, 8); left > 0; left--)
            append_string(arena, &text, PICK(&seed, pieces));
        hg_append(arena, &text, trial % 2 ? "\"]" : "\"}", 2);

        HgText shown = hg_text(split(arena, hg_buffer_text(&text)));

        assert_int_equal(hg_byte_at(shown, shown.length - 1), '>');
        for (size_t at = 0; at < shown.length;)
            assert_int_not_equal(hg_next_character(shown, &at), HG_REPLACEMENT_CHARACTER);
        hg_arena_destroy(arena);
    }
}

int
main(void)
{
    const struct CMUnitTest tests[] = {
        with_arena(a_year_is_found_in_any_date),
        with_arena(lists_are_split_in_any_notation),
        with_arena(any_text_splits_into_valid_utf8),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
