#include "core/words/markup_extent.h"

#include "core/words/lexicon.h"
#include "core/words/markup_syntax.h"
#include "core/words/symbols.h"
#include "core/words/unicode.h"

/* What is open at a place in the text. */
typedef struct Nesting
{
    bool math;
    size_t braces;
    size_t elements;
    bool mathml;
    /* The last thing read takes its argument from beyond the next blank, or joins two lines. */
    bool command;
} Nesting;

static bool
is_open(const Nesting *nesting)
{
    return nesting->math || nesting->braces || nesting->elements || nesting->command;
}

/* Returns the place after the piece of markup or the byte at `at`. */
static size_t
track_nesting(Nesting *nesting, HgText text, size_t at)
{
    char c = text.bytes[at];
    HgTag tag;

    nesting->command = false;
    if (hg_may_open_tag(c) && hg_parse_tag(text, at, &tag))
    {
        if (!tag.empty && hg_listed(" math sub inf sup ", hg_text(tag.name)))
            nesting->elements += tag.closing ? -(size_t) (nesting->elements > 0) : 1;
        nesting->mathml |= strcmp(tag.name, "math") == 0;
        return tag.end;
    }
    if (c == '\\')
    {
        HgText name = hg_command_name(text, at + 1);
        int first = hg_byte_at(name, 0);

        if (first == '(' || first == ')')
            nesting->math = first == '(';
        nesting->command =
            hg_latex_accent(name) || hg_latex_letter(name) || hg_listed(" ifmmode else ", name);
        return at + 1 + (hg_is_blank(first) ? 0 : name.length);
    }
    if (c == '$')
        nesting->math = !nesting->math;
    else if (c == '%')
        nesting->command = hg_continues_formula(text, at);
    else if (c == '{')
        nesting->braces++;
    else if (c == '}' && nesting->braces)
        nesting->braces--;
    return at + 1;
}

bool
hg_markup_is_open(HgText chunk)
{
    Nesting nesting = {0};
    bool in_tag = false;

    for (size_t at = 0; at < chunk.length;)
    {
        size_t next = track_nesting(&nesting, chunk, at);

        if (at > HG_MAX_MARKUP_SPAN)
            hg_poll();
        in_tag |= chunk.bytes[at] == '<' && next == at + 1 && hg_is_alpha(hg_byte_at(chunk, next));
        at = next;
    }

    /* Whether it joins two lines depends on what follows. */
    bool ends_in_percent =
        hg_byte_at(chunk, chunk.length - 1) == '%' && !hg_is_digit(hg_byte_at(chunk, chunk.length - 2));

    return in_tag || ends_in_percent || is_open(&nesting);
}

size_t
hg_markup_extent(HgText text)
{
    Nesting nesting = {0};
    size_t first_end = 0;
    size_t at = 0;

    while (at < text.length)
    {
        if (at > HG_MAX_MARKUP_SPAN)
            hg_poll();
        if ((uint8_t) text.bytes[at] > ' ')
            at = track_nesting(&nesting, text, at);
        else if (!is_open(&nesting) || at > HG_MAX_MATHML_SPAN)
            return at;
        else
        {
            first_end = first_end ? first_end : at;
            at++;
        }
        if (first_end && !nesting.mathml && at - first_end > HG_MAX_MARKUP_SPAN)
            return first_end;
    }
    return is_open(&nesting) && first_end && !nesting.mathml ? first_end : at;
}
