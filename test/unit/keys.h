/* What the tests of formulas and of the tokenizer share. */
#ifndef HG_TEST_KEYS_H
#define HG_TEST_KEYS_H

#include "core/chemistry/formula.h"

#include "fixtures.h"

/* "" if the text is no material. */
static inline const char *
key_of(HgArena *arena, HgText text)
{
    HgBuffer key = {0};

    hg_formula_key(arena, &key, text);
    return as_string(arena, &key);
}

#endif
