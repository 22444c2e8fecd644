/*
 * R, the entity-keyword graph at a cut-off: r_xw is the number of papers that mention both x and w. Its rows
 * are the entities with two papers or more, and its columns the keywords with more than min_keyword_papers,
 * less stop words and numbers. Results are memos: valid until the SQL call returns. Main thread only.
 */
#ifndef HG_LINKS_H
#define HG_LINKS_H

#include "core/base/options.h"
#include "core/corpus/corpus.h"
#include "core/math/matrix.h"

#define HG_MIN_KEYWORD_PAPERS 100

extern const HgOption hg_min_keyword_papers_option;

/* The rows or the columns of R. */
typedef struct HgAxis
{
    uint32_t count;
    /* The entity or keyword at each place, ascending. */
    const uint32_t *ids;
    /* The place of each entity or keyword of the cut-off, or HG_NONE. */
    const uint32_t *places;
} HgAxis;

/* These two are cheap: they do not build R. */
extern HgAxis hg_link_rows(HgArena *scratch, const HgCut *cut);
extern HgAxis hg_link_columns(HgArena *scratch, const HgCut *cut, uint32_t min_keyword_papers);

typedef struct HgLinks
{
    HgAxis rows;
    HgAxis columns;
    /* Its ids ascend within each row. A row or a column may be empty. */
    HgSparse matrix;
} HgLinks;

extern HgLinks hg_links(HgArena *scratch, const HgCut *cut, uint32_t min_keyword_papers);

#endif
