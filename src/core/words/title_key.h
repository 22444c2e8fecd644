/* The form in which titles are compared, to tell whether two records are one paper. */
#ifndef HG_TITLE_KEY_H
#define HG_TITLE_KEY_H

#include "core/base/common.h"

/* Appends the letters and digits, folded and without markup. Greek letters are spelled out. */
extern void hg_title_key(HgArena *arena, HgBuffer *out, HgText title);

#endif
