/* Linking terms and similar entities, and the list that holds all kinds of evidence. */
#include "core/base/sort.h"
#include "core/corpus/cells.h"
#include "core/evidence/empty_words.h"
#include "core/evidence/evidence_search.h"
#include "core/math/vector.h"
#include "core/methods/ranking.h"
#include "core/people/network.h"
#include "core/ranker/ranker.h"

/* Keywords describe an entity if they are in more than one paper of this many, up to R's own threshold. */
#define PAPERS_PER_KEYWORD 1000
/* The shared papers at which a term gets half its weight. */
#define PMI_DISCOUNT 3.0

static const HgOption papers_per_side_option = {"papers_per_side", HG_INTEGER, .fallback = 10, .min = 1,
                                                .max = INT_MAX};

const HgOption *const hg_evidence_options[] = {&hg_memory_option, &papers_per_side_option, NULL};

/* The entity's keywords, and the papers of both sides. */
typedef struct Sides
{
    /* By keyword: how many of the entity's papers mention it. */
    const uint32_t *beside_entity;
    const bool *on_entity;
    const bool *on_property;
} Sides;

static HgIds
newest(const HgEvidenceSearch *search, HgIds papers)
{
    uint32_t count = HG_MIN(papers.count, search->max_papers);
    HgIdVec copy = {0};

    hg_append(search->arena, &copy, papers.items + (papers.count - count), count);
    return hg_ids(&copy);
}

void
hg_add_evidence(HgEvidenceSearch *search, HgEvidence row)
{
    row.entity_papers = newest(search, row.entity_papers);
    row.property_papers = newest(search, row.property_papers);
    hg_push(search->arena, &search->found, row);
}

/* The newest of the papers that are marked, as many as a row lists. They overwrite the end of `room`. */
static HgIds
newest_marked(const HgEvidenceSearch *search, HgIds papers, const bool *marks, uint32_t *room)
{
    uint32_t count = 0;

    for (uint32_t i = papers.count; i-- > 0 && count < search->max_papers;)
        if (marks[papers.items[i]])
            room[papers.count - ++count] = papers.items[i];
    return (HgIds){room + (papers.count - count), count};
}

/* Adds the best of some keywords or entities. */
static void
add_terms(HgEvidenceSearch *search, const Sides *sides, HgNode node, HgIds terms, const double *weights)
{
    const HgCut *cut = search->cut;
    HgIds best = hg_best(search->arena, terms, weights, hg_key_ranks(cut, node), search->k);
    HgIdVec papers = {0};
    HgIdVec room = {0};

    for (uint32_t i = 0; i < best.count; i++)
    {
        uint32_t term = best.items[i];

        hg_poll();
        hg_term_papers(search->arena, cut, node, term, &papers);
        hg_reserve(search->arena, &room, 2 * papers.count);

        HgIds with_entity = newest_marked(search, hg_ids(&papers), sides->on_entity, room.items);
        HgIds with_property =
            newest_marked(search, hg_ids(&papers), sides->on_property, room.items + papers.count);

        /* Two entities can be alike without sharing a paper. */
        hg_add_evidence(search,
                        (HgEvidence){node == HG_KEYWORD ? HG_LINKING_TERM : HG_SIMILAR_ENTITY, term,
                                     hg_key(cut, node, term), hg_name(cut, node, term), weights[term],
                                     with_entity.count ? with_entity : search->entity_papers, with_property});
    }
}

/* Pointwise mutual information, discounted so that a lone coincidence weighs little. */
static double
discounted_pmi(const HgCut *cut, uint32_t shared, uint32_t papers_of_one, uint32_t papers_of_other)
{
    double expected = (double) papers_of_one * papers_of_other / cut->count[HG_PAPER];
    double square = (double) shared * shared;

    return shared > expected && expected > 0
               ? log(shared / expected) * square / (square + PMI_DISCOUNT * PMI_DISCOUNT)
               : 0;
}

