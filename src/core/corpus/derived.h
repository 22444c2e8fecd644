/*
 * Sections that are computed from the papers, and are worth storing. hypgen.corpus stores each for all years
 * and its default parameters. For another cut-off or other parameters, or if the stored one is missing or has
 * another version, it is computed on use and cached. So changing one needs a new version, not a new format.
 *
 * To add one, define `const HgDerived hg_NAME_derived` in any file, and give it a row in derived.c. Its
 * reader must check every id, since stored sections may be forged.
 */
#ifndef HG_DERIVED_H
#define HG_DERIVED_H

#include "core/corpus/corpus.h"

/* What derived sections may depend on, beside the papers. Those that are not used are 0. */
typedef struct HgParameters
{
    uint32_t min_keyword_papers;
    uint32_t neighbors;
    /* An HgLinkRule. */
    uint32_t links;
} HgParameters;

typedef struct HgDerived
{
    /* Raise the version also with that of any derived sections that go into these. */
    HgLabel label;
    /* Puts the sections in the store and their bytes in the arena, and frees what else it takes from there.
     */
    void (*compute)(HgArena *arena, const HgCut *cut, HgParameters parameters, HgStore *store);
    HgParameters defaults;
    /* Whether every cut-off reads a prefix of the sections of all years. */
    bool serves_every_cut;
    /* NULL if it always is. */
    bool (*is_worth_storing)(HgArena *scratch, const HgCut *all);
} HgDerived;

/* Stored, or else computed. Valid until the SQL call returns. Main thread only. */
extern HgStore *hg_derived_with(HgArena *scratch, const HgCut *cut, const HgDerived *derived,
                                HgParameters parameters);

static inline HgStore *
hg_derived(HgArena *scratch, const HgCut *cut, const HgDerived *derived)
{
    return hg_derived_with(scratch, cut, derived, derived->defaults);
}

/* NULL if they would have to be computed. */
extern HgStore *hg_stored(const HgCut *cut, const HgDerived *derived, HgParameters parameters);

/* Adds all that are worth storing to a store that has just been built. */
extern void hg_store_derived(HgArena *scratch, HgStore *papers);

/* For is_worth_storing. */
extern bool hg_has_entities(HgArena *scratch, const HgCut *all);

#endif
