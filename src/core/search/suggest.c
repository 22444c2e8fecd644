#include "core/search/suggest.h"

#include <math.h>
#include <stdio.h>

#include "core/base/options.h"
#include "core/base/sort.h"
#include "core/search/lookup.h"

#define NEAREST_TERMS 5
#define SYNONYMS 10
/* Synonyms are sought in about so many of a property's papers, evenly spaced. */
#define SAMPLED_PAPERS 5000
/* Only this much of a word is compared. */
#define MAX_COMPARED 64

typedef HG_VEC(HgKeyed) Ranking;

/* Levenshtein distance, or anything above the limit. */
static uint32_t
edit_distance(HgText a, HgText b, uint32_t limit)
{
    uint32_t row[MAX_COMPARED + 1];

    a.length = HG_MIN(a.length, MAX_COMPARED);
    b.length = HG_MIN(b.length, MAX_COMPARED);
    if (a.length > b.length + limit || b.length > a.length + limit)
        return limit + 1;
    for (uint32_t j = 0; j <= b.length; j++)
        row[j] = j;
    for (uint32_t i = 0; i < a.length; i++)
    {
        uint32_t diagonal = row[0]++;
        uint32_t least = row[0];

        for (size_t j = 0; j < b.length; j++)
        {
            uint32_t replaced = diagonal + (a.bytes[i] != b.bytes[j]);

            diagonal = row[j + 1];
            row[j + 1] = HG_MIN(replaced, HG_MIN(row[j], diagonal) + 1);
            least = HG_MIN(least, row[j + 1]);
        }
        if (least > limit)
            return least;
    }
    return row[b.length];
}

static uint32_t
token_papers(HgArena *arena, const HgCut *cut, uint32_t token)
{
    return hg_paper_counts(arena, cut, hg_token_node(token))[hg_token_id(token)];
}

static HgText
token_name(const HgCut *cut, uint32_t token)
{
    return hg_name(cut, hg_token_node(token), hg_token_id(token));
}

/* Adds the first `most` different tokens of a ranking. */
static void
take_best(HgArena *arena, Ranking *ranking, size_t most, HgIdVec *tokens)
{
    hg_sort_keyed(arena, ranking->items, ranking->count);
    most += tokens->count;
    for (size_t i = 0; i < ranking->count && tokens->count < most; i++)
    {
        size_t at = 0;

        while (at < tokens->count && tokens->items[at] != ranking->items[i].id)
            at++;
        if (at == tokens->count)
            hg_push(arena, tokens, ranking->items[i].id);
    }
}

/* The terms with the nearest spellings; of equally near ones, the commonest. */
static void
find_nearest(HgArena *arena, const HgCut *cut, HgText text, HgIdVec *tokens)
{
    HgText folded = hg_folded(arena, text);
    uint32_t limit = 1 + (uint32_t) HG_MIN(folded.length / 4, 4);
    Ranking near = {0};

    for (HgIndexScan scan = hg_index_scan(cut, HG_INDEX_SPELLING, hg_text("")); hg_index_next(&scan);)
    {
        uint32_t distance = edit_distance(folded, scan.text, limit);
        uint32_t papers = distance <= limit ? token_papers(arena, cut, scan.entry.token) : 0;

        /* One more edit is worth it for a term that is far commoner, since rare ones are often typos too. */
        if (papers)
            hg_push(arena, &near,
                    (HgKeyed){hg_descending_key(log(papers) - 3.0 * distance), scan.entry.token});
    }
    take_best(arena, &near, NEAREST_TERMS, tokens);
}

/* The first word of a phrase that the corpus lacks, or the whole text. */
static HgText
unknown_word(HgArena *arena, const HgCut *cut, HgText text)
{
    uint32_t count;
    const HgForm *forms = hg_read_forms(arena, cut, text, true, &count);

    for (uint32_t i = 0; count > 1 && i < count; i++)
        if (hg_find_key(cut, forms[i].kind >= HG_FORM_ENTITY ? HG_ENTITY : HG_KEYWORD, forms[i].key) ==
            HG_NONE)
            return forms[i].spelling;
    return text;
}

static HgIds
nearest_terms(HgArena *arena, const HgCut *cut, HgText unknown)
{
    HgIdVec tokens = {0};

    find_nearest(arena, cut, unknown, &tokens);
    if (tokens.count == 0)
    {
        HgText word = unknown_word(arena, cut, unknown);

        if (word.length < unknown.length)
            find_nearest(arena, cut, word, &tokens);
    }
    return hg_ids(&tokens);
}

