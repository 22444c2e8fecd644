#include "core/words/vocabulary.h"

#include "core/chemistry/elements.h"
#include "core/chemistry/material_names.h"
#include "core/words/markup.h"
#include "core/words/unicode.h"

/* Cuts between characters. */
static HgText
within_limit(HgText text)
{
    size_t length = HG_MIN(text.length, HG_MAX_TERM_BYTES);

    while (length && (hg_byte_at(text, length) & 0xC0) == 0x80)
        length--;
    return hg_slice(text, 0, length);
}

/* Adds the record of the identity that was interned last. */
static void
add_form(HgVocabulary *vocabulary, HgText key, HgText spelling, HgFormKind kind, uint32_t roles)
{
    HgBuffer *texts = &vocabulary->texts;

    if (texts->count > UINT32_MAX - 2 * HG_MAX_TERM_BYTES || vocabulary->forms.count == HG_PUNCTUATION)
        hg_fail(HG_PAST_LIMIT, "Use fewer papers.", "the distinct words of the text are larger than 4 GB");

    HgFormRecord record = {
        (uint32_t) texts->count,          (uint16_t) key.length, (uint16_t) spelling.length, roles, kind,
        (HgToken) vocabulary->forms.count};

    hg_append(vocabulary->arena, texts, key.bytes, key.length);
    hg_append(vocabulary->arena, texts, spelling.bytes, spelling.length);
    hg_push(vocabulary->arena, &vocabulary->forms, record);
}

uint32_t
hg_entity_form(HgVocabulary *vocabulary, HgText key, HgText spelling, HgFormKind kind)
{
    HgArena *arena = vocabulary->arena;
    HgBuffer *identity = &vocabulary->identity;

    spelling = within_limit(spelling);
    identity->count = 0;
    hg_append(arena, identity, spelling.bytes, spelling.length);
    hg_push(arena, identity, '\0');
    hg_append(arena, identity, key.bytes, key.length);

    uint32_t id = hg_intern(arena, &vocabulary->identities, hg_buffer_text(identity));

    if (id == vocabulary->forms.count)
        add_form(vocabulary, key, spelling, kind, 0);
    return id;
}

static HgToken
add_candidate(HgVocabulary *vocabulary, HgCandidate candidate, const HgMaterial *material, HgText spelling)
{
    candidate.entity =
        material ? hg_entity_form(vocabulary, hg_material_key(material), spelling, material->kind) : HG_NONE;
    hg_push(vocabulary->arena, &vocabulary->candidates, candidate);
    return HG_CANDIDATE | (uint32_t) (vocabulary->candidates.count - 1);
}

static bool
is_formula_piece(HgText spelling, HgText plain)
{
    for (size_t at = 0; at < spelling.length; at++)
    {
        int c = hg_byte_at(spelling, at);
        int next = hg_byte_at(spelling, at + 1);
        bool after_sign = at && strchr("+-", spelling.bytes[at - 1]);

        if (after_sign && hg_listed(" δ delta d ", hg_slice(spelling, at, spelling.length)))
            return true;
        if (hg_is_lower(next) && hg_element_number(c, next))
            at++;
        else if (!hg_is_digit(c) && !hg_element_number(c, 0) && !strchr("xyz.+-()[]", c))
            return hg_text_equal(plain, hg_text("delta"));
    }
    return true;
}

static uint32_t
word_roles(HgText spelling, HgText plain)
{
    uint32_t roles = hg_roles(plain);
    int first = hg_byte_at(spelling, 0);

    if (plain.length > 3 && plain.bytes[plain.length - 1] == 's')
        roles |= hg_roles(hg_slice(plain, 0, plain.length - 1)) & (HG_SUBSTANCE_CUE | HG_UNIT);
    if (roles & HG_CATION)
        roles |= HG_NAME_HEAD | HG_NAME_TAIL;
    if (hg_is_anion(plain))
        roles |= HG_NAME_TAIL;
    if (is_formula_piece(spelling, plain))
        roles |= HG_FORMULA_PIECE;
    if (hg_is_digit(first) && hg_is_filler(plain))
        roles |= HG_NUMERAL;
    return roles | (hg_is_upper(first) ? HG_CAPITALISED : 0);
}

