/* The canonical key of a material, from any of its spellings. */
#ifndef HG_FORMULA_H
#define HG_FORMULA_H

#include "core/chemistry/elements.h"

typedef struct HgComposition
{
    /* Bit z % 64 of word z / 64 stands for atomic number z. Both are 0 if the elements are unknown. */
    uint64_t elements[2];
    /* Some amount is variable or fractional. */
    bool nonstoichiometric;
    /* Mole fractions by atomic number, with each variable taken as small. */
    float fractions[HG_ELEMENT_COUNT + 1];
} HgComposition;

/* Appends the key, or returns false if the text is no formula or name of a material. A key is its own key. */
extern bool hg_formula_key(HgArena *arena, HgBuffer *out, HgText text);

/* Returns false unless the key is a formula: named materials have no relatives. */
extern bool hg_composition(HgText key, HgComposition *composition);

/* The atomic numbers in a material of any spelling, in the order of its key. Returns their count, or 0. */
extern size_t hg_material_elements(HgArena *scratch, HgText text, uint8_t numbers[HG_ELEMENT_COUNT]);

#endif
