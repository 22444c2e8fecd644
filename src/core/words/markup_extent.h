/* Finds the blanks that lie inside markup, at which a text must not be cut. */
#ifndef HG_MARKUP_EXTENT_H
#define HG_MARKUP_EXTENT_H

#include "core/base/common.h"

/* Whether markup that starts in this run of non-blank bytes may go on after it, as in "$\rm". */
extern bool hg_markup_is_open(HgText chunk);

/* The length of the runs at the start of the text that markup holds together; at least the first run's. */
extern size_t hg_markup_extent(HgText text);

#endif
