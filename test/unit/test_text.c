#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

#include <cmocka.h>

#include "core/base/hash.h"
#include "core/text/elements.h"
#include "core/text/fold.h"
#include "core/text/lexicon.h"
#include "core/text/markup.h"
#include "core/text/material_names.h"
#include "core/text/unicode.h"

#ifndef ROUNDS
#define ROUNDS 20000
#endif

#define PICK(seed, array) (array)[hg_random_below(seed, HG_LENGTH(array))]

static const HgTokenizerOptions with_materials = {.materials = true};

static int
create_arena(void **state)
{
    *state = hg_arena_create(NULL);
    return 0;
}

static int
destroy_arena(void **state)
{
    hg_arena_destroy(*state);
    return 0;
}

static void
add(HgArena *arena, HgBuffer *buffer, const char *string)
{
    hg_append(arena, buffer, string, strlen(string));
}

static const char *
terminated(HgArena *arena, HgBuffer *buffer)
{
    hg_push(arena, buffer, '\0');
    buffer->count--;
    return buffer->items;
}

static const char *
converted(HgArena *arena, void (*convert)(HgArena *, HgBuffer *, HgText), const char *text)
{
    HgBuffer out = {0};

    convert(arena, &out, hg_text(text));
    return terminated(arena, &out);
}

/* "" if the text is no material. */
static const char *
key_of(HgArena *arena, HgText text)
{
    HgBuffer key = {0};

    hg_formula_key(arena, &key, text);
    return terminated(arena, &key);
}

/* Each form as key=spelling, with a star before an entity. */
static const char *
forms_of(HgArena *arena, HgTokenizer *tokenizer, HgText text, HgTokenizerOptions options)
{
    HgIds ids = hg_tokenize(tokenizer, text, options);
    HgBuffer out = {0};

    for (uint32_t i = 0; i < ids.count; i++)
    {
        HgForm form = hg_form(tokenizer, ids.items[i]);

        add(arena, &out, i ? " " : "");
        add(arena, &out, form.kind >= HG_FORM_COMPOUND ? "*" : "");
        hg_append(arena, &out, form.key.bytes, form.key.length);
        add(arena, &out, "=");
        hg_append(arena, &out, form.spelling.bytes, form.spelling.length);
    }
    return terminated(arena, &out);
}

static void
markup_is_reduced_to_text(void **state)
{
    static const char *const cases[][2] = {
        {"N\\'{e}el, M{\\\"u}ller, \\v Simon", "Néel, Müller, Šimon"},
        {"Gro\\ss e, Garc\\'{\\i}a, 5 \\AA thick", "Große, García, 5 Å thick"},
        {"N&eacute;el &#246; &#xF6; R&D &#0; &#xD800;", "Néel ö ö R&D &#0; &#xD800;"},
        {"<i>a</i><br/>T<Tc and x>0", "a T<Tc and x>0"},
        {"$\\rm Mg B_2$~costs $5 or $6", "MgB2 costs 5 or 6"},
        {"$\\frac{1}{2}\\alpha$ \\cite{Li2}x", "1/2α x"},
        {"a\u00A0b\u2013c\u00ADd H₂O", "a b-cd H2O"},
        {"cut \xE2\x82 }{ \\", "cut \uFFFD\uFFFD  "}};

    for (size_t i = 0; i < HG_LENGTH(cases); i++)
        assert_string_equal(converted(*state, hg_plain_text, cases[i][0]), cases[i][1]);
    assert_string_equal(converted(*state, hg_marked_text, "Fe$^{3+}_{a_b}$O<sub>4</sub>"), "Fe\2"
                                                                                           "3+\3\1ab\3O\1"
                                                                                           "4\3");
}

static void
folding_drops_case_accents_and_spare_spaces(void **state)
{
    assert_string_equal(converted(*state, hg_fold, " \tØrsted \u00A0 ŁÓDŹ Straße ﬁn\n"),
                        "orsted lodz strasse fin");
    assert_string_equal(converted(*state, hg_fold, "한글 が"), "한글 が");
}

static void
keys_read_as_chemists_write_them(void **state)
{
    static const char *const keys[] = {"SrTiO3",
                                       "Bi2Se3",
                                       "GaAs",
                                       "H2O",
                                       "CH4",
                                       "NH3",
                                       "C2H6O",
                                       "BiFeO3",
                                       "LiFePO4",
                                       "KH2PO4",
                                       "CeCoIn5",
                                       "LaFeAsO1-xFx",
                                       "YBa2Cu3O7-delta",
                                       "Bi2Sr2CaCu2O8+delta",
                                       "La2-xSrxCuO4",
                                       "Ba0.6K0.4Fe2As2",
                                       "La2/3Ca1/3MnO3",
                                       "Ga1-xMnxAs",
                                       "C60",
                                       "Si",
                                       "graphene",
                                       "Co/Cu"};

    for (size_t i = 0; i < HG_LENGTH(keys); i++)
        assert_string_equal(key_of(*state, hg_text(keys[i])), keys[i]);
}

