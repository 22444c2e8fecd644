/* The two models that skip-gram trains: word2vec on the papers' text, and deepwalk on walks. */
#ifndef HG_WORD_MODEL_H
#define HG_WORD_MODEL_H

#include "core/train/model.h"

typedef struct HgWordTrainer HgWordTrainer;

/* Adds the vocabulary to the model. */
extern HgWordTrainer *hg_word_trainer(HgArena *arena, const HgCut *cut, const HgRecipe *recipe,
                                      HgText property, const HgSpillFile *spill, HgModel *model);
extern HgWordVectors hg_train_words(HgArena *arena, const HgWordTrainer *trainer, HgProgress progress);

#endif
