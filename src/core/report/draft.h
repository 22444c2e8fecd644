/* A report while it is being written, and the parts that write into it. */
#ifndef HG_DRAFT_H
#define HG_DRAFT_H

#include "core/methods/method.h"
#include "core/report/citations.h"

typedef struct HgDraft
{
    HgPage page;
    HgCitations citations;
    const HgQuestion *question;
    const HgCut *cut;
    const HgMethod *method;
    uint32_t k;
    int horizon;
    /* Of the papers. Stragglers count as the last year's. */
    int first_year;
    int last_year;
} HgDraft;

extern const char hg_report_style[];

extern void hg_put_track_record(HgDraft *report);
extern void hg_put_discoverers(HgDraft *report);
extern void hg_put_candidates(HgDraft *report);
/* The reasons and the evidence for one candidate. */
extern void hg_put_case(HgDraft *report, uint32_t entity);

#endif
