/* Numbered strings: a plain list, and a set that numbers each distinct string by first appearance. */
#ifndef HG_STRING_SET_H
#define HG_STRING_SET_H

#include "core/base/common.h"

/* All zeroes is an empty list. A text taken from it is valid until the next string is added. */
typedef struct HgStrings
{
    HgBuffer bytes;
    /* Where each string ends. */
    HgIdVec ends;
} HgStrings;

extern uint32_t hg_strings_add(HgArena *arena, HgStrings *strings, HgText text);

static inline uint32_t
hg_strings_count(const HgStrings *strings)
{
    return (uint32_t) strings->ends.count;
}

static inline HgText
hg_strings_get(const HgStrings *strings, uint32_t id)
{
    uint32_t start = id ? strings->ends.items[id - 1] : 0;

    return (HgText){strings->bytes.items + start, strings->ends.items[id] - start};
}

/* The ids of the strings in bytewise order; equal strings keep theirs. */
extern uint32_t *hg_strings_order(HgArena *arena, const HgStrings *strings);

/* All zeroes is an empty set. */
typedef struct HgStringSet
{
    HgStrings strings;
    /* 32 bits of the hash above id + 1, or 0. */
    uint64_t *slots;
    size_t slot_count;
} HgStringSet;

/* The string is new if the result is the count before the call. */
extern uint32_t hg_intern(HgArena *arena, HgStringSet *set, HgText text);
/* HG_NONE if it is absent. */
extern uint32_t hg_string_set_find(const HgStringSet *set, HgText text);

#endif
