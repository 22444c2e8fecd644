/*
 * Puts together a formula that spaces have broken, as Crossref's "(CH 3 NH 3 ) 2 PbI 4". Units (symbols, or a
 * group in brackets) and amounts take turns in it. Its tail may belong to the sentence, as in "MoS 2 4 K" and
 * "TiO 2 (B)", and is dropped until the rest is a material. What comes before an amount is never dropped, so
 * "PbI 6" and "Cs 2 AgBiX 6" give nothing rather than a part.
 */
#include "core/chemistry/designations.h"
#include "core/chemistry/joints.h"
#include "core/chemistry/material_names.h"
#include "core/chemistry/mention.h"

#define MAX_PIECES 48
#define MAX_GROUP_PIECES 24
/* How far before its first candidate a formula may start, and how many tokens its tail may lose. */
#define MAX_LEAD 10
#define MAX_TAIL 10

/* What the pieces so far end in. */
typedef enum Ending
{
    NOTHING,
    UNIT,
    /* The amount of a unit in one word: Co2. */
    CLOSE_AMOUNT,
    SPACED_AMOUNT,
    SIGN,
    DOT
} Ending;

static HgText
spelling_at(const Context *context, size_t at)
{
    return word_at(context, at).spelling;
}

static bool
is_amount_character(int c)
{
    return hg_is_digit(c) || hg_is_variable_letter(c) || c >= 0x80;
}

static bool
is_piece(const Context *context, size_t at)
{
    uint32_t roles = roles_at(context, at);

    return roles & HG_FORMULA_PIECE ||
           (roles & HG_LOOSE_PIECE && (!(roles & HG_STOP_WORD) || spelling_at(context, at).length == 1));
}

/* The X of "MoO X" and "Ti 3 C 2 T X" is a small x. */
static bool
starts_with_amount(const Context *context, size_t at)
{
    HgText word = spelling_at(context, at);
    HgText before = spelling_at(context, at - 1);

    if (!is_piece(context, at))
        return token_at(context, at - 1) == HG_HYPHEN && hg_listed(" d α β ", word);
    if (word.length == 1 && word.bytes[0] == 'X')
        return before.length && strchr("OT", before.bytes[before.length - 1]);
    return !hg_is_upper(word.bytes[0]) && !hg_is_opening(word.bytes[0]);
}

static bool
starts_with_unit(const Context *context, size_t at)
{
    return is_piece(context, at) && !starts_with_amount(context, at);
}

static bool
ends_with_amount(const Context *context, size_t at)
{
    HgText word = spelling_at(context, at);

    if (word.length == 1 || hg_text_ends_with(word, hg_text("delta")))
        return starts_with_amount(context, at) || word.length > 1;
    return is_amount_character(hg_byte_at(word, word.length - 1)) && !hg_text_ends_with(word, hg_text("Dy"));
}

static bool
is_bare_amount(const Context *context, size_t at)
{
    HgText word = spelling_at(context, at);

    for (size_t i = 1; i < word.length; i++)
        if (hg_is_upper(word.bytes[i]))
            return false;
    return starts_with_amount(context, at);
}

static bool
is_sure_compound(const Context *context, size_t at)
{
    const HgCandidate *candidate = material_at(context, at);

    return candidate && candidate->trust == HG_TRUST_ALWAYS;
}

/* A word from the midst of a formula that could not be read whole. */
static bool
is_fragment(const Context *context, size_t at)
{
    HgToken token = token_at(context, at);

    return !hg_is_punctuation(token) &&
           token == context->vocabulary->forms.items[hg_token_word(context->vocabulary, token)].token;
}

/* "nm", but of the short units only those in capitals, and none that starts "K-edge" or "V oc". */
static bool
is_unit_of_measure(const Context *context, size_t at)
{
    HgText word = spelling_at(context, at);

    if (hg_listed(" K T V W M D Å h g s m mT Pa ML at ", word))
        return hg_listed(" at ", word)
                   ? token_at(context, at + 1 + (token_at(context, at + 1) == HG_STOP)) == HG_MEASURE_SIGN
                   : token_at(context, at + 1) != HG_HYPHEN && !starts_with_amount(context, at + 1);
    return token_at(context, at) == HG_MEASURE_SIGN ||
           (roles_at(context, at) & HG_UNIT && !hg_listed(" Mg ", word));
}

