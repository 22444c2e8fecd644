#include "core/base/sort.h"
#include "core/evidence/evidence_search.h"
#include "core/people/network.h"
#include "core/ranker/ranker.h"

static const HgOption papers_per_side_option = {"papers_per_side", HG_INTEGER, .fallback = 10, .min = 1,
                                                .max = INT_MAX};

const HgOption *const hg_evidence_options[] = {&hg_memory_option, &papers_per_side_option, NULL};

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

    search.beside_entity = count_keywords(arena, cut, search.entity_papers);
    search.on_entity = hg_mark_papers(arena, cut, search.entity_papers);
    search.on_property = hg_mark_papers(arena, cut, question->property.papers);
    hg_find_bridging_authors(&search);
    hg_find_linking_terms(&search);
    hg_find_similar_entities(&search);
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
