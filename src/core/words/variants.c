#include "core/words/variants.h"

#include <stdio.h>

#include "core/words/tokenizer.h"
#include "core/words/unicode.h"

/* In capitals, a longer word is no acronym. */
#define MAX_ACRONYM 5
/* A shorter name and its seeming plural are often two things: Ra and Ras, new and news. */
#define MIN_SINGULAR 4

/* Singular and plural. */
static const char *const endings[][2] = {
    {"", "s"},       {"s", "ses"},        {"x", "xes"},      {"ch", "ches"},
    {"sh", "shes"},  {"y", "ies"},        {"sis", "ses"},    {"ex", "ices"},
    {"ix", "ices"},  {"llus", "lli"},     {"ccus", "cci"},   {"ngus", "ngi"},
    {"leus", "lei"}, {"terium", "teria"}, {"ctrum", "ctra"}, {"mouse", "mice"}};

void
hg_uninvert(HgArena *arena, HgBuffer *out, HgText name)
{
    size_t end = name.length;

    for (size_t at = end; at-- > 0;)
        if (name.bytes[at] == ',' && hg_byte_at(name, at + 1) == ' ' &&
            !hg_is_digit(hg_byte_at(name, at - 1)))
        {
            hg_append(arena, out, name.bytes + at + 2, end - at - 2);
            hg_push(arena, out, ' ');
            end = at;
        }
    hg_append(arena, out, name.bytes, end);
}

static bool
has_ending(HgText name, const char *ending)
{
    size_t root = name.length - strlen(ending);

    for (size_t i = 0; ending[i]; i++)
        if (hg_to_lower((char) hg_byte_at(name, root + i)) != ending[i])
            return false;
    return true;
}

static void
add_with_ending(HgArena *arena, HgStrings *others, HgText name, const char *from, const char *to)
{
    char other[HG_MAX_TERM_BYTES + 8];
    int length = snprintf(other, sizeof other, "%.*s%s", (int) (name.length - strlen(from)), name.bytes, to);

    hg_strings_add(arena, others, (HgText){other, (size_t) length});
}

bool
hg_inflect(HgArena *arena, HgStrings *others, HgText name)
{
    size_t letters = 0;
    size_t capitals = 0;

    for (int c; hg_is_alpha(c = hg_byte_at(name, name.length - 1 - letters)); letters++)
        capitals += hg_is_upper(c);

    bool ends_in_s = hg_byte_at(name, name.length - 1) == 's';
    bool is_plural = has_ending(name, "s") && !has_ending(name, "ss") && !has_ending(name, "us") &&
                     !has_ending(name, "is");

    if (capitals >= 2 && (capitals < letters || letters <= MAX_ACRONYM))
    {
        /* Only after a capital: GaAs is no plural. */
        if (hg_is_upper(hg_byte_at(name, name.length - 1 - ends_in_s)) &&
            hg_is_upper(hg_byte_at(name, name.length - 2 - ends_in_s)))
            add_with_ending(arena, others, name, ends_in_s ? "s" : "", ends_in_s ? "" : "s");
        return true;
    }
    for (size_t i = 0; i < HG_LENGTH(endings) && letters >= 3; i++)
    {
        const char *singular = endings[i][0];
        const char *plural = endings[i][1];

        if (!is_plural && has_ending(name, singular) && name.length >= MIN_SINGULAR)
            add_with_ending(arena, others, name, singular, plural);
        if ((is_plural || i > 0) && has_ending(name, plural) &&
            name.length + strlen(singular) >= MIN_SINGULAR + strlen(plural))
            add_with_ending(arena, others, name, plural, singular);
    }
    return false;
}
