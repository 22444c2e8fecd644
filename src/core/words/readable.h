/* Text to be stored and shown. */
#ifndef HG_READABLE_H
#define HG_READABLE_H

#include "core/words/markup.h"

/*
 * Appends the text with single spaces and the least markup that still gives the same terms: scripts are in
 * Unicode if they are numbers, and otherwise in tags. The mode is one of the readable ones.
 */
extern void hg_readable_text(HgArena *arena, HgBuffer *out, HgText text, HgMarkupMode mode);

#endif
