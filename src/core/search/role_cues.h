/* The words by which roles.c judges a mention. */
#ifndef HG_ROLE_CUES_H
#define HG_ROLE_CUES_H

#include "core/words/lexicon.h"

enum
{
    /* After an aside. */
    HG_CUE_SUPPORT = 1 << 0,
    /* Before one, alone or with a preposition. */
    HG_CUE_COMPARISON = 1 << 1,
    HG_CUE_RELATION = 1 << 2,
    HG_CUE_PREPOSITION = 1 << 3,
    /* "Films on X", but not "effects on X". */
    HG_CUE_PLACED = 1 << 4,
    HG_CUE_ON = 1 << 5,
    HG_CUE_MOTIVE = 1 << 6,
    /* May stand between a cue and its mention. */
    HG_CUE_PASSED = 1 << 7,
    /* The authors, or their paper. */
    HG_CUE_SPEAKER = 1 << 8,
    HG_CUE_DOCUMENT = 1 << 9,
    HG_CUE_THIS = 1 << 10,
    HG_CUE_CLAIM = 1 << 11,
    /* After a reactant. */
    HG_CUE_REACTION = 1 << 12,
    HG_CUE_ENTITY = 1 << 13
};

extern const HgWordList hg_role_cues_lists[];

#endif
