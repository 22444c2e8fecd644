/* The form in which texts are compared. */
#ifndef HG_FOLD_H
#define HG_FOLD_H

#include "core/base/common.h"

/* Appends the text with its letter case and accents folded, trimmed, and with single spaces within. */
extern void hg_fold(HgArena *arena, HgBuffer *out, HgText text);

/* The same, in place of what the buffer held. */
static inline HgText
hg_fold_into(HgArena *arena, HgBuffer *buffer, HgText text)
{
    buffer->count = 0;
    hg_fold(arena, buffer, text);
    return hg_buffer_text(buffer);
}

#endif
