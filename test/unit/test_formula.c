/* The keys and compositions of materials. */
#include <stdio.h>

#include "core/chemistry/elements.h"
#include "core/chemistry/material_words.h"

#include "keys.h"

#define ROUNDS 20000

static void
keys_read_as_chemists_write_them(void **state)
{
    static const char *const keys[] = {
        "SrTiO3",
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
        "Co/Cu",
        "Ti-6Al-4V",
        "ZIF-8",
        "(BPA)2PbBr4",
        "KxFe2-ySe2",
        "carbon nanotube",
    };

    for (size_t i = 0; i < HG_LENGTH(keys); i++)
        assert_string_equal(key_of(*state, hg_text(keys[i])), keys[i]);
}

static void
a_shared_site_takes_new_variables_unless_its_shares_are_written(void **state)
{
    static const char *const cases[][2] = {
        {"(Ga,Mn)As", "Ga1-xMnxAs"},
        {"(Dy,Ho)N", "Dy1-xHoxN"},
        {"Pb1-xSnx(Te,Se)", "Pb1-xSnxTe1-ySey"},
        {"(Bi,Sb)2Te3-x", "Bi2-2ySb2yTe3-x"},
        {"(Na0.5Bi0.5,Ba)TiO3", "Na0.5-0.5xBi0.5-0.5xBaxTiO3"},
        {"(Mg0.75,Fe0.25)O", "Mg0.75Fe0.25O"},
        {"(Mg0.8, Fe0.1, Mn0.1)2SiO4", "Mg1.6Fe0.2Mn0.2SiO4"},
        {"(La1-x,Srx)MnO3", "La1-xSrxMnO3"},
    };

    for (size_t i = 0; i < HG_LENGTH(cases); i++)
    {
        const char *key = key_of(*state, hg_text(cases[i][0]));

        assert_string_not_equal(key, "");
        assert_string_equal(key, key_of(*state, hg_text(cases[i][1])));
    }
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
    for (const HgWordList *list = hg_material_words_lists; list->words; list++)
        for (const char *at = list->words; strchr(at, '='); at += strcspn(at, ";"), at += strspn(at, "; "))
        {
            HgText name = {at, strcspn(at, "=")};
            const HgLexeme *entry = hg_lookup(name);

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
            append_string(arena, &spellings[i / count], text);
        }

        const char *key = key_of(arena, hg_buffer_text(&spellings[0]));

        if (!*key)
            fail_msg("%s has no key", as_string(arena, &spellings[0]));
        assert_string_equal(key_of(arena, hg_buffer_text(&spellings[1])), key);
        assert_string_equal(key_of(arena, hg_text(key)), key);
        hg_arena_destroy(arena);
    }
}

static void
composition_gives_fractions(void **state)
{
    HgComposition composition;

    assert_true(hg_composition(hg_text("SrTiO3"), &composition));
    assert_int_equal(composition.elements[0], 1ULL << 38 | 1ULL << 22 | 1ULL << 8);
    assert_false(composition.nonstoichiometric);
    assert_float_equal(composition.fractions[8], 0.6F, 1e-6F);
    assert_true(hg_composition(hg_text("Bi1-xSbx"), &composition));
    assert_int_equal(composition.elements[1], 1ULL << (83 - 64));
    assert_true(composition.nonstoichiometric);
    assert_float_equal(composition.fractions[51], 0.05F, 1e-6F);
    assert_false(hg_composition(hg_text("graphene"), &composition));
    assert_false(hg_composition(hg_text("Co/Cu"), &composition));
}

int
main(void)
{
    const struct CMUnitTest tests[] = {
        with_arena(keys_read_as_chemists_write_them),
        with_arena(a_shared_site_takes_new_variables_unless_its_shares_are_written),
        with_arena(what_is_no_material_has_no_key),
        with_arena(every_listed_name_has_a_key_that_is_its_own),
        with_arena(order_and_markup_do_not_change_a_key),
        with_arena(composition_gives_fractions),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