/* The keywords that go with the entity, strongest first. Sets their weights to that strength. */
static HgIds
keywords_of_entity(const HgEvidenceSearch *search, const Sides *sides, double *weights)
{
    const HgCut *cut = search->cut;
    const uint32_t *papers = hg_paper_counts(search->arena, cut, HG_KEYWORD);
    HG_VEC(HgKeyed) order = {0};
    HgIdVec keywords = {0};

    for (uint32_t keyword = 0; keyword < cut->count[HG_KEYWORD]; keyword++)
    {
        if (!sides->beside_entity[keyword] ||
            hg_is_own_token(&search->question->property, hg_token(HG_KEYWORD, keyword)))
            continue;
        weights[keyword] =
            discounted_pmi(cut, sides->beside_entity[keyword], search->entity_papers.count, papers[keyword]);
        if (weights[keyword] > 0)
            hg_push(search->arena, &order, (HgKeyed){hg_descending_key(weights[keyword]), keyword});
    }
    hg_sort_keyed(search->arena, order.items, order.count);
    for (size_t i = 0; i < order.count; i++)
        hg_push(search->arena, &keywords, order.items[i].id);
    return hg_ids(&keywords);
}

/* A term weighs as much as its weaker side, so the search can stop before the long lists of common words. */
static void
find_linking_terms(HgEvidenceSearch *search, const Sides *sides)
{
    HgArena *arena = search->arena;
    const HgCut *cut = search->cut;
    double *weights = hg_new(arena, double, cut->count[HG_KEYWORD]);
    HgIds keywords = keywords_of_entity(search, sides, weights);
    HgStringSet empty_words = hg_empty_words(arena, cut);
    HgIdVec linking = {0};
    HgIdVec papers = {0};
    size_t next_count = search->k;
    double bar = 0;

    for (uint32_t i = 0; i < keywords.count && weights[keywords.items[i]] >= bar; i++)
    {
        uint32_t keyword = keywords.items[i];
        uint32_t shared = 0;

        hg_poll();
        if (hg_string_set_find(&empty_words, hg_key(cut, HG_KEYWORD, keyword)) != HG_NONE)
            continue;
        hg_term_papers(arena, cut, HG_KEYWORD, keyword, &papers);
        for (size_t at = 0; at < papers.count; at++)
            shared += sides->on_property[papers.items[at]];

        double with_property =
            discounted_pmi(cut, shared, search->question->property.papers.count, (uint32_t) papers.count);

        weights[keyword] = HG_MIN(weights[keyword], with_property);
        if (weights[keyword] > 0)
            hg_push(arena, &linking, keyword);
        if (linking.count == next_count)
        {
            HgIds best = hg_best(arena, hg_ids(&linking), weights, hg_key_ranks(cut, HG_KEYWORD), search->k);

            bar = weights[best.items[search->k - 1]];
            next_count += next_count / 4 + 1;
        }
    }
    add_terms(search, sides, HG_KEYWORD, hg_ids(&linking), weights);
}

/* A column of R. */
typedef struct Column
{
    double squared_idf;
    /* Times the entity's count. */
    double of_entity;
} Column;

static const Column *
weigh_columns(const HgEvidenceSearch *search, const Sides *sides, HgIds keywords, double *squared_norm)
{
    const uint32_t *papers = hg_paper_counts(search->arena, search->cut, HG_KEYWORD);
    Column *columns = hg_new(search->arena, Column, keywords.count);

    for (uint32_t i = 0; i < keywords.count; i++)
    {
        double idf = log((double) search->cut->count[HG_PAPER] / papers[keywords.items[i]]);
        double count = sides->beside_entity[keywords.items[i]];

        columns[i] = (Column){idf * idf, idf * idf * count};
        *squared_norm += columns[i].of_entity * count;
    }
    return columns;
}

/* Bare elements are mostly dopants, which resemble everything a little. */
static bool
is_comparable(const HgEvidenceSearch *search, const HgEntityTraits *traits, uint32_t other)
{
    return other != search->entity &&
           !hg_is_own_token(&search->question->property, hg_token(HG_ENTITY, other)) &&
           (traits[other].kind != HG_KIND_ELEMENT || traits[search->entity].kind == HG_KIND_ELEMENT);
}

