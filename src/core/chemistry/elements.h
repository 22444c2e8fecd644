/* The periodic table, as far as reading and writing formulas needs it. */
#ifndef HG_ELEMENTS_H
#define HG_ELEMENTS_H

#include "core/base/common.h"

#define HG_ELEMENT_COUNT 118
/* Formulas keep deuterium apart from hydrogen, so it has a number of its own. */
#define HG_DEUTERIUM (HG_ELEMENT_COUNT + 1)

enum
{
    HG_HYDROGEN = 1,
    HG_CARBON = 6,
    HG_NITROGEN = 7,
    HG_OXYGEN = 8,
    HG_FLUORINE = 9
};

typedef enum HgElementTrait
{
    HG_NONMETAL = 1,
    HG_HALOGEN = 2,
    HG_NOBLE = 4,
    HG_TRANSITION = 8,
    /* Forms peroxides and superoxides. */
    HG_PEROXIDE = 16,
    /* Leads the formulas of its oxides, as in BiFeO3 and PbTiO3. */
    HG_HEAVY_CATION = 32,
    /* So seldom studied that its symbol is far more often something else. */
    HG_RARE = 64,
    /* Too short-lived to make a material. */
    HG_FLEETING = 128
} HgElementTrait;

typedef struct HgElement
{
    char symbol[3];
    /* Its place in a formula: electropositive elements come first. */
    uint8_t rank;
    /* The valence that names such as "zinc oxide" imply, or 0. */
    uint8_t valence;
    /* The highest that is found in solids. */
    uint8_t max_valence;
    uint8_t traits;
} HgElement;

extern const HgElement *hg_element(int number);

/* The number of the element with this symbol, or 0. `second` is 0 for a symbol of one letter. */
extern int hg_element_number(int first, int second);

static inline bool
hg_element_is(int number, HgElementTrait trait)
{
    return hg_element(number)->traits & trait;
}

#endif
