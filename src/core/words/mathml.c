#include "core/words/lexicon.h"
#include "core/words/markup_reader.h"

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

void
hg_read_mathml_tag(Reader *reader, const HgTag *tag)
{
    if (!tag->closing)
        open_mathml_element(reader, hg_text(tag->name));
    if (reader->mathml_depth && (tag->closing || tag->empty))
        close_mathml_element(reader, hg_text(tag->name));
}
