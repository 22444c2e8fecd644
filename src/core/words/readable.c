#include "core/words/readable.h"

#include "core/words/unicode.h"

static const char numerals[] = "0123456789+-";

static void
put_script(HgArena *arena, HgBuffer *out, HgText script, bool is_subscript)
{
    size_t count = 0;

    while (count < script.length && script.bytes[count] && strchr(numerals, script.bytes[count]))
        count++;
    if (count < script.length)
    {
        hg_append(arena, out, is_subscript ? "<sub>" : "<sup>", strlen("<sub>"));
        hg_append(arena, out, script.bytes, script.length);
        hg_append(arena, out, is_subscript ? "</sub>" : "</sup>", strlen("</sub>"));
        return;
    }
    for (size_t i = 0; i < count; i++)
        hg_put_character(
            arena, out,
            (is_subscript ? u"₀₁₂₃₄₅₆₇₈₉₊₋" : u"⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻")[strchr(numerals, script.bytes[i]) - numerals]);
}

void
hg_readable_text(HgArena *arena, HgBuffer *out, HgText text, HgMarkupMode mode)
{
    HgBuffer buffer = {0};

    hg_reserve(arena, &buffer, text.length + 1);
    hg_read_markup(arena, &buffer, text, mode);

    HgText marked = hg_trim(hg_buffer_text(&buffer));

    for (size_t at = 0; at < marked.length; at++)
    {
        char c = marked.bytes[at];
        size_t start = at + 1;

        if (at % 4096 == 0)
            hg_poll();
        if (c == HG_SUBSCRIPT || c == HG_SUPERSCRIPT)
        {
            while (at < marked.length && marked.bytes[at] != HG_SCRIPT_END)
                at++;
            put_script(arena, out, hg_slice(marked, start, at), c == HG_SUBSCRIPT);
        }
        else if (c != ' ' || hg_byte_at(marked, start) != ' ')
            hg_push(arena, out, c);
    }
    hg_free(buffer.items);
}
