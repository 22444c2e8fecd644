/* Tables of known words, which all threads share. That of English serves every recogniser. */
#ifndef HG_LEXICON_H
#define HG_LEXICON_H

#include "core/base/common.h"

typedef enum HgRole
{
    HG_STOP_WORD = 1 << 0,
    /* Forms one word with what follows its hyphen: anti-ferromagnetic. */
    HG_PREFIX = 1 << 1,
    /* Its meaning is the word whose stem it takes. */
    HG_IRREGULAR = 1 << 2,
    /* Its meaning is its key, since its stem would be that of another thing. */
    HG_OWN_STEM = 1 << 3,
    /* At the end of a stem, its meaning takes its place. */
    HG_ENDING = 1 << 4,
    /* As often written as two words, of which its meaning is the first: bandgap. */
    HG_TWO_WORDS = 1 << 5,
    /* The first word, or a later word, of a name of several. */
    HG_NAME_HEAD = 1 << 6,
    HG_NAME_TAIL = 1 << 7,
    /* These two tell how a word is spelled. */
    HG_CAPITALISED = 1 << 8,
    HG_NUMERAL = 1 << 9,
    /* The bits from here up are a recogniser's. */
    HG_OWN_ROLE = 1 << 10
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

#define HG_MAX_LEXEMES 4096
#define HG_MAX_LEXEME_BYTES 48

typedef struct HgLexicon
{
    /* The first is none, with no roles. */
    HgLexeme entries[HG_MAX_LEXEMES];
    uint16_t count;
    uint16_t slots[2 * HG_MAX_LEXEMES];
} HgLexicon;

extern const HgWordList hg_lexicon_lists[];
extern HgLexicon hg_english;

extern void hg_fill_lexicon(HgLexicon *lexicon, const HgWordList *lists);

/* Letter case counts. An unknown word has no roles and no meaning. */
extern const HgLexeme *hg_lexeme(const HgLexicon *lexicon, HgText word);

/* For the few words of one rule: whether the word is in a list with a space before and after each. */
extern bool hg_listed(const char *list, HgText word);

static inline HgText
hg_meaning(const HgLexeme *entry)
{
    return (HgText){entry->meaning, entry->meaning_length};
}

#endif
