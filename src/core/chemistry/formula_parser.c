/*
 * formula  = sequence { dot [amount] sequence }
 * sequence = unit { unit }
 * unit     = (symbol | abbreviation | "(" sequence { "," sequence } ")") [amount | "(" amount ")"]
 * amount   = term { ("+" | "-") term }
 * term     = [number ["/" integer]] { variable } ["/" integer]
 */
#include "core/chemistry/formula_parser.h"

#include "core/chemistry/elements.h"
#include "core/words/lexicon.h"
#include "core/words/markup.h"
#include "core/words/unicode.h"

#define MAX_DEPTH 8
#define MAX_DIGITS 15

/* One byte for each symbol that has several spellings. */
#define DELTA '#'
#define DOT '*'

/* The text with one byte a character, no superscripts, and a zero at the end. */
typedef struct Parser
{
    HgFormula *formula;
    char text[HG_MAX_FORMULA_BYTES + 2];
    bool in_subscript[HG_MAX_FORMULA_BYTES + 2];
    int length;
    int at;
    /* The HgVariable bits that a shared site such as (Ga,Mn) may not take. */
    unsigned variables;
    /* Past the dot of a hydrate, any full stop is a decimal point. */
    bool in_adduct;
} Parser;

/* Organic ions and ligands that formulas name by their initials. Longer ones come first. */
static const char *const abbreviations[][2] = {
    {"BEDT-TTF", "C10H8S8"}, {"BEDT-TSF", "C10H8S4Se4"},
    {"TMTSF", "C10H12Se4"},  {"TMTTF", "C10H12S4"},
    {"BETS", "C10H8S4Se4"},  {"TCNQ", "C12H4N4"},
    {"TCNE", "C6N4"},        {"TTF", "C6H4S4"},
    {"ET", "C10H8S8"},       {"MA", "CH6N"},
    {"FA", "CH5N2"},         {"Pc", "C32H16N8"},
    {"pyz", "C4H4N2"},       {"pz", "C4H4N2"},
    {"acac", "C5H7O2"},
};

static bool read_sequence(Parser *parser, int depth);

/* 0 for a character that no formula has. */
static int
one_byte_for(int32_t character)
{
    switch (character)
    {
        case u'δ':
        case u'Δ':
        case u'ε':
        case u'∂':
            return DELTA;
        case u'·':
            return DOT;
        case u'±':
            return '+';
        case '[':
        case '{':
            return '(';
        case ']':
        case '}':
            return ')';
        default:
            return character > ' ' && character < 0x7F && character != DELTA ? character : 0;
    }
}

/* A superscript may be a charge, a mass number or an oxidation state. None is part of the key. */
static bool
skip_superscript(Parser *parser, HgText marked, size_t *at)
{
    unsigned kind = HG_HAS_LABEL;

    for (int c; (c = hg_byte_at(marked, (*at)++)) != HG_SCRIPT_END;)
        if (c == '+' || c == '-')
            kind = HG_HAS_CHARGE;
        else if (!hg_is_digit(c) && c != 'I' && c != 'V')
            return false;
    parser->formula->notation |= HG_HAS_SUPERSCRIPT | kind;
    return true;
}

static bool
load_text(Parser *parser, HgText marked)
{
    bool in_subscript = false;
    int length = 0;

    for (size_t at = 0; at < marked.length;)
    {
        int32_t character = hg_next_character(marked, &at);

        if (character == HG_SUPERSCRIPT && !skip_superscript(parser, marked, &at))
            return false;
        if (hg_is_mark(character))
        {
            in_subscript = character == HG_SUBSCRIPT;
            parser->formula->notation |= in_subscript ? HG_HAS_SUBSCRIPT : 0;
            continue;
        }
        if (character == ' ' && length && parser->text[length - 1] == ',')
            continue;
        if (character == 'd' && hg_text_starts_with(hg_slice(marked, at, marked.length), hg_text("elta")))
        {
            character = u'δ';
            at += strlen("elta");
        }
        if (length == HG_MAX_FORMULA_BYTES || !one_byte_for(character))
            return false;
        parser->in_subscript[length] = in_subscript;
        parser->text[length++] = (char) one_byte_for(character);
    }
    parser->length = length;
    parser->text[length] = parser->text[length + 1] = '\0';
    parser->in_subscript[length] = parser->in_subscript[length + 1] = false;
    return length > 0;
}

