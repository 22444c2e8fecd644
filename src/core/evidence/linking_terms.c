/* Keywords that go with both the entity and the property. */
#include "core/base/best.h"
#include "core/base/sort.h"
#include "core/evidence/empty_words.h"
#include "core/evidence/evidence_search.h"

/* The shared papers at which a term gets half its weight. */
#define PMI_DISCOUNT 3.0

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
keywords_of_entity(const HgEvidenceSearch *search, double *weights)
{
    const HgCut *cut = search->cut;
    const uint32_t *papers = hg_paper_counts(search->arena, cut, HG_KEYWORD);
    HG_VEC(HgKeyed) order = {0};
    HgIdVec keywords = {0};

    for (uint32_t keyword = 0; keyword < cut->count[HG_KEYWORD]; keyword++)
    {
        if (!search->profile.counts[keyword] ||
            hg_is_own_token(&search->question->property, hg_token(HG_KEYWORD, keyword)))
            continue;
        weights[keyword] = discounted_pmi(cut, search->profile.counts[keyword], search->entity_papers.count,
                                          papers[keyword]);
        if (weights[keyword] > 0)
            hg_push(search->arena, &order, (HgKeyed){hg_descending_key(weights[keyword]), keyword});
    }
    hg_sort_keyed(search->arena, order.items, order.count);
    for (size_t i = 0; i < order.count; i++)
        hg_push(search->arena, &keywords, order.items[i].id);
    return hg_ids(&keywords);
}

/* A term weighs as much as its weaker side, so the search can stop before the long lists of common words. */
void
hg_find_linking_terms(HgEvidenceSearch *search)
{
    HgArena *arena = search->arena;
    const HgCut *cut = search->cut;
    double *weights = hg_new(arena, double, cut->count[HG_KEYWORD]);
    HgIds keywords = keywords_of_entity(search, weights);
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
            shared += search->on_property[papers.items[at]];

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
    hg_add_best_terms(search, HG_KEYWORD, hg_ids(&linking), weights);
}