/* Whether the amount at `at` belongs to the sentence: "2 nm", "3-5 nm", "2D", "x-ray", "x = 0.1". */
static bool
is_measure(const Context *context, size_t at)
{
    HgText word = spelling_at(context, at);
    HgToken after = token_at(context, at + 1);
    size_t next = at + 1 + (after == HG_HYPHEN);

    if (hg_listed(" δ delta ", word))
        return !hg_is_punctuation(token_at(context, at - 1)) && !is_piece(context, at + 1);
    if (hg_is_lower(word.bytes[0]))
        return word.length == 1 &&
               (after == HG_RELATION || key_is(context, next, " ray axi direct ") ||
                (word.bytes[0] == 'n' && token_at(context, at - 1) != HG_CLOSE &&
                 !is_piece(context, at + 1) && !(roles_at(context, at + 2) & HG_NUMERAL)));
    if (hg_listed(" 0D 1D 2D 3D ", word))
        return true;
    if (!(roles_at(context, at) & HG_NUMERAL))
        return word.length <= 4 && hg_is_digit(word.bytes[0]) &&
               !hg_is_punctuation(token_at(context, at - 1)) &&
               (!is_bare_amount(context, at) || word.length > 2) && !starts_with_amount(context, at + 1);
    if (word.length > 2 && !memchr(word.bytes, '.', word.length))
        return true;
    if ((after == HG_HYPHEN || after == HG_PLUS || after == HG_SLASH) &&
        roles_at(context, at + 2) & HG_NUMERAL)
        next = at + 3;
    return is_unit_of_measure(context, next) && (next <= at + 2 || after != HG_SLASH);
}

/* The place after the group that opens at `at`, or 0. A list in brackets is none, nor is a surface's index.
 */
static size_t
group_end(const Context *context, size_t at)
{
    int depth = 0;

    if (token_at(context, at) != HG_OPEN || has_surface_index(context, at))
        return 0;
    for (size_t i = at; i < at + MAX_GROUP_PIECES; i++)
    {
        HgToken token = token_at(context, i);

        depth += (token == HG_OPEN) - (token == HG_CLOSE);
        if (depth == 0)
            return i > at + 1 ? i + 1 : 0;
        if (token == HG_SLASH   ? !(roles_at(context, i + 1) & HG_NUMERAL)
            : token == HG_COMMA ? is_sure_compound(context, i + 1)
            : hg_is_punctuation(token)
                ? token != HG_OPEN && token != HG_CLOSE && token != HG_HYPHEN && token != HG_PLUS
                : !is_piece(context, i) && !starts_with_amount(context, i))
            return 0;
    }
    return 0;
}

/* Whether the tokens have no symbols, as Web of Science's (2). */
static bool
are_amounts(const Context *context, size_t start, size_t end)
{
    for (size_t at = start; at < end; at++)
        if (is_piece(context, at) && !is_bare_amount(context, at))
            return false;
    return true;
}

static bool
has_comma(const Context *context, size_t start, size_t end)
{
    while (start < end && token_at(context, start) != HG_COMMA)
        start++;
    return start < end;
}

static bool
has_amount(const Context *context, size_t at)
{
    return ends_with_amount(context, at) ||
           (starts_with_amount(context, at + 1) && !is_measure(context, at + 1));
}

