/*
 * Judges a formula by its spelling alone. The word lists have the first say. A lone element's trust depends
 * on what else its symbol could be. A compound must make chemical sense (no excess of anions, no radical) and
 * must not look like an acronym. context.c then weighs the trust against the text.
 */
#include "core/chemistry/plausible.h"

#include "core/chemistry/elements.h"
#include "core/chemistry/material_words.h"
#include "core/words/unicode.h"

/* How far anions may outweigh several kinds of cation, since the table has only usual valences. */
#define VALENCE_SLACK 1.21
/* Larger amounts are model numbers and years. */
#define MAX_AMOUNT 400

static int
count_with(const HgFormula *formula, HgElementTrait traits)
{
    int count = 0;

    for (int i = 0; i < formula->count; i++)
        count += hg_element_is(formula->atoms[i].element, traits);
    return count;
}

static bool
has_hydrogen(const HgFormula *formula)
{
    return hg_formula_atom(formula, HG_HYDROGEN) || hg_formula_atom(formula, HG_DEUTERIUM);
}

static bool
all_whole(const HgFormula *formula)
{
    for (int i = 0; i < formula->count; i++)
        if (!hg_amount_is_whole(&formula->atoms[i].amount))
            return false;
    return true;
}

static HgTrust
element_trust(const HgFormula *formula, HgText spelling)
{
    const HgAtom *atom = &formula->atoms[0];
    const char *symbol = hg_element(atom->element)->symbol;

    if (!hg_amount_is(&atom->amount, 1) || formula->notation & (HG_HAS_AMOUNT | HG_HAS_GROUP) || !symbol[1] ||
        hg_element_is(atom->element, HG_RARE | HG_FLEETING))
        return HG_TRUST_NEVER;
    if (formula->notation & (HG_HAS_CHARGE | HG_HAS_LABEL))
        return HG_TRUST_ALWAYS;
    return hg_listed(" In As He Be La ", spelling) ? HG_TRUST_MID_SENTENCE : HG_TRUST_SYMBOL;
}

/* CuO2, MnO6 and SO4 have more oxygen than their cations can hold: they are parts of something else. */
static bool
has_excess_anions(const HgFormula *formula)
{
    bool has_oxygen = hg_formula_atom(formula, HG_OXYGEN);
    double positive = 0;
    double negative = 0;
    int cations = 0;

    if (formula->count == 2 && has_oxygen && count_with(formula, HG_PEROXIDE))
        return hg_amount_value(&hg_formula_atom(formula, HG_OXYGEN)->amount, 0) > 3;
    for (int i = 0; i < formula->count; i++)
    {
        int element = formula->atoms[i].element;
        /* A variable that stands alone, as in NaxCoO2, may be large. */
        double amount = hg_amount_value(&formula->atoms[i].amount, 0);
        double most =
            formula->atoms[i].amount.present & 1 ? amount : hg_amount_value(&formula->atoms[i].amount, 1);

        if (element == HG_OXYGEN)
            negative += 2 * amount;
        else if (element == HG_FLUORINE || (hg_element_is(element, HG_HALOGEN) && !has_oxygen))
            negative += amount;
        else
        {
            positive += hg_element(element)->max_valence * most;
            cations++;
        }
    }
    return cations && negative > positive * (cations > 1 || !all_whole(formula) ? VALENCE_SLACK : 1);
}

/* CH3, NH4 and PF6 have an odd count of electrons, as no stable molecule of their kind has. */
static bool
is_radical(const HgFormula *formula)
{
    int64_t electrons = 0;

    if (count_with(formula, HG_NONMETAL) < formula->count || !all_whole(formula) ||
        !(has_hydrogen(formula) || count_with(formula, HG_HALOGEN)))
        return false;
    for (int i = 0; i < formula->count; i++)
        electrons += (int64_t) formula->atoms[i].element * formula->atoms[i].amount.coefficients[0].numerator;
    return electrons % 2;
}

static bool
is_in_order(const HgFormula *formula)
{
    for (int i = 1; i < formula->count; i++)
        if (hg_element(formula->atoms[i - 1].element)->rank > hg_element(formula->atoms[i].element)->rank)
            return false;
    return !(formula->notation & HG_HAS_REPEAT);
}

