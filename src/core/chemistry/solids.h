/* What a material's elements alone say about it. */
#ifndef HG_SOLIDS_H
#define HG_SOLIDS_H

#include "core/base/common.h"

/* Bit z stands for atomic number z. */
typedef unsigned __int128 HgElementSet;

/* Of a formula or a name in any spelling; 0 if they are unknown. */
extern HgElementSet hg_element_set(HgArena *scratch, HgText material);

/* The element with this symbol or name, in any letter case; 0 if there is none. */
extern HgElementSet hg_named_element(HgArena *scratch, HgText name);

extern bool hg_is_inorganic_solid(HgElementSet elements);

#endif
