/*
 * Decides from its neighbours whether each candidate is a material or a word. The tokens are read left to
 * right. A candidate grows into a family or a mention. Some surroundings veto any mention: a substrate, a
 * layer, a dopant. The rest depends on its trust (plausible.h): the less it has, the more its neighbours must
 * support it.
 */
#include "core/chemistry/mention.h"

/* How far a list is followed to the noun that its items share. */
#define MAX_LIST_ITEMS 5

/* The place after a formula that ends at `end` and its surface, such as (001) or (111)B. */
static size_t
past_surface(const Context *context, size_t end)
{
    if (!has_surface_index(context, end))
        return end;
    return end + 3 + hg_listed(" A B ", word_at(context, end + 3).spelling);
}

/* The place of the word that follows a list of formulas, whose first ends at `at`. */
static size_t
past_list(const Context *context, size_t at)
{
    for (int items = 1; items < MAX_LIST_ITEMS; items++)
    {
        size_t start = past_surface(context, at);
        size_t next = start + (token_at(context, start) == HG_COMMA);

        next += roles_at(context, next) & HG_STOP_WORD && key_is(context, next, " and or ");
        if (next == start || !hg_candidate(context->chemistry, token_at(context, next)))
            break;
        at = next + 1;
    }
    return past_surface(context, at);
}

/* "FeAs layers", "(LaO)+ layers", "CuO double chains", "BiO and SrO planes", "FeAs-122" */
static bool
is_layer_of_structure(const Context *context, const Mention *mention)
{
    size_t next = mention->end;

    if (!(hg_roles(word_at(context, mention->start).spelling) & HG_LAYER) || next > mention->start + 1)
        return false;
    if (token_at(context, next) == HG_HYPHEN && roles_at(context, next + 1) & HG_NUMERAL &&
        !material_at(context, next + 2))
        return true;
    next += token_at(context, next) == HG_CLOSE;
    next += token_at(context, next) == HG_PLUS;
    next = past_hyphen(context, past_list(context, next));
    if (!hg_is_punctuation(token_at(context, next)) &&
        !(roles_at(context, next) & (HG_BUILDING_BLOCK | HG_STOP_WORD | HG_SUBSTANCE_CUE)))
        next++;
    return roles_at(context, next) & HG_BUILDING_BLOCK;
}

/* All three of "on MgO, SrTiO3 and sapphire substrates". */
static bool
is_listed_substrate(Context *context, const Mention *mention)
{
    if (roles_at(context, mention->start - 1) & HG_STOP_WORD &&
        key_is(context, mention->start - 1, " on onto "))
    {
        size_t end = past_list(context, mention->end);

        if (roles_at(context, end) & HG_VETO && key_is(context, end, " substrat "))
            context->substrates_end = end;
    }
    return mention->start < context->substrates_end;
}

/* What crystals grow in, as in "from NaAs flux", but not "Nb flux qubits". */
static bool
is_flux(const Context *context, size_t at)
{
    if (key_is(context, at, " self "))
        at = past_hyphen(context, at + 1);
    return key_is(context, at, " flux ") &&
           (token_at(context, at + 1) == HG_STOP || token_at(context, at + 1) == HG_COMMA ||
            roles_at(context, at + 1) & HG_STOP_WORD || key_is(context, at + 1, " method techniqu growth "));
}

