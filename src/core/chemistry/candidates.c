#include "core/chemistry/candidates.h"

#include "core/chemistry/chemistry.h"
#include "core/chemistry/designations.h"
#include "core/chemistry/elements.h"
#include "core/chemistry/material_names.h"

static HgToken
add_candidate(HgChemistry *chemistry, uint32_t word, HgCandidate candidate, const HgMaterial *material,
              HgText spelling)
{
    candidate.entity =
        material ? hg_entity_form(chemistry->vocabulary, hg_material_key(material), spelling, material->kind)
                 : HG_NONE;
    hg_push(chemistry->arena, &chemistry->candidates, candidate);
    return hg_add_candidate(chemistry->vocabulary, word);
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

/* Each small letter follows a capital or is a variable. */
static bool
is_loose_piece(HgText spelling)
{
    for (size_t at = 0; at < spelling.length;)
    {
        int before = hg_byte_at(spelling, at - 1);
        int32_t c = hg_next_character(spelling, &at);

        if (hg_is_lower(c) ? !hg_is_upper(before) && !hg_is_variable_letter(c) && c != 'n'
                           : c >= 0x80 && c != u'δ' && c != u'·')
            return false;
    }
    return true;
}

static uint32_t
word_roles(HgText spelling, HgText plain)
{
    uint32_t roles = hg_roles(plain);

    if (plain.length > 3 && plain.bytes[plain.length - 1] == 's')
        roles |= hg_roles(hg_slice(plain, 0, plain.length - 1)) & (HG_SUBSTANCE_CUE | HG_UNIT);
    if (roles & HG_CATION)
        roles |= HG_NAME_HEAD | HG_NAME_TAIL;
    if (hg_is_anion(plain))
        roles |= HG_NAME_TAIL;
    if (is_formula_piece(spelling, plain))
        roles |= HG_FORMULA_PIECE | HG_LOOSE_PIECE;
    if (is_loose_piece(spelling))
        roles |= HG_LOOSE_PIECE | (hg_roles(spelling) & HG_SERIES);
    return roles;
}

static HgTrust
name_trust(const HgLexeme *name)
{
    if (!name)
        return HG_TRUST_NEVER;
    if (name->roles & HG_BATTERY_TERM)
        return HG_TRUST_BATTERY;
    return name->roles & HG_DOUBTED ? HG_TRUST_SUPPORTED : HG_TRUST_ALWAYS;
}

static void
meet_word(void *state, uint32_t word, HgText spelling, HgText plain)
{
    HgChemistry *chemistry = state;
    HgMaterial material;
    uint32_t roles = word_roles(spelling, plain);
    const HgLexeme *name =
        hg_find_name(roles & HG_NAME && plain.length != spelling.length ? plain : spelling);

    chemistry->vocabulary->forms.items[word].roles |= roles;
    if (!name && roles & HG_NAME && !(roles & HG_FORMULA_PIECE))
        name = hg_lookup(plain);
    if (name && !hg_named_material(&material, name))
        name = NULL;

    /* The Ca of "Ca(NO 3 ) 2" and the 63Sn of 63Sn-37Pb are no materials, but start one. */
    bool is_piece = !name && roles & HG_FORMULA_PIECE &&
                    (hg_is_upper(spelling.bytes[0]) || (hg_is_digit(hg_byte_at(spelling, 1)) &&
                                                        hg_is_alpha(spelling.bytes[spelling.length - 1])));

    if (name || is_piece || roles & (HG_NAME_HEAD | HG_SERIES))
    {
        HgToken token =
            add_candidate(chemistry, word, (HgCandidate){.trust = name_trust(name), .is_formula = is_piece},
                          name ? &material : NULL, spelling);

        chemistry->vocabulary->forms.items[word].token = token;
    }
}

/* `formula` is NULL for a designation, which `material` then holds. */
static HgToken
new_formula_token(HgChemistry *chemistry, const HgFormula *formula, HgMaterial *material, HgText marked)
{
    chemistry->spelling.count = 0;
    hg_drop_marks(chemistry->arena, &chemistry->spelling, marked);

    HgText spelling = hg_buffer_text(&chemistry->spelling);
    HgTrust trust = formula ? hg_formula_trust(formula, spelling) : HG_TRUST_ALWAYS;
    bool is_material = !formula || (trust != HG_TRUST_NEVER && hg_formula_material(material, formula));

    /* La2-x stays whole, in case the rest of it follows a space; SU(2) is two words. */
    if (!is_material && hg_skip(spelling, 0, hg_is_alphanumeric) < spelling.length &&
        formula->notation & (HG_HAS_BRACKETED_AMOUNT | HG_HAS_GROUP | HG_HAS_CHARGE))
        return HG_NONE;

    HgToken word = hg_word_token(chemistry->vocabulary, spelling);

    if (hg_find_name(spelling))
        return word;
    return add_candidate(chemistry, hg_token_word(chemistry->vocabulary, word),
                         (HgCandidate){.trust = trust, .is_formula = true}, is_material ? material : NULL,
                         spelling);
}

HgToken
hg_formula_token(HgChemistry *chemistry, HgText marked)
{
    HgFormula formula;
    HgMaterial material;
    bool parses = hg_parse_formula(&formula, marked);

    if (!parses && !hg_read_designation(&material, &formula, marked))
        return HG_NONE;

    uint32_t id = hg_intern(chemistry->arena, &chemistry->formulas, marked);

    if (id == chemistry->formula_tokens.count)
    {
        HgToken token = new_formula_token(chemistry, parses ? &formula : NULL, &material, marked);

        hg_push(chemistry->arena, &chemistry->formula_tokens, token);
    }
    return chemistry->formula_tokens.items[id];
}

/* "poly-silicon" and "Co-doped" */
static bool
stays_apart(const void *state, HgToken prefix, uint32_t roles)
{
    const HgCandidate *symbol = hg_candidate(state, prefix);

    return roles & (HG_NAME | HG_NAMED) ||
           (symbol && symbol->is_formula && roles & (HG_SUBSTANCE_CUE | HG_VETO));
}

static void *
start(const HgRecogniser *recogniser, HgVocabulary *vocabulary)
{
    return hg_boxed(vocabulary->arena, HgChemistry, {.arena = vocabulary->arena, .vocabulary = vocabulary});
}

const HgRecogniser hg_chemistry = {start, hg_find_materials, hg_split_formulas, meet_word, stays_apart};
