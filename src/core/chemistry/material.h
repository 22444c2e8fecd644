/* A material's key and kind. */
#ifndef HG_MATERIAL_H
#define HG_MATERIAL_H

#include "core/chemistry/formula_parser.h"
#include "core/words/tokenizer.h"

typedef struct HgMaterial
{
    HgFormKind kind;
    size_t length;
    char key[HG_MAX_FORMULA_BYTES];
} HgMaterial;

static inline HgText
hg_material_key(const HgMaterial *material)
{
    return (HgText){material->key, material->length};
}

/* Returns false if the key would be too long. */
extern bool hg_formula_material(HgMaterial *material, const HgFormula *formula);

#endif