static int
symbol_at(const Parser *parser, int at, int *length)
{
    int element = 0;

    if (parser->in_subscript[at])
        return 0;
    if (!parser->in_subscript[at + 1] && hg_is_lower(parser->text[at + 1]))
        element = hg_element_number(parser->text[at], parser->text[at + 1]);
    *length = element ? 2 : 1;
    return element ? element : hg_element_number(parser->text[at], 0);
}

/* Without superscripts, ions and isotopes are typed as Fe3+ and 57Fe. */
static void
skip_typed_labels(Parser *parser)
{
    int mass = 0;
    int digits = 0;
    int length = 0;

    while (digits < 3 && hg_is_digit(parser->text[digits]) && !parser->in_subscript[digits])
        mass = mass * 10 + parser->text[digits++] - '0';

    int element = symbol_at(parser, digits, &length);

    if (digits && digits + length == parser->length && mass * 2 >= element * 3 && mass * 3 <= element * 8)
    {
        parser->at = digits;
        parser->formula->notation |= HG_HAS_LABEL;
    }
    if (parser->text[parser->length - 1] == '+')
    {
        bool is_atom = element && parser->length == length + 2 && hg_is_digit(parser->text[length]);

        parser->length -= is_atom ? 2 : 1;
        parser->text[parser->length] = '\0';
        parser->formula->notation |= HG_HAS_CHARGE;
    }
}

/* The full stop of CaSO4.2H2O is no decimal point. */
static bool
at_hydrate_stop(const Parser *parser)
{
    const char *rest = parser->text + parser->at;

    if (*rest != '.' || parser->in_adduct || parser->in_subscript[parser->at])
        return false;
    rest += 1 + strspn(rest + 1, "0123456789.xyzn");
    return strcmp(rest, "H2O") == 0 || strcmp(rest, "D2O") == 0;
}

/* The amounts of Sr.61Ba.39Nb2O6 have no zero. A lone one at the end, as in No.5, is none. */
static bool
at_bare_point(const Parser *parser, int at)
{
    const char *point = parser->text + at;

    if (*point != '.' || parser->in_subscript[at])
        return *point == '.';

    size_t digits = strspn(point + 1, "0123456789");

    return digits && at > 0 && hg_is_alpha(point[-1]) && !at_hydrate_stop(parser) &&
           (point[1 + digits] || strchr(parser->text, '.') < point);
}

/* Appends digits to *value, and scales *scale by ten for each. */
static int
read_digits(Parser *parser, int64_t *value, int64_t *scale, int most)
{
    int count = 0;

    for (; count < most && hg_is_digit(parser->text[parser->at]); count++)
    {
        *value = *value * 10 + (parser->text[parser->at++] - '0');
        *scale *= 10;
    }
    return count;
}

static bool
read_number(Parser *parser, int64_t *numerator, int64_t *denominator)
{
    int64_t unused = 1;
    const char *first = parser->text + parser->at;

    *numerator = 0;

    int digits = read_digits(parser, numerator, &unused, MAX_DIGITS);
    const char *next = parser->text + parser->at;
    bool in_subscript = parser->in_subscript[parser->at];
    bool is_fraction = digits == 1 && *first == '0';
    bool has_point = *next == '.' ? is_fraction || !digits || !at_hydrate_stop(parser)
                                  : *next == ',' && digits && (is_fraction || in_subscript);

    if (has_point && hg_is_digit(next[1]))
    {
        parser->at++;
        read_digits(parser, numerator, denominator, MAX_DIGITS - digits);
    }
    /* In Fe02 a zero stands for the letter. */
    return parser->text + parser->at > first && !(digits > 1 && *first == '0');
}

static void
read_divisor(Parser *parser, int64_t *denominator)
{
    int64_t divisor = 0;
    int64_t unused = 1;

    if (parser->text[parser->at] != '/' || !hg_is_digit(parser->text[parser->at + 1]) || *denominator != 1)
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
        char c = parser->text[parser->at];
        unsigned variable = hg_is_variable_letter(c) ? 1U << (c - 'x') : 0;

        if (c == DELTA || (c == 'd' && d_is_delta))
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
    bool in_subscript = parser->in_subscript[start];

    if (hg_is_digit(parser->text[start]) || at_bare_point(parser, start))
    {
        if (!read_number(parser, &numerator, &denominator))
            return false;
        read_divisor(parser, &denominator);
    }

    unsigned product = read_variables(parser, sign || in_subscript);

    if (product)
        read_divisor(parser, &denominator);
    /* Two plain numbers, as in O3-0.3, belong to different formulas. */
    return parser->at > start && (product || !sign || in_subscript) &&
           hg_amount_add_term(sum, product, sign < 0 ? -numerator : numerator, denominator);
}