static bool
is_vetoed(Context *context, const Mention *mention)
{
    size_t next = past_hyphen(context, past_surface(context, mention->end));
    uint32_t roles = roles_at(context, next);
    bool hyphenated = token_at(context, next - 1) == HG_HYPHEN;

    if (is_listed_substrate(context, mention) ||
        (mention->is_formula && (is_layer_of_structure(context, mention) || is_flux(context, next))))
        return true;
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

    if (!mention->is_formula || kind_of(context, mention->entity) != HG_FORM_CONSTITUENT)
        return false;
    if (before == HG_COLON)
        return context->material_end == mention->start - 1;
    if ((before == HG_COMMA || before == HG_SLASH) && context->dopant_end == mention->start - 1)
        return true;
    return host && kind_of(context, host->entity) != HG_FORM_CONSTITUENT;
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

    /* The thiophene of PTB7-Th. */
    if (token_at(context, mention->start - 1) == HG_HYPHEN && context->material_end != mention->start - 1 &&
        key_is(context, mention->start, " th "))
        return false;
    if (!mention->is_formula && key_is(context, next, " to "))
        return false;
    /* "HF metals" */
    if (key_is(context, next, " metal ") && kind_of(context, mention->entity) != HG_FORM_CONSTITUENT)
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

/* In the publishers' notices that end exported abstracts: "GmbH & Co. KGaA", "Publishing Co.", "Co., Ltd" */
static bool
is_company(const Context *context, const Mention *mention)
{
    size_t next = mention->end;

    if (next != mention->start + 1 || !hg_listed(" Co CO ", word_at(context, mention->start).spelling))
        return false;
    next += token_at(context, next) == HG_STOP;
    next += token_at(context, next) == HG_COMMA;
    return hg_listed(" Publishing Publ ", word_at(context, mention->start - 1).spelling) ||
           key_is(context, next, " kgaa ltd pte inc llc ") ||
           hg_listed(" KG ", word_at(context, next).spelling);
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
    if (before == HG_COMMA || roles_at(context, mention->start - 1) & (HG_CAPITALISED | HG_NUMERAL))
        return is_supported(context, mention);
    return !key_is(context, mention->end, " this the a an we our order addit particular contrast ");
}

/* Whether the words before the bracket at `open` have the letters as their initials. */
static bool
has_initials(const Context *context, size_t open, HgText letters)
{
    for (size_t at = open; letters.length; letters.length--)
    {
        at -= token_at(context, at - 1) == HG_HYPHEN ? 2 : 1;
        if (hg_to_lower((char) hg_byte_at(word_at(context, at).spelling, 0)) !=
            hg_to_lower(letters.bytes[letters.length - 1]))
            return false;
    }
    return true;
}

/* After "heavy-fermion (HF)" or "black phosphorus (BP)", but not "boron phosphide (BP)", it is no formula. */
static bool
is_defined_acronym(Context *context, const Mention *mention)
{
    size_t open = mention->start - 1;
    HgToken token = token_at(context, mention->start);

    if (token_at(context, open) == HG_OPEN && token_at(context, mention->end) == HG_CLOSE &&
        has_initials(context, open, word_at(context, mention->start).spelling) &&
        !(context->material_end == open &&
          hg_text_equal(hg_vocabulary_form(context->vocabulary, context->last_material).key,
                        hg_vocabulary_form(context->vocabulary, mention->entity).key)))
        context->acronyms[context->acronym_count++ % MAX_ACRONYMS] = token;
    for (size_t i = 0; i < HG_MIN(context->acronym_count, MAX_ACRONYMS); i++)
        if (context->acronyms[i] == token)
            return true;
    return false;
}

/* Not "battery-powered", "a battery of tests" or "cathodal". */
static bool
is_about_batteries(Context *context)
{
    for (size_t at = 0; at < context->tokens.count && !context->on_batteries; at++)
    {
        HgText word = word_at(context, at).spelling;

        if (at % HG_POLL_BYTES == 0)
            hg_poll();
        if ((key_is(context, at, " cathod anod ") && hg_byte_at(word, word.length - 1) != 'l') ||
            key_is(context, at, " lithiat delithi graphit sei ") ||
            (key_is(context, at, " electrolyt ") && key_is(context, at - 1, " solid ")) ||
            (key_is(context, at, " li lithium ") &&
             key_is(context, past_hyphen(context, at + 1), " ion metal ")) ||
            (key_is(context, at, " batteri ") && token_at(context, at + 1) != HG_HYPHEN &&
             !key_is(context, at - 1, " test ") &&
             (hg_byte_at(word, word.length - 1) == 's' || !key_is(context, at + 1, " of power oper life "))))
            context->on_batteries = 1;
    }
    context->on_batteries = context->on_batteries > 0 ? 1 : -1;
    return context->on_batteries > 0;
}

static bool
is_material(Context *context, const Mention *mention)
{
    if (mention->entity == HG_NONE || is_vetoed(context, mention) || is_company(context, mention))
        return false;
    if (is_dopant(context, mention))
    {
        context->dopant_end = mention->end;
        return false;
    }
    /* A quantity, as in Pr = 0.7 and N2 = 4, but not the direction of Si<100>. */
    if (token_at(context, mention->end) == HG_RELATION &&
        word_at(context, mention->start).spelling.length == 2 &&
        roles_at(context, mention->end + 1) & HG_NUMERAL &&
        token_at(context, mention->end + 2) != HG_RELATION)
        return false;
    /* The formula of MAX phases and MXenes: Mn+1AXn. */
    if (token_at(context, mention->end) == HG_PLUS && key_is(context, mention->start, " mn ") &&
        hg_byte_at(word_at(context, mention->end + 1).spelling, 0) == '1')
        return false;
    /* A text of one word is a question about that word. */
    if (mention->trust == HG_TRUST_ALWAYS || context->tokens.count == 1)
        return true;
    if (mention->is_formula && is_person(context, mention))
        return false;
    if (mention->trust == HG_TRUST_BATTERY)
        return (mention->start - context->material_end <= 2 || !is_defined_acronym(context, mention)) &&
               is_about_batteries(context);
    if (mention->trust == HG_TRUST_SUPPORTED)
        return !is_defined_acronym(context, mention) && is_supported(context, mention);
    return mention->trust == HG_TRUST_SYMBOL || is_mid_sentence(context, mention);
}

/* The form of two layers together, or HG_NONE if its key would be too long. */
static uint32_t
stack_layers(HgChemistry *chemistry, uint32_t first, uint32_t second)
{
    HgVocabulary *vocabulary = chemistry->vocabulary;
    HgBuffer *text = &chemistry->spelling;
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
                          hg_slice(hg_buffer_text(text), key_length, text->count), HG_FORM_ENTITY);
}

