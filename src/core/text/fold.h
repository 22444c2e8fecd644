/* The form in which texts are compared. */
#ifndef HG_FOLD_H
#define HG_FOLD_H

#include "core/base/common.h"

/* Appends the text with its letter case and accents folded, trimmed, and with single spaces within. */
extern void hg_fold(HgArena *arena, HgBuffer *out, HgText text);

#endif
