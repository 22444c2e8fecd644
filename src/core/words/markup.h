/* LaTeX, HTML, MathML and typographic Unicode, reduced to the text that a reader sees. */
#ifndef HG_MARKUP_H
#define HG_MARKUP_H

#include "core/base/common.h"

/* Marks around subscripts and superscripts. They come in pairs and never nest. */
#define HG_SUBSCRIPT '\1'
#define HG_SUPERSCRIPT '\2'
#define HG_SCRIPT_END '\3'

/* It parts the texts of a list, and a readable text keeps it. */
#define HG_UNIT_SEPARATOR '\37'

typedef enum HgMarkupMode
{
    HG_PLAIN,
    HG_MARKED,
    /* These have marks, and keep the text's own characters and TeX's mathematics. The first keeps all TeX. */
    HG_READABLE_HTML,
    HG_READABLE_LATEX
} HgMarkupMode;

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

static inline bool
hg_is_mark(int c)
{
    return c >= HG_SUBSCRIPT && c <= HG_SCRIPT_END;
}

#endif
