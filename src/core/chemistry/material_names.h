/* Materials that are written in words. */
#ifndef HG_MATERIAL_NAMES_H
#define HG_MATERIAL_NAMES_H

#include "core/chemistry/material.h"
#include "core/chemistry/material_words.h"

#define HG_MAX_MATERIAL_WORDS 5

/* Reads the whole of a formula or a designation. */
extern bool hg_parse_material(HgMaterial *material, HgText text);

/* Returns false for a phrase that only looks like a name. */
extern bool hg_named_material(HgMaterial *material, const HgLexeme *name);

/*
 * Finds the longest name of two or more words at the start of the words, which are from hg_plain_word.
 * Returns its count of words, or 0. The key is empty if the words only look like a name.
 */
extern size_t hg_match_name(HgMaterial *material, const HgText *words, size_t count);

/* Whether the word is one such as "oxide" or "disulfide". */
extern bool hg_is_anion(HgText word);

#endif
