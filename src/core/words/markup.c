/*
 * One pass, with no recursion. Abstracts hold markup that no TeX or browser would accept, so nothing is an
 * error: what is not understood as markup is text.
 */
#include "core/words/markup.h"

#include "core/words/lexicon.h"
#include "core/words/markup_syntax.h"
#include "core/words/symbols.h"
#include "core/words/unicode.h"

#define MAX_MATHML_DEPTH 32

/* Commands that only change the look of what follows. */
static const char styles[] =
    " rm it bf sf tt sl sc em cal bm left right big Big bigl bigr small tiny large scriptsize footnotesize "
    "scriptstyle scriptscriptstyle textstyle displaystyle boldmath mathrm mathit mathbf mathsf text textrm "
    "mbox bar hat tilde vec overline protect relax nobreakdash xspace else fi ";

/* Commands whose argument is not part of the sentence. */
static const char references[] = " cite citep citet onlinecite ref eqref label url hspace vspace phantom "
                                 "color textcolor begin end usepackage documentclass ";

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

static int
peek(const Reader *reader, size_t ahead)
{
    return hg_byte_at(reader->text, reader->at + ahead);
}

static void
skip_blanks(Reader *reader)
{
    while (hg_is_blank(peek(reader, 0)))
        reader->at++;
}

static void
put(Reader *reader, int32_t character)
{
    int32_t accented = reader->accent ? hg_compose(character, reader->accent) : 0;

    reader->accent = 0;
    hg_put_character(reader->arena, reader->out, accented ? accented : character);
}

/* Whether the output is for people, who need the text's own punctuation and formulas. */
static bool
keeps_spelling(const Reader *reader)
{
    return reader->mode >= HG_READABLE_HTML;
}

/* The byte that was put `back` bytes ago, or 0. */
static int
last_put(const Reader *reader, size_t back)
{
    const HgBuffer *out = reader->out;

    return out->count - reader->out_start >= back ? (uint8_t) out->items[out->count - back] : 0;
}

static void
put_mark(Reader *reader, char mark)
{
    if (reader->mode != HG_PLAIN)
        hg_push(reader->arena, reader->out, mark);
}

static void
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
static bool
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

static bool
follows_word(const Reader *reader)
{
    return hg_is_lower(last_put(reader, 1)) && hg_is_lower(last_put(reader, 2));
}

static bool
precedes_word(const Reader *reader, size_t ahead)
{
    return hg_is_lower(peek(reader, ahead)) && hg_is_lower(peek(reader, ahead + 1));
}

/* TeX ignores the spaces of "$Mg B_2$", but those beside words are meant, as in "$5 or $6". */
static void
put_space(Reader *reader)
{
    skip_blanks(reader);
    if (reader->script)
        reader->dropped_blank = reader->at;
    else if (!(reader->in_math || reader->mathml_depth) || follows_word(reader) || precedes_word(reader, 0))
        put(reader, ' ');
}

static void
put_unicode(Reader *reader, int32_t character)
{
    if (keeps_spelling(reader) && character > ' ' && character != 0xA0)
    {
        put(reader, character);
        return;
    }

    int32_t parts[4];
    utf8proc_ssize_t count = 0;
    int type = character < 0x80 ? 0 : utf8proc_get_property(character)->decomp_type;
    bool is_script = (type == UTF8PROC_DECOMP_TYPE_SUB || type == UTF8PROC_DECOMP_TYPE_SUPER) &&
                     character != u'ª' && character != u'º';

    if (is_script || type == UTF8PROC_DECOMP_TYPE_FONT || type == UTF8PROC_DECOMP_TYPE_WIDE ||
        character == u'µ')
        count = utf8proc_decompose_char(character, parts, HG_LENGTH(parts),
                                        UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT, NULL);
    if (count == 1)
        character = parts[0];
    if (character == u'⋅' || character == u'∙' || character == u'•' || character == u'・')
        character = u'·';
    character = hg_plain_character(character);

    bool opened = is_script && count == 1 &&
                  open_script(reader, type == UTF8PROC_DECOMP_TYPE_SUB ? HG_SUBSCRIPT : HG_SUPERSCRIPT, 0);

    if (character == ' ')
        put_space(reader);
    else if (character)
        put(reader, character);
    if (opened)
        close_script(reader);
}

static bool
starts_subscript(int first, int second)
{
    return hg_is_digit(first) || first == '{' || (first >= 'x' && first <= 'z' && !hg_is_lower(second));
}

