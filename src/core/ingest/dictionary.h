/* A user's dictionary. Once made, any thread may use it. */
#ifndef HG_DICTIONARY_H
#define HG_DICTIONARY_H

#include "core/words/aliases.h"

/* A shorter name, such as NO or lead, may well be a common word. */
#define HG_MIN_SAFE_NAME 5

/* A row of a dictionary. An empty kind is the default one. */
typedef struct HgAlias
{
    HgText entity;
    HgText alias;
    HgText kind;
    bool case_sensitive;
} HgAlias;

typedef struct HgDictionary
{
    /* NULL if it is empty. */
    const HgRecogniser *recogniser;
    /* By alias: the entity, spelled as the alias, encoded. */
    HgStrings forms;
} HgDictionary;

extern HgDictionary hg_dictionary(HgArena *arena, const HgAlias *aliases, size_t count);

#endif
