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
    "mbox bar hat tilde vec overline protect relax nobreakdash xspace ";

/* Commands whose argument is not part of the sentence. */
static const char references[] = " cite citep citet onlinecite ref eqref label url hspace vspace phantom "
                                 "color textcolor begin end usepackage documentclass ";

typedef struct MathElement
{
    /* The marks of its second and third children. */
    char marks[2];
    int children;
} MathElement;

typedef struct Reader
{
    HgArena *arena;
    HgBuffer *out;
    size_t out_start;
    HgText text;
    size_t at;
    /* Whether scripts get their marks. */
    bool marked;
    bool in_math;
    /* A combining accent that waits for its letter, or 0. */
    int32_t accent;
    size_t brace_depth;
    /* The mark of the open script, the place before which it must end, and the brace that ends it. */
    char script;
    size_t script_limit;
    size_t script_depth;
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

static void
put_mark(Reader *reader, char mark)
{
    if (reader->marked)
        hg_push(reader->arena, reader->out, mark);
}

static void
close_script(Reader *reader)
{
    if (reader->script)
        put_mark(reader, HG_SCRIPT_END);
    reader->script = 0;
    reader->script_depth = 0;
}

/* Returns false inside another script, of which this one then is a plain part. */
static bool
open_script(Reader *reader, char mark, size_t limit)
{
    HgBuffer *out = reader->out;

    if (reader->script)
        return false;
    reader->script = mark;
    reader->script_limit = limit;
    if (reader->in_math && out->count > reader->out_start && out->items[out->count - 1] == ' ')
        out->count--;
    put_mark(reader, mark);
    return true;
}

/* TeX ignores the spaces of "$Mg B_2$", but those beside words are meant, as in "$5 or $6". */
static void
put_space(Reader *reader)
{
    const HgBuffer *out = reader->out;
    size_t letters = 0;

    skip_blanks(reader);
    while (letters < 2 && out->count - letters > reader->out_start &&
           hg_is_lower(out->items[out->count - letters - 1]))
        letters++;
    if (reader->script || reader->mathml_depth)
        return;
    if (!reader->in_math || letters == 2 || (hg_is_lower(peek(reader, 0)) && hg_is_lower(peek(reader, 1))))
        put(reader, ' ');
}

static void
put_unicode(Reader *reader, int32_t character)
{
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
    else if (hg_listed(styles, name))
        skip_blanks(reader);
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
    const HgBuffer *out = reader->out;
    bool after_number =
        !reader->script && out->count > reader->out_start && hg_is_digit(out->items[out->count - 1]);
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
read_mathml_tag(Reader *reader, const HgTag *tag)
{
    size_t depth = reader->mathml_depth;

    if (!tag->closing)
    {
        MathElement *parent = depth && depth <= MAX_MATHML_DEPTH ? &reader->mathml[depth - 1] : NULL;
        MathElement element = {0};
        int place = parent && parent->children < 3 ? parent->children++ : 0;

        if (place && parent->marks[place - 1] == '/')
            put(reader, '/');
        else if (place && parent->marks[place - 1] &&
                 open_script(reader, parent->marks[place - 1], reader->at + HG_MAX_MATHML_SPAN))
            reader->script_depth = SIZE_MAX - depth;
        if (hg_listed(" msub msubsup mmultiscripts ", hg_text(tag->name)))
            element = (MathElement){{HG_SUBSCRIPT, HG_SUPERSCRIPT}, 0};
        else if (hg_listed(" msup mfrac ", hg_text(tag->name)))
            element.marks[0] = tag->name[1] == 'f' ? '/' : HG_SUPERSCRIPT;
        if (depth < MAX_MATHML_DEPTH)
            reader->mathml[depth] = element;
        depth++;
    }
    if (depth && (tag->closing || tag->empty))
        depth = strcmp(tag->name, "math") == 0 ? 0 : depth - 1;
    if (reader->script_depth == SIZE_MAX - depth)
        close_script(reader);
    reader->mathml_depth = depth;
    /* An annotation repeats the formula in TeX. */
    if (!tag->closing && strcmp(tag->name, "annotation") == 0)
        reader->at = HG_MAX(reader->at, hg_find_near(reader->text, reader->at, '<'));
}

static bool
read_tag(Reader *reader)
{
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
    }
    else if (reader->mathml_depth || strcmp(tag.name, "math") == 0)
        read_mathml_tag(reader, &tag);
    else if (is_subscript || hg_listed(" sup superscript ", name))
    {
        close_script(reader);
        if (!tag.closing && !tag.empty)
            open_script(reader, is_subscript ? HG_SUBSCRIPT : HG_SUPERSCRIPT,
                        reader->at + HG_MAX_MARKUP_SPAN);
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

static void
read_next(Reader *reader)
{
    int c = peek(reader, 0);

    if ((c == '<' || c == '&') && read_tag(reader))
        return;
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

static void
convert(HgArena *arena, HgBuffer *out, HgText text, bool marked)
{
    Reader reader = {.arena = arena, .out = out, .out_start = out->count, .text = text, .marked = marked};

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
    convert(arena, out, text, false);
}

void
hg_marked_text(HgArena *arena, HgBuffer *out, HgText text)
{
    convert(arena, out, text, true);
}

void
hg_drop_marks(HgArena *arena, HgBuffer *out, HgText marked)
{
    hg_reserve(arena, out, marked.length);
    for (size_t i = 0; i < marked.length; i++)
        if (!hg_is_mark(marked.bytes[i]))
            out->items[out->count++] = marked.bytes[i];
}
