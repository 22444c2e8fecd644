/* The two models that skip-gram trains: word2vec on the papers' text, and deepwalk on walks. */
#ifndef HG_WORD_MODEL_H
#define HG_WORD_MODEL_H

#include "core/train/model.h"

/* The spill file may be NULL. */
extern HgModel *hg_word_model(HgArena *arena, const HgCut *cut, const HgRecipe *recipe, HgText property,
                              const HgSpillFile *spill);

#endif