static void
what_is_no_material_has_no_key(void **state)
{
    static const char *const texts[] = {
        "",      " ",      "/",   "Co/",           "spin",         "sio2",        "ABO3",
        "Fe0",   "Fe02",   "Fe(", "Fe)",           "()",           "Fe1/0",       "Fe-x",
        "Fex-1", "(Fex)x", "T_c", "gold standard", "Fe9999999999", "Fe0.0000001", "(((((((((H)))))))))"};

    for (size_t i = 0; i < HG_LENGTH(texts); i++)
        assert_string_equal(key_of(*state, hg_text(texts[i])), "");
}

static void
every_listed_name_has_a_key_that_is_its_own(void **state)
{
    for (const HgWordList *list = hg_name_lists; list->words; list++)
        for (const char *at = list->words; *at; at += strcspn(at, ";"), at += strspn(at, "; "))
        {
            HgText name = {at, strcspn(at, "=")};
            const HgEntry *entry = hg_lookup(name);

            assert_non_null(entry);
            assert_ptr_equal(entry->meaning, at + name.length + 1);
            if (!(list->roles & (HG_NAME | HG_NAMED)) || !entry->meaning_length)
                continue;

            const char *key = key_of(*state, name);
            uint8_t numbers[HG_ELEMENT_COUNT];

            if (!*key || !hg_material_elements(*state, name, numbers))
                fail_msg("%.*s has no key or no elements", HG_SHOWN(name));
            assert_string_equal(key_of(*state, hg_text(key)), key);
        }
}

static void
order_and_markup_do_not_change_a_key(void **state)
{
    static const char *const amounts[] = {"",    "",    "2", "12", "0.25", "0.75",    "4.2",
                                          "1/3", "2/3", "x", "y",  "1-x",  "2+delta", "0.5-2y"};
    static const char *const common[] = {"H", "D", "O", "C", "B", "Y", "N", "I", "Ti", "Bi", "S", "F", "As"};
    static const char *const styles[] = {"%s$_{%s}$", "%s<sub>%s</sub>", "{\\rm %s}_{%s}"};
    uint64_t seed = 1;

    for (int round = 0; round < ROUNDS; round++)
    {
        HgArena *arena = hg_arena_create(*state);
        HgBuffer spellings[2] = {0};
        const char *units[5][2];
        size_t count = 1 + hg_random_below(&seed, HG_LENGTH(units));
        size_t first = hg_random_below(&seed, (uint32_t) count);

        for (size_t i = 0; i < count; i++)
        {
            units[i][0] = round % 2 ? PICK(&seed, common)
                                    : hg_element(1 + (int) hg_random_below(&seed, HG_DEUTERIUM))->symbol;
            units[i][1] = PICK(&seed, amounts);
        }
        for (size_t i = 0; i < 2 * count; i++)
        {
            const char **unit = units[i < count ? i : (first + 2 * count - i) % count];
            char text[64];

            (void) snprintf(text, sizeof text, PICK(&seed, styles), unit[0], *unit[1] ? unit[1] : "1");
            add(arena, &spellings[i / count], text);
        }

        const char *key = key_of(arena, hg_buffer_text(&spellings[0]));

        if (!*key)
            fail_msg("%s has no key", terminated(arena, &spellings[0]));
        assert_string_equal(key_of(arena, hg_buffer_text(&spellings[1])), key);
        assert_string_equal(key_of(arena, hg_text(key)), key);
        hg_arena_destroy(arena);
    }
}

static void
composition_gives_fractions(void **state)
{
    HgComposition composition;

    assert_true(hg_composition(*state, hg_text("SrTiO3"), &composition));
    assert_int_equal(composition.elements[0], 1ULL << 38 | 1ULL << 22 | 1ULL << 8);
    assert_false(composition.nonstoichiometric);
    assert_float_equal(composition.fractions[8], 0.6F, 1e-6F);
    assert_true(hg_composition(*state, hg_text("Bi1-xSbx"), &composition));
    assert_int_equal(composition.elements[1], 1ULL << (83 - 64));
    assert_true(composition.nonstoichiometric);
    assert_float_equal(composition.fractions[51], 0.05F, 1e-6F);
    assert_false(hg_composition(*state, hg_text("graphene"), &composition));
    assert_false(hg_composition(*state, hg_text("Co/Cu"), &composition));
}

