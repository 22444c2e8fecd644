/*
 * A formula with placeholders is as many materials as its list makes: "MX2 monolayers (M = Mo, W; X = S,
 * Se)". The list is found first, by its first member. The formula is then the nearest before it that the
 * members complete.
 */
#include "core/chemistry/elements.h"
#include "core/chemistry/mention.h"

#define MAX_PLACEHOLDERS 4
#define MAX_MEMBERS 32
#define MAX_MEMBER_BYTES 24
#define MAX_MATERIALS 128
/* How many tokens before its list a formula may start, and how many may lie between two members. */
#define MAX_DISTANCE 36
#define MAX_GAP 5

typedef struct Placeholder
{
    /* With its prime, if any, which hg_spell writes as a space. */
    char name[4];
    char members[MAX_MEMBERS][MAX_MEMBER_BYTES];
    size_t count;
} Placeholder;

typedef struct Family
{
    Placeholder placeholders[MAX_PLACEHOLDERS];
    size_t count;
    /* The tokens of the list. */
    size_t start;
    size_t end;
    size_t materials;
} Family;

/* A, RE, Ln and the like. Of the elements' symbols, only B, C, Y and Re are used so. */
static bool
is_placeholder(const Context *context, size_t at)
{
    HgText name = word_at(context, at).spelling;

    return name.length <= 2 && roles_at(context, at) & HG_CAPITALISED &&
           hg_is_alpha(hg_byte_at(name, name.length - 1)) &&
           (!hg_element_number(hg_byte_at(name, 0), hg_byte_at(name, 1)) ||
            (name.length == 2 && hg_is_upper(name.bytes[1])) || hg_listed(" B C Y Re ", name));
}

static size_t
past_prime(const Context *context, size_t at)
{
    return at + (token_at(context, at) == HG_PUNCTUATION);
}

/* Past the words of "RE = rare earth: Dy, Ho". */
static size_t
past_description(const Context *context, size_t start)
{
    size_t at = start;

    while (at < start + MAX_GAP &&
           (key_is(context, at,
                   " either rare earth lanthanid halid halogen chalcogen alkali alkalin transit metal ") ||
            (at > start && hg_is_punctuation(token_at(context, at)) && token_at(context, at) != HG_CLOSE)))
        at++;
    return at;
}

/*
 * Where the members start that the placeholder at `at` stands for, or 0. A colon before a space is HG_STOP,
 * as is the semicolon after the yttrium of "R = La, Y; M = Ti".
 */
static size_t
members_start(const Context *context, size_t at)
{
    size_t link = past_prime(context, at + 1);
    HgToken next = token_at(context, link);
    HgToken before = token_at(context, at - 1);

    if (!is_placeholder(context, at))
        return 0;
    if (next == HG_RELATION || next == HG_COLON ||
        (next == HG_STOP && hg_is_punctuation(before) &&
         (before != HG_COMMA || !(roles_at(context, at) & HG_FORMULA_PIECE))) ||
        key_is(context, link, " is are be denot repres "))
        return past_description(context, link + 1);
    return key_is(context, link, " stand can ") && key_is(context, link + 1, " for be ") ? link + 2 : 0;
}

static void
add_member(Placeholder *placeholder, HgText text, bool in_brackets)
{
    char *out = placeholder->members[placeholder->count];

    if (placeholder->count == MAX_MEMBERS || text.length + 3 > MAX_MEMBER_BYTES)
        return;
    out = stpcpy(out, in_brackets ? "(" : "");
    memcpy(out, text.bytes, text.length);
    stpcpy(out + text.length, in_brackets ? ")" : "");
    placeholder->count++;
}

/* An ammonium, or an anion such as OH and PF6. */
static bool
is_ion(const HgFormula *formula, HgText text)
{
    if (hg_formula_atom(formula, HG_NITROGEN) && hg_formula_atom(formula, HG_HYDROGEN))
        return !hg_formula_atom(formula, HG_OXYGEN);
    return hg_listed(" OH CN SCN NO3 ClO4 ReO4 BF4 PF6 AsF6 SbF6 TaF6 SO4 PO4 ", text);
}

/* Reads an element or an ion. Returns the place after it, or 0. *element is 0 for an ion. */
static size_t
read_member(const Context *context, size_t at, int *element, HgText *text)
{
    const HgCandidate *candidate = material_at(context, at);
    bool is_name = candidate && !candidate->is_formula;
    size_t end = is_name || token_at(context, at) == HG_OPEN ? at + 1 : hg_scan_pieces(context, at).end;
    HgFormula formula;

    *text = is_name ? hg_vocabulary_form(context->vocabulary, candidate->entity).key
                    : hg_spell(context, at, end, false);
    if (!hg_parse_formula(&formula, *text))
        return 0;
    *element = formula.count == 1 ? formula.atoms[0].element : 0;
    text->length -= hg_byte_at(*text, text->length - 1) == '+';
    if (*element)
        *text = hg_text(hg_element(*element)->symbol);
    return *element || is_ion(&formula, *text) ? end : 0;
}

