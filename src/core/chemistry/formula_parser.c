/*
 * formula  = sequence { dot [amount] sequence }
 * sequence = unit { unit }
 * unit     = (symbol | abbreviation | "(" sequence { "," sequence } ")") [amount | "(" amount ")"]
 * amount   = term { ("+" | "-") term }
 * term     = [number ["/" integer]] { variable } ["/" integer]
 */
#include "core/chemistry/formula_parser.h"

#include "core/chemistry/elements.h"

#include "core/chemistry/material_words.h"
#include "core/chemistry/symbol_string.h"
#include "core/words/unicode.h"

#define MAX_DEPTH 8
#define MAX_DIGITS 15
#define MAX_LIGAND_BYTES 8

typedef struct Parser
{
    HgFormula *formula;
    HgSymbolString string;
    int at;
    /* The HgVariable bits that shared sites such as (Ga,Mn) have taken. */
    unsigned variables;
    /* Past the dot of a hydrate, any full stop is a decimal point. */
    bool in_adduct;
} Parser;

static bool read_sequence(Parser *parser, int depth);

/* Without superscripts, ions and isotopes are typed as Fe3+ and 57Fe. */
static void
skip_typed_labels(Parser *parser)
{
    int mass = 0;
    int digits = 0;
    int length = 0;

    while (digits < 3 && hg_is_digit(parser->string.text[digits]) && !parser->string.in_subscript[digits])
        mass = mass * 10 + parser->string.text[digits++] - '0';

    int element = hg_symbol_at(&parser->string, digits, &length);

    if (digits && digits + length == parser->string.length && mass * 2 >= element * 3 &&
        mass * 3 <= element * 8)
    {
        parser->at = digits;
        parser->formula->notation |= HG_HAS_LABEL;
    }
    if (parser->string.text[parser->string.length - 1] == '+')
    {
        bool is_atom =
            element && parser->string.length == length + 2 && hg_is_digit(parser->string.text[length]);

        parser->string.length -= is_atom ? 2 : 1;
        parser->string.text[parser->string.length] = '\0';
        parser->formula->notation |= HG_HAS_CHARGE;
    }
}

/* The full stop of CaSO4.2H2O is no decimal point. */
static bool
at_hydrate_stop(const Parser *parser)
{
    const char *rest = parser->string.text + parser->at;

    if (*rest != '.' || parser->in_adduct || parser->string.in_subscript[parser->at])
        return false;
    rest += 1 + strspn(rest + 1, "0123456789.xyzn");
    return strcmp(rest, "H2O") == 0 || strcmp(rest, "D2O") == 0;
}

/* The amounts of Sr.61Ba.39Nb2O6 have no zero. A lone one at the end, as in No.5, is none. */
static bool
at_bare_point(const Parser *parser, int at)
{
    const char *point = parser->string.text + at;

    if (*point != '.' || parser->string.in_subscript[at])
        return *point == '.';

    size_t digits = strspn(point + 1, "0123456789");

    return digits && at > 0 && hg_is_alpha(point[-1]) && !at_hydrate_stop(parser) &&
           (point[1 + digits] || strchr(parser->string.text, '.') < point);
}

/* Appends digits to *value, and scales *scale by ten for each. */
static int
read_digits(Parser *parser, int64_t *value, int64_t *scale, int most)
{
    int count = 0;

    for (; count < most && hg_is_digit(parser->string.text[parser->at]); count++)
    {
        *value = *value * 10 + (parser->string.text[parser->at++] - '0');
        *scale *= 10;
    }
    return count;
}

static bool
read_number(Parser *parser, int64_t *numerator, int64_t *denominator)
{
    int64_t unused = 1;
    const char *first = parser->string.text + parser->at;

    *numerator = 0;

    int digits = read_digits(parser, numerator, &unused, MAX_DIGITS);
    const char *next = parser->string.text + parser->at;
    bool in_subscript = parser->string.in_subscript[parser->at];
    bool is_fraction = digits == 1 && *first == '0';
    bool has_point = *next == '.' ? is_fraction || !digits || !at_hydrate_stop(parser)
                                  : *next == ',' && digits && (is_fraction || in_subscript);

    if (has_point && hg_is_digit(next[1]))
    {
        parser->at++;
        read_digits(parser, numerator, denominator, MAX_DIGITS - digits);
    }
    /* In Fe02 a zero stands for the letter. */
    return parser->string.text + parser->at > first && !(digits > 1 && *first == '0');
}