/* Tells "Co2 FeAl" and "YBa2Cu3 O7" from "MoS2 WS2", "Fe3O4 NCs" and the phase of "B2 FeRh". */
static bool
takes_unit(const Context *context, size_t start, size_t at, Ending ending)
{
    bool is_strict = roles_at(context, at) & HG_FORMULA_PIECE;
    bool is_symbol = is_strict && (spelling_at(context, at).length <=
                                       1U + hg_is_lower(hg_byte_at(spelling_at(context, at), 1)) ||
                                   material_at(context, at));

    if (ending == NOTHING || ending == DOT)
        return true;
    /* A whole formula after a remark is not joined to it: "(NCs) CsPbBr 3", unlike "(Bi 0.5 Na 0.5 )TiO 3".
     */
    if (ending == UNIT && token_at(context, at - 1) == HG_CLOSE)
        return (!is_sure_compound(context, at - 2) || has_amount(context, at)) &&
               (starts_with_amount(context, at - 2) || has_comma(context, start, at) ||
                is_fragment(context, at)) &&
               (is_symbol || has_amount(context, at) || group_end(context, at + 1) ||
                (is_strict && is_fragment(context, at)));
    if (ending == UNIT)
        return hg_listed(" X ", spelling_at(context, at)) && has_amount(context, at);
    if (ending == CLOSE_AMOUNT && at - 1 == start && is_sure_compound(context, start))
        return is_strict && has_amount(context, at) && !material_at(context, at);
    if (ending == CLOSE_AMOUNT && at - 1 == start && is_sure_compound(context, at) &&
        hg_is_digit(hg_byte_at(spelling_at(context, start), 1)))
        return false;
    if (ending == CLOSE_AMOUNT)
        return is_strict && (is_symbol || has_amount(context, at));
    /* Not the "S scheme" or "I-V curve" after TiO 2, nor the P25 or C60. */
    if (ending != SPACED_AMOUNT ||
        key_is(context, past_hyphen(context, at + 1), " scheme type dope codop v edg ray ") ||
        (ends_with_amount(context, at) && spelling_at(context, at - 1).length == 1 &&
         (is_sure_compound(context, at) || !is_strict)))
        return false;
    return is_symbol || has_amount(context, at) || group_end(context, at + 1) ||
           hg_listed(" X ", spelling_at(context, at));
}

/* Whether the sign at `at` is within an amount, by the rule for formulas without spaces. */
static bool
takes_sign(const Context *context, size_t start, size_t at)
{
    size_t end = at + 1;

    if (!starts_with_amount(context, end) ||
        (!(roles_at(context, end) & HG_NUMERAL) && is_measure(context, end)))
        return false;
    while (end < at + MAX_GROUP_PIECES &&
           (is_piece(context, end) || end == at + 1 || token_at(context, end) == HG_OPEN ||
            token_at(context, end) == HG_CLOSE))
        end++;

    size_t sign = hg_spell(context, start, at, false).length;

    return hg_sign_is_in_amount(hg_spell(context, start, end, false), sign);
}

/* Web of Science's spelling of the dot of a hydrate. */
static bool
is_center_dot(const Context *context, size_t at)
{
    return hg_text_equal(spelling_at(context, at), hg_text("center")) && key_is(context, at + 1, " dot ");
}

/* Takes the item at *at, and says what it ends in, or NOTHING if the formula cannot go on. */
static Ending
take_item(const Context *context, size_t start, size_t *at, Ending ending)
{
    size_t first = (*at)++;
    HgToken token = token_at(context, first);
    bool after_amount = ending == CLOSE_AMOUNT || ending == SPACED_AMOUNT;

    if (token == HG_OPEN)
    {
        *at = group_end(context, first);
        if (!*at || ending == SIGN)
            return NOTHING;
        if (!are_amounts(context, first, *at))
            return UNIT;
        return ending == UNIT && (first > start + 1 || !material_at(context, start)) ? SPACED_AMOUNT
                                                                                     : NOTHING;
    }
    if (token == HG_HYPHEN || token == HG_PLUS)
        return ending != NOTHING && takes_sign(context, start, first) ? SIGN : NOTHING;
    /* The fraction of "Mg 1/3 Nb 2/3". */
    if (token == HG_SLASH)
        return ending == SPACED_AMOUNT && roles_at(context, first + 1) & HG_NUMERAL &&
                       spelling_at(context, first + 1).length <= 2 && !is_measure(context, first + 1) &&
                       (is_piece(context, first + 2) || token_at(context, first + 2) == HG_CLOSE)
                   ? SIGN
                   : NOTHING;
    /* After a share, a dot parts the members of a solid solution. */
    *at += is_center_dot(context, first);
    if (token == HG_MIDDLE_DOT || *at > first + 1)
        return ending != NOTHING && !starts_with_amount(context, start - 1) ? DOT : NOTHING;
    if (starts_with_unit(context, first))
        return !takes_unit(context, start, first, ending) ? NOTHING
               : ends_with_amount(context, first)         ? CLOSE_AMOUNT
                                                          : UNIT;
    if (!starts_with_amount(context, first) ||
        (ending != SIGN && ending != DOT && is_measure(context, first)))
        return NOTHING;

    /* "2 x" is one amount. A formula starts with one only as its share: "0.94Bi 0.5 Na 0.5 TiO 3". */
    if (after_amount
            ? !(roles_at(context, first - 1) & HG_NUMERAL && spelling_at(context, first).length == 1 &&
                hg_is_lower(spelling_at(context, first).bytes[0]))
            : ending == NOTHING &&
                  (ends_with_amount(context, first) || !starts_with_amount(context, first + 1)))
        return NOTHING;
    return is_bare_amount(context, first)     ? SPACED_AMOUNT
           : ends_with_amount(context, first) ? CLOSE_AMOUNT
                                              : UNIT;
}

