/* Why an entity may go with a property: what stands between them, and the papers that show it. */
#ifndef HG_EVIDENCE_H
#define HG_EVIDENCE_H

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
    /* A signature, a keyword, an entity or a feature; none for a near link. */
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

extern const HgOption hg_papers_per_side_option;
extern const HgOption *const hg_evidence_options[];

/* The best k near links, then authors, then terms, then entities. */
extern HgEvidenceList hg_evidence(const HgQuestion *question, uint32_t entity, uint32_t k);

/* Adds the k largest parts of the ranker's score. They have no papers. */
extern void hg_add_features(const HgQuestion *question, uint32_t entity, uint32_t k,
                            HgEvidenceList *evidence);

#endif