static void
read_divisor(Parser *parser, int64_t *denominator)
{
    int64_t divisor = 0;
    int64_t unused = 1;

    if (parser->string.text[parser->at] != '/' || !hg_is_digit(parser->string.text[parser->at + 1]) ||
        *denominator != 1)
        return;
    parser->at++;
    read_digits(parser, &divisor, &unused, MAX_DIGITS);
    *denominator = divisor;
}

static unsigned
read_variables(Parser *parser, bool d_is_delta)
{
    unsigned product = 0;

    for (;; parser->at++)
    {
        char c = parser->string.text[parser->at];
        unsigned variable = hg_is_variable_letter(c) ? 1U << (c - 'x') : 0;

        if (c == HG_DELTA_SIGN || (c == 'd' && d_is_delta))
            variable = HG_DELTA;
        if (!variable || (product & variable))
            return product;
        product |= variable;
    }
}

/* sign is 0 for the first term. */
static bool
read_term(Parser *parser, HgAmount *sum, int sign)
{
    int start = parser->at;
    int64_t numerator = 1;
    int64_t denominator = 1;
    bool in_subscript = parser->string.in_subscript[start];

    if (hg_is_digit(parser->string.text[start]) || at_bare_point(parser, start))
    {
        if (!read_number(parser, &numerator, &denominator))
            return false;
        read_divisor(parser, &denominator);
    }

    unsigned product = read_variables(parser, sign || in_subscript);

    if (product)
        read_divisor(parser, &denominator);
    /* Two plain numbers, as in O3-0.3, belong to different formulas. */
    return parser->at > start && (product || !sign || in_subscript || sum->present > 1) &&
           hg_amount_add_term(sum, product, sign < 0 ? -numerator : numerator, denominator);
}

static bool
read_sum(Parser *parser, HgAmount *amount)
{
    amount->present = 0;
    if (!read_term(parser, amount, 0))
        return false;
    for (char c; (c = parser->string.text[parser->at]) == '+' || c == '-';)
    {
        parser->at++;
        if (!read_term(parser, amount, c == '+' ? 1 : -1))
            return false;
    }
    return true;
}

static bool
starts_amount(const Parser *parser, int at)
{
    char c = parser->string.text[at];

    return hg_is_digit(c) || hg_is_variable_letter(c) || c == HG_DELTA_SIGN || at_bare_point(parser, at) ||
           (parser->string.in_subscript[at] && c == 'd');
}

/* The text between the bracket at the current place and the next closing one. */
static HgText
bracketed(const Parser *parser)
{
    const char *open = parser->string.text + parser->at;
    const char *close = *open == '(' ? strchr(open, ')') : NULL;

    return close ? (HgText){open + 1, (size_t) (close - open - 1)} : (HgText){open, 0};
}

/* Multiplies the atoms from `first` on. */
static bool
scale_atoms(Parser *parser, int first, const HgAmount *factor)
{
    for (int i = first; i < parser->formula->count; i++)
        if (!hg_amount_multiply(&parser->formula->atoms[i].amount, factor))
            return false;
    return true;
}

static bool
read_amount(Parser *parser, int first_atom)
{
    HgAmount amount;
    HgText inside = bracketed(parser);
    bool in_brackets = inside.length && starts_amount(parser, parser->at + 1);

    if (!in_brackets && !starts_amount(parser, parser->at))
        return true;
    if (in_brackets && !parser->string.in_subscript[parser->at])
    {
        if (hg_is_miller_index(inside))
            return false;
        parser->formula->notation |= HG_HAS_BRACKETED_AMOUNT;
    }
    parser->at += in_brackets;
    if (!read_sum(parser, &amount) || (in_brackets && parser->string.text[parser->at++] != ')'))
        return false;
    parser->formula->notation |= HG_HAS_AMOUNT | (hg_amount_is(&amount, 1) ? HG_HAS_WRITTEN_ONE : 0);

    /* A refined amount has its uncertainty after it: O6.95(2). */
    inside = bracketed(parser);
    if (!hg_amount_is_whole(&amount) && inside.length && inside.length <= 2 &&
        strspn(inside.bytes, "0123456789") == inside.length)
        parser->at += (int) inside.length + 2;
    return scale_atoms(parser, first_atom, &amount);
}

