/* Finds terms by their text. */
#ifndef HG_LOOKUP_H
#define HG_LOOKUP_H

#include "core/corpus/corpus.h"
#include "core/words/tokenizer.h"

/* Walks, in bytewise order, the entries of the index that are known at the cut-off. */
typedef struct HgIndexScan
{
    const HgCut *cut;
    HgIndexTag tag;
    HgText prefix;
    uint32_t next;
    uint32_t end;
    /* Of the entry last found. */
    HgText text;
    HgIndexEntry entry;
} HgIndexScan;

extern HgIndexScan hg_index_scan(const HgCut *cut, HgIndexTag tag, HgText prefix);
extern bool hg_index_next(HgIndexScan *scan);

/* Adds the tokens of the entries with exactly this text. */
extern void hg_index_find(HgArena *arena, const HgCut *cut, HgIndexTag tag, HgText text, HgIdVec *tokens);

/* The entity or keyword with exactly this key, or HG_NONE. */
extern uint32_t hg_find_key(const HgCut *cut, HgNode node, HgText key);

/* The entity that any spelling names, or HG_NONE. */
extern uint32_t hg_find_entity(HgArena *scratch, const HgCut *cut, HgText spelling);

extern HgText hg_folded(HgArena *arena, HgText text);
/* The text of a listed keyword in the index: folded, and with spaces for the hyphens inside it. */
extern HgText hg_listed_text(HgArena *arena, HgText text);
/* The same for "TNF-α" and "TNF alpha", and for "IL-6" and "il6". */
extern HgText hg_joined_text(HgArena *arena, HgText text);

/* Adds the entities with this alias, or else with one that differs in its hyphens, Greek or plural. */
extern void hg_find_alias(HgArena *arena, const HgCut *cut, HgText text, HgIdVec *tokens);

/* The forms of a short text as the corpus's papers were read, with the recogniser on or off. */
extern HgForm *hg_read_forms(HgArena *arena, const HgCut *cut, HgText text, bool materials, uint32_t *count);

#endif
