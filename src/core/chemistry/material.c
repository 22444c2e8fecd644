/* Writes a composition as its key: in one fixed order, which is the chemists' where a rule can tell. */
#include "core/chemistry/material.h"

#include "core/chemistry/elements.h"
#include "core/chemistry/material_words.h"
#include "core/words/unicode.h"

/* The two bytes that can be added to keep a key from being read as something else. */
#define GUARD_BYTES 2

static bool
has_trait(const HgFormula *formula, HgElementTrait trait)
{
    for (int i = 0; i < formula->count; i++)
        if (hg_element_is(formula->atoms[i].element, trait))
            return true;
    return false;
}

static int
rank(const HgFormula *formula, int element)
{
    bool is_hydrogen = element == HG_HYDROGEN || element == HG_DEUTERIUM;
    bool has_oxygen = hg_formula_atom(formula, HG_OXYGEN);

    /* Right after the alkali metals: Na0.5Bi0.5TiO3. */
    if (hg_element_is(element, HG_HEAVY_CATION) && has_oxygen && has_trait(formula, HG_TRANSITION))
        return hg_element(hg_element_number('L', 'i'))->rank * 256 + hg_element(element)->rank;
    /* Right after carbon, as in C2H7N, or before the acid's other elements, as in KH2PO4. */
    if (is_hydrogen && (has_oxygen || hg_formula_atom(formula, HG_CARBON)))
        return hg_element(HG_CARBON)->rank * 256 + hg_element(element)->rank;
    return hg_element(element)->rank * 256;
}

static bool
is_anion(int element)
{
    return hg_element(element)->rank > hg_element(HG_CARBON)->rank;
}

/* Whether the guest fills the rest of the host's site: La2-xSrx, Ba0.6K0.4. */
static bool
substitutes(const HgAtom *guest, const HgAtom *host)
{
    HgAmount site = host->amount;

    /* Without a variable, amounts may add up by chance. */
    if (guest->amount.present == 1 && is_anion(guest->element) != is_anion(host->element))
        return false;
    return !hg_amount_is_whole(&guest->amount) && hg_amount_add(&site, &guest->amount) &&
           hg_amount_is_whole(&site) &&
           hg_amount_value(&guest->amount, 0) < hg_amount_value(&host->amount, 0);
}

/* No two ranks are equally far from a third. */
static int
distance(int from, int to)
{
    return to > from ? 2 * (to - from) + 1 : 2 * (from - to);
}

static void
order_atoms(const HgFormula *formula, const HgAtom **order)
{
    int ranks[HG_MAX_ATOMS];
    int places[HG_MAX_ATOMS];

    for (int i = 0; i < formula->count; i++)
        ranks[i] = rank(formula, formula->atoms[i].element);
    for (int i = 0; i < formula->count; i++)
    {
        int host = -1;

        for (int j = 0; j < formula->count; j++)
            if (substitutes(&formula->atoms[i], &formula->atoms[j]) &&
                (host < 0 || distance(ranks[i], ranks[j]) < distance(ranks[i], ranks[host])))
                host = j;

        int place =
            host < 0 ? ranks[i] * 256 : ranks[host] * 256 + hg_element(formula->atoms[i].element)->rank;
        int at = i;

        for (; at > 0 && places[at - 1] > place; at--)
        {
            places[at] = places[at - 1];
            order[at] = order[at - 1];
        }
        places[at] = place;
        order[at] = &formula->atoms[i];
    }
}

static bool
append(HgMaterial *material, HgText text)
{
    if (material->length + text.length + GUARD_BYTES > sizeof material->key)
        return false;
    memcpy(material->key + material->length, text.bytes, text.length);
    material->length += text.length;
    return true;
}

/* The key of Y, B, C and O must not read as the shorthand YBCO, nor that of Ca4.2H2O1 as a hydrate. */
static void
guard_key(HgMaterial *material)
{
    HgText key = hg_material_key(material);
    bool ends_in_water = hg_text_ends_with(key, hg_text("H2O")) || hg_text_ends_with(key, hg_text("D2O"));

    if ((ends_in_water && memchr(key.bytes, '.', key.length)) || hg_find_name(key))
    {
        const char *guard = hg_is_digit(key.bytes[key.length - 1]) ? ".0" : "1";

        memcpy(material->key + material->length, guard, strlen(guard));
        material->length += strlen(guard);
    }
}

static bool
write_key(HgMaterial *material, const HgAtom **order, int count, const unsigned names[HG_VARIABLE_COUNT])
{
    material->length = 0;
    for (int i = 0; i < count; i++)
    {
        char digits[HG_MAX_AMOUNT_BYTES];
        HgAmount renamed = hg_amount_renamed(&order[i]->amount, names);
        HgText amount = {digits, hg_amount_write(&renamed, digits)};
        /* Deuterium times y is not dysprosium. */
        bool needs_one = order[i]->element == HG_DEUTERIUM && hg_byte_at(amount, 0) == 'y';

        if (!append(material, hg_text(hg_element(order[i]->element)->symbol)) ||
            !append(material, hg_text(needs_one ? "1" : "")) || !append(material, amount))
            return false;
    }
    return true;
}

/* The variable, if any, that tells only how far the oxygen is from a fixed amount. */
static unsigned
oxygen_variable(const HgFormula *formula)
{
    const HgAtom *oxygen = hg_formula_atom(formula, HG_OXYGEN);
    unsigned variables = oxygen && oxygen->amount.present & 1 ? hg_amount_variables(&oxygen->amount) : 0;

    for (int i = 0; i < formula->count && variables; i++)
        variables &= &formula->atoms[i] == oxygen ? ~0U : ~hg_amount_variables(&formula->atoms[i].amount);
    return variables & (variables - 1) ? 0 : variables;
}

/* Gives the variables the first letters, in the order that the number stands for. False past the last order.
 */
static bool
name_variables(unsigned names[HG_VARIABLE_COUNT], unsigned variables, unsigned number)
{
    unsigned letters[] = {HG_X, HG_Y, HG_Z, HG_DELTA};

    for (unsigned left = (unsigned) __builtin_popcount(variables); left; variables &= variables - 1)
    {
        names[__builtin_ctz(variables)] = letters[number % left];
        letters[number % left] = letters[left - 1];
        number /= left--;
    }
    return number == 0;
}

/* The writer's letters do not count: the oxygen's variable is delta, and the rest make the least key. */
bool
hg_formula_material(HgMaterial *material, const HgFormula *formula)
{
    const HgAtom *order[HG_MAX_ATOMS];
    bool is_element = formula->count == 1 && hg_amount_is(&formula->atoms[0].amount, 1);
    unsigned names[] = {HG_DELTA, HG_DELTA, HG_DELTA, HG_DELTA};
    unsigned variables = 0;
    HgMaterial trial = {.kind = is_element ? HG_FORM_CONSTITUENT : HG_FORM_ENTITY};

    for (int i = 0; i < formula->count; i++)
        variables |= hg_amount_variables(&formula->atoms[i].amount);
    variables &= ~oxygen_variable(formula);
    order_atoms(formula, order);
    material->length = 0;
    for (unsigned number = 0; name_variables(names, variables, number); number++)
        if (write_key(&trial, order, formula->count, names) &&
            (!material->length || hg_text_compare(hg_material_key(&trial), hg_material_key(material)) < 0))
            *material = trial;
    if (material->length)
        guard_key(material);
    return material->length > 0;
}
