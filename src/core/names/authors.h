/* People's names, as bibliographic databases write them. */
#ifndef HG_AUTHORS_H
#define HG_AUTHORS_H

#include "core/base/string_set.h"

typedef enum HgAuthorMatch
{
    HG_MATCH_INITIAL,
    HG_MATCH_GIVEN_NAME
} HgAuthorMatch;

/* Appends the key of a name, or an id as it is. Returns false if the text names nobody. */
extern bool hg_author_key(HgArena *arena, HgBuffer *out, HgText name, HgAuthorMatch match);

/* Appends the folded given names and initials, with single spaces between: "john a" for "Smith, John A.". */
extern void hg_given_names(HgArena *arena, HgBuffer *out, HgText name);

/* Whether two results of hg_given_names cannot belong to one person. */
extern bool hg_given_names_conflict(HgText a, HgText b);

/* Adds each name of a byline. */
extern void hg_split_authors(HgArena *arena, HgStrings *names, HgText byline);

#endif
