/* The factorisation of R. An entity's input and output are both its p, and a keyword's both its q. */
#ifndef HG_MF_MODEL_H
#define HG_MF_MODEL_H

#include "core/train/model.h"

typedef struct HgMfTrainer HgMfTrainer;

/* Adds the rows of R to the model, and then its columns. */
extern HgMfTrainer *hg_mf_trainer(HgArena *arena, const HgCut *cut, const HgRecipe *recipe, HgModel *model);
/* Progress is counted in iterations. */
extern HgWordVectors hg_train_mf(HgArena *arena, const HgMfTrainer *trainer, HgProgress progress);

#endif
