/* One name taken apart, for the files behind authors.h. */
#ifndef HG_AUTHOR_NAME_H
#define HG_AUTHOR_NAME_H

#include "core/words/lexicon.h"

/* No person has more. A longer name is matched whole, like a group's. */
#define HG_MAX_NAME_WORDS 24

/* What a word can be, in any letter case. */
typedef enum HgNameRole
{
    HG_ROLE_PARTICLE = 1 << 0,
    /* A particle that is also a given name: "Di Ventra", but "Di Xiao". */
    HG_ROLE_GIVEN_PARTICLE = 1 << 1,
    /* A particle unless it is capitalised: "do Carmo", but "Jae Do Kim". */
    HG_ROLE_LOWER_PARTICLE = 1 << 2,
    /* Joins two surnames: "Ortega y Gasset". */
    HG_ROLE_LINK = 1 << 3,
    /* Follows a surname and is part of it: "Castro Neto". */
    HG_ROLE_KINSHIP = 1 << 4,
    HG_ROLE_SUFFIX = 1 << 5,
    /* A suffix or initials: "John Smith II", but "Ivanov II". */
    HG_ROLE_SUFFIX_OR_INITIALS = 1 << 6,
    HG_ROLE_TITLE = 1 << 7,
    /* A name that looks like initials in capitals. */
    HG_ROLE_SHORT_NAME = 1 << 8,
    HG_ROLE_GROUP = 1 << 9,
    /* What may stand before a group's name: "on behalf of the". */
    HG_ROLE_PREAMBLE = 1 << 10,
    HG_ROLE_AND = 1 << 11,
    HG_ROLE_NOBODY = 1 << 12,
    /* The first half of "Ph.D." */
    HG_ROLE_DOCTORATE = 1 << 13,
    /* A Chinese surname, and a particle that before one is a syllable of the given name: "Hong Di Zhang". */
    HG_ROLE_CHINESE_SURNAME = 1 << 14,
    HG_ROLE_SYLLABLE = 1 << 15
} HgNameRole;

extern const HgWordList hg_author_name_lists[];

/* How surely a word is initials. */
typedef enum HgInitials
{
    HG_NOT_INITIALS,
    /* "JA" */
    HG_MAYBE_INITIALS,
    /* "J", "JP", "Th." */
    HG_SURELY_INITIALS
} HgInitials;

typedef struct HgNameWord
{
    HgText text;
    uint32_t letters;
    uint32_t capitals;
    uint32_t small_letters;
    uint16_t roles;
    bool ascii;
    bool has_vowel;
    bool has_digit;
    /* In a script whose names are not split into words. */
    bool east_asian;
    /* A full stop follows. */
    bool dotted;
    /* A hyphen or braces tie it to the word before. */
    bool joined;
    bool after_comma;
    /* An HgInitials. */
    uint8_t initials;
} HgNameWord;

typedef enum HgNameKind
{
    HG_NAME_NOBODY,
    /* Only what follows a name: "Jr.", "PhD". */
    HG_NAME_SUFFIX,
    HG_NAME_PERSON,
    HG_NAME_EAST_ASIAN,
    HG_NAME_GROUP
} HgNameKind;

typedef struct HgName
{
    HgNameKind kind;
    /* A person's given names, then the surname. The last word holds all that did not fit. */
    HgNameWord words[HG_MAX_NAME_WORDS];
    int count;
    /* Where the surname starts. */
    int surname;
    /* Both cases occur, so the case of a word says something. */
    bool mixed_case;
    /* The roles of all its words. */
    uint16_t roles;
} HgName;

/* Whether this text, already trimmed, is one token with a digit, "_" or "@" in it, or a URL. */
extern bool hg_is_author_id(HgText text);

/*
 * Appends a name or a byline less its markup, affiliations, footnote marks and addresses, with single spaces.
 * Braces that hold words together, as in BibTeX, stay.
 */
extern void hg_clean_names(HgArena *arena, HgBuffer *out, HgText text);

/* Both take clean text, and point into it. The first only fills in the words, in their written order. */
extern void hg_read_name_words(HgName *name, HgText text);
extern void hg_parse_name(HgName *name, HgText text);

#endif
