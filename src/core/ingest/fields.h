/* Years and lists of terms, as people type them. */
#ifndef HG_FIELDS_H
#define HG_FIELDS_H

#include "core/base/string_set.h"

/* Finds the four-digit year in a date of any spelling. */
extern bool hg_parse_year(HgText text, int *year);

/* Adds the items of an array in JSON, Python or PostgreSQL notation, or returns false if the text is none. */
extern bool hg_split_array(HgArena *arena, HgStrings *items, HgText text);

/* Adds the items of an array, or those between semicolons, bars, tabs or line ends. Headings hold commas. */
extern void hg_split_terms(HgArena *arena, HgStrings *items, HgText text);

#endif