/* The first variable that neither the text nor another shared site has. It is above HG_Z if none is left. */
static unsigned
take_new_variable(Parser *parser)
{
    parser->variables |= hg_written_variables(&parser->string);

    unsigned variable = (parser->variables + 1) & ~parser->variables;

    parser->variables |= variable;
    return variable;
}

/* Whether the amounts of the atoms from `first` on add up to a whole number. */
static bool
fills_site(const HgFormula *formula, int first)
{
    HgAmount total = {0};

    for (int i = first; i < formula->count; i++)
        if (!hg_amount_add(&total, &formula->atoms[i].amount))
            return false;
    return hg_amount_is_whole(&total);
}

/* (Ga,Mn) is Ga1-xMnx: each later member takes a new variable from the first. */
static bool
read_guests(Parser *parser, int host, int depth)
{
    HgFormula *formula = parser->formula;
    HgAmount host_share = hg_whole_amount(1);
    int host_end = formula->count;

    formula->notation |= HG_HAS_AMOUNT;
    while (parser->string.text[parser->at] == ',')
    {
        HgAmount share = {0};
        int guest = formula->count;
        unsigned variable = take_new_variable(parser);

        parser->at++;
        if (variable > HG_Z || !read_sequence(parser, depth) || !hg_amount_add_term(&share, variable, 1, 1) ||
            !hg_amount_add_term(&host_share, variable, -1, 1) || !scale_atoms(parser, guest, &share))
            return false;
    }
    for (int i = host; i < host_end; i++)
        if (!hg_amount_multiply(&formula->atoms[i].amount, &host_share))
            return false;
    return true;
}

static bool
read_group(Parser *parser, int depth)
{
    int first = parser->formula->count;

    parser->at++;
    parser->formula->notation |= HG_HAS_GROUP;
    if (!read_sequence(parser, depth + 1))
        return false;
    if (parser->string.text[parser->at] == ',' && fills_site(parser->formula, first) &&
        !read_guests(parser, first, depth + 1))
        return false;
    /* In (Mg0.75,Fe0.25) the shares are written out. */
    while (parser->string.text[parser->at] == ',')
    {
        parser->at++;
        if (!read_sequence(parser, depth + 1))
            return false;
    }
    return parser->string.text[parser->at] && parser->string.text[parser->at++] == ')';
}

/* Organic ions and ligands that formulas name by their initials. */
static bool
read_abbreviation(Parser *parser, int depth)
{
    const char *rest = parser->string.text + parser->at;
    size_t length = 0;

    if (hg_element_number(rest[0], rest[1]))
        return false;

    /* Only a cation, a metal of perovskites or an amount precedes a cation: PDMA and ThMA are one each. */
    bool ends_initials = parser->at && hg_is_alpha(rest[-1]) && !strchr("AKbnsxyz", rest[-1]);

    while (length < MAX_LIGAND_BYTES && (hg_is_alpha(rest[length]) || rest[length] == '-') &&
           !parser->string.in_subscript[parser->at + (int) length])
        length++;
    for (; length > 1; length--)
    {
        const HgLexeme *ligand = hg_lookup((HgText){rest, length});

        /* In FAs and MAl2 the last capital starts a symbol. */
        if (!ligand || !(ligand->roles & HG_LIGAND) || (hg_is_lower(rest[length]) && rest[length] < 'x') ||
            (ends_initials && rest[length - 1] == 'A'))
            continue;

        Parser expansion = {.formula = parser->formula};

        parser->at += (int) length;
        parser->formula->notation |= HG_HAS_ABBREVIATION | (rest[length - 1] == 'A' ? HG_HAS_AMMONIUM : 0);
        return hg_load_symbols(&expansion.string, hg_meaning(ligand), &parser->formula->notation) &&
               read_sequence(&expansion, depth);
    }
    return false;
}

