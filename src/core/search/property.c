/*
 * expression.c parses the operators, and asks here for the papers of each operand. An operand is tried as a
 * whole listed term, alias or entity, and as a phrase of words; its papers are the union. A quoted one is
 * then narrowed to its very spellings. The terms and phrases that matched are kept, so that later code can
 * find the property within a paper.
 */
#include "core/search/property.h"

#include "core/base/hash.h"
#include "core/base/sort.h"
#include "core/base/string_set.h"
#include "core/chemistry/formula.h"
#include "core/search/expression.h"
#include "core/search/lookup.h"
#include "core/search/spellings.h"
#include "core/words/unicode.h"

typedef struct Matcher
{
    HgArena *arena;
    const HgCut *cut;
    HgOperand operand;
    /* The operand's: ascending runs, one for each term or phrase. */
    HgIdVec papers;
    size_t runs;
    HgIdVec terms;
    HG_VEC(const HgPhrase *) phrases;
    HgIdVec tokens;
    HgIdVec excluded;
    HgText unknown;
    HgText run_on;
    HgIdVec buffer;
} Matcher;

/* Of a phrase, or else of a single term. */
static void
add_papers(Matcher *matcher, HgIds papers, HgIds tokens, const HgPhrase *phrase)
{
    hg_append(matcher->arena, &matcher->papers, papers.items, papers.count);
    matcher->runs += papers.count > 0;
    if (matcher->operand.is_excluded && !phrase)
        hg_push(matcher->arena, &matcher->excluded, tokens.items[0]);
    if (papers.count == 0 || matcher->operand.is_excluded)
        return;
    hg_append(matcher->arena, &matcher->tokens, tokens.items, tokens.count);
    if (phrase)
        hg_push(matcher->arena, &matcher->phrases, phrase);
    else
        hg_push(matcher->arena, &matcher->terms, tokens.items[0]);
}

static void
add_terms(Matcher *matcher, HgIdVec *tokens)
{
    hg_sort_unique(matcher->arena, tokens);
    for (size_t i = 0; i < tokens->count; i++)
    {
        hg_poll();
        hg_term_papers(matcher->arena, matcher->cut, hg_token_node(tokens->items[i]),
                       hg_token_id(tokens->items[i]), &matcher->buffer);
        add_papers(matcher, hg_ids(&matcher->buffer), (HgIds){&tokens->items[i], 1}, NULL);
    }
}

/* A word of a phrase also stands for the entity that a dictionary made of it. */
static void
find_form(Matcher *matcher, HgForm form, HgIdVec *tokens)
{
    hg_index_find(matcher->arena, matcher->cut,
                  form.kind >= HG_FORM_ENTITY ? HG_INDEX_ENTITY : HG_INDEX_KEYWORD, form.key, tokens);
    if (matcher->cut->corpus->facts.dictionary_aliases)
        hg_index_find(matcher->arena, matcher->cut, HG_INDEX_ALIAS, hg_folded(matcher->arena, form.spelling),
                      tokens);
}

static void
find_prefix(Matcher *matcher, HgIndexTag tag, HgText prefix, HgIdVec *tokens)
{
    for (HgIndexScan scan = hg_index_scan(matcher->cut, tag, prefix); prefix.length && hg_index_next(&scan);)
        hg_push(matcher->arena, tokens, scan.entry.token);
}

/* Matches the forms, followed by one of `last` if that is given. Single terms go to `terms`. */
static void
match_forms(Matcher *matcher, const HgForm *forms, uint32_t count, const HgIdVec *last, HgIdVec *terms)
{
    HgListsWriter slots = hg_lists_writer(matcher->arena);

    if (count == 1 && !last)
        find_form(matcher, forms[0], terms);
    if (count == 0 || (count == 1 && !last))
        return;
    for (uint32_t i = 0; i < count; i++)
    {
        find_form(matcher, forms[i], &slots.items);
        hg_end_list(matcher->arena, &slots);
    }
    if (last)
    {
        hg_append(matcher->arena, &slots.items, last->items, last->count);
        hg_end_list(matcher->arena, &slots);
    }

    const HgPhrase *phrase =
        hg_phrase(matcher->arena, matcher->cut, hg_written_lists(&slots), count + (last != NULL));

    if (phrase)
        add_papers(matcher, hg_phrase_papers(matcher->arena, matcher->cut, phrase), hg_ids(&slots.items),
                   phrase);
}