static bool
read_sum(Parser *parser, HgAmount *amount)
{
    amount->present = 0;
    if (!read_term(parser, amount, 0))
        return false;
    for (char c; (c = parser->text[parser->at]) == '+' || c == '-';)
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
    char c = parser->text[at];

    return hg_is_digit(c) || hg_is_variable_letter(c) || c == DELTA || at_bare_point(parser, at) ||
           (parser->in_subscript[at] && c == 'd');
}

/* The text between the bracket at the current place and the next closing one. */
static HgText
bracketed(const Parser *parser)
{
    const char *open = parser->text + parser->at;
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
    if (in_brackets && !parser->in_subscript[parser->at])
    {
        if (hg_is_miller_index(inside))
            return false;
        parser->formula->notation |= HG_HAS_BRACKETED_AMOUNT;
    }
    parser->at += in_brackets;
    if (!read_sum(parser, &amount) || (in_brackets && parser->text[parser->at++] != ')'))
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
    for (int at = 0; at < parser->length; at++)
    {
        int length = 0;

        /* The y of Dy is none. */
        if (symbol_at(parser, at, &length))
            at += length - 1;
        else if (hg_is_variable_letter(parser->text[at]))
            parser->variables |= 1U << (parser->text[at] - 'x');
    }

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
    while (parser->text[parser->at] == ',')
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
    if (parser->text[parser->at] == ',' && fills_site(parser->formula, first) &&
        !read_guests(parser, first, depth + 1))
        return false;
    /* In (Mg0.75,Fe0.25) the shares are written out. */
    while (parser->text[parser->at] == ',')
    {
        parser->at++;
        if (!read_sequence(parser, depth + 1))
            return false;
    }
    return parser->text[parser->at] && parser->text[parser->at++] == ')';
}

static bool
read_abbreviation(Parser *parser, int depth)
{
    const char *rest = parser->text + parser->at;

    for (size_t i = 0; i < HG_LENGTH(abbreviations); i++)
    {
        const char *name = abbreviations[i][0];

        if (*rest != *name || rest[1] != name[1] || strncmp(rest, name, strlen(name)) != 0)
            continue;

        char next = rest[strlen(name)];
        Parser expansion = {.formula = parser->formula};

        /* In FAs and MAl2 the last capital starts a symbol. */
        if (parser->in_subscript[parser->at + 1] || (hg_is_lower(next) && next < 'x'))
            return false;
        parser->at += (int) strlen(name);
        parser->formula->notation |= HG_HAS_ABBREVIATION;
        return load_text(&expansion, hg_text(abbreviations[i][1])) && read_sequence(&expansion, depth);
    }
    return false;
}

static bool
read_symbol(Parser *parser)
{
    HgFormula *formula = parser->formula;
    int length = 0;
    int element = symbol_at(parser, parser->at, &length);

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
        bool read = parser->text[parser->at] == '(' ? depth < MAX_DEPTH && read_group(parser, depth)
                                                    : read_abbreviation(parser, depth) || read_symbol(parser);

        if (!read || !read_amount(parser, first))
            return false;
    } while (hg_is_alpha(parser->text[parser->at]) || parser->text[parser->at] == '(');
    return true;
}

static bool
read_adduct(Parser *parser)
{
    HgAmount factor = hg_whole_amount(1);
    int first = parser->formula->count;

    if (parser->text[parser->at] != DOT && !at_hydrate_stop(parser))
        return false;
    parser->in_adduct = true;
    if (parser->text[++parser->at] == 'n')
        parser->text[parser->at] = 'x';
    parser->formula->notation |= HG_HAS_GROUP;
    return (!starts_amount(parser, parser->at) || read_sum(parser, &factor)) && read_sequence(parser, 0) &&
           scale_atoms(parser, first, &factor);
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
        if (!hg_amount_is_positive(&atom->amount))
            return false;
        if (!earlier)
            formula->atoms[formula->count++] = *atom;
        else if (hg_amount_add(&formula->atoms[earlier - formula->atoms].amount, &atom->amount) &&
                 hg_amount_is_positive(&earlier->amount))
            formula->notation |= HG_HAS_REPEAT;
        else
            return false;
    }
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
    if (marked.length > 4 * (size_t) HG_MAX_FORMULA_BYTES || !load_text(&parser, marked))
        return false;
    skip_typed_labels(&parser);
    if (!read_sequence(&parser, 0))
        return false;
    while (parser.at < parser.length)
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
