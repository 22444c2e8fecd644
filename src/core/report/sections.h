/* The parts of the report. */
#ifndef HG_SECTIONS_H
#define HG_SECTIONS_H

#include "core/methods/method.h"
#include "core/report/html.h"

typedef struct HgReport
{
    HgPage page;
    const HgQuestion *question;
    const HgCut *cut;
    const HgMethod *method;
    uint32_t k;
    int horizon;
    /* Of the papers. Stragglers count as the last year's. */
    int first_year;
    int last_year;
} HgReport;

extern const char hg_report_style[];

extern void hg_put_entity(HgPage *page, const HgCut *cut, uint32_t entity);

extern void hg_put_track_record(HgReport *report);
extern void hg_put_candidates(HgReport *report);

#endif
