/* Bylines whose layout alone tells their names apart. The splitters add nothing if they return false. */
#ifndef HG_AUTHOR_LISTS_H
#define HG_AUTHOR_LISTS_H

#include "core/base/string_set.h"

/*
 * The commonest byline, "Smith, John A.; de Souza, M.", needs no cleaning. One surname of a single word
 * leaves no doubt that its commas are inside names.
 */
extern bool hg_split_plain(HgArena *arena, HgStrings *names, HgText byline);

/* Ids are kept as they are, so a list of nothing else is not cleaned. */
extern bool hg_split_ids(HgArena *arena, HgStrings *names, HgText byline);

/* As hg_clean_names, but a list of a name a line first gets semicolons between names. */
extern void hg_clean_byline(HgArena *arena, HgBuffer *out, HgText byline);

/* Whether "and" stands at this place, in any letter case, before a space or the end. */
extern bool hg_is_and(HgText text, size_t at);

/* The length of the " et al." that ends the text, or 0. */
extern size_t hg_et_al_length(HgText text);

#endif
