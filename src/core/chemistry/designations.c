#include "core/chemistry/designations.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "core/chemistry/elements.h"
#include "core/chemistry/material_words.h"
#include "core/words/markup.h"
#include "core/words/unicode.h"

#define MAX_BYTES 80
#define MAX_SOLUTES 12
/* Larger numbers after a symbol are masses and codes: K-87Rb, Al-1100. */
#define MAX_SOLUTE_PERCENT 70

#define DIGITS "0123456789"
#define ALKALI_METALS " Li Na K Rb Cs "
#define CAPITALS "ABCDEFGHIJKLMNOPQRSTUVWXYZ"

typedef struct Solute
{
    const char *symbol;
    /* A number without needless zeroes, x, or nothing. */
    char share[12];
    double percent;
    bool has_sign;
} Solute;

typedef struct Alloy
{
    const char *base;
    Solute solutes[MAX_SOLUTES];
    size_t count;
    bool by_atoms;
} Alloy;

/* The texts are short enough for any key. */
static __attribute__((format(printf, 2, 3))) void
append(HgMaterial *material, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);

    int length = vsnprintf(material->key + material->length, sizeof material->key - material->length, format,
                           arguments);

    va_end(arguments);
    material->length = HG_MIN(material->length + (size_t) length, sizeof material->key - 1);
}

/* Replaces the key, which is a formula in any spelling, with its canonical one. */
static bool
settle_formula(HgMaterial *material, HgFormula *formula)
{
    return hg_parse_formula(formula, hg_material_key(material)) && hg_formula_material(material, formula);
}

/* The digits of NMC811 and NCM523 are the tenths of the metals, in the order of the letters. */
static bool
read_cathode(HgMaterial *material, HgFormula *formula, const char *letters, const char *digits)
{
    int total = digits[0] + digits[1] + digits[2] - 3 * '0';

    if (total != 10 && strcmp(digits, "111") != 0 && strcmp(digits, "333") != 0)
        return false;
    append(material, "LiO2");
    for (int i = 0; i < 3; i++)
        append(material, "%s%c/%d",
               letters[i] == 'N'   ? "Ni"
               : letters[i] == 'M' ? "Mn"
                                   : "Co",
               digits[i], total);
    return settle_formula(material, formula);
}

/* A series and a number, perhaps with a letter: UiO-66, MIL-88B. */
static bool
read_series(HgMaterial *material, HgFormula *elements, const char *text)
{
    HgText name = {text, strcspn(text, "-" DIGITS)};
    const HgLexeme *series = hg_lookup(name);
    const char *code = text + name.length + (text[name.length] == '-');
    size_t digits = strspn(code, DIGITS);
    char *rest;

    if (!series || !(series->roles & HG_SERIES) || !digits || digits > 4 || *code == '0' ||
        code[digits + (code[digits] >= 'A' && code[digits] <= 'D')])
        return false;
    if (series->roles & HG_NAME)
        return digits == 3 && !code[digits] && read_cathode(material, elements, text, code);
    append(material, "%.*s-%s", HG_SHOWN(name), code);

    const HgLexeme *member = hg_lookup(hg_material_key(material));

    if (strtol(code, NULL, 10) < strtol(series->meaning, &rest, 10))
        return false;
    return hg_parse_formula(elements, member ? hg_meaning(member)
                                             : hg_slice(hg_meaning(series), (size_t) (rest - series->meaning),
                                                        series->meaning_length));
}

static int
read_symbol(const char **at)
{
    int second = **at && hg_is_lower((*at)[1]) ? (*at)[1] : 0;
    int element = hg_element_number(**at, second);

    *at += element ? 1 + (second != 0) : 0;
    return element && !hg_element_is(element, HG_HALOGEN | HG_NOBLE | HG_RARE | HG_FLEETING) ? element : 0;
}

/* Unlike strtod, it heeds no locale and reads no exponent. */
static double
number_value(const char *at)
{
    double value = 0;
    double scale = 1;

    for (; hg_is_digit(*at); at++)
        value = value * 10 + *at - '0';
    for (at += *at == '.'; hg_is_digit(*at); at++)
        value += (*at - '0') * (scale /= 10);
    return value;
}

