/* The state of one pass over a text, for markup.c and mathml.c. */
#ifndef HG_MARKUP_READER_H
#define HG_MARKUP_READER_H

#include "core/words/markup_syntax.h"
#include "core/words/symbols.h"
#include "core/words/unicode.h"

#define MAX_MATHML_DEPTH 32

typedef struct MathElement
{
    /* The marks of its second and third children. */
    char marks[2];
    int children;
    /* What it ends with, or 0. */
    char closer;
    /* Where its output starts, and that of its prescripts, which MathML lists last. */
    size_t start;
    size_t prescripts;
} MathElement;

typedef struct Reader
{
    HgArena *arena;
    HgBuffer *out;
    size_t out_start;
    HgText text;
    size_t at;
    HgMarkupMode mode;
    bool in_math;
    /* A combining accent that waits for its letter, or 0. */
    int32_t accent;
    size_t brace_depth;
    /* The mark of the open script, the place before which it must end, and the brace that ends it. */
    char script;
    size_t script_limit;
    size_t script_depth;
    char last_script;
    /* The place after the last blank that a script dropped. */
    size_t dropped_blank;
    /* The depth of the brace after which a fraction takes its slash, or 0. */
    size_t numerator_depth;
    size_t mathml_depth;
    MathElement mathml[MAX_MATHML_DEPTH];
} Reader;

static inline int
peek(const Reader *reader, size_t ahead)
{
    return hg_byte_at(reader->text, reader->at + ahead);
}

static inline void
skip_blanks(Reader *reader)
{
    while (hg_is_blank(peek(reader, 0)))
        reader->at++;
}

static inline void
put(Reader *reader, int32_t character)
{
    int32_t accented = reader->accent ? hg_compose(character, reader->accent) : 0;

    reader->accent = 0;
    hg_put_character(reader->arena, reader->out, accented ? accented : character);
}

/* Whether the output is for people, who need the text's own punctuation and formulas. */
static inline bool
keeps_spelling(const Reader *reader)
{
    return reader->mode >= HG_READABLE_HTML;
}

/* The byte that was put `back` bytes ago, or 0. */
static inline int
last_put(const Reader *reader, size_t back)
{
    const HgBuffer *out = reader->out;

    return out->count - reader->out_start >= back ? (uint8_t) out->items[out->count - back] : 0;
}

static inline void
put_mark(Reader *reader, char mark)
{
    if (reader->mode != HG_PLAIN)
        hg_push(reader->arena, reader->out, mark);
}

static inline void
close_script(Reader *reader)
{
    if (reader->script && last_put(reader, 1) == reader->script)
        reader->out->count--;
    else if (reader->script)
    {
        put_mark(reader, HG_SCRIPT_END);
        reader->last_script = reader->script;
    }
    reader->script = 0;
    reader->script_depth = 0;
}

/* Returns false inside another script, of which this one then is a plain part. */
static inline bool
open_script(Reader *reader, char mark, size_t limit)
{
    if (reader->script)
        return false;
    reader->script = mark;
    reader->script_limit = limit;
    if ((reader->in_math || reader->mathml_depth) && last_put(reader, 1) == ' ')
        reader->out->count--;
    /* Unicode writes one script as a script for each character. */
    if (last_put(reader, 1) == HG_SCRIPT_END && mark == reader->last_script)
        reader->out->count--;
    else
        put_mark(reader, mark);
    return true;
}

static inline bool
follows_word(const Reader *reader)
{
    return hg_is_lower(last_put(reader, 1)) && hg_is_lower(last_put(reader, 2));
}

static inline bool
precedes_word(const Reader *reader, size_t ahead)
{
    return hg_is_lower(peek(reader, ahead)) && hg_is_lower(peek(reader, ahead + 1));
}

/* Takes any tag from <math> to </math>, with the reader already past it. */
extern void hg_read_mathml_tag(Reader *reader, const HgTag *tag);

#endif
