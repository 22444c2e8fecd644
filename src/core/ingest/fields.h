/* Years and lists of terms, as people type them. */
#ifndef HG_FIELDS_H
#define HG_FIELDS_H

#include "core/base/string_set.h"
#include "core/ingest/build.h"

/* Finds the four-digit year in a date of any spelling. "n.d.", "in press" and the like give HG_NO_YEAR. */
extern bool hg_parse_year(HgText text, int *year);

/* Adds the items of an array, or those between semicolons, bars, tabs or line ends. Headings hold commas. */
extern void hg_split_terms(HgArena *arena, HgStrings *items, HgText text);

#endif
