#include "core/text/context.h"

#include "core/text/names.h"
#include "core/text/symbols.h"
#include "core/text/unicode.h"

/* The most tokens in a formula with spaces in it, such as "Y Ba 2 Cu 3 O 7 - x". */
#define MAX_PIECES 24
/* How many of those may turn out to follow the formula, as in "MoS 2 4 K". */
#define MAX_STRAY_PIECES 4
#define POLL_TOKENS 4096

typedef struct Context
{
    HgVocabulary *vocabulary;
    HgIds tokens;
    /* The last material that was accepted, and the last dopant that was not: where each ends. */
    size_t material_end;
    size_t dopant_end;
} Context;

/* The tokens from start up to end. */
typedef struct Mention
{
    size_t start;
    size_t end;
    uint32_t entity;
    HgTrust trust;
    bool is_formula;
} Mention;

/* A place before the start wraps round, and so is beyond the end too. */
static HgToken
token_at(const Context *context, size_t at)
{
    return at < context->tokens.count ? context->tokens.items[at] : HG_STOP;
}

static uint32_t
roles_at(const Context *context, size_t at)
{
    return hg_token_roles(context->vocabulary, token_at(context, at));
}

static HgForm
word_at(const Context *context, size_t at)
{
    HgToken token = token_at(context, at);

    if (hg_is_punctuation(token))
        return (HgForm){hg_text(""), hg_text(""), HG_FORM_FILLER};
    return hg_vocabulary_form(context->vocabulary, hg_token_word(context->vocabulary, token));
}

static bool
key_is(const Context *context, size_t at, const char *keys)
{
    return hg_listed(keys, word_at(context, at).key);
}

/* NULL unless the token is a material in some context. */
static const HgCandidate *
material_at(const Context *context, size_t at)
{
    const HgCandidate *candidate = hg_candidate(context->vocabulary, token_at(context, at));

    return candidate && candidate->entity != HG_NONE ? candidate : NULL;
}

static size_t
past_hyphen(const Context *context, size_t at)
{
    return at + (token_at(context, at) == HG_HYPHEN);
}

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
    HgBuffer *spelling = &context->vocabulary->spelling;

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
    size_t places[HG_MAX_NAME_WORDS] = {mention->start};
    size_t ends[HG_MAX_NAME_WORDS];
    HgText words[HG_MAX_NAME_WORDS];
    HgMaterial material;
    size_t count = 1;

    while (count < HG_MAX_NAME_WORDS && (places[count] = next_name_word(context, places[count - 1])))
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
    return hg_is_digit(c) || (c >= 'x' && c <= 'z') || c >= 0x80;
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
        is_amount_character(hg_byte_at(piece, piece.length - 1)) || roles_at(context, at + 1) & HG_NUMBER;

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
    if (token_at(context, at - 1) == HG_DOT)
        return true;
    if (!left.length)
        return !hg_is_upper(right.bytes[0]) && !(roles_at(context, at) & HG_NUMBER);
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
    if (last & HG_NUMBER && next == HG_HYPHEN)
        return !(roles_at(context, end + 1) & (HG_SUBSTANCE_CUE | HG_VETO));
    if (last & HG_NUMBER)
        return roles_at(context, end) & (HG_UNIT | HG_NUMBER) || next == HG_PUNCTUATION ||
               next == HG_RELATION || (next == HG_SLASH && roles_at(context, end + 1) & HG_NUMBER);

    HgText piece = word_at(context, end - 1).spelling;
    size_t longest = hg_is_upper(piece.bytes[piece.length - 1]) ? 4 : 3;

    /* 2D, 3d, 2x2 and 111B are no ends of formulas. */
    return (last & HG_UNIT && roles_at(context, end - 2) & HG_NUMBER) ||
           (piece.length <= longest && !hg_is_upper(piece.bytes[0]) &&
            !hg_is_punctuation(token_at(context, end - 2)));
}

