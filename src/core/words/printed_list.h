/* Lists as programs print them. */
#ifndef HG_PRINTED_LIST_H
#define HG_PRINTED_LIST_H

#include "core/base/string_set.h"

/* Adds the items of an array in JSON, Python or PostgreSQL notation, or returns false if the text is none. */
extern bool hg_split_array(HgArena *arena, HgStrings *items, HgText text);

#endif
