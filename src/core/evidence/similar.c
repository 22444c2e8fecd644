/* Entities that are written about in the same words. */
#include "core/corpus/cells.h"
#include "core/evidence/evidence_search.h"
#include "core/math/vector.h"

/* Keywords describe an entity if they are in more than one paper of this many, up to R's own threshold. */
#define PAPERS_PER_KEYWORD 1000

/* A column of R. */
typedef struct Column
{
    double squared_idf;
    /* Times the entity's count. */
    double of_entity;
} Column;

static const Column *
weigh_columns(const HgEvidenceSearch *search, HgIds keywords, double *squared_norm)
{
    const uint32_t *papers = hg_paper_counts(search->arena, search->cut, HG_KEYWORD);
    Column *columns = hg_new(search->arena, Column, keywords.count);

    for (uint32_t i = 0; i < keywords.count; i++)
    {
        double idf = log((double) search->cut->count[HG_PAPER] / papers[keywords.items[i]]);
        double count = search->beside_entity[keywords.items[i]];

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
void
hg_find_similar_entities(HgEvidenceSearch *search)
{
    HgArena *arena = search->arena;
    const HgCut *cut = search->cut;
    const HgEntityTraits *traits = hg_entity_traits(cut);
    HgPackedLinks links =
        hg_packed_rows(arena, cut, HG_MIN(HG_MIN_KEYWORD_PAPERS, cut->count[HG_PAPER] / PAPERS_PER_KEYWORD));
    HgAxis rows = hg_link_rows(arena, cut);
    double own_norm = 0;
    const Column *columns = weigh_columns(search, links.keywords, &own_norm);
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
    hg_add_best_terms(search, HG_ENTITY, hg_ids(&similar), weights);
}
