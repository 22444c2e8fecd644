/* Years and lists of terms, as people type them. */
#ifndef HG_FIELDS_H
#define HG_FIELDS_H

#include "core/base/string_set.h"

#define HG_NO_YEAR (-1)

typedef enum HgField
{
    HG_FIELD_TITLE,
    HG_FIELD_ABSTRACT,
    HG_FIELD_VENUE,
    /* Several items in one text. */
    HG_FIELD_AUTHOR_LIST,
    HG_FIELD_ENTITY_LIST,
    HG_FIELD_KEYWORD_LIST,
    /* One item each. */
    HG_FIELD_AUTHOR,
    HG_FIELD_ENTITY,
    HG_FIELD_KEYWORD,
    /* These two describe the next entity or keyword. */
    HG_FIELD_KIND,
    HG_FIELD_NAME
} HgField;

/* Finds the four-digit year in a date of any spelling. "n.d.", "in press" and the like give HG_NO_YEAR. */
extern bool hg_parse_year(HgText text, int *year);

/* Adds the items of an array, or those between semicolons, bars, tabs or line ends. Headings hold commas. */
extern void hg_split_terms(HgArena *arena, HgStrings *items, HgText text);

#endif