HgProperty
hg_asked_property(HgArena *arena, const HgCut *cut, HgText text)
{
    HgProperty property = hg_property(arena, cut, text);
    char names[HG_NAMES_BYTES] = "";
    char hint[1024] = "hypgen.keywords and hypgen.entities list the known terms.";
    char when[32] = "";

    if (property.run_on.length)
        hg_notify(HG_NOTICE, "Write | for or, & for and, and -word for not.",
                  "\"%.*s\" is read as one phrase", HG_SHOWN(property.run_on));
    if (property.unknown.length == 0)
        return property;

    HgIds nearest = nearest_terms(arena, cut, property.unknown);

    for (uint32_t i = 0; i < nearest.count; i++)
        hg_list_name(names, token_name(cut, nearest.items[i]));
    if (*names)
        snprintf(hint, sizeof hint, "The nearest known terms are: %s.", names);
    if (cut->years < cut->corpus->year_count)
        snprintf(when, sizeof when, " before %d", cut->before);
    hg_notify(property.papers.count ? HG_NOTICE : HG_WARNING, hint, "no paper%s mentions \"%.*s\"", when,
              HG_SHOWN(property.papers.count ? property.unknown : text));
    return property;
}

static void
add_spellings(HgArena *arena, const HgCut *cut, const HgProperty *property, HgPropertyTerms *terms)
{
    HgPropertyTerms spellings = {0};
    Ranking order = {0};

    for (HgIndexScan scan = hg_index_scan(cut, HG_INDEX_SPELLING, hg_text("")); hg_index_next(&scan);)
    {
        if (!hg_is_own_token(property, scan.entry.token))
            continue;

        /* The index is folded, which would garble a formula. */
        HgText name = token_name(cut, scan.entry.token);
        bool is_name = hg_text_equal(hg_folded(arena, name), scan.text);

        hg_push(arena, &order, (HgKeyed){UINT32_MAX - scan.entry.papers, (uint32_t) spellings.count});
        hg_push(arena, &spellings, (HgPropertyTerm){is_name ? name : scan.text, scan.entry.papers, true});
    }
    hg_sort_keyed(arena, order.items, order.count);
    for (size_t i = 0; i < order.count; i++)
        hg_push(arena, terms, spellings.items[order.items[i].id]);
}

/* For each keyword, how many of every `step`-th paper hold it. */
static uint32_t *
count_shared(HgArena *arena, const HgCut *cut, HgIds papers, uint32_t step)
{
    uint32_t *shared = hg_new0(arena, uint32_t, cut->count[HG_KEYWORD]);
    uint32_t *seen_in = hg_new0(arena, uint32_t, cut->count[HG_KEYWORD]);
    HgIdVec tokens = {0};

    for (uint32_t i = 0; i < papers.count; i += step)
    {
        hg_poll();
        hg_paper_tokens(arena, cut, papers.items[i], &tokens);
        for (size_t at = 0; at < tokens.count; at++)
        {
            uint32_t id = hg_token_id(tokens.items[at]);

            if (hg_token_node(tokens.items[at]) != HG_KEYWORD || id >= cut->count[HG_KEYWORD])
                continue;
            shared[id] += seen_in[id] != i + 1;
            seen_in[id] = i + 1;
        }
    }
    return shared;
}

/* Keywords that seldom appear without the property, and cover much of it. */
static void
find_synonyms(HgArena *arena, const HgCut *cut, const HgProperty *property, HgIdVec *tokens)
{
    uint32_t step = 1 + property->papers.count / SAMPLED_PAPERS;
    const uint32_t *shared = count_shared(arena, cut, property->papers, step);
    const uint32_t *papers = hg_paper_counts(arena, cut, HG_KEYWORD);
    const uint8_t *fillers = hg_fillers(cut);
    double base_rate = (double) property->papers.count / cut->count[HG_PAPER];
    Ranking ranking = {0};

    for (uint32_t id = 0; id < cut->count[HG_KEYWORD]; id++)
    {
        double share = papers[id] ? HG_MIN(1.0, (double) shared[id] * step / papers[id]) : 0;
        uint32_t token = hg_token(HG_KEYWORD, id);

        if (shared[id] >= 2 && share > 2 * base_rate && !fillers[id] && !hg_is_own_token(property, token))
            hg_push(arena, &ranking, (HgKeyed){hg_descending_key(share * share * shared[id]), token});
    }
    take_best(arena, &ranking, SYNONYMS, tokens);
}

HgPropertyTerms
hg_property_terms(HgArena *arena, const HgCut *cut, const HgProperty *property)
{
    HgPropertyTerms terms = {0};
    HgIdVec synonyms = {0};

    if (property->papers.count == 0)
        return terms;
    add_spellings(arena, cut, property, &terms);
    find_synonyms(arena, cut, property, &synonyms);
    for (size_t i = 0; i < synonyms.count; i++)
        hg_push(arena, &terms,
                (HgPropertyTerm){token_name(cut, synonyms.items[i]),
                                 token_papers(arena, cut, synonyms.items[i]), false});
    return terms;
}
