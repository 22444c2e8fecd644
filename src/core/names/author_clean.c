/* Takes out of names what is not part of them. */
#include "core/names/author_name.h"
#include "core/words/markup.h"
#include "core/words/unicode.h"

/* How far the end of a group in braces is looked for, which keeps the time linear. */
#define MAX_BRACED_BYTES 400

bool
hg_is_author_id(HgText text)
{
    bool is_url =
        hg_text_starts_with(text, hg_text("http://")) || hg_text_starts_with(text, hg_text("https://"));
    bool is_marked = is_url;

    for (size_t i = 0; i < text.length; i++)
    {
        int c = hg_byte_at(text, i);

        if (hg_is_digit(c) || c == '_' || c == '@')
            is_marked = true;
        else if (c <= ' ' || !(is_url || hg_is_alpha(c) || c >= 0x80 || strchr("-.:/#+=%?", c)))
            return false;
    }
    return is_marked;
}

/* The place of the brace that closes the one at `open` if they hold several words together, or else 0. */
static size_t
protected_end(HgText text, size_t open)
{
    size_t depth = 0;
    bool several_words = false;

    if ((open > 0 && hg_byte_at(text, open - 1) > ' ' && !strchr("~.,;|", text.bytes[open - 1])) ||
        hg_byte_at(text, open + 1) == '\\')
        return 0;
    for (size_t at = open; at < HG_MIN(text.length, open + MAX_BRACED_BYTES); at++)
    {
        several_words |= hg_byte_at(text, at) <= ' ';
        depth += text.bytes[at] == '{';
        if (text.bytes[at] == '}' && --depth == 0)
            return several_words ? at : 0;
    }
    return 0;
}

/* Escapes what would be taken for markup but has a meaning here: those braces, and the "_" of ids. */
static void
escape(HgArena *arena, HgBuffer *out, HgText text)
{
    size_t close = 0;

    for (size_t at = 0; at < text.length; at++)
    {
        char c = text.bytes[at];
        bool is_literal = c == '_' || (close && at == close);

        if (at % 1024 == 1023)
            hg_poll();
        if (c == '{' && at >= close)
            is_literal = (close = protected_end(text, at)) > 0;
        if (is_literal && hg_byte_at(text, at - 1) != '\\')
            hg_push(arena, out, '\\');
        hg_push(arena, out, c);
    }
}

static bool
opens_aside(int c)
{
    return c == '(' || c == '[' || c == '<' || c == HG_SUPERSCRIPT;
}

static bool
closes_aside(int c)
{
    return c == ')' || c == ']' || c == '>' || c == HG_SCRIPT_END;
}

/* The place after the brackets that open at `at`. Once one is left open, none reaches past a separator. */
static size_t
skip_brackets(HgText text, size_t at, bool *unbalanced)
{
    size_t depth = 0;

    for (size_t end = at; end < text.length; end++)
    {
        char c = text.bytes[end];

        if (*unbalanced && (c == ',' || c == ';' || c == '|'))
            return end;
        depth += opens_aside(c) || c == HG_SUBSCRIPT;
        if (closes_aside(c) && --depth == 0)
            return end + 1;
    }
    if (*unbalanced)
        return text.length;
    *unbalanced = true;
    return skip_brackets(text, at, unbalanced);
}

/* What stands for a character in clean text: 0 for nothing. */
static int32_t
clean_character(int32_t character)
{
    if (character == '`' || character == u'´' || character == u'ʻ' || character == u'′')
        return '\'';
    if (character == u'、' || character == u'،')
        return ',';
    if (character == u'؛' || character == '|')
        return ';';
    if (character == u'·' || (character < 0x80 && character > ' ' && strchr(".,;:-'&/_{}", character)))
        return character;
    if (hg_is_word_character(character))
        return character;
    /* These stand where a letter or an accent was lost. */
    return character == '"' || character == '?' || character == HG_REPLACEMENT_CHARACTER ? 0 : ' ';
}

static bool
ends_word(int c)
{
    return c <= ' ' || c == ',' || c == ';' || c == '|' || opens_aside(c);
}

static void
drop_asides(HgArena *arena, HgBuffer *out, HgText text)
{
    size_t start = out->count;
    bool unbalanced = false;

    for (size_t at = 0, step = 1; at < text.length; step++)
    {
        int32_t character = ' ';

        if (step % 1024 == 0)
            hg_poll();
        if (opens_aside(text.bytes[at]))
            at = skip_brackets(text, at, &unbalanced);
        else if (text.bytes[at] == '@')
        {
            while (out->count > start && !ends_word((uint8_t) out->items[out->count - 1]))
                out->count--;
            while (!ends_word(hg_byte_at(text, at)))
                at++;
        }
        else
            character = clean_character(hg_next_character(text, &at));

        bool after_space = out->count > start && out->items[out->count - 1] == ' ';

        if (character == ',' && after_space)
            out->count--;
        if (character && (character != ' ' || (out->count > start && !after_space)))
            hg_put_character(arena, out, character);
    }
}

void
hg_clean_names(HgArena *arena, HgBuffer *out, HgText text)
{
    HgBuffer escaped = {0};
    HgBuffer marked = {0};

    hg_reserve(arena, &escaped, text.length);
    hg_reserve(arena, &marked, text.length);
    hg_reserve(arena, out, text.length);
    escape(arena, &escaped, text);
    hg_marked_text(arena, &marked, hg_buffer_text(&escaped));
    drop_asides(arena, out, hg_buffer_text(&marked));
    hg_free(marked.items);
    hg_free(escaped.items);
}
