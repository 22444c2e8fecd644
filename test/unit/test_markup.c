/* Markup, letter case and accents reduced to plain text. */
#include "core/base/hash.h"
#include "core/words/fold.h"
#include "core/words/readable.h"
#include "core/words/unicode.h"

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
        {"\\ifmmode \\check{Z}\\else \\v{Z}\\fi{}agar", "Žagar"},
        {"TiO<sub>2 </sub>coated Ba<sub>2 </sub>TiO<sub>4</sub>", "TiO2 coated Ba2TiO4"},
        {"H<sub>2 and more", "H2 and more"},
        {"Bi{\\textless}sub{\\textgreater}2$\\less$/sub$\\greater$ &amp;lt;i&amp;gt;a", "Bi2 a"},
        {"of<math><msub><mi>Bi</mi> "
         "<mn>2</mn></msub></math>Se<math><msub><mrow/><mn>3</mn></msub></math>under",
         "of Bi2Se3 under"},
        {"<math><mmultiscripts><mi>Si</mi><mprescripts/><none/><mn>29</mn></mmultiscripts></math>", "29Si"},
        {"a<math><mi>GaN</mi></math>Film in 2D<math><mi>C</mi></math>", "a GaN Film in 2D C"},
        {"<math><mi>Ca</mi><msub><mfenced><mi>OH</mi></mfenced><mn>2</mn></msub></math>", "Ca(OH)2"},
        {"cut \xE2\x82 }{ \\", "cut \uFFFD\uFFFD  "}};

    for (size_t i = 0; i < HG_LENGTH(cases); i++)
        assert_string_equal(converted(*state, hg_plain_text, cases[i][0]), cases[i][1]);
    assert_string_equal(converted(*state, hg_marked_text, "Fe$^{3+}_{a_b}$O<sub>4</sub>"),
                        "Fe\0023+\003\001ab\003O\0014\003");
}

static void
readable_text_keeps_what_the_terms_depend_on(void **state)
{
    static const struct
    {
        HgMarkupMode mode;
        const char *text;
        const char *readable;
    } cases[] = {{HG_READABLE_HTML, " <p>C<sub>60</sub>,\n P<sub>r</sub></p>", "C₆₀, P<sub>r</sub>"},
                 {HG_READABLE_HTML, "SO<sub>4</sub><sup>2-</sup> <i>x</i>&lt;y", "SO₄²⁻ x<y"},
                 {HG_READABLE_HTML, "<title>Abstract</title>~5 {111} – $a_b$ \\cite{c}\37d",
                  "~5 {111} – $a_b$ \\cite{c}\37d"},
                 {HG_READABLE_LATEX, "{N}\\'eel~{\\&} \\emph{La}$_{1 - x}$ ~5% a_b \\LaTeX",
                  "Néel & La$_{1 - x}$ ~5% a_b \\LaTeX"},
                 {HG_READABLE_LATEX, "Co{\\textbar}Pt", "Co\\textbar Pt"},
                 {HG_READABLE_LATEX, "P\\textsubscript{r} SiO\\_2 costs $5", "P<sub>r</sub> SiO₂ costs $5"}};

    for (size_t i = 0; i < HG_LENGTH(cases); i++)
    {
        HgBuffer out = {0};

        hg_readable_text(*state, &out, hg_text(cases[i].text), cases[i].mode);
        assert_string_equal(as_string(*state, &out), cases[i].readable);
    }
}

static void
any_markup_gives_readable_text_without_marks(void **state)
{
    static const char *const pieces[] = {"<sub>",
                                         "</sub>",
                                         "<sup>",
                                         "</sup>",
                                         "<math>",
                                         "</math>",
                                         "<mmultiscripts>",
                                         "</mmultiscripts>",
                                         "<mprescripts/>",
                                         "<mi>",
                                         "</mi>",
                                         "<mfenced>",
                                         "<p>",
                                         "$",
                                         "\\(",
                                         "{",
                                         "}",
                                         "_",
                                         "\\ifmmode",
                                         "\\else",
                                         "\\'",
                                         "&#1;",
                                         "\1",
                                         "₂",
                                         "é",
                                         "2",
                                         "of",
                                         " "};
    uint64_t seed = 1;

    for (int trial = 0; trial < 30000; trial++)
    {
        HgArena *arena = hg_arena_create(*state);
        HgBuffer text = {0};
        HgBuffer out = {0};

        for (uint32_t left = 1 + hg_random_below(&seed, 16); left > 0; left--)
            append_string(arena, &text, PICK(&seed, pieces));
        hg_readable_text(arena, &out, hg_buffer_text(&text),
                         trial % 2 ? HG_READABLE_HTML : HG_READABLE_LATEX);
        for (size_t at = 0; at < out.count;)
        {
            int32_t character = hg_next_character(hg_buffer_text(&out), &at);

            assert_true(character >= ' ' && character != HG_REPLACEMENT_CHARACTER);
        }
        hg_arena_destroy(arena);
    }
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
        with_arena(readable_text_keeps_what_the_terms_depend_on),
        with_arena(any_markup_gives_readable_text_without_marks),
        with_arena(folding_drops_case_accents_and_spare_spaces),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