static bool
read_symbol(Parser *parser)
{
    HgFormula *formula = parser->formula;
    int length = 0;
    int element = hg_symbol_at(&parser->string, parser->at, &length);

    if (!element || formula->count == HG_MAX_ATOMS)
        return false;
    formula->atoms[formula->count++] = (HgAtom){element, hg_whole_amount(1)};
    formula->last_element = element;
    parser->at += length;

    HgText inside = bracketed(parser);

    if (inside.length && hg_listed(" I II III IV V VI VII ", inside))
    {
        parser->at += (int) inside.length + 2;
        formula->notation |= HG_HAS_LABEL;
    }
    return true;
}

static bool
read_sequence(Parser *parser, int depth)
{
    do
    {
        int first = parser->formula->count;
        bool read = parser->string.text[parser->at] == '('
                        ? depth < MAX_DEPTH && read_group(parser, depth)
                        : read_abbreviation(parser, depth) || read_symbol(parser);

        if (!read || !read_amount(parser, first))
            return false;
    } while (hg_is_alpha(parser->string.text[parser->at]) || parser->string.text[parser->at] == '(');
    return true;
}

static bool
read_adduct(Parser *parser)
{
    HgAmount factor = hg_whole_amount(1);
    int first = parser->formula->count;

    if (parser->string.text[parser->at] != HG_DOT_SIGN && !at_hydrate_stop(parser))
        return false;
    parser->in_adduct = true;
    if (parser->string.text[++parser->at] == 'n')
        parser->string.text[parser->at] = 'x';
    parser->formula->notation |= HG_HAS_GROUP;
    return (!starts_amount(parser, parser->at) || read_sum(parser, &factor)) && read_sequence(parser, 0) &&
           scale_atoms(parser, first, &factor);
}

/* The n-1 of a layered compound is positive when n is large. */
static bool
is_sound(const HgAmount *amount, int atoms)
{
    return hg_amount_is_positive(amount) ||
           (atoms > 2 && amount->present & 1 && hg_amount_value(amount, 2) > 0);
}

static bool
merge_repeats(HgFormula *formula)
{
    int written = formula->count;

    formula->count = 0;
    for (int i = 0; i < written; i++)
    {
        HgAtom *atom = &formula->atoms[i];
        const HgAtom *earlier = hg_formula_atom(formula, atom->element);

        /* La2Sr0CuO4 is the end of a series, but V0 is a symbol. */
        if (!atom->amount.present && written > 2)
            continue;
        if (!is_sound(&atom->amount, written))
            return false;
        if (!earlier)
            formula->atoms[formula->count++] = *atom;
        else if (hg_amount_add(&formula->atoms[earlier - formula->atoms].amount, &atom->amount))
            formula->notation |= HG_HAS_REPEAT;
        else
            return false;
    }
    for (int i = 0; i < formula->count; i++)
        if (!is_sound(&formula->atoms[i].amount, formula->count))
            return false;
    return formula->count > 0;
}

bool
hg_parse_formula(HgFormula *formula, HgText marked)
{
    Parser parser;

    parser.formula = formula;
    parser.at = 0;
    parser.variables = 0;
    parser.in_adduct = false;
    formula->notation = 0;
    formula->count = 0;
    if (marked.length > 4 * (size_t) HG_MAX_FORMULA_BYTES ||
        !hg_load_symbols(&parser.string, marked, &formula->notation))
        return false;
    skip_typed_labels(&parser);
    if (!read_sequence(&parser, 0))
        return false;
    while (parser.at < parser.string.length)
        if (!read_adduct(&parser))
            return false;
    return merge_repeats(formula);
}

const HgAtom *
hg_formula_atom(const HgFormula *formula, int element)
{
    for (int i = 0; i < formula->count; i++)
        if (formula->atoms[i].element == element)
            return &formula->atoms[i];
    return NULL;
}

bool
hg_is_miller_index(HgText marked)
{
    size_t digits = 0;

    for (size_t i = 0; i < marked.length; i++)
        if (hg_is_digit(marked.bytes[i]))
            digits++;
        else if (marked.bytes[i] != '-' && marked.bytes[i] != ' ' && marked.bytes[i] != ',')
            return false;
    return digits == 3 || digits == 4;
}