static void
read_command_symbol(Reader *reader)
{
    int c = peek(reader, 0);

    /* Reference managers escape the underscore of a subscript: SiO\_2. */
    if (c == 0 || c >= 0x80 || (c == '_' && starts_subscript(peek(reader, 1), peek(reader, 2))))
        return;
    reader->at++;
    if (c == '(' || c == '[' || c == ')' || c == ']')
        reader->in_math = c == '(' || c == '[';
    else if (c <= ' ' || strchr(",;:\\", c))
        put_space(reader);
    else if (!strchr("!-/", c))
        put(reader, c);
}

static void
read_command(Reader *reader)
{
    HgText name = hg_command_name(reader->text, ++reader->at);
    int32_t accent = hg_latex_accent(name);
    int32_t letter = hg_latex_letter(name);
    int32_t symbol = hg_latex_symbol(name);

    if (!accent && !hg_is_alpha(hg_byte_at(name, 0)))
    {
        read_command_symbol(reader);
        return;
    }
    reader->at += name.length;
    if (letter || symbol)
        put(reader, letter ? letter : symbol);
    else if (accent)
        reader->accent = accent;
    else if (hg_listed(" frac tfrac dfrac nicefrac sfrac ", name))
        reader->numerator_depth = reader->brace_depth + 1;
    else if (hg_listed(" textsubscript textsuperscript ", name) && peek(reader, 0) == '{')
    {
        if (open_script(reader, name.bytes[6] == 'b' ? HG_SUBSCRIPT : HG_SUPERSCRIPT,
                        reader->at + HG_MAX_MARKUP_SPAN))
            reader->script_depth = reader->brace_depth + 1;
    }
    else if (hg_listed(references, name) && peek(reader, 0) == '{')
        reader->at = HG_MAX(reader->at, hg_find_near(reader->text, reader->at, '}') + 1);
    /* "\ifmmode \check{Z}\else \v{Z}\fi" spells one letter twice. */
    else if (hg_is_name(name, "ifmmode"))
        reader->at = HG_MAX(reader->at, hg_find_string_near(reader->text, reader->at, "\\else"));
    else if (hg_listed(styles, name))
        skip_blanks(reader);
    else if (peek(reader, 0) != '{' && keeps_spelling(reader))
        hg_append(reader->arena, reader->out, name.bytes - 1, name.length + 1);
    else if (peek(reader, 0) != '{')
        put(reader, ' ');
    /* After \AA the space is nearly always meant: it is the unit. */
    if (accent || (letter && letter != u'Å'))
        skip_blanks(reader);
}

static void
read_latex_script(Reader *reader, char mark)
{
    reader->at++;
    if (reader->in_math)
        skip_blanks(reader);
    if (hg_is_blank(peek(reader, 0)) || !open_script(reader, mark, reader->at + 1))
        return;

    HgText name = peek(reader, 0) == '\\' ? hg_command_name(reader->text, reader->at + 1) : hg_text("");

    if (peek(reader, 0) == '{' || (name.length && peek(reader, name.length + 1) == '{'))
    {
        reader->script_depth = reader->brace_depth + 1;
        reader->script_limit = reader->at + HG_MAX_MARKUP_SPAN;
    }
    /* TeX takes one digit, but whoever types Sb_12 means both. */
    while (hg_is_digit(peek(reader, 0)) && hg_is_digit(hg_byte_at(reader->text, reader->script_limit)))
        reader->script_limit++;
}

static void
read_closing_brace(Reader *reader)
{
    reader->at++;
    if (!reader->brace_depth)
        return;
    if (reader->brace_depth == reader->numerator_depth)
    {
        put(reader, '/');
        reader->numerator_depth = 0;
    }
    if (reader->brace_depth-- == reader->script_depth)
        close_script(reader);
}

static void
read_dollar(Reader *reader)
{
    reader->at++;
    if (!reader->script_depth)
        close_script(reader);
    reader->in_math = !reader->in_math && hg_find_near(reader->text, reader->at, '$');
}

static void
read_percent(Reader *reader)
{
    bool after_number = !reader->script && hg_is_digit(last_put(reader, 1));
    bool joins_lines = hg_is_blank(peek(reader, 1)) &&
                       (reader->in_math ? !after_number : hg_continues_formula(reader->text, reader->at));

    reader->at++;
    if (joins_lines)
        skip_blanks(reader);
    else
        put(reader, '%');
}

/* In MathML, an element is a script by its place in its parent. Its script_depth counts from SIZE_MAX. */
static void
open_mathml_child(Reader *reader, MathElement *parent, HgText name)
{
    int place = parent->children++;
    int mark = place ? parent->marks[(place - 1) % 2] : 0;

    if (hg_is_name(name, "mprescripts"))
    {
        parent->children = 1;
        parent->prescripts = reader->out->count;
    }
    else if (mark == '/')
        put(reader, '/');
    else if (mark && open_script(reader, (char) mark, reader->at + HG_MAX_MATHML_SPAN))
        reader->script_depth = SIZE_MAX - reader->mathml_depth;
}

