/* Snowball's English stemmer, with the spellings and scientific word forms that it misses. */
#include "core/words/stem.h"

#include <libstemmer.h>

#include "core/base/hash.h"
#include "core/words/fold.h"
#include "core/words/lexicon.h"
#include "core/words/symbols.h"
#include "core/words/unicode.h"

/* Longer words are not English. */
#define MAX_STEMMED_BYTES 60

struct HgStemmer
{
    struct sb_stemmer *snowball;
    char stem[MAX_STEMMED_BYTES + 8];
};

/* Anywhere in a word. None makes it longer. */
static const struct
{
    char from[10];
    char to[10];
} british[] = {{"aemi", "emi"},      {"aesium", "esium"}, {"aesth", "esth"},  {"aluminium", "aluminum"},
               {"apour", "apor"},    {"aviour", "avior"}, {"avour", "avor"},  {"centred", "center"},
               {"centre", "center"}, {"colour", "color"}, {"fibre", "fiber"}, {"ghbour", "ghbor"},
               {"haem", "hem"},      {"litre", "liter"},  {"metre", "meter"}, {"oedem", "edem"},
               {"oesoph", "esoph"},  {"oestr", "estr"},   {"coeli", "celi"},  {"faec", "fec"},
               {"foet", "fet"},      {"naec", "nec"},     {"paed", "ped"},    {"rrhoea", "rrhea"},
               {"sulph", "sulf"},    {"tumour", "tumor"}};

/* Turns -ise, -ised and -isation into -ize and so on, but leaves precise, noise and Ising. */
static void
spell_with_z(char *word, size_t length)
{
    static const char *const suffixes[] = {"ise",   "ised",    "ises",     "iser",   "isers",
                                           "ising", "isation", "isations", "isable", "isability"};

    for (size_t i = 0; i < HG_LENGTH(suffixes); i++)
    {
        size_t root = length - strlen(suffixes[i]);

        if (hg_text_ends_with((HgText){word, length}, hg_text(suffixes[i])) && root >= 3 &&
            strchr("dglmnrst", word[root - 1]) && memcmp(word + root - 2, "pr", 2) != 0)
            word[root + 1] = 'z';
    }
}

static size_t
americanize(char *word, size_t length)
{
    bool has_is = false;

    for (size_t at = 0; at + 3 <= length; at++)
    {
        has_is |= word[at] == 'i' && word[at + 1] == 's';
        for (size_t i = 0; i < HG_LENGTH(british); i++)
        {
            if (memcmp(british[i].from, word + at, 2) != 0 ||
                !hg_text_starts_with((HgText){word + at, length - at}, hg_text(british[i].from)))
                continue;

            size_t from = strlen(british[i].from);
            size_t to = strlen(british[i].to);

            memcpy(word + at, british[i].to, to);
            memmove(word + at + to, word + at + from, length - at - from);
            length -= from - to;
        }
    }
    if (has_is)
        spell_with_z(word, length);
    return length;
}

void
hg_plain_word(HgArena *arena, HgBuffer *out, HgText spelling)
{
    size_t start = out->count;
    size_t folded = 0;

    hg_reserve(arena, out, spelling.length);
    for (size_t at = 0; at < spelling.length;)
    {
        size_t letter = at;
        int32_t character = hg_next_character(spelling, &at);
        const char *name = character < 0x80 ? NULL : hg_greek_name(utf8proc_tolower(character));

        if (character == '-' && hg_is_alpha(hg_byte_at(spelling, letter - 1)) &&
            hg_is_alpha(hg_byte_at(spelling, at)))
            name = "";
        if (!name)
            continue;
        hg_fold(arena, out, hg_slice(spelling, folded, letter));
        hg_append(arena, out, name, strlen(name));
        folded = at;
    }
    hg_fold(arena, out, hg_slice(spelling, folded, spelling.length));
    if (out->count - start <= MAX_STEMMED_BYTES)
        out->count = start + americanize(out->items + start, out->count - start);
}

static void
delete_snowball(void *stemmer)
{
    sb_stemmer_delete(((HgStemmer *) stemmer)->snowball);
}

static _Noreturn void
fail_for_memory(void)
{
    hg_fail(HG_NO_MEMORY, NULL, "out of memory while stemming a word");
}

HgStemmer *
hg_stemmer_create(HgArena *arena)
{
    HgStemmer *stemmer = hg_new0(arena, HgStemmer, 1);

    hg_arena_on_destroy(arena, delete_snowball, stemmer);
    /* Only ASCII is stemmed, and this variant is the faster. */
    stemmer->snowball = sb_stemmer_new("english", "ISO_8859_1");
    if (!stemmer->snowball)
        fail_for_memory();
    return stemmer;
}

static HgText
snowball_stem(HgStemmer *stemmer, HgText word)
{
    const sb_symbol *result =
        sb_stemmer_stem(stemmer->snowball, (const sb_symbol *) word.bytes, (int) word.length);

    if (!result)
        fail_for_memory();
    return (HgText){(const char *) result, (size_t) sb_stemmer_length(stemmer->snowball)};
}

/* The library has no version to ask for, so it is given the kinds of word that its releases disagree on. */
uint32_t
hg_stemmer_digest(HgArena *scratch)
{
    static const char *const words[] = {"added",    "arsenic", "emergency", "evening", "geologist",
                                        "internal", "lateral", "organic",   "pasted",  "universal"};
    HgArena *arena = hg_arena_create(scratch);
    HgStemmer *stemmer = hg_stemmer_create(arena);
    uint64_t digest = 0;

    for (size_t i = 0; i < HG_LENGTH(words); i++)
        digest = hg_hash(snowball_stem(stemmer, hg_text(words[i])), digest);
    hg_arena_destroy(arena);
    return (uint32_t) digest;
}

static bool
is_stemmed(HgText word)
{
    return word.length > 2 && word.length <= MAX_STEMMED_BYTES &&
           hg_skip(word, 0, hg_is_lower) == word.length;
}

HgText
hg_stem(HgStemmer *stemmer, HgText word)
{
    const HgLexeme *entry = hg_lexeme(&hg_english, word);

    if (!is_stemmed(word) || entry->roles & HG_STOP_WORD)
        return word;
    if (entry->roles & HG_OWN_STEM)
        return hg_meaning(entry);
    if (entry->roles & HG_IRREGULAR)
        word = hg_meaning(entry);

    HgText stem = snowball_stem(stemmer, word);

    /* Snowball takes the end of "semimetal" and "quasicrystal" for a suffix. */
    if ((hg_text_ends_with(stem, hg_text("met")) || hg_text_ends_with(stem, hg_text("cryst"))) &&
        hg_text_starts_with(hg_slice(word, stem.length, word.length), hg_text("al")))
        return hg_slice(word, 0, stem.length + 2);
    for (size_t root = 0; root < stem.length; root++)
        if ((entry = hg_lexeme(&hg_english, hg_slice(stem, root, stem.length)))->roles & HG_ENDING)
        {
            memcpy(stemmer->stem, stem.bytes, root);
            memcpy(stemmer->stem + root, entry->meaning, entry->meaning_length);
            return (HgText){stemmer->stem, root + entry->meaning_length};
        }
    return stem;
}

bool
hg_is_filler(HgText key)
{
    size_t digits = 0;

    while (hg_is_digit(hg_byte_at(key, digits)) || (digits && hg_byte_at(key, digits) == '.'))
        digits++;
    return digits == key.length || hg_lexeme(&hg_english, key)->roles & HG_STOP_WORD;
}
