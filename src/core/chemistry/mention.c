/* Finds how far a mention goes: a name of several words, a designation, or a formula in pieces. */
#include "core/chemistry/mention.h"

#include "core/chemistry/designations.h"
#include "core/chemistry/material_names.h"

/* Sn-3.0 wt.% Ag-0.5 wt.% Cu has 13 tokens. */
#define MAX_DESIGNATION_TOKENS 32

HgText
hg_spell(const Context *context, size_t start, size_t end, bool with_spaces)
{
    static const char *const signs[] = {" ", "-", "+", "/", ":", ",", "(", ")", "=", "·", "%", "."};
    HgArena *arena = context->vocabulary->arena;
    HgBuffer *out = &context->chemistry->spelling;

    out->count = 0;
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
    return hg_buffer_text(out);
}

void
hg_set_material(Context *context, Mention *mention, size_t end, const HgMaterial *material, HgText spelling)
{
    mention->end = end;
    mention->trust = HG_TRUST_ALWAYS;
    mention->entity =
        material && material->length
            ? hg_entity_form(context->vocabulary, hg_material_key(material), spelling, material->kind)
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
    if (!count)
        return false;

    size_t end = places[count - 1] + 1;
    int depth = 0;

    /* The last bracket of poly(vinyl alcohol). */
    for (size_t at = mention->start; at < end; at++)
        depth += (token_at(context, at) == HG_OPEN) - (token_at(context, at) == HG_CLOSE);
    end += depth > 0 && token_at(context, end) == HG_CLOSE;
    hg_set_material(context, mention, end, &material, hg_spell(context, mention->start, end, true));
    return true;
}

/* Whether the token can stand in an alloy's designation: -, 6Al, 4wt, the stop of "wt.", %. */
static bool
is_in_alloy(const Context *context, size_t at)
{
    HgToken token = token_at(context, at);
    HgText word = word_at(context, at).spelling;

    if (token == HG_STOP)
        return token_at(context, at + 1) == HG_MEASURE_SIGN;
    return token == HG_HYPHEN || token == HG_MEASURE_SIGN || hg_is_digit(hg_byte_at(word, 0)) ||
           (word.length <= 3 && roles_at(context, at) & HG_FORMULA_PIECE) ||
           (hg_is_punctuation(token_at(context, at + 1)) && hg_listed(" wt at mass weight ", word));
}

/* "Si-29 Al" is an isotope and an element, unlike "Al-4 wt% Cu" and "Ti-6Al-4 V". */
static bool
ends_in_solute(const Context *context, size_t start, size_t end)
{
    return !hg_is_punctuation(token_at(context, end - 1)) &&
           (!(roles_at(context, end - 2) & HG_NUMERAL) ||
            (end > start + 4 && hg_is_digit(hg_byte_at(word_at(context, start + 2).spelling, 0))));
}

static bool
extend_designation(Context *context, Mention *mention)
{
    size_t start = mention->start;
    size_t end = start + 1;
    bool is_series = roles_at(context, start) & HG_SERIES;
    HgMaterial material;
    HgFormula elements;

    if (is_series && (token_at(context, end) == HG_HYPHEN || mention->entity != HG_NONE))
        end = past_hyphen(context, end) + 1;
    else if (mention->is_formula && token_at(context, end) == HG_HYPHEN &&
             (word_at(context, start).spelling.length <= 2 || !(roles_at(context, start) & HG_CAPITALISED)))
        while (end < start + MAX_DESIGNATION_TOKENS && is_in_alloy(context, end))
            end++;
    for (; end > start + 1; end--)
        if ((is_series || ends_in_solute(context, start, end)) &&
            hg_read_designation(&material, &elements, hg_spell(context, start, end, false)))
        {
            hg_set_material(context, mention, end, &material, hg_spell(context, start, end, false));
            /* The metal of MIL-53(Al) is no material of its own. */
            if (is_series && token_at(context, end) == HG_OPEN && token_at(context, end + 2) == HG_CLOSE &&
                word_at(context, end + 1).spelling.length == 2 && material_at(context, end + 1))
                mention->end += 3;
            return true;
        }
    return false;
}

/* "C 60" and "H-2", but not the journal "Phys. Rev. C 60", nor a gene or a square in a text without
 * materials. */
static bool
extend_molecule(Context *context, Mention *mention)
{
    size_t start = mention->start;
    size_t end = past_hyphen(context, start + 1) + 1;

    if (!(roles_at(context, end - 1) & HG_NUMERAL))
        return false;

    HgText amount = word_at(context, end - 1).spelling;
    char text[4] = {(char) hg_byte_at(word_at(context, start).spelling, 0)};
    HgMaterial material;

    if (word_at(context, start).spelling.length > 1 || amount.length > 2)
        return false;
    memcpy(text + 1, amount.bytes, amount.length);

    bool has_cue = (end == start + 2 && context->material_end < start) ||
                   key_is(context, past_hyphen(context, end),
                          " evolut product generat reduct adsorpt storag gas plasma atmospher molecul ");

    if (!hg_listed(has_cue ? " H2 N2 O2 C60 C70 " : " C60 C70 ", hg_text(text)) ||
        (start && token_at(context, start - 1) == HG_STOP && roles_at(context, start - 2) & HG_CAPITALISED &&
         amount.length > 1))
        return false;
    hg_parse_material(&material, hg_text(text));
    hg_set_material(context, mention, end, &material, hg_text(text));
    return true;
}

/* A symbol of one letter is a material only with a surface: W(110). */
static void
accept_surface(Context *context, Mention *mention)
{
    static const HgMaterial one_letter_metals[] = {{HG_FORM_CONSTITUENT, 1, "W"},
                                                   {HG_FORM_CONSTITUENT, 1, "V"}};

    for (size_t i = 0; i < HG_LENGTH(one_letter_metals); i++)
        if (hg_text_equal(word_at(context, mention->start).spelling, hg_material_key(&one_letter_metals[i])))
            hg_set_material(context, mention, mention->end, &one_letter_metals[i],
                            hg_material_key(&one_letter_metals[i]));
}

Mention
hg_find_mention(Context *context, size_t at)
{
    const HgCandidate *candidate = hg_candidate(context->chemistry, token_at(context, at));
    Mention mention = {at, at + 1, candidate->entity, candidate->trust, candidate->is_formula};

    if ((roles_at(context, at) & HG_NAME_HEAD && extend_name(context, &mention)) ||
        extend_designation(context, &mention))
        return mention;
    if (mention.is_formula && !hg_join_pieces(context, &mention) && !extend_molecule(context, &mention) &&
        has_surface_index(context, mention.end))
    {
        accept_surface(context, &mention);
        mention.trust = HG_TRUST_ALWAYS;
    }
    return mention;
}
