/* Helps users word a property. */
#ifndef HG_SUGGEST_H
#define HG_SUGGEST_H

#include "core/search/property.h"

/* As hg_property, but names the nearest known terms: a WARNING if all is unknown, a NOTICE if a part is. */
extern HgProperty hg_asked_property(HgArena *arena, const HgCut *cut, HgText text);

typedef struct HgPropertyTerm
{
    HgText spelling;
    uint32_t papers;
    bool matched;
} HgPropertyTerm;

typedef HG_VEC(HgPropertyTerm) HgPropertyTerms;

/* The spellings that a property matches, then likely synonyms. The cut-off must hold all years. */
extern HgPropertyTerms hg_property_terms(HgArena *arena, const HgCut *cut, const HgProperty *property);

#endif
