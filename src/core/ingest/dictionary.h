/* A user's dictionary. Once made, any thread may use it. */
#ifndef HG_DICTIONARY_H
#define HG_DICTIONARY_H

#include "core/ingest/build.h"
#include "core/words/aliases.h"

/* A shorter name, such as NO or lead, may well be a common word. */
#define HG_MIN_SAFE_NAME 5

typedef struct HgDictionary
{
    /* NULL if it is empty. */
    const HgRecogniser *recogniser;
    /* By alias: the entity, spelled as the alias, encoded. */
    HgStrings forms;
} HgDictionary;

extern HgDictionary hg_dictionary(HgArena *arena, const HgAlias *aliases, size_t count);

#endif
