#include "core/words/markup_syntax.h"

#include "core/words/lexicon.h"
#include "core/words/unicode.h"

static const char inline_tags[] = " i b u em strong span font a sc scp tt small italic bold underline "
                                  "monospace roman formula tex math mi mn mo mrow mtext msub msup msubsup "
                                  "mfrac mstyle mspace mmultiscripts mprescripts none mfenced mover munder "
                                  "munderover msqrt mpadded semantics annotation sub sup inf subscript "
                                  "superscript inline-formula tex-math dispformula ";
static const char block_tags[] =
    " p br div li ul ol h1 h2 h3 h4 h5 h6 td tr title sec abstract abstracttext ";

/* Publishers and reference managers escape the brackets of tags, each in its own way. */
static const char *const brackets[][2] = {{"<", ">"},
                                          {"&lt;", "&gt;"},
                                          {"&amp;lt;", "&amp;gt;"},
                                          {"{\\textless}", "{\\textgreater}"},
                                          {"\\textless{}", "\\textgreater{}"},
                                          {"$\\less$", "$\\greater$"},
                                          {"$<$", "$>$"}};

size_t
hg_find_near(HgText text, size_t from, char byte)
{
    const char *found = from < text.length
                            ? memchr(text.bytes + from, byte, HG_MIN(text.length - from, HG_MAX_MARKUP_SPAN))
                            : NULL;

    return found ? (size_t) (found - text.bytes) : 0;
}

static bool
stands_at(HgText text, size_t at, const char *string)
{
    return hg_byte_at(text, at) == string[0] &&
           hg_text_starts_with(hg_slice(text, at, text.length), hg_text(string));
}

size_t
hg_find_string_near(HgText text, size_t from, const char *string)
{
    for (size_t at = from; at < HG_MIN(text.length, from + HG_MAX_MARKUP_SPAN); at++)
        if (stands_at(text, at, string))
            return at;
    return 0;
}

HgText
hg_command_name(HgText text, size_t start)
{
    size_t end = hg_skip(text, start, hg_is_alpha);

    return hg_slice(text, start, end == start ? HG_MIN(start + 1, text.length) : end);
}

bool
hg_parse_tag(HgText text, size_t at, HgTag *tag)
{
    size_t kind = 0;
    bool has_namespace = false;
    size_t length = 0;

    while (!stands_at(text, at, brackets[kind][0]))
        if (++kind == HG_LENGTH(brackets))
            return false;
    at += strlen(brackets[kind][0]);
    *tag = (HgTag){.closing = hg_byte_at(text, at) == '/'};
    for (at += tag->closing; at < text.length && length < sizeof tag->name - 1; at++)
    {
        char c = hg_to_lower(text.bytes[at]);

        if (c == ':' && length > 1 && !has_namespace)
        {
            has_namespace = true;
            memset(tag->name, 0, length);
            length = 0;
        }
        else if (hg_is_lower(c) || (length && (hg_is_digit(c) || c == '-')))
            tag->name[length++] = c;
        else
            break;
    }

    size_t last = length ? hg_find_string_near(text, at, brackets[kind][1]) : 0;

    if (!last)
        return false;
    tag->empty = text.bytes[last - 1] == '/';
    tag->block = hg_listed(block_tags, hg_text(tag->name));
    tag->end = last + strlen(brackets[kind][1]);

    bool has_attributes = hg_is_blank(text.bytes[at]) && memchr(text.bytes + at, '=', last - at);

    return (has_attributes || last - at <= 2U * tag->empty) &&
           (has_namespace || tag->block || hg_listed(inline_tags, hg_text(tag->name)));
}

/* Whether "_2$" or "_{1-x}$" ends at `end`. */
static bool
ends_in_subscript(HgText text, size_t end)
{
    size_t start = end - 2;

    if (end < 3 || text.bytes[end - 1] != '$')
        return false;
    if (text.bytes[start] == '}')
        while (start > 0 && text.bytes[start] != '{' && end - start < HG_MAX_MARKUP_SPAN)
            start--;
    return hg_byte_at(text, start - 1) == '_';
}

bool
hg_continues_formula(HgText text, size_t at)
{
    int before = hg_byte_at(text, at - 1);
    size_t next = at + 1;

    while (hg_is_blank(hg_byte_at(text, next)) && next - at < HG_MAX_MARKUP_SPAN)
        next++;

    int first = hg_byte_at(text, next);
    int second = hg_byte_at(text, next + 1);
    bool is_word = hg_is_lower(second) && hg_is_lower(hg_byte_at(text, next + 2));

    if (first == '$' && second == '_')
        return hg_is_alpha(before) || before == ')' || before == ']';
    return ((hg_is_upper(first) && !is_word) || first == '(' || first == '[') && ends_in_subscript(text, at);
}