/* CNTs, QDs */
static bool
is_plural_acronym(HgText spelling)
{
    size_t capitals = hg_leading_capitals(spelling);

    return capitals >= 2 && capitals + 1 == spelling.length && hg_byte_at(spelling, capitals) == 's';
}

static void
add_word(HgVocabulary *vocabulary, HgText spelling)
{
    uint32_t id = (uint32_t) vocabulary->forms.count;

    vocabulary->plain_word.count = 0;
    hg_plain_word(vocabulary->arena, &vocabulary->plain_word, spelling);

    HgText plain = within_limit(hg_buffer_text(&vocabulary->plain_word));
    HgText key = hg_stem(vocabulary->stemmer, hg_slice(plain, 0, plain.length - is_plural_acronym(spelling)));
    uint32_t roles = word_roles(spelling, plain);

    /* A few letters fold to nothing. */
    key = key.length ? key : spelling;
    add_form(vocabulary, key, spelling, hg_is_filler(key) ? HG_FORM_FILLER : HG_FORM_WORD, roles);

    HgMaterial material;
    const HgLexeme *name =
        hg_find_name(roles & HG_NAME && plain.length != spelling.length ? plain : spelling);

    if (!name && roles & HG_NAME && !(roles & HG_FORMULA_PIECE))
        name = hg_lookup(plain);
    if (name && !hg_named_material(&material, name))
        name = NULL;
    if (name || roles & HG_NAME_HEAD)
    {
        HgTrust trust = name && name->roles & HG_DOUBTED ? HG_TRUST_SUPPORTED : HG_TRUST_ALWAYS;
        HgToken token = add_candidate(vocabulary, (HgCandidate){.word = id, .trust = trust},
                                      name ? &material : NULL, spelling);

        vocabulary->forms.items[id].token = token;
    }
}

HgToken
hg_word_token(HgVocabulary *vocabulary, HgText spelling)
{
    spelling = within_limit(spelling);

    uint32_t id = hg_intern(vocabulary->arena, &vocabulary->identities, spelling);

    if (id == vocabulary->forms.count)
        add_word(vocabulary, spelling);
    return vocabulary->forms.items[id].token;
}

static bool
is_one_word(HgText spelling)
{
    for (size_t i = 0; i < spelling.length; i++)
        if (!hg_is_alphanumeric(spelling.bytes[i]))
            return false;
    return true;
}

static HgToken
new_formula_token(HgVocabulary *vocabulary, const HgFormula *formula, HgText marked)
{
    HgMaterial material;

    vocabulary->spelling.count = 0;
    hg_drop_marks(vocabulary->arena, &vocabulary->spelling, marked);

    HgText spelling = hg_buffer_text(&vocabulary->spelling);
    HgTrust trust = hg_formula_trust(formula, spelling);
    bool is_material = trust != HG_TRUST_NEVER && hg_formula_material(&material, formula);

    /* La2-x stays whole, in case the rest of it follows a space; SU(2) is two words. */
    if (!is_material && !is_one_word(spelling) &&
        formula->notation & (HG_HAS_BRACKETED_AMOUNT | HG_HAS_GROUP | HG_HAS_CHARGE))
        return HG_NONE;

    HgToken word = hg_word_token(vocabulary, spelling);

    if (hg_find_name(spelling))
        return word;
    return add_candidate(
        vocabulary,
        (HgCandidate){.word = hg_token_word(vocabulary, word), .trust = trust, .is_formula = true},
        is_material ? &material : NULL, spelling);
}

HgToken
hg_formula_token(HgVocabulary *vocabulary, HgText marked)
{
    HgFormula formula;

    if (!hg_parse_formula(&formula, marked))
        return HG_NONE;

    uint32_t id = hg_intern(vocabulary->arena, &vocabulary->formulas, marked);

    if (id == vocabulary->formula_tokens.count)
    {
        HgToken token = new_formula_token(vocabulary, &formula, marked);

        hg_push(vocabulary->arena, &vocabulary->formula_tokens, token);
    }
    return vocabulary->formula_tokens.items[id];
}