/* Returns the place after the mention. */
static size_t
put_candidate(Context *context, HgSpans *spans, size_t at, bool whole_heterostructures)
{
    Mention mention = hg_find_mention(context, at);
    HgSpan span = {(uint32_t) mention.start, (uint32_t) mention.end, mention.entity};

    if (!is_material(context, &mention))
        return mention.end;

    bool is_layer = whole_heterostructures && token_at(context, mention.start - 1) == HG_SLASH &&
                    context->material_end == mention.start - 1;
    uint32_t stack =
        is_layer ? stack_layers(context->chemistry, spans->items[spans->count - 1].entity, span.entity)
                 : HG_NONE;

    if (stack != HG_NONE)
        span = (HgSpan){spans->items[--spans->count].start, span.end, stack};
    hg_push(context->chemistry->arena, spans, span);
    context->material_end = mention.end;
    context->last_material = mention.entity;
    return mention.end;
}

void
hg_find_materials(void *state, HgIds tokens, HgTokenizerOptions options, HgSpans *spans)
{
    HgChemistry *chemistry = state;
    Context context = {chemistry, chemistry->vocabulary, tokens, .material_end = SIZE_MAX - 1,
                       .dopant_end = SIZE_MAX - 1};

    for (size_t at = 0; at < tokens.count && options.entities; at++)
        if (tokens.items[at] & HG_CANDIDATE)
        {
            hg_poll();

            size_t end = hg_put_family(&context, spans, at);

            context.done = end ? end : put_candidate(&context, spans, at, options.joins_at_slash);
            at = context.done - 1;
        }
}
