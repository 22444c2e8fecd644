/* The factorisation of R. An entity's input and output are both its p, and a keyword's both its q. */
#ifndef HG_MF_MODEL_H
#define HG_MF_MODEL_H

#include "core/train/model.h"

/* Its terms are the rows of R, and then its columns. Progress is counted in iterations. */
extern HgModel *hg_mf_model(HgArena *arena, const HgCut *cut, const HgRecipe *recipe);

#endif
