#include "core/names/author_lists.h"

#include "core/names/author_name.h"
#include "core/words/unicode.h"

/* The length of a character that cleaning leaves alone, or 0. */
static size_t
plain_character(HgText text, size_t at)
{
    int c = hg_byte_at(text, at);

    if (hg_is_alpha(c) || c == '.' || c == '-' || c == '\'')
        return 1;
    /* Accented Latin letters, less the signs for times and divide. */
    int next = hg_byte_at(text, at + 1);

    return c >= 0xC3 && c <= 0xC8 && (next & 0xC0) == 0x80 && !(c == 0xC3 && (next | 0x20) == 0xB7) ? 2 : 0;
}

static size_t
skip_plain_word(HgText text, size_t at)
{
    for (size_t length = 1; length > 0; at += length)
    {
        at = hg_skip(text, at, hg_is_alpha);
        length = plain_character(text, at);
    }
    return at;
}

bool
hg_is_and(HgText text, size_t at)
{
    return (hg_byte_at(text, at) | 0x20) == 'a' && (hg_byte_at(text, at + 1) | 0x20) == 'n' &&
           (hg_byte_at(text, at + 2) | 0x20) == 'd' &&
           (hg_byte_at(text, at + 3) == ' ' || at + 3 == text.length);
}

size_t
hg_et_al_length(HgText text)
{
    size_t at = text.length - (hg_byte_at(text, text.length - 1) == '.');

    /* Read backwards; the dot stands for any dots and spaces. */
    for (const char *wanted = "la.te "; *wanted; wanted++)
    {
        size_t before = at;

        if (*wanted != '.' && hg_to_lower((char) hg_byte_at(text, --at)) != *wanted)
            return 0;
        while (*wanted == '.' && (hg_byte_at(text, at - 1) == ' ' || hg_byte_at(text, at - 1) == '.'))
            at--;
        if (at == before)
            return 0;
    }
    return text.length - at;
}

/* The end of the plain words from `at` that single spaces part, or 0 if one is empty or "and". */
static size_t
skip_plain_words(HgText text, size_t at, bool *several)
{
    for (*several = false;; *several = true, at++)
    {
        int first = hg_byte_at(text, at);
        size_t start = at;

        at = skip_plain_word(text, at);
        if (at == start || !(hg_is_alpha(first) || first >= 0x80) ||
            (at == start + 3 && hg_is_and(text, start)))
            return 0;
        if (hg_byte_at(text, at) != ' ')
            return at;
    }
}

/* The end of a name such as "Smith, John A." that starts at `at`, or 0 if it has another form. */
static size_t
plain_name_end(HgText text, size_t at, bool *has_long_surname)
{
    bool has_middle_name;
    size_t comma = skip_plain_words(text, at, has_long_surname);

    if (comma == 0 || hg_byte_at(text, comma) != ',' || hg_byte_at(text, comma + 1) != ' ')
        return 0;

    size_t end = skip_plain_words(text, comma + 2, &has_middle_name);

    if (end == 0 || (end < text.length && text.bytes[end] != ';'))
        return 0;
    return has_middle_name && hg_et_al_length(hg_slice(text, at, end)) ? 0 : end;
}

bool
hg_split_plain(HgArena *arena, HgStrings *names, HgText byline)
{
    HgStrings before = *names;
    bool is_certain = false;

    for (size_t at = 0, end; at < byline.length; at = end + 1 + (hg_byte_at(byline, end + 1) == ' '))
    {
        bool has_long_surname;

        end = plain_name_end(byline, at, &has_long_surname);
        is_certain = end > 0 && (is_certain || !has_long_surname);
        if (end == 0)
            break;
        if (hg_strings_add(arena, names, hg_slice(byline, at, end)) % 1024 == 0)
            hg_poll();
    }
    if (!is_certain)
    {
        names->bytes.count = before.bytes.count;
        names->ends.count = before.ends.count;
    }
    return is_certain;
}

/* The next token from *at, which is empty at the end of the text. */
static HgText
next_token(HgText text, size_t *at)
{
    static const char separators[] = ",;|&[]{}\"'";
    size_t start = *at;

    for (; *at < text.length; ++*at)
        if (hg_byte_at(text, *at) <= ' ' || strchr(separators, text.bytes[*at]))
        {
            if (*at > start)
                break;
            start++;
        }
    return hg_slice(text, start, *at);
}

bool
hg_split_ids(HgArena *arena, HgStrings *names, HgText byline)
{
    /* With both, the commas are inside names. */
    if (memchr(byline.bytes, ';', byline.length) && memchr(byline.bytes, ',', byline.length))
        return false;
    for (int pass = 0; pass < 2; pass++)
        for (size_t at = 0; at < byline.length;)
        {
            HgText token = next_token(byline, &at);

            hg_poll();
            if (token.length == 0 || hg_text_equal(token, hg_text("and")))
                continue;
            if (!hg_is_author_id(token))
                return false;
            if (pass == 1)
                hg_strings_add(arena, names, token);
        }
    return true;
}

static size_t
count_byte(HgText text, char byte)
{
    size_t count = 0;

    for (size_t i = 0; i < text.length; i++)
        count += text.bytes[i] == byte;
    return count;
}

/* Whether each line is a name, rather than part of a byline that was wrapped. */
static bool
has_name_per_line(HgText byline)
{
    size_t lines = 0;
    size_t commas = count_byte(byline, ',');

    for (size_t at = 0; at < byline.length; at++)
    {
        bool starts_line = at == 0 || byline.bytes[at - 1] == '\n';

        if (byline.bytes[at] == ';' || (starts_line && byline.bytes[at] == ' ') ||
            ((starts_line || byline.bytes[at - 1] == ' ') && hg_is_and(byline, at)))
            return false;
        lines += starts_line && hg_byte_at(byline, at) > ' ';
    }
    return commas == 0 || commas == lines;
}

void
hg_clean_byline(HgArena *arena, HgBuffer *out, HgText byline)
{
    HgBuffer listed = {0};

    if (memchr(byline.bytes, '\n', byline.length) && has_name_per_line(byline))
        for (size_t at = 0; at < byline.length; at++)
            hg_push(arena, &listed, byline.bytes[at] == '\n' ? ';' : byline.bytes[at]);
    hg_clean_names(arena, out, listed.items ? hg_buffer_text(&listed) : byline);
    hg_free(listed.items);
}
