/* Other ways of writing a name, which has at most HG_MAX_TERM_BYTES. */
#ifndef HG_VARIANTS_H
#define HG_VARIANTS_H

#include "core/base/string_set.h"

/* Appends "Carbon Nanotubes" for the heading "Nanotubes, Carbon", and any other name as it is. */
extern void hg_uninvert(HgArena *arena, HgBuffer *out, HgText name);

/*
 * Adds the plurals of a singular, or the singulars of a plural; some may be no words. Returns whether the
 * name ends in an acronym, whose letter case tells its plural from another word: AIDs from AIDS and aids.
 */
extern bool hg_inflect(HgArena *arena, HgStrings *others, HgText name);

#endif