static bool
read_solute(Alloy *alloy, const char **at)
{
    Solute *solute = &alloy->solutes[alloy->count++];
    size_t length = hg_is_variable_letter(**at) ? 1 : strspn(*at, DIGITS ".");
    const char *percent = *at + length + strspn(*at + length, "wtamseigho.");

    if (length >= sizeof solute->share || **at == '.')
        return false;
    *solute = (Solute){0};
    memcpy(solute->share, hg_is_lower(**at) ? "x" : *at, length);
    solute->percent = number_value(solute->share);
    for (size_t end = length; strchr(solute->share, '.') && strchr("0.", solute->share[--end]);)
        solute->share[end] = '\0';
    alloy->by_atoms |= *percent == '%' && (*at)[length] == 'a';
    *at = *percent == '%' ? percent + 1 : *at + length;

    int element = read_symbol(at);

    if (!element || (hg_is_digit(solute->share[0]) && solute->percent == 0) ||
        strchr(solute->share, '.') != strrchr(solute->share, '.'))
        return false;
    solute->symbol = hg_element(element)->symbol;
    solute->has_sign = *percent == '%';
    return solute->symbol != alloy->base;
}

/* Without a percent sign, Fe-2S is a cluster, Nb-4K a temperature and Si-6H a polytype. */
static bool
needs_sign(const Alloy *alloy, const Solute *solute)
{
    return !solute->symbol[1] && !strchr("BCVWYU", solute->symbol[0]) &&
           !(strchr("NOPS", solute->symbol[0]) && (alloy->count > 1 || solute->percent < 1));
}

static int
compare_solutes(const void *a, const void *b)
{
    const Solute *first = a;
    const Solute *second = b;
    int order = (first->percent < second->percent) - (first->percent > second->percent);

    return order ? order : strcmp(first->symbol, second->symbol);
}

/* Percentages by weight stay in the key, largest first. Those by atoms make a formula. */
static bool
write_alloy(HgMaterial *material, HgFormula *elements, Alloy *alloy)
{
    for (size_t i = 0; i < alloy->count; i++)
        if (needs_sign(alloy, &alloy->solutes[i]) && !alloy->solutes[i].has_sign)
            return false;
    append(material, "%s\1%d", alloy->base, 100);
    for (size_t i = 0; i < alloy->count && alloy->by_atoms; i++)
        append(material, "-%s", alloy->solutes[i].share);
    for (size_t i = 0; i < alloy->count; i++)
        append(material, "\3%s\1%s", alloy->solutes[i].symbol,
               alloy->by_atoms ? alloy->solutes[i].share : "1");
    if (!settle_formula(material, elements) || elements->notation & HG_HAS_REPEAT)
        return false;
    if (alloy->by_atoms)
        return true;
    *material = (HgMaterial){.kind = HG_FORM_NAMED};
    append(material, "%s", alloy->base);
    for (size_t i = 0; i < alloy->count; i++)
        append(material, "-%s%s%s", alloy->solutes[i].share, needs_sign(alloy, &alloy->solutes[i]) ? "%" : "",
               alloy->solutes[i].symbol);
    return true;
}

static bool
read_alloy(HgMaterial *material, HgFormula *elements, const char *at)
{
    /* 63Sn-37Pb states its balance. */
    double balance = number_value(at);

    at += strspn(at, DIGITS ".");

    int base = read_symbol(&at);
    Alloy alloy = {0};
    bool has_share = false;
    double total = 0;

    if (!base || hg_element_is(base, HG_NONMETAL))
        return false;
    alloy.base = hg_element(base)->symbol;
    while (*at)
    {
        if (*at++ != '-' || alloy.count == MAX_SOLUTES || !read_solute(&alloy, &at))
            return false;
        has_share |= alloy.solutes[alloy.count - 1].share[0] != '\0';
        total += alloy.solutes[alloy.count - 1].percent;
    }
    qsort(alloy.solutes, alloy.count, sizeof(Solute), compare_solutes);
    /* Cs-6Li is a pair of cold atoms. */
    if (has_share && hg_listed(ALKALI_METALS, hg_text(alloy.base)) &&
        hg_listed(ALKALI_METALS, hg_text(alloy.solutes[0].symbol)))
        return false;
    return has_share && total <= MAX_SOLUTE_PERCENT && (balance == 0 || fabs(balance + total - 100) < 0.5) &&
           (alloy.base[1] || alloy.solutes[0].symbol[1]) && write_alloy(material, elements, &alloy);
}

