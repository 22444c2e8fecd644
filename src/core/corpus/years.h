/* Where the papers really end: a last year may be mistyped, or not over yet. */
#ifndef HG_YEARS_H
#define HG_YEARS_H

#include "core/corpus/corpus.h"

/* Warns of years that look mistyped. */
extern void hg_warn_of_stray_years(const HgCut *all);

/* One past the last year of the cut-off that is not plainly partial. */
extern int hg_whole_years_end(const HgCut *cut);

#endif
