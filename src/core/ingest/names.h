/* Follows, year by year, which spelling of each term or author has the most papers. */
#ifndef HG_NAMES_H
#define HG_NAMES_H

#include "core/ingest/assembly.h"

typedef struct HgSpelling
{
    uint32_t owner;
    uint32_t papers;
    /* 1 + the last paper that used it, or 0. */
    uint32_t seen_in;
} HgSpelling;

typedef struct HgNameChange
{
    uint32_t spelling;
    uint16_t year_row;
} HgNameChange;

/* Start with an arena and zeroes. */
typedef struct HgNames
{
    HgArena *arena;
    /* Each is its owner, then the text. */
    HgStringSet texts;
    HG_VEC(HgSpelling) spellings;
    HgIdVec used_this_year;
    uint32_t first_paper_of_year;
    /* For each owner: its commonest spelling, and the last one recorded. */
    HgIdVec leaders;
    HgIdVec recorded;
    HG_VEC(HgNameChange) changes;
} HgNames;

/* Owners must first appear in ascending order, with no gaps. */
extern uint32_t hg_spelling(HgNames *names, uint32_t owner, HgText text);

static inline void
hg_count_spelling(HgNames *names, uint32_t id, uint32_t paper)
{
    HgSpelling *spelling = &names->spellings.items[id];

    if (spelling->seen_in <= names->first_paper_of_year)
        hg_push(names->arena, &names->used_this_year, id);
    spelling->papers += spelling->seen_in != paper + 1;
    spelling->seen_in = paper + 1;
}

extern void hg_end_year_of_names(HgNames *names, const HgAssembly *assembly, uint32_t year_row);
extern void hg_put_names(HgAssembly *assembly, HgNode node, const HgNames *names);

#endif