/* Whether its halogens want a further cation, which a counted one may be: the PbI4 of (BPA)2PbI4. */
static bool
is_halide_lattice(const HgFormula *formula, bool is_counted)
{
    double metals = 0;
    double halogens = 0;

    for (int i = 0; i < formula->count; i++)
    {
        int element = formula->atoms[i].element;
        double amount = hg_amount_value(&formula->atoms[i].amount, 2);

        halogens += hg_element_is(element, HG_HALOGEN) ? amount : 0;
        metals += hg_listed(" Pb Sn Ge Bi Sb Cu Mn Cd ", hg_text(hg_element(element)->symbol)) ? amount : 0;
    }
    return metals > 0 && halogens + (is_counted || formula->count == 2 ? 0.01 : -0.01) > 3 * metals;
}

/* A halide perovskite whose organic cation has initials that are not known here. They stay in the key. */
static bool
read_hybrid(HgMaterial *material, HgFormula *elements, const char *text)
{
    bool in_brackets = *text == '(';
    HgText name = {text + in_brackets, in_brackets ? strcspn(text + 1, "()") : strspn(text, CAPITALS)};
    HgMaterial lattice;

    /* Without brackets, the last capital may start a symbol, and the A is that of "ammonium". */
    name.length -= !in_brackets && name.length && hg_is_lower(text[name.length]);
    if (hg_count_bytes(name, hg_is_upper) < 2 || name.length > 12 ||
        name.bytes[name.length - !in_brackets] != (in_brackets ? ')' : 'A') ||
        strspn(name.bytes, CAPITALS DIGITS "-abcdefghijklmnopqrstuvwxyz") < name.length)
        return false;

    const char *count = name.bytes + name.length + in_brackets;
    size_t length = *count == '(' && hg_is_digit(count[1]) && count[2] == ')' ? 3 : hg_is_digit(*count);

    if (hg_parse_formula(elements, (HgText){text, name.length + (in_brackets ? 2 : 0)}) ||
        !hg_parse_formula(elements, hg_text(count + length)) || !is_halide_lattice(elements, length) ||
        !hg_formula_material(&lattice, elements) || lattice.length > 2 * MAX_BYTES)
        return false;
    append(material, "%.*sCHN", HG_SHOWN(hg_material_key(&lattice)));
    if (!hg_parse_formula(elements, hg_material_key(material)))
        return false;
    material->length = 0;
    append(material, "(%.*s)%.*s%.*s", HG_SHOWN(name), length > 0, count + length / 2,
           HG_SHOWN(hg_material_key(&lattice)));
    return material->length <= MAX_BYTES;
}

bool
hg_read_designation(HgMaterial *material, HgFormula *elements, HgText text)
{
    static bool (*const readers[])(HgMaterial *, HgFormula *, const char *) = {read_series, read_alloy,
                                                                               read_hybrid};
    char terminated[MAX_BYTES + 1];
    size_t length = 0;

    if (text.length < 4 || text.length > MAX_BYTES || memchr(text.bytes, '\0', text.length))
        return false;
    for (size_t i = 0; i < text.length; i++)
        if (!hg_is_mark(text.bytes[i]))
            terminated[length++] = text.bytes[i];
    terminated[length] = '\0';
    if (!strpbrk(terminated, "-" DIGITS))
        return false;
    for (size_t i = 0; i < HG_LENGTH(readers); i++)
    {
        material->kind = HG_FORM_NAMED;
        material->length = 0;
        if (readers[i](material, elements, terminated))
            return true;
    }
    return false;
}