/* "a" or "2D". Other short words may be the first symbols of the formula. */
static bool
follows_short_word(const Reader *reader)
{
    int last = last_put(reader, 1);

    return ((last == 'a' || last == 'A') && last_put(reader, 2) <= ' ') ||
           (last == 'D' && hg_is_digit(last_put(reader, 2)));
}

static void
open_mathml_element(Reader *reader, HgText name)
{
    size_t depth = reader->mathml_depth;
    MathElement element = {0};

    if (depth && depth <= MAX_MATHML_DEPTH)
        open_mathml_child(reader, &reader->mathml[depth - 1], name);
    /* Publishers leave out the spaces around a formula. */
    else if (!depth && (follows_word(reader) || follows_short_word(reader)))
        put(reader, ' ');
    if (hg_listed(" msub msubsup mmultiscripts ", name))
        element = (MathElement){.marks = {HG_SUBSCRIPT, HG_SUPERSCRIPT}, .start = reader->out->count};
    else if (hg_listed(" msup mfrac ", name))
        element.marks[0] = name.bytes[1] == 'f' ? '/' : HG_SUPERSCRIPT;
    else if (hg_is_name(name, "mfenced"))
    {
        put(reader, '(');
        element.closer = ')';
    }
    /* An annotation repeats the formula in TeX. */
    else if (hg_is_name(name, "annotation"))
        reader->at = HG_MAX(reader->at, hg_find_near(reader->text, reader->at, '<'));
    if (depth < MAX_MATHML_DEPTH)
        reader->mathml[depth] = element;
    reader->mathml_depth++;
}

/* Puts the mass number of an isotope before its symbol. */
static void
move_prescripts(Reader *reader, const MathElement *element)
{
    HgBuffer *out = reader->out;
    char scripts[HG_MAX_MARKUP_SPAN];

    if (reader->script || element->prescripts <= element->start || element->prescripts >= out->count ||
        out->count - element->start > sizeof scripts)
        return;

    size_t length = out->count - element->prescripts;
    char *base = out->items + element->start;

    memcpy(scripts, out->items + element->prescripts, length);
    memmove(base + length, base, element->prescripts - element->start);
    memcpy(base, scripts, length);
}

static void
close_mathml_element(Reader *reader, HgText name)
{
    size_t depth = reader->mathml_depth = hg_is_name(name, "math") ? 0 : reader->mathml_depth - 1;

    if (depth < MAX_MATHML_DEPTH && reader->mathml[depth].closer)
        put(reader, reader->mathml[depth].closer);
    if (depth < MAX_MATHML_DEPTH && reader->mathml[depth].marks[1])
        move_prescripts(reader, &reader->mathml[depth]);
    if (reader->script_depth == SIZE_MAX - depth)
        close_script(reader);
    if (!depth && precedes_word(reader, hg_is_upper(peek(reader, 0))))
        put(reader, ' ');
}

/* Whether symbols follow, as after the first subscript of "Ba<sub>2 </sub>TiO<sub>4</sub>". */
static bool
precedes_symbols(const Reader *reader)
{
    size_t length = 0;

    while (length < 8 &&
           (hg_is_alpha(peek(reader, length)) || peek(reader, length) == '(' || peek(reader, length) == ')'))
        length++;
    return length && !hg_is_lower(peek(reader, 0)) && (length <= 2 || hg_may_open_tag(peek(reader, length)));
}

static void
skip_abstract_heading(Reader *reader)
{
    HgText word = hg_command_name(reader->text, reader->at);

    if ((hg_is_name(word, "abstract") || hg_is_name(word, "summary")) &&
        hg_may_open_tag(peek(reader, word.length)))
        reader->at += word.length;
}

/* A script whose tag is never closed ends with its word, or it would swallow the spaces of the sentence. */
static size_t
script_end(const Reader *reader)
{
    size_t end = reader->at + HG_MAX_MARKUP_SPAN;
    size_t blank = hg_find_near(reader->text, reader->at, ' ');

    return blank && !hg_find_near(reader->text, reader->at, '/') ? blank : end;
}