/*
 * The name of a material also stands for its words: in a phrase, within a longer name, as "graphene" in
 * "graphene oxide", and in a corpus that was not searched for materials.
 */
static void
match_words(Matcher *matcher, HgText text, const HgIdVec *last, HgIdVec *terms)
{
    uint32_t count;
    const HgForm *forms = hg_read_forms(matcher->arena, matcher->cut, text, true, &count);
    bool is_plain = matcher->cut->corpus->facts.first_plain_paper < matcher->cut->count[HG_PAPER];
    bool has_material = false;
    bool has_formula = false;

    match_forms(matcher, forms, count, last, terms);
    for (uint32_t i = 0; i < count; i++)
    {
        HgText spelling = forms[i].spelling;

        has_material |= forms[i].kind >= HG_FORM_ENTITY;
        has_formula |= forms[i].kind >= HG_FORM_ENTITY && !hg_is_spelled_out(spelling) &&
                       !memchr(spelling.bytes, ' ', spelling.length) &&
                       !memchr(spelling.bytes, '-', spelling.length);
    }
    if (!has_material || (has_formula && !is_plain))
        return;
    forms = hg_read_forms(matcher->arena, matcher->cut, text, false, &count);
    if (count == 1 && !last && !is_plain)
        match_forms(matcher, (HgForm[]){HG_TIE, forms[0]}, 2, NULL, terms);
    else
        match_forms(matcher, forms, count, last, terms);
}

static void
match_prefix(Matcher *matcher, HgText text)
{
    HgIdVec terms = {0};
    HgIdVec last = {0};
    size_t head = text.length;

    while (head > 0 && text.bytes[head - 1] != ' ' && text.bytes[head - 1] != '-')
        head--;
    find_prefix(matcher, HG_INDEX_SPELLING, hg_folded(matcher->arena, text), &terms);
    find_prefix(matcher, HG_INDEX_LISTED, hg_listed_text(matcher->arena, text), &terms);
    if (head > 0)
    {
        find_prefix(matcher, HG_INDEX_SPELLING,
                    hg_folded(matcher->arena, (HgText){text.bytes + head, text.length - head}), &last);
        hg_sort_unique(matcher->arena, &last);
        match_words(matcher, (HgText){text.bytes, head}, &last, &terms);
    }
    add_terms(matcher, &terms);
}

static bool
looks_like_list(HgText text)
{
    static const char *const separators[] = {" OR ", " or ", " AND ", " NOT ", ", ", ";"};

    for (size_t i = 0; i < HG_LENGTH(separators); i++)
        for (size_t at = 0; at < text.length; at++)
            if (hg_text_starts_with((HgText){text.bytes + at, text.length - at}, hg_text(separators[i])))
                return true;
    return false;
}

/* The listed keywords and the entities that go by this very text. */
static void
find_whole(Matcher *matcher, HgText text, HgIdVec *terms)
{
    hg_index_find(matcher->arena, matcher->cut, HG_INDEX_LISTED, hg_listed_text(matcher->arena, text), terms);
    hg_find_alias(matcher->arena, matcher->cut, text, terms);
    hg_index_find(matcher->arena, matcher->cut, HG_INDEX_ENTITY, text, terms);
}

static void
match_whole(Matcher *matcher, HgText text)
{
    HgIdVec terms = {0};

    find_whole(matcher, text, &terms);
    match_words(matcher, text, NULL, &terms);

    bool is_unknown = terms.count == 0 && matcher->runs == 0;

    /*
     * A stem that stems further, as hypgen.keywords lists it, or an entity in other letter case: "tio2" is
     * TiO2 even if a paper has made a word of it.
     */
    if ((is_unknown || hg_count_bytes(text, hg_is_digit)) && hg_folded(matcher->arena, text).length)
    {
        uint32_t entity = hg_find_entity(matcher->arena, matcher->cut, text);

        if (is_unknown)
            hg_index_find(matcher->arena, matcher->cut, HG_INDEX_KEYWORD, hg_folded(matcher->arena, text),
                          &terms);
        if (entity != HG_NONE)
            hg_push(matcher->arena, &terms, hg_token(HG_ENTITY, entity));
    }
    if (terms.count == 0 && looks_like_list(text))
        matcher->run_on = text;
    add_terms(matcher, &terms);
}