static void
options_change_only_the_materials(void **state)
{
    HgTokenizer *tokenizer = hg_tokenizer_create(*state);
    HgText text = hg_text("Co/Cu and zinc oxide on MgO$_{}$ substrates");

    assert_string_equal(forms_of(*state, tokenizer, text, with_materials),
                        "*Co=Co *Cu=Cu and=and *ZnO=zinc oxide on=on mgo=MgO substrat=substrates");
    assert_string_equal(forms_of(*state, tokenizer, text, (HgTokenizerOptions){true, true}),
                        "*Co/Cu=Co/Cu and=and *ZnO=zinc oxide on=on mgo=MgO substrat=substrates");
    assert_string_equal(forms_of(*state, tokenizer, text, (HgTokenizerOptions){0}),
                        "co=Co cu=Cu and=and zinc=zinc oxid=oxide on=on mgo=MgO substrat=substrates");
}

static HgText
random_text(HgArena *arena, uint64_t *seed)
{
    static const char *const pieces[] = {
        " ",      " ",       " ",        " ",      "$",        "_",
        "^",      "{",       "}",        "\\",     "(",        ")",
        "[",      "]",       "-",        "+",      "/",        ",",
        ".",      ":",       "·",        "~",      "'",        "=",
        "*",      "&",       ";",        "<",      ">",        "0",
        "1",      "2",       "3",        "0.5",    "111",      "x",
        "y",      "d",       "s",        "H2O",    "Fe",       "O",
        "Co",     "In",      "Bi",       "H",      "D",        "I",
        "W",      "GaAs",    "MoS",      "ET",     "lead",     "zinc",
        "oxide",  "and",     "anti",     "type",   "graphene", "ise",
        "centre", "δ",       "₂",        "³",      "é",        "ﷺ",
        "ʰ",      "\u0301",  "\u00AD",   "\xFF",   "\xE2\x82", "\1",
        "\\rm ",  "\\'",     "\\delta",  "\\frac", "\\cite{",  "\\textsubscript",
        "&lt;",   "&#1;",    "<sub>",    "</sub>", "<math>",   "</math>",
        "<msub>", "</msub>", "<mi a=b>", "</mi>",  "<p>",      "<annotation>"};
    HgBuffer text = {0};

    for (uint32_t count = hg_random_below(seed, *seed % 16 ? 12 : 400); count > 0; count--)
    {
        const char *piece = PICK(seed, pieces);

        for (uint32_t times = *seed % 512 ? 1 : hg_random_below(seed, 600); times > 0; times--)
            add(arena, &text, piece);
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
    HgTokenizer *used = hg_tokenizer_create(*state);
    uint64_t seed = 2;

    for (int round = 0; round < ROUNDS; round++)
    {
        HgArena *arena = hg_arena_create(*state);
        HgText text = random_text(arena, &seed);
        HgTokenizerOptions options = {round % 4 != 0, round % 2};
        const char *key = key_of(arena, text);

        assert_string_equal(key_of(arena, hg_text(key)), key);
        assert_string_equal(forms_of(arena, used, text, options),
                            forms_of(arena, hg_tokenizer_create(arena), text, options));

        HgIds ids = hg_tokenize(used, text, options);

        for (uint32_t i = 0; i < ids.count; i++)
        {
            HgForm form = hg_form(used, ids.items[i]);

            assert_storable(form.key);
            assert_storable(form.spelling);
            if (form.kind < HG_FORM_COMPOUND)
                assert_int_equal(form.kind == HG_FORM_FILLER, hg_is_filler(form.key));
            else
                assert_string_equal(key_of(arena, form.key), hg_text_copy(arena, form.key).bytes);
        }
        hg_arena_destroy(arena);
    }
}

#define TEST(function) cmocka_unit_test_setup_teardown(function, create_arena, destroy_arena)

int
main(void)
{
    const struct CMUnitTest tests[] = {TEST(markup_is_reduced_to_text),
                                       TEST(folding_drops_case_accents_and_spare_spaces),
                                       TEST(keys_read_as_chemists_write_them),
                                       TEST(what_is_no_material_has_no_key),
                                       TEST(every_listed_name_has_a_key_that_is_its_own),
                                       TEST(order_and_markup_do_not_change_a_key),
                                       TEST(composition_gives_fractions),
                                       TEST(options_change_only_the_materials),
                                       TEST(any_bytes_give_the_same_sound_forms_whatever_came_before)};

    return cmocka_run_group_tests(tests, NULL, NULL);
}
