/* The later stages of a build, which put what the readers made in order and write the sections. */
#ifndef HG_ASSEMBLY_H
#define HG_ASSEMBLY_H

#include "core/ingest/intake.h"

typedef struct HgOrderedPaper
{
    int reading;
    HgReadPaper read;
} HgOrderedPaper;

/* The lookup index, before it is sorted. */
typedef struct HgIndexDraft
{
    /* Each a tag, a text, a zero and the token, so that equal texts stay apart and in order. */
    HgStringSet texts;
    HG_VEC(HgIndexEntry) entries;
    HgBuffer buffer;
} HgIndexDraft;

typedef struct HgAssembly
{
    /* The store's, for sections. */
    HgArena *arena;
    HgArena *scratch;
    HgStore *store;
    HgFacts facts;
    const HgDictionary *dictionary;
    HgIntake intake;
    HgOrderedPaper *papers;
    uint32_t paper_count;
    /* Each stage fills in the counts of the nodes that it numbers. */
    HgYear *years;
    uint32_t year_count;
    HgIndexDraft index;
} HgAssembly;

/* In this order; those on one line can run at once. */
extern void hg_order_papers(HgAssembly *assembly, bool numeric_ids);
extern void hg_find_listed_names(HgAssembly *assembly, bool materials);
extern void hg_number_terms(HgAssembly *assembly), hg_number_people(HgAssembly *assembly);
extern void hg_list_mentions(HgAssembly *assembly), hg_sort_index(HgAssembly *assembly);

/* The entry for a text and a token, which is added if it is new. */
extern uint32_t hg_draft_index(HgAssembly *assembly, HgIndexTag tag, HgText text, uint32_t token,
                               uint32_t paper);

/* These copy into the store. */
extern void hg_put_copy(HgAssembly *assembly, HgSection section, const void *bytes, size_t length);
extern void hg_put_strings(HgAssembly *assembly, HgSection table, const HgStrings *strings);
extern void hg_put_keys(HgAssembly *assembly, HgNode node, const HgStrings *keys);
/* This one keeps the lists, which must be in the store's arena. */
extern void hg_put_lists(HgAssembly *assembly, HgSection table, const HgListsWriter *lists);

static inline HgRange
hg_papers_of_row(const HgAssembly *assembly, uint32_t row)
{
    return (HgRange){row ? assembly->years[row - 1].count[HG_PAPER] : 0,
                     assembly->years[row].count[HG_PAPER]};
}

#endif
