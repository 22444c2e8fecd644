/* LaTeX, HTML, MathML and typographic Unicode, reduced to the text that a reader sees. */
#ifndef HG_MARKUP_H
#define HG_MARKUP_H

#include "core/words/markup_syntax.h"

extern void hg_read_markup(HgArena *arena, HgBuffer *out, HgText text, HgMarkupMode mode);

/*
 * Appends valid UTF-8 without commands, braces, tags or entities: "N\'{e}el" and "N&eacute;el" give "Néel".
 * Letter case is kept. Spaces, hyphens and apostrophes become ASCII; "~" is a space.
 */
extern void hg_plain_text(HgArena *arena, HgBuffer *out, HgText text);

/* The same, with the marks above. */
extern void hg_marked_text(HgArena *arena, HgBuffer *out, HgText text);

/* Appends marked text less its marks. */
extern void hg_drop_marks(HgArena *arena, HgBuffer *out, HgText marked);

#endif