/* One unit and its amount: "Cu 2" may be an ion, "(SrTiO3) 2" a count of layers, and "GaAs 10" anything. */
static bool
is_loose_pair(const Context *context, size_t start, size_t end)
{
    HgText unit = spelling_at(context, start);
    HgText amount = spelling_at(context, start + 1);

    if (token_at(context, start) == HG_OPEN)
        return are_amounts(context, group_end(context, start), end);
    return end == start + 2 && roles_at(context, start + 1) & HG_NUMERAL &&
           (amount.length == 1
                ? amount.bytes[0] < '2'
                : unit.bytes[unit.length - 1] != 'O' || !memchr(amount.bytes, '.', amount.length) ||
                      !is_sure_compound(context, start));
}

Pieces
hg_scan_pieces(const Context *context, size_t start)
{
    Pieces pieces = {start, start};
    Ending ending = NOTHING;

    for (size_t at = start; at < start + MAX_PIECES && (ending = take_item(context, start, &at, ending));)
    {
        if (ending != SIGN && ending != DOT)
            pieces.end = at;
        if (ending == SPACED_AMOUNT && !is_loose_pair(context, start, at) &&
            (is_sure_compound(context, start) ? at > start + 2 || roles_at(context, start + 1) & HG_NUMERAL
                                              : !are_amounts(context, start + 1, at)))
            pieces.firm_end = at;
        if (pieces.firm_end == at - 1 && at > start + 2 && hg_listed(" X ", spelling_at(context, at - 1)))
            pieces.firm_end = at;
    }
    return pieces;
}

/* Whether more of a formula that could not be read follows, or the charge of an ion: "AsS 3 3-". */
static bool
goes_on(const Context *context, size_t end)
{
    size_t next = end + (token_at(context, end) == HG_OPEN);

    if (roles_at(context, end) & HG_NUMERAL && token_at(context, end + 1) == HG_HYPHEN)
        return hg_is_punctuation(token_at(context, end + 2)) || roles_at(context, end + 2) & HG_STOP_WORD;
    return starts_with_unit(context, next) && is_fragment(context, next) &&
           (next > end ? spelling_at(context, next).length <= 2 && token_at(context, next + 1) == HG_SLASH
                       : token_at(context, end - 1) == HG_CLOSE);
}

/*
 * A group at the end is a remark, as in "PbI 2 (DMSO)", unless it is hydroxide, a complex ion or a shared
 * site: "K 3 [Fe(CN) 6 ]", "Fe(Te 0.5 Se 0.5 )".
 */
