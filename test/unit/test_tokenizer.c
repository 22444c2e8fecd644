/* The tokenizer's options, and its cache on any bytes. */
#include "core/chemistry/chemistry.h"
#include "core/words/stem.h"
#include "core/words/unicode.h"

#include "keys.h"

#define ROUNDS 20000

/* Each form as key=spelling, with a star before an entity. */
static const char *
forms_of(HgArena *arena, HgTokenizer *tokenizer, HgText text, HgTokenizerOptions options)
{
    HgIds ids = hg_tokenize(tokenizer, text, options);
    HgBuffer out = {0};

    for (uint32_t i = 0; i < ids.count; i++)
    {
        HgForm form = hg_form(tokenizer, ids.items[i]);

        append_string(arena, &out, i ? " " : "");
        append_string(arena, &out, form.kind >= HG_FORM_ENTITY ? "*" : "");
        hg_append(arena, &out, form.key.bytes, form.key.length);
        append_string(arena, &out, "=");
        hg_append(arena, &out, form.spelling.bytes, form.spelling.length);
    }
    return as_string(arena, &out);
}

static void
options_change_only_the_materials(void **state)
{
    HgTokenizer *tokenizer = hg_tokenizer_create(*state, &hg_chemistry);
    HgText text = hg_text("Co/Cu and zinc oxide on MgO$_{}$ substrates");

    assert_string_equal(forms_of(*state, tokenizer, text, (HgTokenizerOptions){.entities = true}),
                        "*Co=Co *Cu=Cu and=and *ZnO=zinc oxide on=on mgo=MgO substrat=substrates");
    assert_string_equal(forms_of(*state, tokenizer, text, (HgTokenizerOptions){true, .joins_at_slash = true}),
                        "*Co/Cu=Co/Cu and=and *ZnO=zinc oxide on=on mgo=MgO substrat=substrates");
    assert_string_equal(forms_of(*state, tokenizer, text, (HgTokenizerOptions){0}),
                        "co=Co cu=Cu and=and zinc=zinc oxid=oxide on=on mgo=MgO substrat=substrates");
}

static void
assert_materials(HgArena *arena, const char *text, const char *expected)
{
    HgTokenizer *tokenizer = hg_tokenizer_create(arena, &hg_chemistry);
    HgIds ids = hg_tokenize(tokenizer, hg_text(text), (HgTokenizerOptions){.entities = true});
    HgBuffer out = {0};

    for (uint32_t i = 0; i < ids.count; i++)
    {
        HgForm form = hg_form(tokenizer, ids.items[i]);

        if (form.kind < HG_FORM_ENTITY)
            continue;
        append_string(arena, &out, out.count ? " " : "");
        hg_append(arena, &out, form.spelling.bytes, form.spelling.length);
    }
    assert_string_equal(as_string(arena, &out), expected);
}

static void
a_formula_runs_through_a_line_continuation(void **state)
{
    static const char *const cases[][2] = {
        {"Bi$_{2}$% Te$_{3}$ films", "Bi2Te3"},
        {"Bi$_2$%\r\nTe%\n$_3$.", "Bi2Te3"},
        {"Bi$_{2}$Te$% _{3}$", "Bi2Te3"},
        {"Bi$_{% 2}$Te$_{3% }$", "Bi2Te3"},
        {"NiGa$_{2}% $S$_{4}$", "NiGa2S4"},
        {"$Bi_{2}% Te_{3}$", "Bi2Te3"},
        {"La$_{0.67}$% Ca$_{0.33}$% MnO$_3$", "La0.67Ca0.33MnO3"},
        {"Cu$_3$% (OH)$_2$F$_4$", "Cu3(OH)2F4"},
        {"MgB$_2$% Then", "MgB2"},
        {"ZnO with $5$% Al$_2$O$_3$, 2 wt% TiO$_2$ and $10^{-2}$% MgO", "ZnO Al2O3 TiO2 MgO"}};

    for (size_t i = 0; i < HG_LENGTH(cases); i++)
        assert_materials(*state, cases[i][0], cases[i][1]);
}

static void
a_citation_is_no_amount(void **state)
{
    static const char *const cases[][2] = {{"LaPtBi[12] and GdPtBi[13])", "LaPtBi GdPtBi"},
                                           {"HgTe[1-3], FeSe[8][9].", "HgTe FeSe"},
                                           {"Bi$_2$Se$_3$[1,2] and MnSi[1, 2]", "Bi2Se3 MnSi"},
                                           {"(In,Fe)As[18,19]", "(In,Fe)As"},
                                           {"LaSb[4]-based", "LaSb"},
                                           {"Bi[2]Te[3]", "Bi[2]Te[3]"},
                                           {"K3[Fe(CN)6]", "K3[Fe(CN)6]"}};

    for (size_t i = 0; i < HG_LENGTH(cases); i++)
        assert_materials(*state, cases[i][0], cases[i][1]);
}