static bool
read_tag(Reader *reader)
{
    bool after_dropped_blank = reader->script && reader->dropped_blank == reader->at;
    HgTag tag;

    if (!hg_parse_tag(reader->text, reader->at, &tag))
        return false;
    reader->at = tag.end;

    HgText name = hg_text(tag.name);
    bool is_subscript = hg_listed(" sub inf subscript ", name);

    if (tag.block)
    {
        close_script(reader);
        reader->mathml_depth = 0;
        put(reader, ' ');
        if (!tag.closing && hg_is_name(name, "title"))
            skip_abstract_heading(reader);
    }
    else if (reader->mathml_depth || hg_is_name(name, "math"))
    {
        if (!tag.closing)
            open_mathml_element(reader, name);
        if (reader->mathml_depth && (tag.closing || tag.empty))
            close_mathml_element(reader, name);
    }
    else if (is_subscript || hg_listed(" sup superscript ", name))
    {
        close_script(reader);
        if (!tag.closing && !tag.empty)
            open_script(reader, is_subscript ? HG_SUBSCRIPT : HG_SUPERSCRIPT, script_end(reader));
        else if (after_dropped_blank && !precedes_symbols(reader))
            put(reader, ' ');
    }
    return true;
}

static void
read_entity(Reader *reader)
{
    size_t start = ++reader->at;
    size_t end = hg_find_near(reader->text, start, ';');
    int32_t character = end ? hg_html_entity(hg_slice(reader->text, start, end)) : 0;

    if (character)
        reader->at = end + 1;
    put_unicode(reader, character ? character : '&');
}

/* How many bytes a readable text keeps as they are: TeX's mathematics, and what is not markup here. */
static size_t
verbatim_length(const Reader *reader, int c)
{
    bool is_dollar = c == '$';

    if (reader->mode == HG_READABLE_HTML)
        return c == HG_UNIT_SEPARATOR || (c && strchr("\\_^{}$%~", c));
    if (is_dollar || (c == '\\' && peek(reader, 1) == '('))
    {
        size_t end = hg_find_string_near(reader->text, reader->at + 1, is_dollar ? "$" : "\\)");

        return end ? end + 1 + !is_dollar - reader->at : 1;
    }
    return c == HG_UNIT_SEPARATOR || (c == '~' && last_put(reader, 1) <= '(') ||
           ((c == '_' || c == '^') && !starts_subscript(peek(reader, 1), peek(reader, 2)));
}

/* Control characters inside a formula must not pass for marks. */
static void
put_verbatim(Reader *reader, size_t length)
{
    for (size_t end = reader->at + length; reader->at < end; reader->at++)
    {
        int c = peek(reader, 0);

        hg_push(reader->arena, reader->out, (char) (c == HG_UNIT_SEPARATOR ? c : HG_MAX(c, ' ')));
    }
}

static void
read_next(Reader *reader)
{
    int c = peek(reader, 0);

    if (hg_may_open_tag(c) && read_tag(reader))
        return;

    size_t kept = keeps_spelling(reader) ? verbatim_length(reader, c) : 0;

    if (kept)
    {
        put_verbatim(reader, kept);
        return;
    }
    switch (c)
    {
        case '\\':
            read_command(reader);
            break;
        case '_':
        case '^':
            read_latex_script(reader, c == '_' ? HG_SUBSCRIPT : HG_SUPERSCRIPT);
            break;
        case '{':
            reader->brace_depth++;
            reader->at++;
            break;
        case '}':
            read_closing_brace(reader);
            break;
        case '$':
            read_dollar(reader);
            break;
        case '%':
            read_percent(reader);
            break;
        case '&':
            read_entity(reader);
            break;
        case '~':
            reader->at++;
            put_space(reader);
            break;
        default:
            put_unicode(reader, hg_next_character(reader->text, &reader->at));
    }
}

void
hg_read_markup(HgArena *arena, HgBuffer *out, HgText text, HgMarkupMode mode)
{
    Reader reader = {.arena = arena, .out = out, .out_start = out->count, .text = text, .mode = mode};

    for (size_t step = 1; reader.at < text.length; step++)
    {
        if (step % 1024 == 0)
            hg_poll();
        if (reader.script && reader.at >= reader.script_limit)
            close_script(&reader);
        read_next(&reader);
    }
    close_script(&reader);
}

void
hg_plain_text(HgArena *arena, HgBuffer *out, HgText text)
{
    hg_read_markup(arena, out, text, HG_PLAIN);
}

void
hg_marked_text(HgArena *arena, HgBuffer *out, HgText text)
{
    hg_read_markup(arena, out, text, HG_MARKED);
}

void
hg_drop_marks(HgArena *arena, HgBuffer *out, HgText marked)
{
    hg_reserve(arena, out, marked.length);
    for (size_t i = 0; i < marked.length; i++)
        if (!hg_is_mark(marked.bytes[i]))
            out->items[out->count++] = marked.bytes[i];
}