/* The metals between those of "La-Nd". */
static void
add_range(Placeholder *placeholder, int first, int last)
{
    if (first && last - first <= 14 && !hg_element_is(first, HG_NONMETAL) &&
        hg_element(first)->max_valence > 2)
        for (int element = first + 1; element < last; element++)
            if (!hg_element_is(element, HG_RARE))
                add_member(placeholder, hg_text(hg_element(element)->symbol), false);
}

/* Past a charge, as in "Cl -" and "I(-)", and what parts two members. */
static size_t
past_gap(const Context *context, size_t at)
{
    for (size_t end = at + MAX_GAP; at < end; at++)
    {
        HgToken token = token_at(context, at);

        if (token == HG_OPEN && hg_is_punctuation(token_at(context, at + 1)) &&
            token_at(context, at + 2) == HG_CLOSE)
            at += 2;
        else if (token != HG_COMMA && token != HG_SLASH && token != HG_HYPHEN && token != HG_PLUS &&
                 token != HG_PUNCTUATION && !key_is(context, at, " and or to mix ") &&
                 !(token == HG_STOP && members_start(context, at + 1)))
            break;
    }
    return at;
}

/* Returns the place of the next placeholder, or 0. */
static size_t
read_members(const Context *context, Family *family, size_t name)
{
    Placeholder *placeholder = &family->placeholders[family->count];
    size_t at = members_start(context, name);
    int previous = 0;
    int element;
    HgText text = hg_spell(context, name, past_prime(context, name + 1), false);

    memcpy(placeholder->name, text.bytes, text.length);
    placeholder->name[text.length] = '\0';
    placeholder->count = 0;
    for (size_t end; placeholder->count < MAX_MEMBERS && (end = read_member(context, at, &element, &text));)
    {
        if (at == family->end + 1 &&
            (token_at(context, at - 1) == HG_HYPHEN || key_is(context, at - 1, " to ")))
            add_range(placeholder, previous, element);
        add_member(placeholder, text, !element);
        previous = element;
        family->end = end;
        at = past_gap(context, end);
        if (at == end || members_start(context, at))
            break;
    }
    family->count += placeholder->count > 0;
    return placeholder->count && family->count < MAX_PLACEHOLDERS && members_start(context, at) ? at : 0;
}

/* The longest placeholder that starts the text. In "As" there is no A, nor in "MA" an M or an A. */
static const Placeholder *
placeholder_at(const Family *family, HgText text, size_t *length)
{
    const Placeholder *found = NULL;
    int second = hg_byte_at(text, 1);

    *length = hg_roles(hg_slice(text, 0, HG_MIN(text.length, 2))) & HG_LIGAND ? 2 : 1;
    for (const Placeholder *p = family->placeholders; p < family->placeholders + family->count; p++)
    {
        HgText name = hg_text(p->name);

        if (name.length >= *length && hg_text_starts_with(text, name) &&
            (name.length > 1 || !hg_is_lower(second) || hg_is_variable_letter(second)))
        {
            found = p;
            *length = name.length;
        }
    }
    return found;
}

/* Writes the formula with the members that the number stands for. Returns how many numbers there are. */
static size_t
fill_in(const Context *context, const Family *family, HgText pattern, size_t number, HgBuffer *out)
{
    size_t strides[MAX_PLACEHOLDERS] = {0};
    size_t count = 1;

    out->count = 0;
    for (size_t at = 0, length; at < pattern.length; at += length)
    {
        const Placeholder *found = placeholder_at(family, hg_slice(pattern, at, pattern.length), &length);
        HgText piece = hg_slice(pattern, at, at + length);

        if (found)
        {
            size_t *stride = &strides[found - family->placeholders];

            /* B' and B" look alike here. */
            if (*stride && strchr(found->name, ' '))
                return 0;
            if (!*stride)
            {
                *stride = count;
                count *= HG_MAX(found->count, 1);
            }
            piece = hg_text(found->members[number / *stride % HG_MAX(found->count, 1)]);
        }
        hg_append(context->chemistry->arena, out, piece.bytes, piece.length);
    }
    return hg_text_equal(hg_buffer_text(out), pattern) && count == 1 ? 0 : count;
}

