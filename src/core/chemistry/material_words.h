/* The words of material_words.txt. */
#ifndef HG_MATERIAL_WORDS_H
#define HG_MATERIAL_WORDS_H

#include "core/words/lexicon.h"

enum
{
    /* Shows that a doubtful symbol before it is a substance: As atoms. */
    HG_SUBSTANCE_CUE = HG_OWN_ROLE << 0,
    /* Shows that the material before it is not what is studied: MgO substrates. */
    HG_VETO = HG_OWN_ROLE << 1,
    /* The same, but only after a formula: CuO2 planes. */
    HG_FORMULA_VETO = HG_OWN_ROLE << 2,
    /* Shows that a number before it is a measure. */
    HG_UNIT = HG_OWN_ROLE << 3,
    /* Tells the phase or form of the material after it: alpha-RuCl3. */
    HG_MODIFIER = HG_OWN_ROLE << 4,
    /* A name whose meaning is a formula or a named material, or is empty if it only looks like a name. */
    HG_NAME = HG_OWN_ROLE << 5,
    /* A name that is its own key. Its meaning lists its elements. */
    HG_NAMED = HG_OWN_ROLE << 6,
    /* The name of an element or cation, with which the name of a compound can start. */
    HG_CATION = HG_OWN_ROLE << 7,
    /* Its meaning is its charge, then its formula. */
    HG_ANION = HG_OWN_ROLE << 8,
    /* Spellings that are a material always, only with support from their neighbours, or never. */
    HG_TRUSTED = HG_OWN_ROLE << 9,
    HG_DOUBTED = HG_OWN_ROLE << 10,
    HG_DENIED = HG_OWN_ROLE << 11,
    /* A formula that names a layer of other compounds more often than a compound. */
    HG_LAYER = HG_OWN_ROLE << 12,
    /* After an HG_LAYER, shows that it is part of a larger structure: FeAs layers. */
    HG_BUILDING_BLOCK = HG_OWN_ROLE << 13,
    /* A spelling of nothing but symbols and amounts, as in "2Cu3O7". */
    HG_FORMULA_PIECE = HG_OWN_ROLE << 14,
    /* One that may also have placeholders and initials, as in "AgBiX" and "PEA". */
    HG_LOOSE_PIECE = HG_OWN_ROLE << 15,
    /* Initials that stand in formulas for their meaning: MA, TCNQ. */
    HG_LIGAND = HG_OWN_ROLE << 16,
    /* Starts codes such as ZIF-8. Its meaning is the lowest number, then the elements that all members have.
     */
    HG_SERIES = HG_OWN_ROLE << 17,
    /* Shorthand that counts only in a text about batteries: LFP. */
    HG_BATTERY_TERM = HG_OWN_ROLE << 18
};

extern const HgWordList hg_material_words_lists[];

/* Letter case counts. NULL, or no roles, if the word is unknown. */
extern const HgLexeme *hg_lookup(HgText word);
extern uint32_t hg_roles(HgText word);

/* The entry of a name, in any letter case but that of a formula: TiN is not tin. */
extern const HgLexeme *hg_find_name(HgText spelling);

#endif
