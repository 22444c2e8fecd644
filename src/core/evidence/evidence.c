#include "core/evidence/evidence.h"

#include "core/people/network.h"
#include "core/ranker/ranker.h"

const HgOption hg_papers_per_side_option = {"papers_per_side", HG_INTEGER, .fallback = 10, .min = 1,
                                            .max = INT_MAX};

const HgOption *const hg_evidence_options[] = {&hg_memory_option, &hg_papers_per_side_option, NULL};

/* Among those that are linked to the property. Bare elements are mostly dopants, which resemble everything.
 */
static void
find_similar_entities(HgEvidenceSearch *search)
{
    const HgEntityTraits *traits = hg_entity_traits(search->cut);
    double *cosines = hg_new(search->arena, double, search->cut->count[HG_ENTITY]);
    HgIdVec linked = {0};

    for (uint32_t other = 0; other < search->cut->count[HG_ENTITY]; other++)
        if (search->question->shared.counts[other] && other != search->entity &&
            !hg_is_own_token(&search->question->property, hg_token(HG_ENTITY, other)) &&
            (traits[other].kind != HG_KIND_ELEMENT || traits[search->entity].kind == HG_KIND_ELEMENT))
            hg_push(search->arena, &linked, other);
    hg_add_best_terms(
        search, HG_ENTITY,
        hg_similar_entities(search->arena, search->cut, search->profile, hg_ids(&linked), cosines), cosines);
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
                               .max_papers = hg_option_int(question->options, &hg_papers_per_side_option)};

    if (k == 0)
        return search.found;

    search.profile = hg_keyword_profile(arena, cut, search.entity_papers);
    search.on_entity = hg_mark_papers(arena, cut, search.entity_papers);
    search.on_property = hg_mark_papers(arena, cut, question->property.papers);
    hg_find_near_links(&search);
    hg_find_bridging_authors(&search);
    hg_find_linking_terms(&search);
    find_similar_entities(&search);
    return search.found;
}

void
hg_add_features(const HgQuestion *question, uint32_t entity, uint32_t k, HgEvidenceList *evidence)
{
    HgRankerPart parts[HG_RANKER_PARTS];

    hg_ranker_parts(question, entity, parts);
    for (uint32_t i = 0; i < HG_MIN(k, HG_RANKER_PARTS); i++)
        hg_push(question->arena, evidence,
                (HgEvidence){HG_FEATURE, HG_NONE, hg_text(parts[i].name), hg_text(parts[i].name),
                             .weight = parts[i].part});
}
