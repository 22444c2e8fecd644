/*
 * The text is first cut into parts, at punctuation that no formula would hold in that place. A part is a
 * formula as a whole or not at all, so that R1-xCaxMnO3 yields no fragment.
 */
#include "core/chemistry/candidates.h"
#include "core/chemistry/elements.h"
#include "core/chemistry/joints.h"

/* Brackets that are further apart or more deeply nested are plain punctuation. */
#define MAX_BRACKET_BYTES 160
#define MAX_DEPTH 4

static void split_parts(HgSplitter *splitter, HgText text, int depth);

static int
visible_before(HgText text, size_t at)
{
    return at > 1 && hg_is_mark(text.bytes[at - 1]) ? hg_byte_at(text, at - 2) : hg_byte_at(text, at - 1);
}

/* The place of the bracket that closes the one at `open`, or 0. */
static size_t
closing_bracket(HgText text, size_t open)
{
    size_t end = HG_MIN(text.length, open + MAX_BRACKET_BYTES);
    int depth = 0;

    for (size_t at = open; at < end; at++)
    {
        depth += hg_is_opening(text.bytes[at]) - hg_is_closing(text.bytes[at]);
        if (depth == 0)
            return at;
    }
    return 0;
}

/* The slash of Mg1/3Nb2/3, but not that of SiO2/300nm, Al2O3/2D or GaN/4H-SiC. */
static bool
is_fraction_bar(HgText text, size_t at)
{
    size_t end = at + 1;

    while (end < at + 3 && hg_is_digit(hg_byte_at(text, end)))
        end++;

    int next = hg_byte_at(text, end);
    int after = hg_byte_at(text, end + 1);
    bool is_label = next == 'D' ? !hg_is_alphanumeric(after)
                                : hg_is_upper(next) && after == '-' && hg_is_upper(hg_byte_at(text, end + 2));

    return end > at + 1 && hg_is_digit(hg_byte_at(text, at - 1)) && !hg_is_lower(next) &&
           !hg_is_digit(next) && next != '.' && !is_label;
}

static bool
is_water(HgText text, size_t at)
{
    at += strchr("xyn", hg_byte_at(text, at)) && at < text.length;
    return hg_byte_at(text, at) == 'H' && hg_visible_at(text, at + 1) == '2';
}

/* Whether ASCII punctuation inside a part may belong to a formula. */
static bool
may_be_in_formula(HgText text, size_t at)
{
    int before = visible_before(text, at);
    int after = hg_visible_at(text, at + 1);

    switch (text.bytes[at])
    {
        case '.':
            return hg_is_digit(after) || is_water(text, at + 1);
        case '-':
            return hg_sign_is_in_amount(text, at) || hg_hyphen_marks_amount(text, at) || before == '/';
        case '+':
            return !hg_is_alphanumeric(after) || hg_sign_is_in_amount(text, at);
        case '/':
            return is_fraction_bar(text, at) || (before == '+' && after == '-');
        case '\'':
            /* A placeholder's prime spoils all of Sr2BB'O6. */
            return (before == 'B' || before == 'Y') && after != 's';
        case '*':
            return hg_is_digit(after) || is_water(text, at + 1);
        default:
            /* A bracket that lacks its partner in the middle of a formula spoils all of it. */
            return (hg_is_opening(text.bytes[at]) && hg_is_upper(after) && before < 0x80 &&
                    hg_is_alphanumeric(before)) ||
                   (hg_is_closing(text.bytes[at]) &&
                    (hg_is_alphanumeric(after) || hg_is_mark(hg_byte_at(text, at + 1))));
    }
}

/* Whether the brackets are like [12], [1,2] or [3-5]. */
static bool
is_citation(HgText text, size_t open, size_t close)
{
    if (text.bytes[open] != '[' || !hg_is_digit(text.bytes[open + 1]))
        return false;
    for (size_t at = open + 1; at < close; at++)
        if (!hg_is_digit(text.bytes[at]) && text.bytes[at] != ',' && text.bytes[at] != '-')
            return false;
    return true;
}

