/* Finds how far a mention goes: a name of several words, or a formula that spaces have broken. */
#include "core/chemistry/mention.h"

#include "core/chemistry/material_names.h"

/* The most tokens in a formula with spaces in it, such as "Y Ba 2 Cu 3 O 7 - x". */
#define MAX_PIECES 24
/* How many of those may turn out to follow the formula, as in "MoS 2 4 K". */
#define MAX_STRAY_PIECES 4

/* Appends the tokens as they were written, or without their spaces. */
static void
spell(const Context *context, HgBuffer *out, size_t start, size_t end, bool with_spaces)
{
    static const char *const signs[] = {" ", "-", "+", "/", ":", ",", "(", ")", "=", "·", "."};
    HgArena *arena = context->vocabulary->arena;

    for (size_t at = start; at < end; at++)
    {
        HgToken token = token_at(context, at);
        HgText spelling = word_at(context, at).spelling;
        HgToken before = token_at(context, at - 1);

        if (hg_is_punctuation(token))
            spelling = hg_text(signs[token - HG_PUNCTUATION]);
        else if (with_spaces && at > start && (!hg_is_punctuation(before) || before == HG_CLOSE))
            hg_push(arena, out, ' ');
        hg_append(arena, out, spelling.bytes, spelling.length);
    }
}

static void
set_material(Context *context, Mention *mention, size_t end, const HgMaterial *material, bool with_spaces)
{
    HgBuffer *spelling = &context->chemistry->spelling;

    spelling->count = 0;
    spell(context, spelling, mention->start, end, with_spaces);
    mention->end = end;
    mention->trust = HG_TRUST_ALWAYS;
    mention->entity = material->length ? hg_entity_form(context->vocabulary, hg_material_key(material),
                                                        hg_buffer_text(spelling), material->kind)
                                       : HG_NONE;
}

/* The place of the word that may continue a name whose last word is at `at`, or 0. */
static size_t
next_name_word(const Context *context, size_t at)
{
    HgToken gap = token_at(context, ++at);

    at += gap == HG_HYPHEN || gap == HG_OPEN || gap == HG_CLOSE;
    return roles_at(context, at) & HG_NAME_TAIL ? at : 0;
}

static bool
extend_name(Context *context, Mention *mention)
{
    HgBuffer *plain = &context->vocabulary->plain_word;
    size_t places[HG_MAX_MATERIAL_WORDS] = {mention->start};
    size_t ends[HG_MAX_MATERIAL_WORDS];
    HgText words[HG_MAX_MATERIAL_WORDS];
    HgMaterial material;
    size_t count = 1;

    while (count < HG_MAX_MATERIAL_WORDS && (places[count] = next_name_word(context, places[count - 1])))
        count++;
    if (count == 1)
        return false;
    plain->count = 0;
    for (size_t i = 0; i < count; i++)
    {
        hg_plain_word(context->vocabulary->arena, plain, word_at(context, places[i]).spelling);
        ends[i] = plain->count;
    }
    for (size_t i = 0; i < count; i++)
        words[i] = hg_slice(hg_buffer_text(plain), i ? ends[i - 1] : 0, ends[i]);
    count = hg_match_name(&material, words, count);
    if (count)
        set_material(context, mention, places[count - 1] + 1, &material, true);
    return count > 0;
}

static bool
is_amount_character(int c)
{
    return hg_is_digit(c) || hg_is_variable_letter(c) || c >= 0x80;
}

static bool
is_sure_compound(const Context *context, size_t at)
{
    const HgCandidate *candidate = material_at(context, at);

    return candidate && candidate->trust == HG_TRUST_ALWAYS;
}

/* Tells "Co2 FeAl" and "YBa2Cu3 O7" from "MoS2 WS2", "Fe3O4 NCs" and the phase of "B2 FeRh". */
static bool
is_next_unit(const Context *context, size_t start, size_t at)
{
    HgText first = word_at(context, start).spelling;
    HgText piece = word_at(context, at).spelling;
    bool has_amount =
        is_amount_character(hg_byte_at(piece, piece.length - 1)) || roles_at(context, at + 1) & HG_NUMERAL;

    if (at - 1 == start && is_sure_compound(context, start))
        return has_amount && !material_at(context, at);
    if (at - 1 == start && hg_is_digit(hg_byte_at(first, 1)) && is_sure_compound(context, at))
        return false;
    return has_amount || piece.length == 1 || material_at(context, at);
}

/* Whether the piece at `at` can go on from the one before it, in a formula that spaces have broken. */
static bool
continues_formula(const Context *context, size_t start, size_t at)
{
    HgText left = word_at(context, at - 1).spelling;
    HgText right = word_at(context, at).spelling;
    bool after_amount = is_amount_character(hg_byte_at(left, left.length - 1));

    if (!(roles_at(context, at) & HG_FORMULA_PIECE))
        return false;
    if (token_at(context, at - 1) == HG_MIDDLE_DOT)
        return true;
    if (!left.length)
        return !hg_is_upper(right.bytes[0]) && !(roles_at(context, at) & HG_NUMERAL);
    if (is_amount_character((uint8_t) right.bytes[0]))
        return !after_amount && !(at - 1 == start && hg_listed(" GeV TeV ", left));
    return after_amount && is_next_unit(context, start, at);
}