/* Capitals and digits also spell genes, space groups and models: H3K4, PI3K, CP1, HSP70. */
static bool
capitals_are_formula(const HgFormula *formula, HgText spelling)
{
    int first = formula->atoms[0].element;
    int last = formula->last_element;
    bool ends_in_anion = last == HG_OXYGEN || last == HG_FLUORINE || last == HG_HYDROGEN;
    bool has_metal = count_with(formula, HG_NONMETAL) < formula->count;
    bool is_organic = hg_formula_atom(formula, HG_CARBON) && has_hydrogen(formula);

    if (!(formula->notation & HG_HAS_AMOUNT) ||
        (formula->notation & HG_HAS_WRITTEN_ONE && all_whole(formula)))
        return false;
    if (formula->notation & HG_HAS_BRACKETED_AMOUNT && hg_text_starts_with(spelling, hg_text("S")))
        return false;
    if (formula->notation & HG_HAS_GROUP)
        return formula->count > 2;
    if (hg_formula_atom(formula, HG_DEUTERIUM) && !(formula->notation & HG_HAS_SUBSCRIPT))
        return false;
    if (is_organic && hg_leading_capitals(spelling) <= 2 && (first == HG_CARBON || first == HG_HYDROGEN))
        return !has_metal || formula->count > 3;

    if (has_metal && hg_element_is(first, HG_NONMETAL))
        return formula->count > 2 && last == HG_OXYGEN &&
               hg_is_digit(hg_byte_at(spelling, spelling.length - 1));
    if (ends_in_anion)
        return hg_leading_capitals(spelling) <= 4 && (formula->count > 2 || is_in_order(formula));
    return hg_leading_capitals(spelling) <= 2 && (is_in_order(formula) || formula->count > 3);
}

/* Acronyms with a symbol in them or an "s" after them: NCs, SiNWs, FeSC, CuII, PNIPAm. */
static bool
has_acronym(HgText spelling)
{
    for (size_t at = 0; at < spelling.length; at++)
    {
        HgText rest = hg_slice(spelling, at, spelling.length);
        HgText run = hg_slice(rest, 0, hg_leading_capitals(rest));
        bool is_plural = run.length + 1 == rest.length && rest.bytes[run.length] == 's';
        bool is_arsenide = is_plural && run.length && run.bytes[run.length - 1] == 'A' && at > 0;

        if (run.length < rest.length && run.length && (!is_plural || is_arsenide || run.length == 1))
            run.length--;
        if (run.length > 2 && !hg_listed(" OOH SCN OCN NCN BCN CNO HCO HSO ", run))
            return true;
        if (run.length == 2 && (at == 0 || is_plural || hg_listed(" NW NP NC NF NS PC SC II IV ", run)) &&
            !(at == 0 && hg_listed(" KH KB KV YB VO UO WO ", run) && !is_plural))
            return true;
        at += run.length;
    }
    return false;
}

static bool
bare_symbols_are_formula(const HgFormula *formula, HgText spelling)
{
    if (count_with(formula, HG_RARE | HG_NOBLE) || hg_formula_atom(formula, HG_DEUTERIUM) ||
        has_acronym(spelling))
        return false;
    return !(formula->notation & HG_HAS_REPEAT) || has_hydrogen(formula) ||
           hg_formula_atom(formula, HG_CARBON);
}

static bool
has_two_letter_symbol(const HgFormula *formula)
{
    for (int i = 0; i < formula->count; i++)
        if (hg_element(formula->atoms[i].element)->symbol[1])
            return true;
    return false;
}

static bool
has_symbol(const HgFormula *formula, const char *symbol)
{
    return hg_formula_atom(formula, hg_element_number(symbol[0], symbol[1]));
}

/* Re is any rare earth in the families ReFeAsO, ReBa2Cu3O7 and ReOBiS2. */
static bool
stands_for_rare_earth(const HgFormula *formula, HgText spelling)
{
    return hg_text_starts_with(spelling, hg_text("Re")) && has_symbol(formula, "O") &&
           (has_symbol(formula, "As") || has_symbol(formula, "Bi") ||
            (has_symbol(formula, "Ba") && has_symbol(formula, "Cu")));
}

