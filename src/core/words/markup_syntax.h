/* Recognises one tag or command, for the files that read markup. */
#ifndef HG_MARKUP_SYNTAX_H
#define HG_MARKUP_SYNTAX_H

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

static inline bool
hg_is_mark(int c)
{
    return c >= HG_SUBSCRIPT && c <= HG_SCRIPT_END;
}

/* How far a closing "$", "}" or ">" is looked for, which keeps the time linear. */
#define HG_MAX_MARKUP_SPAN 256
#define HG_MAX_MATHML_SPAN 8192

typedef struct HgTag
{
    /* In lower case, without its namespace. */
    char name[24];
    bool closing;
    bool empty;
    /* It parts words, as <p> does. */
    bool block;
    /* The place after it. */
    size_t end;
} HgTag;

/* Only known names make a tag, since "T<Tc and x>0" is none. Some publishers escape their tags. */
extern bool hg_parse_tag(HgText text, size_t at, HgTag *tag);

/* The letters, or else the one byte, after the backslash before `start`. */
extern HgText hg_command_name(HgText text, size_t start);

/* The place of the byte or string within HG_MAX_MARKUP_SPAN of `from`, or 0. */
extern size_t hg_find_near(HgText text, size_t from, char byte);
extern size_t hg_find_string_near(HgText text, size_t from, const char *string);

/*
 * TeX's "%" joins two lines. Outside mathematics it is a percent sign, unless it parts a subscript from a
 * symbol, as in "Bi$_2$% Te% $_3$". Returns whether the one at `at` does.
 */
extern bool hg_continues_formula(HgText text, size_t at);

static inline bool
hg_may_open_tag(int c)
{
    return c == '<' || c == '&' || c == '{' || c == '\\' || c == '$';
}

static inline bool
hg_is_blank(int c)
{
    return c > 0 && c <= ' ';
}

#endif
