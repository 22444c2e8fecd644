#include "core/words/fold.h"

#include "core/words/unicode.h"

/* The longest decomposition in Unicode has 18 characters. */
#define MAX_DECOMPOSITION 32
#define SHORT_WORD_BYTES 64
#define SYLLABLE_BYTES 3

/* Latin letters that Unicode does not take for a plain letter with an accent. */
static const char *
plain_letters(int32_t character)
{
    static const struct
    {
        int32_t character;
        const char *plain;
    } letters[] = {{u'æ', "ae"}, {u'ð', "d"}, {u'ø', "o"}, {u'þ', "th"}, {u'đ', "d"}, {u'ħ', "h"},
                   {u'ı', "i"},  {u'ł', "l"}, {u'ŋ', "n"}, {u'œ', "oe"}, {u'ŧ', "t"}, {u'ȷ', "j"}};

    for (size_t i = 0; i < HG_LENGTH(letters); i++)
        if (letters[i].character == character)
            return letters[i].plain;
    return NULL;
}

/* Kana and Hangul also decompose, but not into letters and accents. Their parts are joined again. */
static bool
join_syllable(HgBuffer *out, size_t start, int32_t part)
{
    bool is_later_part = (part > 0x1160 && part < 0x1176) || (part > 0x11A7 && part < 0x11C3) ||
                         part == 0x3099 || part == 0x309A;

    if (!is_later_part || out->count < start + SYLLABLE_BYTES)
        return false;

    uint8_t *last = (uint8_t *) out->items + out->count - SYLLABLE_BYTES;
    int32_t pair[] = {0, part};

    return utf8proc_iterate(last, SYLLABLE_BYTES, pair) == SYLLABLE_BYTES &&
           utf8proc_normalize_utf32(pair, 2, UTF8PROC_COMPOSE) == 1 && utf8proc_encode_char(pair[0], last);
}

static void
put_folded(HgArena *arena, HgBuffer *out, size_t start, int32_t character)
{
    const char *plain = character < 0x80 ? NULL : plain_letters(character);
    bool is_accent = character >= 0x300 && character <= 0x36F;

    if (join_syllable(out, start, character))
        return;
    if (plain)
        hg_append(arena, out, plain, strlen(plain));
    else if (character != ' ' ? character && !is_accent
                              : out->count > start && out->items[out->count - 1] != ' ')
        hg_put_character(arena, out, character);
}

void
hg_fold(HgArena *arena, HgBuffer *out, HgText text)
{
    size_t start = out->count;
    size_t at = 0;

    /* Most texts are one short word of ASCII. */
    hg_reserve(arena, out, SHORT_WORD_BYTES);
    while (at < HG_MIN(text.length, SHORT_WORD_BYTES) && (int8_t) text.bytes[at] > ' ')
        out->items[out->count++] = hg_to_lower(text.bytes[at++]);
    for (size_t step = 1; at < text.length; step++)
    {
        int32_t parts[MAX_DECOMPOSITION] = {0};
        int32_t character = hg_next_character(text, &at);

        if (step % 4096 == 0)
            hg_poll();
        if (character < 0x80)
        {
            put_folded(arena, out, start, HG_MAX(hg_to_lower((char) character), ' '));
            continue;
        }

        utf8proc_ssize_t count =
            utf8proc_decompose_char(character, parts, MAX_DECOMPOSITION,
                                    UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD, NULL);

        for (utf8proc_ssize_t i = 0; i < HG_MIN(count, MAX_DECOMPOSITION); i++)
            put_folded(arena, out, start, hg_plain_character(parts[i]));
    }
    if (out->count > start && out->items[out->count - 1] == ' ')
        out->count--;
}
