/* Why an entity may go with a property: what stands between them, and the papers that show it. */
#ifndef HG_EVIDENCE_H
#define HG_EVIDENCE_H

#include "core/evidence/evidence_search.h"

extern const HgOption hg_papers_per_side_option;
extern const HgOption *const hg_evidence_options[];

/* The best k near links, then authors, then terms, then entities. */
extern HgEvidenceList hg_evidence(const HgQuestion *question, uint32_t entity, uint32_t k);

/* Adds the k largest parts of the ranker's score. They have no papers. */
extern void hg_add_features(const HgQuestion *question, uint32_t entity, uint32_t k,
                            HgEvidenceList *evidence);

#endif