static size_t
part_end(HgText text, size_t start)
{
    bool in_script = false;
    /* Some databases write Bi[2]Te[3]. Only a symbol after the brackets tells that from a citation. */
    bool brackets_amounts = false;

    for (size_t at = start; at < text.length;)
    {
        size_t next = at;
        int32_t character = hg_next_character(text, &next);
        size_t close = hg_is_opening(character) && !in_script ? closing_bracket(text, at) : 0;

        if (at > HG_POLL_BYTES)
            hg_poll();
        if (close && at > start && !brackets_amounts && is_citation(text, at, close))
        {
            if (!hg_is_upper(hg_byte_at(text, close + 1)))
                return at;
            brackets_amounts = true;
        }
        if (hg_is_mark(character))
            in_script = character != HG_SCRIPT_END;
        else if (close)
            next = close + 1;
        else if (!in_script && !hg_is_word_character(character) &&
                 !(at > start &&
                   (character < 0x80 ? may_be_in_formula(text, at) : character == u'·' || character == u'±')))
            return at;
        at = next;
    }
    return text.length;
}

static bool
emit_formula(HgSplitter *splitter, HgText text)
{
    int first = hg_byte_at(text, 0);
    /* Nor is a capitalised word one, unless its letters may be variables or a ligand: Alx, Nan+1, Cupz. */
    bool is_word = hg_is_lower(hg_byte_at(text, 1)) && hg_is_lower(hg_byte_at(text, 2)) &&
                   hg_is_lower(hg_byte_at(text, 3)) && !strchr("xyzdpa", text.bytes[2]);
    HgToken token = is_word || hg_is_lower(first) || first >= 0x80
                        ? HG_NONE
                        : hg_formula_token(splitter->vocabulary->state, text);

    if (token != HG_NONE)
        hg_emit(splitter, token);
    return token != HG_NONE;
}

/* Whether what closes a part is a remark, not a group: Si(111), Co(2nm), BiFeO3(BFO), Fe(Co), iron(III). */
static bool
is_remark(HgText head, HgText inside)
{
    size_t capitals = hg_leading_capitals(inside);

    if (hg_is_lower(head.bytes[0]) || hg_is_miller_index(inside) || memchr(inside.bytes, '=', inside.length))
        return true;
    if (capitals == inside.length)
        return capitals != 2 && !hg_listed(" SCN NCS ", inside);
    return capitals == 1 && inside.length == 2 && hg_is_lower(inside.bytes[1]);
}

static void
emit_bracketed(HgSplitter *splitter, HgText inside, int depth)
{
    hg_emit(splitter, HG_OPEN);
    split_parts(splitter, inside, depth + 1);
    hg_emit(splitter, HG_CLOSE);
}

/* A formula or word with brackets at its end. */
static bool
emit_with_remark(HgSplitter *splitter, HgText part, int depth)
{
    size_t open = part.length - 1;

    while (open > 0 && !hg_is_opening(part.bytes[open]) && part.length - open < MAX_BRACKET_BYTES)
        open--;
    if (open == 0 || closing_bracket(part, open) != part.length - 1)
        return false;

    HgText head = hg_slice(part, 0, open);
    HgText inside = hg_slice(part, open + 1, part.length - 1);

    if (!is_remark(head, inside))
    {
        if (emit_formula(splitter, part))
            return true;
        /* What is left is a thickness, or else a group that could not be read. */
        if (!hg_is_digit(hg_byte_at(inside, 0)) && inside.length > 1)
            return false;
    }
    if (!emit_formula(splitter, head))
        hg_emit_words(splitter, head);
    emit_bracketed(splitter, inside, depth);
    return true;
}

