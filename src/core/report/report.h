/* One page about a property, with no script and nothing to fetch. */
#ifndef HG_REPORT_H
#define HG_REPORT_H

#include "core/methods/method.h"
#include "core/report/citations.h"

/* The property must be known, and `papers` may be NULL. Besides the method's options, it takes
 * hg_evidence_options. */
extern HgText hg_report(const HgQuestion *question, const HgMethod *method, uint32_t k,
                        const HgPaperTexts *papers);

#endif