/* The cosine of rows of R, weighted by inverse document frequency. */
static void
find_similar_entities(HgEvidenceSearch *search, const Sides *sides)
{
    HgArena *arena = search->arena;
    const HgCut *cut = search->cut;
    const HgEntityTraits *traits = hg_entity_traits(cut);
    HgPackedLinks links =
        hg_packed_rows(arena, cut, HG_MIN(HG_MIN_KEYWORD_PAPERS, cut->count[HG_PAPER] / PAPERS_PER_KEYWORD));
    HgAxis rows = hg_link_rows(arena, cut);
    double own_norm = 0;
    const Column *columns = weigh_columns(search, sides, links.keywords, &own_norm);
    uint32_t *counts = hg_new0(arena, uint32_t, links.keywords.count + 1);
    double *weights = hg_new(arena, double, cut->count[HG_ENTITY]);
    HgIdVec filled = {0};
    HgIdVec similar = {0};

    for (uint32_t row = 0; row < rows.count; row++)
    {
        uint32_t other = rows.ids[row];
        double product = 0;
        double norm = 0;

        if (!search->question->shared.counts[other] || !is_comparable(search, traits, other))
            continue;
        hg_poll();
        hg_spread_row(arena, &links, row, counts, &filled);
        for (size_t i = 0; i < filled.count; i++)
        {
            Column column = columns[filled.items[i]];
            double count = counts[filled.items[i]];

            product += column.of_entity * count;
            norm += column.squared_idf * count * count;
            counts[filled.items[i]] = 0;
        }
        weights[other] = hg_cosine_of(product, own_norm, norm);
        if (weights[other] > 0)
            hg_push(arena, &similar, other);
    }
    add_terms(search, sides, HG_ENTITY, hg_ids(&similar), weights);
}

static uint32_t *
count_keywords(HgArena *arena, const HgCut *cut, HgIds papers)
{
    uint32_t *counts = hg_new0(arena, uint32_t, cut->count[HG_KEYWORD]);

    for (uint32_t i = 0; i < papers.count; i++)
    {
        HgIds keywords = hg_paper_list(cut, HG_KEYWORD, papers.items[i]);

        hg_poll();
        for (uint32_t at = 0; at < keywords.count; at++)
            counts[keywords.items[at]]++;
    }
    return counts;
}

HgEvidenceList
hg_evidence(const HgQuestion *question, uint32_t entity, uint32_t k)
{
    HgArena *arena = question->arena;
    const HgCut *cut = &question->cut;
    HgEvidenceSearch search = {.arena = arena,
                               .cut = cut,
                               .question = question,
                               .entity = entity,
                               .entity_papers = hg_entity_papers(arena, cut, entity),
                               .k = k,
                               .max_papers = hg_option_int(question->options, &papers_per_side_option)};

    if (k == 0)
        return search.found;

    Sides sides = {count_keywords(arena, cut, search.entity_papers),
                   hg_mark_papers(arena, cut, search.entity_papers),
                   hg_mark_papers(arena, cut, question->property.papers)};

    hg_find_bridging_authors(&search);
    find_linking_terms(&search, &sides);
    find_similar_entities(&search, &sides);
    return search.found;
}

void
hg_add_features(const HgQuestion *question, uint32_t entity, uint32_t k, HgEvidenceList *evidence)
{
    HgRankerPart parts[HG_RANKER_PARTS];
    HgKeyed order[HG_RANKER_PARTS];

    hg_ranker_parts(question, entity, parts);
    for (uint32_t i = 0; i < HG_RANKER_PARTS; i++)
        order[i] = (HgKeyed){hg_descending_key(parts[i].part), i};
    hg_sort_keyed(question->arena, order, HG_RANKER_PARTS);
    for (uint32_t i = 0; i < HG_MIN(k, HG_RANKER_PARTS); i++)
    {
        const HgRankerPart *part = &parts[order[i].id];

        hg_push(question->arena, evidence,
                (HgEvidence){HG_FEATURE, order[i].id, hg_text(part->name), hg_text(part->name),
                             .weight = part->part});
    }
}