/* The count after the brackets of [Co/Ni]3 or (SrTiO3)n. */
static bool
is_repeat_count(HgText text)
{
    size_t start = hg_byte_at(text, 0) == HG_SUBSCRIPT;

    return start ? memchr(text.bytes, HG_SCRIPT_END, text.length) == text.bytes + text.length - 1
                 : text.length <= 2 && !hg_is_upper(hg_byte_at(text, 0)) && !hg_is_upper(hg_byte_at(text, 1));
}

/* The end of a surface's index that more follows, as in (001)SrTiO3 and GaAs(111)B, or 0. */
static size_t
inner_surface_end(HgText part)
{
    const char *bracket = memchr(part.bytes, '(', part.length);
    size_t open = bracket ? (size_t) (bracket - part.bytes) : 0;
    size_t close = bracket ? closing_bracket(part, open) : 0;

    return close && hg_is_upper(hg_byte_at(part, close + 1)) &&
                   hg_is_miller_index(hg_slice(part, open + 1, close))
               ? close + 1
               : 0;
}

static void
emit_part(HgSplitter *splitter, HgText part, int depth)
{
    size_t close = hg_is_opening(part.bytes[0]) && depth < MAX_DEPTH ? closing_bracket(part, 0) : 0;

    if (close && is_repeat_count(hg_slice(part, close + 1, part.length)))
    {
        emit_bracketed(splitter, hg_slice(part, 1, close), depth);
        hg_emit_words(splitter, hg_slice(part, close + 1, part.length));
        return;
    }
    if (hg_is_closing(part.bytes[part.length - 1]) && depth < MAX_DEPTH &&
        emit_with_remark(splitter, part, depth))
        return;
    if (!emit_formula(splitter, part))
        hg_emit_words(splitter, part);
}

/* Emits the share of 0.3PbTiO3, unless the number belongs to what follows, as in 57Fe, 4H-SiC and 20K. */
static size_t
emit_share(HgSplitter *splitter, HgText part)
{
    size_t share = hg_share_length(part);
    HgText rest = hg_slice(part, share, share ? hg_member_end(part, share) : 0);
    HgFormula formula;

    if (!share || (!hg_is_opening(rest.bytes[0]) &&
                   !(hg_parse_formula(&formula, rest) && formula.count > 1 &&
                     (!hg_is_digit(part.bytes[0]) || memchr(part.bytes, '.', share) ||
                      hg_element(formula.last_element)->rank > hg_element(HG_CARBON)->rank))))
        return 0;
    hg_emit_words(splitter, hg_slice(part, 0, share));
    return share;
}

static void
split_parts(HgSplitter *splitter, HgText text, int depth)
{
    for (size_t at = 0, whole_end = 0; at < text.length;)
    {
        /* The members of 70Li2S·30P2S5 are one part, which is measured once. */
        if (at >= whole_end)
            whole_end = part_end(text, at);

        size_t share = emit_share(splitter, hg_slice(text, at, whole_end));

        at += share;

        size_t end = share ? hg_member_end(hg_slice(text, 0, whole_end), at) : whole_end;
        size_t surface = inner_surface_end(hg_slice(text, at, end));

        if (end > HG_POLL_BYTES)
            hg_poll();
        if (surface)
            emit_part(splitter, hg_slice(text, at, at + surface), depth);
        at += surface;
        if (end > at)
            emit_part(splitter, hg_slice(text, at, end), depth);
        at = end < text.length ? hg_emit_punctuation(splitter, text, end) : end;
    }
}

void
hg_split_formulas(HgSplitter *splitter, HgText marked)
{
    size_t plain = hg_is_upper(hg_byte_at(marked, 0)) && marked.length > 4;

    while (plain <= HG_MAX_TERM_BYTES && hg_is_lower(hg_byte_at(marked, plain)))
        plain++;
    /* Most chunks are one word, which is too long for a symbol. */
    if (plain && plain == marked.length)
        hg_emit_spelling(splitter, marked);
    else
        split_parts(splitter, marked, 0);
}
