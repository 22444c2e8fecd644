/*
 * The rows of R are the entities with two papers or more, and its columns the keywords with more than
 * min_keyword_papers, less stop words and numbers. Finding them is cheap: it does not count R.
 */
#ifndef HG_AXES_H
#define HG_AXES_H

#include "core/base/options.h"
#include "core/corpus/corpus.h"

#define HG_MIN_KEYWORD_PAPERS 100

extern const HgOption hg_min_keyword_papers_option;

typedef struct HgAxis
{
    uint32_t count;
    /* The entity or keyword at each index, ascending. */
    const uint32_t *ids;
    /* The index of each entity or keyword of the cut-off, or HG_NONE. */
    const uint32_t *index_of;
} HgAxis;

/* Valid until the SQL call returns. Main thread only. */
extern HgAxis hg_link_rows(HgArena *scratch, const HgCut *cut);
extern HgAxis hg_link_columns(HgArena *scratch, const HgCut *cut, uint32_t min_keyword_papers);

#endif
