/* Finds the aliases of a user's dictionary in tokenised text. Once made, any thread may use it. */
#ifndef HG_DICTIONARY_H
#define HG_DICTIONARY_H

#include "core/base/string_set.h"
#include "core/ingest/build.h"
#include "core/words/tokenizer.h"

typedef struct HgDictionaryEntry
{
    /* The entity, spelled as the alias, encoded. */
    HgText form;
    /* The alias's words as they must be spelled, with a space after each; empty if any case will do. */
    HgText exact_words;
    /* Another entry with the same words, or HG_NONE. */
    uint32_t next;
} HgDictionaryEntry;

typedef struct HgDictionary
{
    /* Folded. */
    HgStringSet words;
    /* The nodes of a trie, each keyed by its parent and a word. */
    HgStringSet nodes;
    /* For each node, or HG_NONE. */
    HgIdVec first_entries;
    HG_VEC(HgDictionaryEntry) entries;
} HgDictionary;

extern HgDictionary hg_dictionary(HgArena *arena, const HgAlias *aliases, size_t count,
                                  HgTokenizerOptions options);

/* The number of a spelling among the dictionary's words, or HG_NONE. */
extern uint32_t hg_dictionary_word(HgArena *arena, HgBuffer *buffer, const HgDictionary *dictionary,
                                   HgText spelling);

/*
 * Finds the longest aliases at the start of `forms`, given each form's word. Replaces what `entries` held
 * with them, and returns how many forms they cover.
 */
extern uint32_t hg_dictionary_match(HgArena *arena, const HgDictionary *dictionary,
                                    const HgTokenizer *tokenizer, HgIds forms, const uint32_t *word_of_form,
                                    HgIdVec *entries);

#endif