static void
match_text(Matcher *matcher, HgText text)
{
    const char *star = memchr(text.bytes, '*', text.length);

    if (star && star > text.bytes && star == text.bytes + text.length - 1)
    {
        /* tsquery writes a prefix as "ferro:*". */
        match_prefix(matcher, hg_trim((HgText){text.bytes, text.length - 1 - (star[-1] == ':')}));
        return;
    }

    /* Inside a keyword such as "HLA-B*27" it is no wildcard. */
    if (star)
    {
        HgIdVec terms = {0};

        hg_index_find(matcher->arena, matcher->cut, HG_INDEX_SPELLING, hg_folded(matcher->arena, text),
                      &terms);
        add_terms(matcher, &terms);
        if (matcher->runs == 0)
            hg_fail(HG_BAD_PARAMETER, "Write * only after a prefix, as in ferro*.",
                    "misplaced * in property \"%.*s\"", HG_SHOWN(text));
    }
    else
        match_whole(matcher, text);
}

/* As "YBa2Cu3O7 -x" is, and "graphene -oxide" is not. */
static bool
is_formula_with_minus(HgArena *arena, HgText text)
{
    HgBuffer key = {0};

    return hg_formula_key(arena, &key, text) && memchr(key.items, '-', key.count);
}

static bool
is_name(void *state, HgText text)
{
    Matcher *matcher = state;
    HgIdVec terms = {0};

    find_whole(matcher, text, &terms);
    return terms.count > 0 || is_formula_with_minus(matcher->arena, text);
}

static HgIds
match_loosely(Matcher *matcher, HgOperand operand)
{
    matcher->operand = operand;
    matcher->papers.count = matcher->runs = 0;
    match_text(matcher, operand.text);
    if (matcher->runs > 1)
        hg_sort_unique(matcher->arena, &matcher->papers);
    return hg_ids(&matcher->papers);
}

static HgProperty
finish(Matcher *matcher, HgText text, HgMatches matches)
{
    hg_sort_unique(matcher->arena, &matcher->terms);
    hg_sort_unique(matcher->arena, &matcher->tokens);
    hg_sort_unique(matcher->arena, &matcher->excluded);

    HgProperty property = {.text = text,
                           .papers = matches.papers,
                           .terms = hg_ids(&matcher->terms),
                           .phrases = matcher->phrases.items,
                           .phrase_count = (uint32_t) matcher->phrases.count,
                           .tokens = hg_ids(&matcher->tokens),
                           .excluded = hg_ids(&matcher->excluded),
                           .keyword = HG_NONE,
                           .tie = hg_tie(matcher->cut),
                           .unknown = matcher->unknown,
                           .run_on = matcher->run_on};

    for (uint32_t i = 0; i < property.tokens.count; i++)
    {
        HgNode node = hg_token_node(property.tokens.items[i]);
        uint32_t id = hg_token_id(property.tokens.items[i]);

        property.hash += hg_hash(hg_key(matcher->cut, node, id), node);
        if (node == HG_KEYWORD && property.tokens.count == 1 && !property.phrase_count &&
            !matches.is_narrowed)
            property.keyword = id;
    }
    return property;
}

/* Whether the word is the token of one of the forms, but spelt like none of them. */
static bool
is_misspelt(const HgCut *cut, const HgProperty *loose, const HgStringSet *spellings, uint32_t token,
            uint32_t number)
{
    return token != HG_BREAK && token != loose->tie && hg_token_node(token) == HG_KEYWORD &&
           hg_is_own_token(loose, token) &&
           hg_string_set_find(spellings, hg_spelling_text(cut, hg_token_id(token), number)) == HG_NONE;
}

