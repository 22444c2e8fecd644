/* The recogniser of materials. */
#ifndef HG_CHEMISTRY_H
#define HG_CHEMISTRY_H

#include "core/words/tokenizer.h"

extern const HgRecogniser hg_chemistry;

#endif