static HgText
random_text(HgArena *arena, uint64_t *seed)
{
    static const char *const pieces[] = {
        " ",      " ",          " ",        " ",      "$",        "_",
        "^",      "{",          "}",        "\\",     "(",        ")",
        "[",      "]",          "-",        "+",      "/",        ",",
        ".",      ":",          "·",        "~",      "'",        "=",
        "*",      "&",          ";",        "<",      ">",        "0",
        "1",      "2",          "3",        "0.5",    "111",      "x",
        "y",      "d",          "s",        "H2O",    "Fe",       "O",
        "Co",     "In",         "Bi",       "H",      "D",        "I",
        "W",      "GaAs",       "MoS",      "ET",     "lead",     "zinc",
        "oxide",  "and",        "anti",     "type",   "graphene", "ise",
        "centre", "δ",          "₂",        "³",      "é",        "ﷺ",
        "ʰ",      "\u0301",     "\u00AD",   "\xFF",   "\xE2\x82", "\1",
        "\\rm ",  "\\'",        "\\delta",  "\\frac", "\\cite{",  "\\textsubscript",
        "&lt;",   "&#1;",       "<sub>",    "</sub>", "<math>",   "</math>",
        "<msub>", "</msub>",    "<mi a=b>", "</mi>",  "<p>",      "<annotation>",
        "%",      "% ",         "$_2$",     "Ti-",    "6Al",      "wt",
        "ZIF",    "NMC",        "811",      "PEA",    "(BPA)",    "PbI",
        "n",      "α",          "Tx",       "MX2",    "(M=",      "X",
        "(1-x)",  "center dot", "LFP"};
    HgBuffer text = {0};

    for (uint32_t count = hg_random_below(seed, *seed % 16 ? 12 : 400); count > 0; count--)
    {
        const char *piece = PICK(seed, pieces);

        for (uint32_t times = *seed % 512 ? 1 : hg_random_below(seed, 600); times > 0; times--)
            append_string(arena, &text, piece);
    }

    /* With no spare bytes after it, a sanitizer sees any read past the end. */
    char *exact = hg_new(arena, char, text.count);

    memcpy(exact, hg_buffer_text(&text).bytes, text.count);
    return (HgText){exact, text.count};
}

static void
assert_storable(HgText text)
{
    assert_in_range(text.length, 1, HG_MAX_TERM_BYTES);
    for (size_t at = 0; at < text.length;)
    {
        int32_t character = hg_next_character(text, &at);

        assert_true(character >= ' ' && character != HG_REPLACEMENT_CHARACTER);
    }
}

static void
any_bytes_give_the_same_sound_forms_whatever_came_before(void **state)
{
    HgTokenizer *used = hg_tokenizer_create(*state, &hg_chemistry);
    uint64_t seed = 2;

    for (int round = 0; round < ROUNDS; round++)
    {
        HgArena *arena = hg_arena_create(*state);
        HgText text = random_text(arena, &seed);
        HgTokenizerOptions options = {round % 4 != 0, .joins_at_slash = round % 2};
        const char *key = key_of(arena, text);

        assert_string_equal(key_of(arena, hg_text(key)), key);
        assert_string_equal(forms_of(arena, used, text, options),
                            forms_of(arena, hg_tokenizer_create(arena, &hg_chemistry), text, options));

        HgIds ids = hg_tokenize(used, text, options);

        for (uint32_t i = 0; i < ids.count; i++)
        {
            HgForm form = hg_form(used, ids.items[i]);

            assert_storable(form.key);
            assert_storable(form.spelling);
            if (form.kind < HG_FORM_ENTITY)
                assert_int_equal(form.kind == HG_FORM_FILLER, hg_is_filler(form.key));
            else
                assert_string_equal(key_of(arena, form.key), hg_text_copy(arena, form.key).bytes);
        }
        hg_arena_destroy(arena);
    }
}

int
main(void)
{
    const struct CMUnitTest tests[] = {
        with_arena(options_change_only_the_materials),
        with_arena(a_formula_runs_through_a_line_continuation),
        with_arena(a_citation_is_no_amount),
        with_arena(any_bytes_give_the_same_sound_forms_whatever_came_before),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
