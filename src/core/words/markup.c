/*
 * One pass, with no recursion. Abstracts hold markup that no TeX or browser would accept, so nothing is an
 * error: what is not understood as markup is text.
 */
#include "core/words/markup.h"

#include "core/words/lexicon.h"
#include "core/words/markup_reader.h"

/* Commands that only change the look of what follows. */
static const char styles[] =
    " rm it bf sf tt sl sc em cal bm left right big Big bigl bigr small tiny large scriptsize footnotesize "
    "scriptstyle scriptscriptstyle textstyle displaystyle boldmath mathrm mathit mathbf mathsf text textrm "
    "mbox bar hat tilde vec overline protect relax nobreakdash xspace else fi ";

/* Commands whose argument is not part of the sentence. */
static const char references[] = " cite citep citet onlinecite ref eqref label url hspace vspace phantom "
                                 "color textcolor begin end usepackage documentclass ";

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

/* Once the brace of "{\textbar}Pt" is gone, a space must end the command. */
static void
put_unknown_command(Reader *reader, HgText name)
{
    hg_append(reader->arena, reader->out, name.bytes - 1, name.length + 1);
    if (peek(reader, 0) == '}' && hg_is_alpha(peek(reader, 1)))
        put(reader, ' ');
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
        put_unknown_command(reader, name);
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
        hg_read_mathml_tag(reader, &tag);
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
