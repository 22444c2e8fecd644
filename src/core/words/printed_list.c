#include "core/words/printed_list.h"

#include <stdlib.h>

#include "core/words/unicode.h"

/* The UTF-16 unit that a JSON escape at this place stands for, or 0. */
static int32_t
escaped_unit(HgText text, size_t at)
{
    char digits[5] = {0};

    if (at + 6 > text.length || memcmp(text.bytes + at, "\\u", 2) != 0)
        return 0;
    memcpy(digits, text.bytes + at + 2, 4);
    return strspn(digits, "0123456789abcdefABCDEF") == 4 ? (int32_t) strtol(digits, NULL, 16) : 0;
}

/* Returns how many bytes it read. A backslash that starts no escape stays, since it may be LaTeX. */
static size_t
read_escape(HgArena *arena, HgText text, size_t at, char quote, HgBuffer *item)
{
    int32_t unit = escaped_unit(text, at);
    int32_t low = escaped_unit(text, at + 6);
    int next = hg_byte_at(text, at + 1);
    bool is_pair = (unit & 0xFC00) == 0xD800 && (low & 0xFC00) == 0xDC00;
    bool is_literal = next == quote || next == '\\' || next == '/';

    if (is_pair || (unit && utf8proc_codepoint_valid(unit)))
    {
        hg_put_character(arena, item, is_pair ? 0x10000 + ((unit & 0x3FF) << 10 | (low & 0x3FF)) : unit);
        return is_pair ? 12 : 6;
    }
    hg_push(arena, item, text.bytes[at + is_literal]);
    return 1 + is_literal;
}

/*
 * Reads up to the next comma outside quotes. A null is an empty item. Returns false if a quote is left open
 * or text follows it.
 */
static bool
read_array_item(HgArena *arena, HgText *rest, bool needs_quotes, HgBuffer *item)
{
    HgText text = hg_trim(*rest);
    bool quoted = text.length && (text.bytes[0] == '"' || (needs_quotes && text.bytes[0] == '\''));
    char closer = quoted ? text.bytes[0] : ',';
    size_t at = quoted;

    for (item->count = 0; at < text.length && text.bytes[at] != closer;)
    {
        if (quoted && text.bytes[at] == '\\')
            at += read_escape(arena, text, at, closer, item);
        else
            hg_push(arena, item, text.bytes[at++]);
    }

    HgText word = hg_trim(hg_buffer_text(item));

    if (!quoted && (hg_is_name(word, "null") || (needs_quotes && hg_is_name(word, "none"))))
        item->count = 0;
    else if (quoted ? at++ == text.length : needs_quotes)
        return false;
    *rest = hg_trim((HgText){text.bytes + at, text.length - at});
    if (!rest->length)
        return true;
    *rest = (HgText){rest->bytes + 1, rest->length - 1};
    return rest->bytes[-1] == ',';
}

/* Read as plain text, these would silently give no names, or nonsense. */
static void
refuse_json_objects(HgText text)
{
    HgText rest = text.bytes[0] == '[' ? hg_trim((HgText){text.bytes + 1, text.length - 1}) : text;
    HgText key = rest.length && rest.bytes[0] == '{' ? hg_trim((HgText){rest.bytes + 1, rest.length - 1})
                                                     : hg_text("");
    const char *end = key.length && strchr("\"'", key.bytes[0])
                          ? memchr(key.bytes + 1, key.bytes[0], key.length - 1)
                          : NULL;

    if (end && end + 1 < key.bytes + key.length && end[1] == ':')
        hg_fail(HG_BAD_TEXT,
                "Pick out the names in a view, for example with jsonb_path_query_array(..., '$[*].name').",
                "the list \"%.*s\" holds objects instead of names", (int) HG_MIN(text.length, 60),
                text.bytes);
}

bool
hg_split_array(HgArena *arena, HgStrings *items, HgText text)
{
    text = hg_trim(text);
    if (text.length < 2)
        return false;
    refuse_json_objects(text);

    bool square = text.bytes[0] == '[' && text.bytes[text.length - 1] == ']';
    HgText rest = hg_trim((HgText){text.bytes + 1, text.length - 2});
    HgStrings before = *items;
    HgBuffer item = {0};
    bool sound = square || (text.bytes[0] == '{' && text.bytes[text.length - 1] == '}' &&
                            !memchr(rest.bytes, '}', rest.length));

    /* Unquoted items in square brackets are rather a chemical name. */
    while (sound && rest.length && (sound = read_array_item(arena, &rest, square, &item)))
        hg_strings_add(arena, items, hg_buffer_text(&item));
    hg_free(item.items);
    if (!sound)
    {
        items->bytes.count = before.bytes.count;
        items->ends.count = before.ends.count;
    }
    return sound;
}