/* The papers that still mention the text once the other spellings of its words are struck out. */
static void *
find_exact(HgArena *arena, const HgCut *cut, const void *key)
{
    HgArena *scratch = hg_arena_create(arena);
    HgText text = hg_text(key);
    Matcher matcher = {.arena = scratch, .cut = cut};
    HgProperty loose =
        finish(&matcher, text, (HgMatches){match_loosely(&matcher, (HgOperand){.text = text}), false});
    uint32_t count;
    const HgForm *forms = hg_read_forms(scratch, cut, text, false, &count);
    HgStringSet spellings = {0};
    HgIdVec *found = hg_new0(arena, HgIdVec, 1);
    HgIdVec tokens = {0};
    HgIdVec numbers = {0};

    hg_intern(scratch, &spellings, hg_folded(scratch, text));
    for (uint32_t i = 0; i < count; i++)
        hg_intern(scratch, &spellings, hg_folded(scratch, forms[i].spelling));
    for (uint32_t i = 0; i < loose.papers.count; i++)
    {
        uint32_t at = 0;

        hg_poll();
        hg_paper_tokens(scratch, cut, loose.papers.items[i], &tokens);
        hg_paper_spellings(scratch, cut, loose.papers.items[i], tokens.count, &numbers);
        for (size_t j = 0; j < tokens.count; j++)
            if (is_misspelt(cut, &loose, &spellings, tokens.items[j], numbers.items[j]))
                tokens.items[j] = HG_BREAK;
        while (at < tokens.count && hg_mention_end(&loose, hg_ids(&tokens), at) == at)
            at++;
        if (at < tokens.count)
            hg_push(arena, found, loose.papers.items[i]);
    }
    hg_arena_destroy(scratch);
    return found;
}

static HgIds
match_operand(void *state, HgOperand operand)
{
    Matcher *matcher = state;
    HgIds papers = match_loosely(matcher, operand);

    if (operand.is_quoted && hg_has_spellings(matcher->cut))
        papers = hg_ids(hg_memo(matcher->arena, matcher->cut, find_exact,
                                hg_text_copy(matcher->arena, operand.text).bytes, operand.text.length));
    else if (operand.is_quoted)
        hg_notify(HG_NOTICE, HG_REFRESH_HINT,
                  "the corpus was stored without its spellings, so \"%.*s\" matches every form of its words",
                  HG_SHOWN(operand.text));
    if (papers.count == 0 && matcher->unknown.length == 0)
        matcher->unknown = operand.text;
    return papers;
}

HgProperty
hg_property(HgArena *arena, const HgCut *cut, HgText text)
{
    Matcher matcher = {.arena = arena, .cut = cut};

    if (text.length > HG_MAX_PROPERTY_BYTES)
        hg_fail(HG_PAST_LIMIT, NULL, "the property is longer than %d bytes", HG_MAX_PROPERTY_BYTES);
    return finish(&matcher, text,
                  hg_evaluate_expression(arena, text, &(HgOperands){is_name, match_operand, &matcher}));
}

HgProperty
hg_keyword_property(HgArena *arena, const HgCut *cut, uint32_t keyword)
{
    Matcher matcher = {.arena = arena, .cut = cut};

    hg_term_papers(arena, cut, HG_KEYWORD, keyword, &matcher.papers);
    hg_push(arena, &matcher.terms, hg_token(HG_KEYWORD, keyword));
    hg_push(arena, &matcher.tokens, hg_token(HG_KEYWORD, keyword));
    return finish(&matcher, hg_key(cut, HG_KEYWORD, keyword), (HgMatches){hg_ids(&matcher.papers), false});
}

uint32_t
hg_mention_end(const HgProperty *property, HgIds text, uint32_t start)
{
    /* An entity may also match by its words. */
    if (hg_token_node(text.items[start]) == HG_KEYWORD && !hg_is_own_token(property, text.items[start]))
        return start;

    bool is_term = hg_index_of(property->terms, text.items[start]) != HG_NONE;
    uint32_t end = is_term ? hg_term_end(property->tie, text, start) : start;

    for (uint32_t i = 0; i < property->phrase_count; i++)
    {
        uint32_t phrase_end = hg_phrase_end(property->phrases[i], text, start);

        end = HG_MAX(end, phrase_end);
    }
    return end;
}
