/* The words and names that the tokenizer knows, in one table that all threads share. */
#ifndef HG_LEXICON_H
#define HG_LEXICON_H

#include "core/base/common.h"

typedef enum HgRole
{
    HG_STOP_WORD = 1 << 0,
    /* Forms one word with what follows its hyphen: anti-ferromagnetic. */
    HG_PREFIX = 1 << 1,
    /* Shows that a doubtful symbol before it is a substance: As atoms. */
    HG_SUBSTANCE_CUE = 1 << 2,
    /* Shows that the material before it is not what is studied: MgO substrates. */
    HG_VETO = 1 << 3,
    /* The same, but only after a formula: CuO2 planes. */
    HG_FORMULA_VETO = 1 << 4,
    /* Shows that a number before it is a measure. */
    HG_UNIT = 1 << 5,
    /* Tells the phase or form of the material after it: alpha-RuCl3. */
    HG_MODIFIER = 1 << 6,

    /* A name whose meaning is a formula or a named material, or is empty if it only looks like a name. */
    HG_NAME = 1 << 7,
    /* A name that is its own key. Its meaning lists its elements. */
    HG_NAMED = 1 << 8,
    /* The name of an element or cation, with which the name of a compound can start. */
    HG_CATION = 1 << 9,
    /* Its meaning is its charge, then its formula. */
    HG_ANION = 1 << 10,
    /* The first word, or a later word, of a name of several. */
    HG_NAME_HEAD = 1 << 11,
    HG_NAME_TAIL = 1 << 12,

    /* Spellings that are a material always, only with support from their neighbours, or never. */
    HG_TRUSTED = 1 << 13,
    HG_DOUBTED = 1 << 14,
    HG_DENIED = 1 << 15,
    /* Its meaning is the word whose stem it takes. */
    HG_IRREGULAR = 1 << 16,
    /* After an HG_LAYER, shows that it is part of a larger structure: FeAs layers. */
    HG_BUILDING_BLOCK = 1 << 17,
    /* Its meaning is its key, since its stem would be that of another thing. */
    HG_OWN_STEM = 1 << 18,
    /* As often written as two words, of which its meaning is the first: bandgap. */
    HG_TWO_WORDS = 1 << 19,
    /* A formula that names a layer of other compounds more often than a compound. */
    HG_LAYER = 1 << 20
} HgRole;

typedef struct HgLexeme
{
    const char *word;
    const char *meaning;
    uint32_t roles;
    uint8_t word_length;
    uint8_t meaning_length;
} HgLexeme;

/*
 * The Makefile compiles each NAME.txt of the core into hg_NAME_lists, which ends in a list with no words. In
 * the file, a line of roles in brackets starts a list, and # a comment. Words are parted by spaces. In a list
 * with meanings, each "name=meaning" ends in a semicolon.
 */
typedef struct HgWordList
{
    uint32_t roles;
    const char *words;
} HgWordList;

extern const HgWordList hg_lexicon_lists[];
extern const HgWordList hg_material_words_lists[];

/* Letter case counts. NULL if the word is unknown. */
extern const HgLexeme *hg_lookup(HgText word);
extern uint32_t hg_roles(HgText word);

/* The entry of a name, in any letter case but that of a formula: TiN is not tin. */
extern const HgLexeme *hg_find_name(HgText spelling);

/* For the few words of one rule: whether the word is in a list with a space before and after each. */
extern bool hg_listed(const char *list, HgText word);

static inline HgText
hg_meaning(const HgLexeme *entry)
{
    return (HgText){entry->meaning, entry->meaning_length};
}

#endif
