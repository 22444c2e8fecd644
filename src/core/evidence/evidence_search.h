/* What the searches for each kind of evidence share. */
#ifndef HG_EVIDENCE_SEARCH_H
#define HG_EVIDENCE_SEARCH_H

#include "core/evidence/evidence.h"
#include "core/evidence/similar.h"

typedef struct HgEvidenceSearch
{
    HgArena *arena;
    const HgCut *cut;
    const HgQuestion *question;
    uint32_t entity;
    HgIds entity_papers;
    HgKeywordProfile profile;
    /* By paper. */
    const bool *on_entity;
    const bool *on_property;
    uint32_t k;
    /* The most that a row lists on a side. */
    uint32_t max_papers;
    HgEvidenceList found;
} HgEvidenceSearch;

/* Copies the newest of the row's papers, which must ascend. */
extern void hg_add_evidence(HgEvidenceSearch *search, HgEvidence row);
/* Adds the best of some keywords or entities. */
extern void hg_add_best_terms(HgEvidenceSearch *search, HgNode node, HgIds terms, const double *weights);

extern void hg_find_near_links(HgEvidenceSearch *search);
extern void hg_find_bridging_authors(HgEvidenceSearch *search);
extern void hg_find_linking_terms(HgEvidenceSearch *search);

#endif