/* Most of a ligand's initials and of a Roman numeral also parse: Zn2(BDC)2, (III,Mn)V. */
static bool
has_false_symbols(const HgFormula *formula, HgText spelling)
{
    for (size_t at = 0; at + 1 < spelling.length; at++)
    {
        char next = spelling.bytes[at + 1];

        if (spelling.bytes[at] == 'D' && hg_is_upper(next) && next != 'O' &&
            !(formula->notation & HG_HAS_ABBREVIATION))
            return true;
        if (spelling.bytes[at] == 'I' && next == 'I' && !(formula->notation & HG_HAS_LABEL))
            return true;
    }
    /* A temperature: Tc100K, but not 23Na40K. */
    if (hg_byte_at(spelling, spelling.length - 1) == 'K' &&
        hg_is_digit(hg_byte_at(spelling, spelling.length - 2)) && !hg_is_digit(spelling.bytes[0]))
        return true;
    /* An atomic state: Yb(3P2). */
    if (formula->count == 2 && formula->notation & HG_HAS_SUPERSCRIPT && formula->notation & HG_HAS_GROUP)
        return true;
    if (stands_for_rare_earth(formula, spelling))
        return true;
    /* Py is permalloy. */
    return hg_text_starts_with(spelling, hg_text("Py")) && !(formula->notation & HG_HAS_SUBSCRIPT);
}

static bool
is_compound(const HgFormula *formula, HgText spelling)
{
    if (formula->notation & HG_HAS_CHARGE && hg_byte_at(spelling, spelling.length - 1) <= '-')
        return false;
    /* Ac is acetate. */
    if (count_with(formula, HG_FLEETING) || has_symbol(formula, "Ac") || has_false_symbols(formula, spelling))
        return false;
    for (int i = 0; i < formula->count; i++)
        if (hg_amount_value(&formula->atoms[i].amount, 0) > MAX_AMOUNT)
            return false;
    if (formula->notation & HG_HAS_TERMINATION)
        return true;
    /* MACl and (PEA)2PbI4, but not MAI, BAF or PA6. */
    if (formula->notation & HG_HAS_AMMONIUM)
        return has_two_letter_symbol(formula) && !count_with(formula, HG_RARE) &&
               (hg_count_bytes(spelling, hg_is_digit)
                    ? count_with(formula, HG_HALOGEN) || has_symbol(formula, "Pb")
                    : formula->count == 4 && hg_element_is(formula->last_element, HG_HALOGEN));
    /* An ion's initials alone, such as ET or MA, are mostly other acronyms. */
    if (formula->notation & HG_HAS_ABBREVIATION)
        return formula->count > 3 &&
               (hg_count_bytes(spelling, hg_is_digit) || hg_byte_at(spelling, spelling.length - 1) == 'c') &&
               (formula->notation & HG_HAS_GROUP || has_two_letter_symbol(formula));
    if (has_excess_anions(formula) || is_radical(formula))
        return false;
    /* An x or y may as well be a letter of a word: SyF, AmyP. */
    bool has_numbers = hg_count_bytes(spelling, hg_is_digit) || formula->notation & HG_HAS_SUBSCRIPT;

    if (!has_two_letter_symbol(formula))
        return (has_numbers || hg_listed(" VOx WOx UOx CNx BNx ", spelling)) &&
               capitals_are_formula(formula, spelling);
    return has_numbers || bare_symbols_are_formula(formula, spelling);
}

static uint32_t
listed_roles(const HgFormula *formula, HgText spelling)
{
    if (formula->notation & HG_HAS_BRACKETED_AMOUNT)
        return hg_listed(" C(60) C(70) NO(2) D(2)O H(3)S ", spelling) ? HG_TRUSTED : 0;
    if (formula->notation & HG_HAS_SUBSCRIPT || !(formula->notation & HG_HAS_SUPERSCRIPT))
        return hg_roles(spelling);
    /* H squared is not H2, but a power of GeV is still a unit. */
    while (spelling.length && !hg_is_alpha(spelling.bytes[spelling.length - 1]))
        spelling.length--;
    return hg_roles(spelling) & HG_DENIED;
}

HgTrust
hg_formula_trust(const HgFormula *formula, HgText spelling)
{
    uint32_t roles = listed_roles(formula, spelling);

    if (roles & HG_DENIED)
        return HG_TRUST_NEVER;
    if (roles & (HG_TRUSTED | HG_DOUBTED))
        return roles & HG_TRUSTED ? HG_TRUST_ALWAYS : HG_TRUST_SUPPORTED;
    if (formula->count == 1)
        return element_trust(formula, spelling);
    return is_compound(formula, spelling) ? HG_TRUST_ALWAYS : HG_TRUST_NEVER;
}
