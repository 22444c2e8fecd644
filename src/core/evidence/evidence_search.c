#include "core/evidence/evidence_search.h"

#include "core/base/best.h"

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

void
hg_add_best_terms(HgEvidenceSearch *search, HgNode node, HgIds terms, const double *weights)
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

        HgIds with_entity = newest_marked(search, hg_ids(&papers), search->on_entity, room.items);
        HgIds with_property =
            newest_marked(search, hg_ids(&papers), search->on_property, room.items + papers.count);

        /* Two entities can be alike without sharing a paper. */
        hg_add_evidence(search,
                        (HgEvidence){node == HG_KEYWORD ? HG_LINKING_TERM : HG_SIMILAR_ENTITY, term,
                                     hg_key(cut, node, term), hg_name(cut, node, term), weights[term],
                                     with_entity.count ? with_entity : search->entity_papers, with_property});
    }
}
