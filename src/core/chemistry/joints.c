#include "core/chemistry/joints.h"

#include "core/chemistry/amount.h"
#include "core/chemistry/elements.h"
#include "core/words/markup.h"
#include "core/words/unicode.h"

/* How far a member of a solid solution is followed. */
#define MAX_MEMBER_BYTES 80
#define MAX_SHARE_BYTES 12

#define NUMBER_BYTES "0123456789.\1\3"

static bool
is_one_of(const char *bytes, int c)
{
    return c && strchr(bytes, c);
}

static size_t
skip(HgText text, size_t at, const char *bytes)
{
    for (size_t end = at + MAX_SHARE_BYTES; at < end && is_one_of(bytes, hg_byte_at(text, at));)
        at++;
    return at;
}

static size_t
skip_back(HgText text, size_t end, const char *bytes)
{
    for (int count = 0; count < MAX_SHARE_BYTES && is_one_of(bytes, hg_byte_at(text, end - 1)); count++)
        end--;
    return end;
}

static int
symbol_before(HgText text, size_t end)
{
    int last = hg_byte_at(text, end - 1);

    return hg_is_lower(last) ? hg_element_number(hg_byte_at(text, end - 2), last)
                             : hg_element_number(last, 0);
}

static bool
starts_unit(int c)
{
    return hg_is_upper(c) || c == '(' || c == '[';
}

bool
hg_hyphen_marks_amount(HgText text, size_t at)
{
    size_t symbol = at - 1 - hg_is_lower(hg_byte_at(text, at - 1));
    int before = hg_byte_at(text, symbol - 1);
    int after = hg_byte_at(text, skip(text, at + 1, "0123456789."));

    if (!hg_is_digit(hg_byte_at(text, at + 1)) || !symbol_before(text, at) || hg_is_alphanumeric(after))
        return false;
    if (before == ')' || before == ']')
        return after != '%';
    return !hg_is_alphanumeric(before) && !hg_is_mark(before) && (after == '(' || after == '[');
}

/* Whether the letter at `at` stands again, after a symbol, before the next hyphen. */
static bool
recurs(HgText text, size_t at)
{
    for (size_t i = at + 1; i < HG_MIN(text.length, at + MAX_MEMBER_BYTES); i++)
        if (text.bytes[i] == text.bytes[at] && !symbol_before(text, i + 1) &&
            !(text.bytes[i - 1] == '-' &&
              symbol_before(text, skip_back(text, i - 1, NUMBER_BYTES)) == HG_OXYGEN))
            return true;
    return false;
}

/* Whether the variable at `at` is the share of a second compound, after a first that ends in its anion. */
static bool
starts_member(HgText text, size_t sign, size_t at)
{
    size_t amount = skip_back(text, sign, NUMBER_BYTES "()");
    int last = symbol_before(text, amount - (hg_byte_at(text, amount - 1) == '-'));
    size_t units = 0;

    if (!last || hg_element(last)->rank < hg_element(HG_NITROGEN)->rank ||
        !starts_unit(hg_byte_at(text, at + 1)) ||
        (text.bytes[sign - 1] == '1' && !hg_is_digit(hg_byte_at(text, sign - 2))))
        return false;
    for (size_t i = at + 1; i < HG_MIN(text.length, at + MAX_MEMBER_BYTES) && text.bytes[i] != '-'; i++)
        units += hg_is_upper(text.bytes[i]);
    return units > 1 && !recurs(text, at);
}

bool
hg_sign_is_in_amount(HgText text, size_t sign)
{
    size_t left = skip_back(text, sign, "\1\2\3");
    size_t at = skip(text, sign + 1, NUMBER_BYTES);
    int before = hg_byte_at(text, left - 1);
    HgText rest = hg_slice(text, at, text.length);
    int letter = hg_byte_at(rest, 0);
    int next = hg_byte_at(rest, 1);

    /* The count of layers in Srn+1TinO3n+1. */
    if (before == 'n' || before == 'm')
        return !symbol_before(text, left) && hg_byte_at(text, sign + 1) == '1' && at == sign + 2;
    if (!hg_is_digit(before) && !hg_is_variable_letter(before))
        return false;
    if (hg_text_starts_with(rest, hg_text("δ")) || hg_text_starts_with(rest, hg_text("delta")))
        return true;
    if (letter >= 0x80)
    {
        size_t end = 0;
        int32_t character = hg_next_character(rest, &end);

        return character >= u'α' && character <= u'ε' && end == rest.length;
    }
    if (!hg_is_lower(letter) || hg_is_lower(next))
        return false;
    if (hg_is_variable_letter(letter))
        return !starts_member(text, sign, at);
    return letter == 'd' || (starts_unit(next) && recurs(text, at));
}

size_t
hg_share_length(HgText text)
{
    int first = hg_byte_at(text, 0);
    bool is_sum = first == '(';

    if (!is_sum && !hg_is_digit(first) && !hg_is_variable_letter(first))
        return 0;
    size_t end = is_sum ? skip(text, 1, "0123456789.xyz-") : skip(text, skip(text, 0, "0123456789."), "xyz");

    if (is_sum && !(memchr(text.bytes, '-', HG_MIN(end, text.length)) &&
                    hg_is_variable_letter(hg_byte_at(text, end - 1)) && hg_byte_at(text, end++) == ')'))
        return 0;
    /* The end of a "(1 - x)" with spaces in it. */
    end += !is_sum && end && hg_is_variable_letter(text.bytes[end - 1]) && hg_byte_at(text, end) == ')';
    if (!starts_unit(hg_byte_at(text, end)) || text.length < end + 3)
        return 0;

    size_t amount = end + 1 + hg_is_lower(hg_byte_at(text, end + 1));
    bool is_whole = skip(text, 0, "0123456789") == end;

    /* The numbers of 40K87Rb are masses. */
    return is_whole && (end > 2 || skip(text, amount, "0123456789") > amount + 1) ? 0 : end;
}

size_t
hg_member_end(HgText text, size_t at)
{
    for (size_t end = HG_MIN(text.length, at + MAX_MEMBER_BYTES); at < end; at++)
        if (hg_text_starts_with(hg_slice(text, at, end), hg_text("·")) &&
            hg_byte_at(text, skip(text, at + strlen("·"), NUMBER_BYTES "xyn")) != 'H')
            return at;
    return text.length;
}
