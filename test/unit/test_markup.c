/* Markup, letter case and accents reduced to plain text. */
#include "core/words/fold.h"
#include "core/words/markup.h"

#include "fixtures.h"

static const char *
converted(HgArena *arena, void (*convert)(HgArena *, HgBuffer *, HgText), const char *text)
{
    HgBuffer out = {0};

    convert(arena, &out, hg_text(text));
    return as_string(arena, &out);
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
        {"$% \\alpha$ at $5% $, 5\\% and 5% more", "α at 5%, 5% and 5% more"},
        {"a\u00A0b\u2013c\u00ADd H₂O", "a b-cd H2O"},
        {"cut \xE2\x82 }{ \\", "cut \uFFFD\uFFFD  "}};

    for (size_t i = 0; i < HG_LENGTH(cases); i++)
        assert_string_equal(converted(*state, hg_plain_text, cases[i][0]), cases[i][1]);
    assert_string_equal(converted(*state, hg_marked_text, "Fe$^{3+}_{a_b}$O<sub>4</sub>"),
                        "Fe\0023+\003\001ab\003O\0014\003");
}

static void
folding_drops_case_accents_and_spare_spaces(void **state)
{
    assert_string_equal(converted(*state, hg_fold, " \tØrsted \u00A0 ŁÓDŹ Straße ﬁn\n"),
                        "orsted lodz strasse fin");
    assert_string_equal(converted(*state, hg_fold, "한글 が"), "한글 が");
    assert_string_equal(
        converted(*state, hg_fold, "\u1112\u1161\u11AB \u304B\u3099 \uFF76\uFF9E \u339D \uA722"),
        "한 が ガ cm \uA723");
}

int
main(void)
{
    const struct CMUnitTest tests[] = {
        with_arena(markup_is_reduced_to_text),
        with_arena(folding_drops_case_accents_and_spare_spaces),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