/* Appends the materials that the tokens from start to end make, in the place of the list. */
static bool
put_members(Context *context, HgSpans *spans, Family *family, size_t start, size_t end)
{
    HgBuffer *text = &context->chemistry->member;
    HgText pattern = hg_spell(context, start, end, false);
    size_t count = fill_in(context, family, pattern, 0, text);
    size_t before = family->materials;

    for (size_t number = 0; number < HG_MIN(count, MAX_MATERIALS - before); number++)
    {
        HgFormula formula;
        HgMaterial material;

        fill_in(context, family, pattern, number, text);
        if (!hg_parse_formula(&formula, hg_buffer_text(text)))
            break;
        if (formula.count < 2 || hg_formula_trust(&formula, hg_buffer_text(text)) == HG_TRUST_NEVER ||
            !hg_formula_material(&material, &formula))
            continue;
        /* "Mn2YSi (Y = Ti, V)" has been taken for a compound of yttrium. */
        if (spans->count && spans->items[spans->count - 1].start >= start &&
            spans->items[spans->count - 1].start < end)
            spans->count--;
        context->last_material = hg_entity_form(context->vocabulary, hg_material_key(&material),
                                                hg_buffer_text(text), material.kind);
        hg_push(context->chemistry->arena, spans,
                ((HgSpan){(uint32_t) (family->materials ? family->end : family->start),
                          (uint32_t) family->end, context->last_material}));
        family->materials++;
    }
    return family->materials > before;
}

/* The initials of "dichalcogenides (TMDs) MX2", unlike the cation of (MA)PbX3. */
static bool
is_remark(const Context *context, size_t at)
{
    HgText word = word_at(context, at + 1).spelling;

    return token_at(context, at) == HG_OPEN && token_at(context, at + 2) == HG_CLOSE && word.length > 2 &&
           hg_leading_capitals(word) + (word.bytes[word.length - 1] == 's') == word.length &&
           !(hg_roles(word) & HG_LIGAND);
}

/* The end of the formula with placeholders that may start at `start`. */
static size_t
pattern_end(const Context *context, const Family *family, size_t start)
{
    /* A placeholder in italics may stand apart: "A V 3 Sb 5". */
    bool is_apart =
        hg_text_equal(word_at(context, start).spelling, word_at(context, family->start).spelling) &&
        roles_at(context, start + 1) & HG_FORMULA_PIECE && roles_at(context, start + 1) & HG_CAPITALISED;
    size_t end = is_remark(context, start) ? start : hg_scan_pieces(context, start + is_apart).end;

    /* A2BB'O6 goes on after its prime. */
    while (end > start && end < family->start && token_at(context, end) == HG_PUNCTUATION)
    {
        HgText word = word_at(context, end - 1).spelling;

        if (!word.length || !strchr("ABCLMRTXYZ", word.bytes[word.length - 1]))
            break;
        end++;
        if (roles_at(context, end) & HG_LOOSE_PIECE)
            end = HG_MAX(end + 1, hg_scan_pieces(context, end).end);
    }
    return HG_MIN(end, family->start);
}

/* Formulas are tried from the list backwards, and "MO2 and M2O3" are both taken. */
static void
put_formulas(Context *context, HgSpans *spans, Family *family)
{
    size_t name = family->start;
    size_t starts[MAX_DISTANCE];
    size_t ends[MAX_DISTANCE];
    size_t count = 0;
    size_t start = name;

    while (start && name - start < MAX_DISTANCE && token_at(context, start - 1) != HG_STOP)
        start--;
    for (; start < name; count++)
    {
        starts[count] = start;
        ends[count] = pattern_end(context, family, start);
        start = HG_MAX(start + 1, ends[count]);
    }
    while (count--)
        if (!put_members(context, spans, family, starts[count], ends[count]) && family->materials &&
            past_gap(context, starts[count]) == starts[count])
            return;
}

size_t
hg_put_family(Context *context, HgSpans *spans, size_t at)
{
    size_t name = at - 2;
    Family family;

    /* Only an equals sign may stand further off than "R stands for". */
    for (size_t gap = 2; gap <= MAX_GAP + 1; gap++)
        name = token_at(context, at - gap) == HG_RELATION && token_at(context, at - 1) != HG_RELATION
                   ? at - gap - 1
                   : name;
    name -= name == at - 2 && !(roles_at(context, name) & HG_CAPITALISED);
    if (!(roles_at(context, name) & HG_LOOSE_PIECE) || members_start(context, name) != at ||
        (spans->count && spans->items[spans->count - 1].end > name))
        return 0;
    family.start = name;
    family.count = family.end = family.materials = 0;
    while (name)
        name = read_members(context, &family, name);
    if (family.count)
        put_formulas(context, spans, &family);
    return family.materials ? family.end : 0;
}
