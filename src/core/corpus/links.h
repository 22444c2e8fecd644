/*
 * R, the entity-keyword graph at a cut-off: r_xw is the number of papers that mention both x and w. It is
 * counted one entity at a time into packed columns, from which the rows are laid out if they are needed.
 * Results are valid until the SQL call returns. Main thread only.
 */
#ifndef HG_LINKS_H
#define HG_LINKS_H

#include "core/corpus/cells.h"

/* Whether R is stored, and so costs nothing to get. */
extern bool hg_links_are_stored(const HgCut *cut, uint32_t min_keyword_papers);
/* By column, with the margins. */
extern HgPackedLinks hg_packed_links(HgArena *scratch, const HgCut *cut, uint32_t min_keyword_papers);
/* By row too, for hg_column_products and hg_spread_row. */
extern HgPackedLinks hg_packed_rows(HgArena *scratch, const HgCut *cut, uint32_t min_keyword_papers);

#endif