static bool
may_end_at(const Context *context, size_t start, size_t end)
{
    size_t open = end - 1;

    if (is_loose_pair(context, start, end) || goes_on(context, end))
        return false;
    if (token_at(context, end - 1) != HG_CLOSE)
        return !hg_is_punctuation(token_at(context, end - 1)) &&
               (hg_is_punctuation(token_at(context, end - 2)) ||
                !hg_listed(" 0 1 ", spelling_at(context, end - 1)));
    while (open > start && group_end(context, open) != end)
        open--;
    if (are_amounts(context, open, end))
        return open > start + 1;
    if (hg_listed(" OH ", spelling_at(context, open + 1)))
        return true;
    if (has_comma(context, open, end))
        return starts_with_unit(context, open - 1) && is_fragment(context, open - 1);
    if (starts_with_unit(context, open - 1))
        return is_bare_amount(context, end - 2) && !hg_listed(" 2 3 4 ", spelling_at(context, end - 2)) &&
               is_fragment(context, open - 1);
    return is_bare_amount(context, end - 2) &&
           (token_at(context, open - 1) == HG_CLOSE || token_at(context, open - 2) == HG_CLOSE ||
            (open == start + 2 && spelling_at(context, start).length <= 2));
}

static bool
read_pieces(Context *context, Mention *mention, size_t start, size_t end)
{
    HgText text = hg_spell(context, start, end, false);
    HgFormula formula;
    HgMaterial material;

    text = hg_slice(text, token_at(context, start) == HG_OPEN ? 0 : hg_share_length(text), text.length);
    if (hg_parse_formula(&formula, text))
    {
        if (formula.count == 1 || hg_formula_trust(&formula, text) != HG_TRUST_ALWAYS ||
            !hg_formula_material(&material, &formula))
            return false;
    }
    else if (!hg_read_designation(&material, &formula, text))
        return false;
    mention->start = start;
    hg_set_material(context, mention, end, &material, text);
    return true;
}

/* "In 2 GaAs wells" starts with a word and a count, unlike "In 2 O 3". */
static bool
starts_with_count(const Context *context, size_t at)
{
    return roles_at(context, at) & HG_STOP_WORD && roles_at(context, at + 1) & HG_NUMERAL &&
           (spelling_at(context, at + 2).length > 2 || !material_at(context, at)) &&
           !starts_with_amount(context, at + 3);
}

/* The group of R(O,F)BiS2, or its inside. */
static bool
follows_placeholder(const Context *context, size_t at)
{
    if (token_at(context, at - 1) == HG_OPEN && starts_with_unit(context, at - 2))
        return is_fragment(context, at) && is_fragment(context, at - 2) && group_end(context, at - 1);
    return token_at(context, at) == HG_OPEN && starts_with_unit(context, at - 1) &&
           spelling_at(context, at - 1).length <= 2 && !(roles_at(context, at - 1) & HG_FORMULA_PIECE);
}

static bool
may_lead(const Context *context, size_t at)
{
    HgToken token = token_at(context, at);

    return hg_is_punctuation(token) ? token != HG_STOP : roles_at(context, at) & HG_LOOSE_PIECE;
}

bool
hg_join_pieces(Context *context, Mention *mention)
{
    size_t at = mention->start;
    size_t start = at;

    /* Most formulas stand between words, or before a comma. */
    bool may_go_on = token_at(context, at + 1) != HG_COMMA &&
                     (may_lead(context, at + 1) || is_center_dot(context, at + 1));

    while (start > context->done && at - start < MAX_LEAD && may_lead(context, start - 1))
        start--;
    if (start == at && !may_go_on)
        return false;
    for (; start <= at; start++)
    {
        if (hg_is_punctuation(token_at(context, start)) && token_at(context, start) != HG_OPEN)
            continue;

        Pieces pieces = hg_scan_pieces(context, start);
        size_t shortest = HG_MAX(HG_MAX(pieces.firm_end, start + 2), at + 1);

        if (pieces.end < shortest || starts_with_count(context, start) || follows_placeholder(context, start))
            continue;
        /* The rest of "(butylammonium) 2 Pb 3 Br 10". */
        bool is_rest = token_at(context, start - 2) == HG_CLOSE &&
                       hg_listed(" 2 3 4 ", spelling_at(context, start - 1)) && start > context->done;

        for (size_t end = pieces.end; !is_rest && end >= shortest && end + MAX_TAIL > pieces.end; end--)
            if (may_end_at(context, start, end) && read_pieces(context, mention, start, end))
                return true;
        if (pieces.firm_end > at)
        {
            hg_set_material(context, mention, pieces.firm_end, NULL, hg_text(""));
            return true;
        }
    }
    return false;
}