/* Extends the mention to `end` if the tokens from `start` spell a material when put together. */
static bool
join_pieces(Context *context, Mention *mention, size_t start, size_t end)
{
    HgBuffer *text = &context->vocabulary->spelling;
    HgFormula formula;
    HgMaterial material;

    text->count = 0;
    spell(context, text, start, end, false);
    if (!hg_parse_formula(&formula, hg_buffer_text(text)) || formula.notation & HG_HAS_WRITTEN_ONE)
        return false;

    /* A lone number is a subscript only as one digit after a compound, or in "C 60" outside a citation. */
    if (end == start + 2 && roles_at(context, start + 1) & HG_NUMBER &&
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
    return roles_at(context, at) & HG_STOP_WORD && roles_at(context, at + 1) & HG_NUMBER &&
           !(roles_at(context, at + 3) & HG_NUMBER && word_at(context, at + 2).spelling.length <= 2);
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
        HgToken token = token_at(context, end);
        bool is_sign = (token == HG_HYPHEN || token == HG_PLUS) && roles_at(context, end - 1) & HG_NUMBER;

        if (!is_sign && token != HG_DOT && !continues_formula(context, mention->start, end))
            break;
        end++;
    }
    for (int tries = 0; end > mention->end && tries < MAX_STRAY_PIECES; end--, tries++)
        if (!ends_in_measure(context, end) && join_pieces(context, mention, mention->start, end))
            return true;
    return extend_solid_solution(context, mention);
}

static bool
has_surface_index(const Context *context, size_t end)
{
    return token_at(context, end) == HG_OPEN && hg_is_miller_index(word_at(context, end + 1).spelling) &&
           token_at(context, end + 2) == HG_CLOSE;
}

/* A symbol of one letter is a material only with a surface: W(110). */
static void
accept_surface(Context *context, Mention *mention)
{
    static const HgMaterial metals[] = {{HG_FORM_ELEMENT, 1, "W"}, {HG_FORM_ELEMENT, 1, "V"}};

    for (size_t i = 0; i < HG_LENGTH(metals); i++)
        if (hg_text_equal(word_at(context, mention->start).spelling, hg_material_key(&metals[i])))
            set_material(context, mention, mention->end, &metals[i], false);
}

