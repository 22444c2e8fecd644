#include "core/ingest/fields.h"

#include "core/words/lexicon.h"
#include "core/words/markup_syntax.h"
#include "core/words/printed_list.h"
#include "core/words/symbols.h"
#include "core/words/unicode.h"

static int
number_at(const char *digits, int count)
{
    int number = 0;

    for (int i = 0; i < count; i++)
        number = number * 10 + digits[i] - '0';
    return number;
}

static bool
is_modern_year(const char *digits)
{
    int century = number_at(digits, 2);

    return century >= 16 && century <= 20;
}

/* yyyymm or yyyymmdd. Most ddmmyyyy are refused rather than misread. */
static bool
is_compact_date(const char *digits, size_t count)
{
    if (count != 6 && count != 8)
        return false;

    int month = number_at(digits + 4, 2);
    int day = count == 8 ? number_at(digits + 6, 2) : 1;

    return is_modern_year(digits) && month >= 1 && month <= 12 && day >= 1 && day <= 31;
}

/* A spreadsheet may print a year as "2,014". */
static bool
is_grouped_year(HgText text, int *year)
{
    if (text.length != 5 || !strchr(",. '", text.bytes[1]))
        return false;

    char digits[] = {text.bytes[0], text.bytes[2], text.bytes[3], text.bytes[4], 0};

    if (strspn(digits, "0123456789") < 4 || !is_modern_year(digits))
        return false;
    *year = number_at(digits, 4);
    return true;
}

/* Punctuation and zeroes say nothing, so "n.d." is "nd", and "0000-00-00" is empty. */
static bool
says_no_year(HgText text)
{
    static const char phrases[] = " n na nan nat null none nd sd sa oj nodate noyear undated unknown inpress "
                                  "articleinpress forthcoming toappear accepted submitted underreview "
                                  "unpublished inprep inpreparation preprint aheadofprint epubaheadofprint "
                                  "onlinefirst earlyaccess ";
    char letters[24];
    size_t count = 0;

    for (size_t at = 0; at < text.length;)
    {
        int32_t character = hg_next_character(text, &at);

        if (character == '0' || !hg_is_word_character(character))
            continue;
        if (!hg_is_alpha(character) || count == sizeof letters)
            return false;
        letters[count++] = hg_to_lower((char) character);
    }
    return count == 0 || hg_listed(phrases, (HgText){letters, count});
}

bool
hg_parse_year(HgText text, int *year)
{
    text = hg_trim(text);
    *year = HG_NO_YEAR;
    if (says_no_year(text) || is_grouped_year(text, year))
        return true;
    if (text.bytes[0] == '-')
        return false;
    for (size_t start = 0, end = 0; start < text.length; start = ++end)
    {
        const char *digits = text.bytes + start;

        while (end < text.length && hg_is_digit(text.bytes[end]))
            end++;

        /* Further on in the text, four other digits are rather a volume or a time zone. */
        bool is_year = end - start == 4 && (start == 0 ? digits[0] != '0' : is_modern_year(digits));

        if (is_year || is_compact_date(digits, end - start))
        {
            *year = number_at(digits, 4);
            return true;
        }
    }
    return false;
}

/* The length of what starts here and may hold a semicolon of its own, as "&amp;" and "(9;22)" do, or 1. */
static size_t
unbroken_length(HgText text, size_t at)
{
    int first = hg_byte_at(text, at);
    size_t end = first == '&' || first == '(' ? hg_find_near(text, at, first == '&' ? ';' : ')') : 0;

    if (!end || memchr(text.bytes + at, ' ', end - at) ||
        (first == '&' && !hg_html_entity(hg_slice(text, at + 1, end))))
        return 1;
    return end + 1 - at;
}

void
hg_split_terms(HgArena *arena, HgStrings *items, HgText text)
{
    if (hg_split_array(arena, items, text))
        return;
    for (size_t start = 0, end = 0; start < text.length; start = ++end)
    {
        while (end < text.length && !strchr(";|\t\r\n", text.bytes[end]))
            end += unbroken_length(text, end);
        hg_strings_add(arena, items, (HgText){text.bytes + start, end - start});
    }
}
