/* Given names, namesakes, and bylines of any text. */
#include "core/base/hash.h"
#include "core/names/authors.h"
#include "core/words/unicode.h"

#include "fixtures.h"

static HgText
given_names(HgArena *arena, const char *name)
{
    HgBuffer given = {0};

    hg_given_names(arena, &given, hg_text(name));
    return hg_text_copy(arena, hg_buffer_text(&given));
}

static void
given_names_are_folded_words(void **state)
{
    static const char *const cases[][2] = {
        {"Smith, John A.", "john a"}, {"Smith JA", "j a"},
        {"J.-P. Martin", "j p"},      {"Yu. A. Ivanov", "y a"},
        {"WANG, YI", "yi"},           {"Berg, Jan van der", "jan"},
        {"\\'Emile Zola", "emile"},   {"Xiao-Gang Wen", "xiao gang"},
        {"Петров ИА", "и а"},         {"Arvind", ""},
        {"Alpha Collaboration", ""},  {"A5023888391", ""},
    };

    for (size_t i = 0; i < HG_LENGTH(cases); i++)
        assert_string_equal(given_names(*state, cases[i][0]).bytes, cases[i][1]);
}

static void
check_conflicts(const char *const (*pairs)[2], size_t count, bool conflict)
{
    for (size_t i = 0; i < count; i++)
        for (int side = 0; side < 2; side++)
            if (hg_given_names_conflict(hg_text(pairs[i][side]), hg_text(pairs[i][!side])) != conflict)
                fail_msg("\"%s\" and \"%s\"", pairs[i][side], pairs[i][!side]);
}

static void
namesakes_conflict(void **state)
{
    static const char *const pairs[][2] = {
        {"john", "james"}, {"j a", "j b"},        {"john a", "j b"},          {"yan", "yang"},
        {"yu", "yue"},     {"jian", "jianhui"},   {"xiao gang", "xiao ming"}, {"xiaojun", "xiaoyun"},
        {"j", "mary"},     {"daniel", "daniela"}, {"иван", "игорь"},
    };

    check_conflicts(pairs, HG_LENGTH(pairs), true);
}

static void
spellings_of_one_person_do_not(void **state)
{
    static const char *const pairs[][2] = {
        {"", "john"},        {"j", "john albert"},      {"j a", "john albert"},     {"j a b", "j b"},
        {"x g", "xiaogang"}, {"xiao gang", "xiaogang"}, {"chris", "christopher j"}, {"sergey", "sergei"},
        {"yury", "yurii"},   {"juergen", "jurgen"},     {"alexander", "aleksandr"}, {"и", "иван"},
    };

    check_conflicts(pairs, HG_LENGTH(pairs), false);
}

static void
the_fast_path_agrees_with_the_general_one(void **state)
{
    static const char *const surnames[] = {"Smith", "O'Brien", "Müller", "García-López",
                                           "Li",    "E",       "WU",     "De"};
    static const char *const given[] = {", J.", ", John A.",   ", JA", ", Ana Maria",
                                        ", É.", ", J. Robert", ", Y-H"};
    uint64_t seed = 1;

    for (int trial = 0; trial < 2000; trial++)
    {
        HgBuffer byline = {0};
        HgStrings fast = {0};
        HgStrings general = {0};
        uint32_t count = 1 + hg_random_below(&seed, 3);

        for (uint32_t i = 0; i < count; i++)
        {
            hg_append(*state, &byline, "; ", i > 0 ? 2 : 0);
            hg_append(*state, &byline, "van Ruiz ", i > 0 ? 9 * hg_random_below(&seed, 2) : 0);
            append_string(*state, &byline, PICK(&seed, surnames));
            append_string(*state, &byline, PICK(&seed, given));
        }
        hg_split_authors(*state, &fast, hg_buffer_text(&byline));
        hg_append(*state, &byline, " (1)", 4);
        hg_split_authors(*state, &general, hg_buffer_text(&byline));
        if (hg_strings_count(&fast) != count || hg_strings_count(&general) != count ||
            !hg_text_equal(hg_buffer_text(&fast.bytes), hg_buffer_text(&general.bytes)))
            fail_msg("%.*s", HG_SHOWN(hg_buffer_text(&byline)));
    }
}

static void
assert_utf8(HgText text)
{
    for (size_t at = 0; at < text.length;)
        assert_int_not_equal(hg_next_character(text, &at), HG_REPLACEMENT_CHARACTER);
}

static void
any_text_gives_whole_characters_and_frees_its_scratch(void **state)
{
    static const char *const parts[] = {
        " ",     " ",   ",",   ", ",  ";",    ".",  "-",  "'",     "\"",     "(",      ")",  "{",
        "}",     "[",   "]",   "\\",  "$^",   "@",  "\n", " & ",   " and ",  "J",      "JA", "Jr",
        "Smith", "van", "et",  " al", "Dr.",  "Ph", "D",  "Group", "the",    "for ",   "12", "é",
        "王",    "·",   "вич", "y",   "Neto", "II", "_",  ": ",    "others", "\u0301",
    };
    uint64_t seed = 2;

    for (int trial = 0; trial < 50000; trial++)
    {
        HgArena *arena = hg_arena_create(*state);
        HgBuffer text = {0};
        HgBuffer key = {0};
        HgStrings names = {0};

        for (uint32_t left = hg_random_below(&seed, trial % 10 ? 12 : 90); left > 0; left--)
            append_string(*state, &text, PICK(&seed, parts));
        hg_split_authors(arena, &names, hg_buffer_text(&text));
        for (uint32_t i = 0; i < hg_strings_count(&names); i++)
        {
            assert_true(hg_strings_get(&names, i).length > 0);
            assert_utf8(hg_strings_get(&names, i));
        }

        bool has_key = hg_author_key(arena, &key, hg_buffer_text(&text), trial % 2);

        assert_int_equal(has_key, key.count > 0);
        hg_given_names(arena, &key, hg_buffer_text(&text));
        assert_utf8(hg_buffer_text(&key));
        hg_free(text.items);
        hg_free(key.items);
        hg_free(names.bytes.items);
        hg_free(names.ends.items);
        assert_int_equal(hg_arena_size(arena), 0);
        hg_arena_destroy(arena);
    }
}

int
main(void)
{
    const struct CMUnitTest tests[] = {
        with_arena(given_names_are_folded_words),
        with_arena(namesakes_conflict),
        with_arena(spellings_of_one_person_do_not),
        with_arena(the_fast_path_agrees_with_the_general_one),
        with_arena(any_text_gives_whole_characters_and_frees_its_scratch),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