/* In "FeSe 2 nm thick" and "Nb 4 K" the number is a measure. */
static bool
ends_in_measure(const Context *context, size_t end)
{
    HgToken next = token_at(context, end);
    uint32_t last = roles_at(context, end - 1);

    if (hg_is_punctuation(token_at(context, end - 1)))
        return true;
    if (last & HG_NUMERAL && next == HG_HYPHEN)
        return !(roles_at(context, end + 1) & (HG_SUBSTANCE_CUE | HG_VETO));
    if (last & HG_NUMERAL)
        return roles_at(context, end) & (HG_UNIT | HG_NUMERAL) || next == HG_PUNCTUATION ||
               next == HG_RELATION || (next == HG_SLASH && roles_at(context, end + 1) & HG_NUMERAL);

    HgText piece = word_at(context, end - 1).spelling;
    size_t longest = hg_is_upper(hg_byte_at(piece, piece.length - 1)) ? 4 : 3;

    /* 2D, 3d, 2x2 and 111B are no ends of formulas. */
    return (last & HG_UNIT && roles_at(context, end - 2) & HG_NUMERAL) ||
           (piece.length <= longest && !hg_is_upper(piece.bytes[0]) &&
            !hg_is_punctuation(token_at(context, end - 2)));
}

/* Extends the mention to `end` if the tokens from `start` spell a material when put together. */
static bool
join_pieces(Context *context, Mention *mention, size_t start, size_t end)
{
    HgBuffer *text = &context->chemistry->spelling;
    HgFormula formula;
    HgMaterial material;

    text->count = 0;
    spell(context, text, start, end, false);
    if (!hg_parse_formula(&formula, hg_buffer_text(text)) || formula.notation & HG_HAS_WRITTEN_ONE)
        return false;

    /* A lone number is a subscript only as one digit after a compound, or in "C 60" outside a citation. */
    if (end == start + 2 && roles_at(context, start + 1) & HG_NUMERAL &&
        (formula.count > 1
             ? word_at(context, start + 1).spelling.length > 1
             : !hg_listed(" C60 C70 ", hg_buffer_text(text)) || token_at(context, start - 1) == HG_STOP))
        return false;
    if (hg_formula_trust(&formula, hg_buffer_text(text)) != HG_TRUST_ALWAYS ||
        !hg_formula_material(&material, &formula))
        return false;
    mention->start = start;
    set_material(context, mention, end, &material, false);
    return true;
}

/* In "(Ga, Mn)As" the second chunk has a bracket that it cannot match, and so yields no candidate. */
static bool
extend_solid_solution(Context *context, Mention *mention)
{
    size_t at = mention->start;

    return token_at(context, at - 1) == HG_OPEN && token_at(context, at + 1) == HG_COMMA &&
           token_at(context, at + 3) == HG_CLOSE && !(token_at(context, at + 2) & HG_CANDIDATE) &&
           roles_at(context, at + 4) & HG_FORMULA_PIECE && join_pieces(context, mention, at - 1, at + 5);
}

/* "In 2 GaAs wells" starts with a word and a count, unlike "In 2 O 3". */
static bool
starts_with_count(const Context *context, size_t at)
{
    return roles_at(context, at) & HG_STOP_WORD && roles_at(context, at + 1) & HG_NUMERAL &&
           !(roles_at(context, at + 3) & HG_NUMERAL && word_at(context, at + 2).spelling.length <= 2);
}

/* The sign in "O 7 - x" and "O7 - x", but not in "TiO2 - x-ray". */
static bool
is_sign_in_amount(const Context *context, size_t at)
{
    HgToken token = token_at(context, at);
    HgText before = word_at(context, at - 1).spelling;

    if (token != HG_HYPHEN && token != HG_PLUS)
        return false;
    return roles_at(context, at - 1) & HG_NUMERAL ||
           (hg_is_digit(hg_byte_at(before, before.length - 1)) && key_is(context, at + 1, " x y delta ") &&
            !key_is(context, past_hyphen(context, at + 2), " ray axi direct dope "));
}

/* Text taken from a PDF or stripped of its tags has "MoS 2" and "Bi2 Se3". */
static bool
extend_formula(Context *context, Mention *mention)
{
    size_t end = mention->end;

    if (starts_with_count(context, mention->start))
        return false;
    while (end < mention->start + MAX_PIECES)
    {
        if (!is_sign_in_amount(context, end) && token_at(context, end) != HG_MIDDLE_DOT &&
            !continues_formula(context, mention->start, end))
            break;
        end++;
    }
    for (int tries = 0; end > mention->end && tries < MAX_STRAY_PIECES; end--, tries++)
        if (!ends_in_measure(context, end) && join_pieces(context, mention, mention->start, end))
            return true;
    return extend_solid_solution(context, mention);
}

/* A symbol of one letter is a material only with a surface: W(110). */
static void
accept_surface(Context *context, Mention *mention)
{
    static const HgMaterial one_letter_metals[] = {{HG_FORM_ELEMENT, 1, "W"}, {HG_FORM_ELEMENT, 1, "V"}};

    for (size_t i = 0; i < HG_LENGTH(one_letter_metals); i++)
        if (hg_text_equal(word_at(context, mention->start).spelling, hg_material_key(&one_letter_metals[i])))
            set_material(context, mention, mention->end, &one_letter_metals[i], false);
}

Mention
hg_find_mention(Context *context, size_t at)
{
    const HgCandidate *candidate = hg_candidate(context->chemistry, token_at(context, at));
    Mention mention = {at, at + 1, candidate->entity, candidate->trust, candidate->is_formula};

    if (roles_at(context, at) & HG_NAME_HEAD && extend_name(context, &mention))
        return mention;
    if (mention.is_formula && !extend_formula(context, &mention) && has_surface_index(context, mention.end))
    {
        accept_surface(context, &mention);
        mention.trust = HG_TRUST_ALWAYS;
    }
    return mention;
}
