/* Reading and writing UTF-8 one character at a time. */
#ifndef HG_UNICODE_H
#define HG_UNICODE_H

#include <utf8proc.h>

#include "core/base/common.h"

#define HG_REPLACEMENT_CHARACTER 0xFFFD

/* Unlike those of ctype.h, these ignore the locale. */
static inline bool
hg_is_digit(int c)
{
    return c >= '0' && c <= '9';
}

static inline bool
hg_is_upper(int c)
{
    return c >= 'A' && c <= 'Z';
}

static inline bool
hg_is_lower(int c)
{
    return c >= 'a' && c <= 'z';
}

static inline bool
hg_is_alpha(int c)
{
    return hg_is_upper(c) || hg_is_lower(c);
}

static inline bool
hg_is_alphanumeric(int c)
{
    return hg_is_alpha(c) || hg_is_digit(c);
}

/* A letter, an accent or a digit, of any script. */
static inline bool
hg_is_word_character(int32_t character)
{
    if (character < 0x80)
        return hg_is_alphanumeric(character);

    utf8proc_category_t category = utf8proc_category(character);

    return category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_NL;
}

/* The byte, or 0 outside the text. */
static inline int
hg_byte_at(HgText text, size_t at)
{
    return at < text.length ? (uint8_t) text.bytes[at] : 0;
}

static inline HgText
hg_slice(HgText text, size_t start, size_t end)
{
    return (HgText){text.bytes + start, end - start};
}

/* The end of the run of such bytes that starts at `at`. */
static inline size_t
hg_skip(HgText text, size_t at, bool (*is_such)(int c))
{
    while (is_such(hg_byte_at(text, at)))
        at++;
    return at;
}

static inline size_t
hg_count_bytes(HgText text, bool (*is_such)(int c))
{
    size_t count = 0;

    for (size_t at = 0; at < text.length; at++)
        count += is_such((uint8_t) text.bytes[at]);
    return count;
}

static inline size_t
hg_leading_capitals(HgText text)
{
    return hg_skip(text, 0, hg_is_upper);
}

/* Reads the character at *at, which must be inside the text, and moves past it. */
static inline int32_t
hg_next_character(HgText text, size_t *at)
{
    int32_t character = (uint8_t) text.bytes[*at];
    utf8proc_ssize_t length = 1;

    if (character >= 0x80)
        length = utf8proc_iterate((const uint8_t *) text.bytes + *at, (utf8proc_ssize_t) (text.length - *at),
                                  &character);
    *at += (size_t) HG_MAX(length, 1);
    return length > 0 ? character : HG_REPLACEMENT_CHARACTER;
}

static inline void
hg_put_character(HgArena *arena, HgBuffer *out, int32_t character)
{
    hg_reserve(arena, out, 4);
    if (character < 0x80)
        out->items[out->count++] = (char) character;
    else
        out->count += (size_t) utf8proc_encode_char(character, (uint8_t *) out->items + out->count);
}

/* ' ', '-' or '\'' for any space, hyphen or apostrophe; 0 for what is invisible; else the character. */
extern int32_t hg_plain_character(int32_t character);

#endif
