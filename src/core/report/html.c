#include "core/report/html.h"

#include <stdarg.h>
#include <stdio.h>

#include "core/chemistry/elements.h"
#include "core/words/markup.h"
#include "core/words/unicode.h"

void
hg_put_markup(HgPage *page, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);

    size_t length = (size_t) vsnprintf(NULL, 0, format, arguments);

    va_end(arguments);
    hg_reserve(page->arena, &page->html, length + 1);
    va_start(arguments, format);
    vsnprintf(page->html.items + page->html.count, length + 1, format, arguments);
    va_end(arguments);
    page->html.count += length;
}

void
hg_put_text(HgPage *page, HgText text)
{
    for (size_t at = 0; at < text.length;)
    {
        int32_t c = hg_next_character(text, &at);

        hg_poll();
        if (c == '<' || c == '>' || c == '&' || c == '"')
            hg_put_markup(page, "&%s;", c == '<' ? "lt" : c == '>' ? "gt" : c == '&' ? "amp" : "quot");
        else if (c >= ' ' && c <= '~' && c != '\'')
            hg_push(page->arena, &page->html, (char) c);
        else
            hg_put_markup(page, "&#%d;", utf8proc_category(c) == UTF8PROC_CATEGORY_CC ? ' ' : c);
    }
}

void
hg_put_marked(HgPage *page, HgText marked)
{
    const char *script = "sub";
    size_t start = 0;

    for (size_t at = 0; at < marked.length; at++)
    {
        if (!hg_is_mark(marked.bytes[at]))
            continue;
        hg_put_text(page, hg_slice(marked, start, at));
        if (marked.bytes[at] != HG_SCRIPT_END)
            script = marked.bytes[at] == HG_SUBSCRIPT ? "sub" : "sup";
        hg_put_markup(page, "<%s%s>", marked.bytes[at] == HG_SCRIPT_END ? "/" : "", script);
        start = at + 1;
    }
    hg_put_text(page, hg_slice(marked, start, marked.length));
}

void
hg_put_name(HgPage *page, HgText name)
{
    hg_put_markup(page, "<bdi>");
    hg_put_text(page, name);
    hg_put_markup(page, "</bdi>");
}

void
hg_open_link(HgPage *page, const char *site, HgText path)
{
    hg_put_markup(page, "<a rel=\"noreferrer\" href=\"%s", site);
    for (size_t at = 0; at < path.length; at++)
    {
        int c = hg_byte_at(path, at);

        /* A DOI may hold signs that would end the path. */
        if (c <= ' ' || c > '~' || (*site && strchr("#?%", c)))
            hg_put_markup(page, "%%%02X", c);
        else
            hg_put_text(page, hg_slice(path, at, at + 1));
    }
    hg_put_markup(page, "\">");
}

void
hg_put_number(HgPage *page, uint32_t number)
{
    uint32_t unit = 1;

    while (number / unit >= 1000)
        unit *= 1000;
    hg_put_markup(page, "%u", number / unit);
    while ((unit /= 1000) > 0)
        hg_put_markup(page, ",%03u", number / unit % 1000);
}

void
hg_put_count(HgPage *page, uint32_t count, const char *one, const char *many)
{
    hg_put_number(page, count);
    hg_put_markup(page, " %s", count == 1 ? one : many);
}

/* The length of the digit or variable that the text starts with, or 0. */
static size_t
quantity_length(HgText text)
{
    static const char *const variables[] = {"delta", "δ", "x", "y", "z", "d", "n"};

    for (size_t i = 0; i < HG_LENGTH(variables); i++)
        if (hg_text_starts_with(text, hg_text(variables[i])))
            return strlen(variables[i]);
    return hg_is_digit(hg_byte_at(text, 0));
}

/* Quantities, with single signs, points or slashes between them. */
static size_t
sum_end(HgText name, size_t start)
{
    size_t end = start;

    while (end < name.length)
    {
        size_t joint = end > start && name.bytes[end] && strchr("+-./", name.bytes[end]);
        size_t length = quantity_length(hg_slice(name, end + joint, name.length));

        if (length == 0)
            break;
        end += joint + length;
    }
    return end;
}

/* Writes the amount that starts here, if any, and returns its end. */
static size_t
put_amount(HgPage *page, HgText name, size_t at)
{
    size_t bracket = hg_byte_at(name, at) == '(';
    size_t end = sum_end(name, at + bracket);
    int next = hg_byte_at(name, end);

    /* The y of Pyrene is no amount. */
    if (end == at + bracket || (bracket ? next != ')' : hg_is_lower(next)))
        return at;
    hg_put_markup(page, "<sub>");
    hg_put_text(page, hg_slice(name, at + bracket, end));
    hg_put_markup(page, "</sub>");
    return end + bracket;
}

/* Such as Y123 and Bi2212. */
static bool
is_shorthand(HgText name)
{
    size_t letters = name.length;

    while (letters > 0 && hg_is_digit(name.bytes[letters - 1]))
        letters--;
    return letters <= 2 && name.length - letters >= 3;
}

static void
put_formula(HgPage *page, HgText name)
{
    bool has_amounts = !is_shorthand(name);

    for (size_t at = 0, end = 0; at < name.length; at = end)
    {
        int32_t c = hg_next_character(name, &end);
        int next = hg_byte_at(name, end);

        if (hg_is_upper(c) && hg_is_lower(next) && hg_element_number(c, next))
            end++;
        hg_put_text(page, hg_slice(name, at, end));
        if (has_amounts && (hg_is_upper(c) || c == ')' || c == ']'))
            end = put_amount(page, name, end);
    }
}

void
hg_put_entity(HgPage *page, const HgCut *cut, uint32_t entity)
{
    hg_put_markup(page, "<bdi title=\"");
    hg_put_text(page, hg_key(cut, HG_ENTITY, entity));
    hg_put_markup(page, "\">");
    if (hg_entity_traits(cut)[entity].kind == HG_KIND_COMPOUND)
        put_formula(page, hg_name(cut, HG_ENTITY, entity));
    else
        hg_put_text(page, hg_name(cut, HG_ENTITY, entity));
    hg_put_markup(page, "</bdi>");
}
