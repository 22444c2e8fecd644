/* What nearly every file of the core needs. */
#ifndef HG_COMMON_H
#define HG_COMMON_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include "core/base/arena.h"
#include "core/base/host.h"

/* The id of nothing. */
#define HG_NONE UINT32_MAX

#define HG_MIN(a, b) ((a) < (b) ? (a) : (b))
#define HG_MAX(a, b) ((a) > (b) ? (a) : (b))
#define HG_LENGTH(array) (sizeof(array) / sizeof((array)[0]))

/* Compiles a function for each width of vector, and picks one when the library is loaded. */
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__) && !defined(__SANITIZE_THREAD__)
#define HG_VECTORISED __attribute__((target_clones("avx512f", "avx2", "default")))
#else
#define HG_VECTORISED
#endif

/* For loops that are compiled once for each width, as a constant. */
#define HG_SPECIALISED static inline __attribute__((always_inline))

/* A new copy of a value, or of a struct in braces. */
#define hg_boxed(arena, type, ...)                                                                           \
    ((type *) memcpy(hg_new(arena, type, 1), (type[]){__VA_ARGS__}, sizeof(type)))

/* UTF-8 that belongs to someone else. It need not end in a zero byte. */
typedef struct HgText
{
    const char *bytes;
    size_t length;
} HgText;

/* For "%.*s" in messages. */
#define HG_SHOWN(text) (int) HG_MIN((text).length, 200), (text).bytes

static inline HgText
hg_text(const char *string)
{
    return (HgText){string, strlen(string)};
}

static inline HgText
hg_buffer_text(const HgBuffer *buffer)
{
    return (HgText){buffer->items ? buffer->items : "", buffer->count};
}

static inline int
hg_text_compare(HgText a, HgText b)
{
    size_t shared = HG_MIN(a.length, b.length);
    int order = shared ? memcmp(a.bytes, b.bytes, shared) : 0;

    return order ? order : (a.length > b.length) - (a.length < b.length);
}

static inline bool
hg_text_starts_with(HgText text, HgText prefix)
{
    return text.length >= prefix.length &&
           (!prefix.length || !memcmp(text.bytes, prefix.bytes, prefix.length));
}

static inline bool
hg_text_equal(HgText a, HgText b)
{
    return a.length == b.length && hg_text_starts_with(a, b);
}

static inline bool
hg_text_ends_with(HgText text, HgText suffix)
{
    return text.length >= suffix.length &&
           hg_text_starts_with((HgText){text.bytes + text.length - suffix.length, suffix.length}, suffix);
}

static inline char
hg_to_lower(char c)
{
    return (char) (c >= 'A' && c <= 'Z' ? c + ('a' - 'A') : c);
}

/* Whether the text is this lower-case ASCII name, in any letter case. */
static inline bool
hg_is_name(HgText text, const char *name)
{
    if (text.length != strlen(name))
        return false;
    for (size_t i = 0; i < text.length; i++)
        if (hg_to_lower(text.bytes[i]) != name[i])
            return false;
    return true;
}

static inline bool
hg_is_white_space(char c)
{
    return c == ' ' || (c >= '\t' && c <= '\r');
}

static inline HgText
hg_trim(HgText text)
{
    while (text.length && hg_is_white_space(text.bytes[text.length - 1]))
        text.length--;
    while (text.length && hg_is_white_space(text.bytes[0]))
        text = (HgText){text.bytes + 1, text.length - 1};
    return text;
}

/* The copy ends in a zero byte. */
static inline HgText
hg_text_copy(HgArena *arena, HgText text)
{
    char *copy = hg_new0(arena, char, text.length + 1);

    if (text.length)
        memcpy(copy, text.bytes, text.length);
    return (HgText){copy, text.length};
}

/* Ids that belong to someone else. */
typedef struct HgIds
{
    const uint32_t *items;
    uint32_t count;
} HgIds;

static inline HgIds
hg_ids(const HgIdVec *vec)
{
    return (HgIds){vec->items, (uint32_t) vec->count};
}

/* 0 if the denominator is. */
static inline double
hg_ratio(double numerator, double denominator)
{
    return denominator == 0 ? 0 : numerator / denominator;
}

#endif