static Mention
find_mention(Context *context, size_t at)
{
    const HgCandidate *candidate = hg_candidate(context->vocabulary, token_at(context, at));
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

static bool
is_vetoed(const Context *context, const Mention *mention)
{
    size_t next = past_hyphen(context, mention->end + (has_surface_index(context, mention->end) ? 3 : 0));
    uint32_t roles = roles_at(context, next);
    bool hyphenated = token_at(context, next - 1) == HG_HYPHEN;

    if (roles & HG_BUILDING_BLOCK)
        return hg_listed(" FeAs FeP CuO CoO2 BiS2 BiO LaO BaO SrO ",
                         word_at(context, mention->start).spelling);
    /* "GaAs/AlAs structures" are made of the materials. */
    if (roles & HG_FORMULA_VETO)
        return mention->is_formula &&
               !(token_at(context, mention->start - 1) == HG_SLASH && key_is(context, next, " structur "));
    if (!(roles & HG_VETO) || hyphenated || key_is(context, next, " substrat "))
        return roles & HG_VETO;
    return key_is(context, next, " type ") &&
           !key_is(context, past_hyphen(context, next + 1), " i ii iii 1 2 ");
}

static HgFormKind
kind_of(const Context *context, uint32_t entity)
{
    return hg_vocabulary_form(context->vocabulary, entity).kind;
}

/* ZnO:Al, NaYF4:Yb,Er and Nd:YAG are their hosts. */
static bool
is_dopant(const Context *context, const Mention *mention)
{
    HgToken before = token_at(context, mention->start - 1);
    const HgCandidate *host =
        token_at(context, mention->end) == HG_COLON ? material_at(context, mention->end + 1) : NULL;

    if (!mention->is_formula || kind_of(context, mention->entity) != HG_FORM_ELEMENT)
        return false;
    if (before == HG_COLON)
        return context->material_end == mention->start - 1;
    if ((before == HG_COMMA || before == HG_SLASH) && context->dopant_end == mention->start - 1)
        return true;
    return host && kind_of(context, host->entity) != HG_FORM_ELEMENT;
}

/* The place of the next item of a list, going one step (1 or -1) at a time, or of no token. */
static size_t
list_neighbour(const Context *context, size_t at, size_t step)
{
    size_t start = at;
    HgToken gap = token_at(context, at);

    if (gap == HG_COMMA || gap == HG_SLASH || gap == HG_HYPHEN)
        at += step;
    if (roles_at(context, at) & HG_STOP_WORD && key_is(context, at, " and or "))
        at += step;
    if (step != 1 && at != start && token_at(context, at) == HG_COMMA)
        at += step;
    return at == start ? SIZE_MAX : at;
}

static bool
is_supported(const Context *context, const Mention *mention)
{
    size_t next = past_hyphen(context, mention->end);
    size_t before = list_neighbour(context, mention->start - 1, SIZE_MAX);
    const HgCandidate *after = material_at(context, list_neighbour(context, mention->end, 1));

    if (!mention->is_formula && key_is(context, next, " to "))
        return false;
    if (roles_at(context, next) & HG_SUBSTANCE_CUE ||
        (after && (after->trust >= HG_TRUST_SYMBOL ||
                   (after->is_formula && mention->is_formula && after->entity != mention->entity))))
        return true;
    /* After "and", "lead" is as often the verb, which more words then follow. */
    if (before != SIZE_MAX && before + 1 == context->material_end)
        return mention->is_formula || roles_at(context, mention->start) & HG_CAPITALISED ||
               !key_is(context, next, " us the a an ");
    if (roles_at(context, mention->start) & HG_CATION)
        return key_is(context, mention->start - 1, " of in liquid molten bulk element ");
    return key_is(context, mention->start - 1, " of ") &&
           key_is(context, mention->start - 2, " adsorpt desorpt oxid reduct dissoci chemisorpt ");
}

static bool
is_surname(const Context *context, size_t at)
{
    uint32_t roles = roles_at(context, at);
    HgText spelling = word_at(context, at).spelling;

    return roles & HG_CAPITALISED &&
           !(roles & (HG_SUBSTANCE_CUE | HG_FORMULA_PIECE | HG_NAME | HG_STOP_WORD)) &&
           hg_is_lower(hg_byte_at(spelling, 1));
}

/* Li-Yorke, "Lu et al.", "Li and Haldane" */
static bool
is_person(const Context *context, const Mention *mention)
{
    size_t end = mention->end;

    if (roles_at(context, end) & HG_STOP_WORD && key_is(context, end, " et "))
        return true;
    if (!key_is(context, mention->start, " li lu ho he la "))
        return false;
    if (token_at(context, mention->start - 1) == HG_HYPHEN && is_surname(context, mention->start - 2))
        return true;
    return (token_at(context, end) == HG_HYPHEN || key_is(context, end, " and ")) &&
           is_surname(context, end + 1) && !key_is(context, end + 1, " air ");
}

/* As a word, "In" or "As" starts a sentence or stands in a title among other capitalised words. */
static bool
is_mid_sentence(const Context *context, const Mention *mention)
{
    HgToken before = token_at(context, mention->start - 1);
    HgToken after = token_at(context, mention->end);

    if (after == HG_HYPHEN)
        return is_supported(context, mention) ||
               (before == HG_HYPHEN && context->material_end == mention->start - 1);
    if (after == HG_SLASH || before == HG_SLASH || after == HG_COMMA || after == HG_CLOSE)
        return true;
    if (hg_is_punctuation(before) && before != HG_COMMA && before != HG_HYPHEN)
        return (key_is(context, mention->end, " and ") || key_is(context, mention->start, " he la ")) &&
               is_supported(context, mention);
    if (roles_at(context, mention->end) & HG_CAPITALISED)
        return roles_at(context, mention->end) & HG_SUBSTANCE_CUE &&
               roles_at(context, mention->start - 1) & HG_STOP_WORD;
    if (before == HG_COMMA || roles_at(context, mention->start - 1) & (HG_CAPITALISED | HG_NUMBER))
        return is_supported(context, mention);
    return !key_is(context, mention->end, " this the a an we our order addit particular contrast ");
}

static bool
is_material(Context *context, const Mention *mention)
{
    if (mention->entity == HG_NONE || is_vetoed(context, mention))
        return false;
    if (is_dopant(context, mention))
    {
        context->dopant_end = mention->end;
        return false;
    }
    /* A quantity, as in Pr = 0.7 and N2 = 4, but not the direction of Si<100>. */
    if (token_at(context, mention->end) == HG_RELATION &&
        word_at(context, mention->start).spelling.length == 2 &&
        roles_at(context, mention->end + 1) & HG_NUMBER && token_at(context, mention->end + 2) != HG_RELATION)
        return false;
    /* A text of one word is a question about that word. */
    if (mention->trust == HG_TRUST_ALWAYS || context->tokens.count == 1)
        return true;
    if (mention->is_formula && is_person(context, mention))
        return false;
    if (mention->trust == HG_TRUST_SUPPORTED)
        return is_supported(context, mention);
    return mention->trust == HG_TRUST_SYMBOL || is_mid_sentence(context, mention);
}

/* The form of two layers together, or HG_NONE if its key would be too long. */
static uint32_t
stack_layers(HgVocabulary *vocabulary, uint32_t first, uint32_t second)
{
    HgBuffer *text = &vocabulary->spelling;
    HgForm a = hg_vocabulary_form(vocabulary, first);
    HgForm b = hg_vocabulary_form(vocabulary, second);
    HgText pieces[] = {a.key, hg_text("/"), b.key, a.spelling, hg_text("/"), b.spelling};
    size_t key_length = a.key.length + 1 + b.key.length;

    if (key_length > HG_MAX_FORMULA_BYTES)
        return HG_NONE;
    text->count = 0;
    for (size_t i = 0; i < HG_LENGTH(pieces); i++)
        hg_append(vocabulary->arena, text, pieces[i].bytes, pieces[i].length);
    return hg_entity_form(vocabulary, (HgText){text->items, key_length},
                          hg_slice(hg_buffer_text(text), key_length, text->count), HG_FORM_COMPOUND);
}

static void
put_words(const Context *context, HgIdVec *forms, size_t start, size_t end)
{
    for (size_t at = start; at < end; at++)
        if (!hg_is_punctuation(context->tokens.items[at]))
            forms->items[forms->count++] = hg_token_word(context->vocabulary, context->tokens.items[at]);
}

/* Returns the place after the mention. */
static size_t
put_candidate(Context *context, HgIdVec *forms, size_t at, bool whole_heterostructures)
{
    Mention mention = find_mention(context, at);

    if (!is_material(context, &mention))
    {
        put_words(context, forms, at, mention.end);
        return mention.end;
    }

    bool is_layer =
        whole_heterostructures && token_at(context, at - 1) == HG_SLASH && context->material_end == at - 1;
    uint32_t stack = is_layer
                         ? stack_layers(context->vocabulary, forms->items[forms->count - 1], mention.entity)
                         : HG_NONE;

    if (stack == HG_NONE)
        forms->items[forms->count++] = mention.entity;
    else
        forms->items[forms->count - 1] = stack;
    context->material_end = mention.end;
    return mention.end;
}

void
hg_resolve(HgVocabulary *vocabulary, HgIdVec *forms, HgIds tokens, HgTokenizerOptions options)
{
    Context context = {vocabulary, tokens, SIZE_MAX - 1, SIZE_MAX - 1};

    forms->count = 0;
    hg_reserve(vocabulary->arena, forms, (size_t) tokens.count + 1);
    for (size_t at = 0; at < tokens.count;)
    {
        size_t stop = HG_MIN(tokens.count, at + POLL_TOKENS);
        uint32_t *out = forms->items + forms->count;

        hg_poll();
        /* Punctuation is written and then overwritten, which is faster than a branch. */
        for (; at < stop && !(tokens.items[at] & HG_CANDIDATE); at++)
        {
            *out = tokens.items[at];
            out += tokens.items[at] < HG_PUNCTUATION;
        }
        forms->count = (size_t) (out - forms->items);
        if (at < stop && options.materials)
            at = put_candidate(&context, forms, at, options.whole_heterostructures);
        else if (at < stop)
            forms->items[forms->count++] = hg_token_word(vocabulary, tokens.items[at++]);
    }
}
