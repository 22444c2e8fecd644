/* What the searches for each kind of evidence share. */
#ifndef HG_EVIDENCE_SEARCH_H
#define HG_EVIDENCE_SEARCH_H

#include "core/evidence/similar.h"
#include "core/methods/method.h"

typedef enum HgEvidenceKind
{
    HG_NEAR_LINK,
    HG_BRIDGING_AUTHOR,
    HG_LINKING_TERM,
    HG_SIMILAR_ENTITY,
    HG_FEATURE
} HgEvidenceKind;

typedef struct HgEvidence
{
    HgEvidenceKind kind;
    /* A signature, a keyword or an entity; none for a near link or a feature. */
    uint32_t id;
    /* Its key. */
    HgText item;
    HgText name;
    double weight;
    /* The newest on each side, ascending. */
    HgIds entity_papers;
    HgIds property_papers;
} HgEvidence;

typedef HG_VEC(HgEvidence) HgEvidenceList;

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
