/* Tells namesakes apart by their given names. */
#include "core/names/authors.h"
#include "core/words/unicode.h"

/* Longer names are compared by their start. */
#define MAX_SPELLING 32

/* Each with the start of the names that it stands for. Not every prefix is one: Jian is not Jianhui. */
static const char *const short_forms[][2] = {
    {"alex", "alex"},     {"alex", "aleks"},  {"andy", "andr"},    {"ben", "benj"},     {"brad", "bradl"},
    {"chris", "christ"},  {"dan", "daniel"},  {"dave", "david"},   {"don", "donald"},   {"doug", "dougl"},
    {"ed", "edw"},        {"fred", "freder"}, {"geoff", "geoffr"}, {"greg", "gregor"},  {"jeff", "jeffr"},
    {"jim", "james"},     {"joe", "joseph"},  {"jon", "jonath"},   {"josh", "joshua"},  {"kate", "kath"},
    {"ken", "kenneth"},   {"larry", "lawr"},  {"matt", "matth"},   {"max", "maxim"},    {"mike", "michael"},
    {"nick", "nic"},      {"pete", "peter"},  {"phil", "philip"},  {"ray", "raymond"},  {"rich", "richard"},
    {"rick", "richard"},  {"rob", "robert"},  {"ron", "ronald"},   {"sam", "samuel"},   {"steve", "steven"},
    {"steve", "stephen"}, {"tim", "timoth"},  {"tom", "thomas"},   {"will", "william"},
};

/* Takes the first word off the text. */
static HgText
take_word(HgText *text)
{
    const char *space = memchr(text->bytes, ' ', text->length);
    HgText word = {text->bytes, space ? (size_t) (space - text->bytes) : text->length};

    *text = hg_slice(*text, word.length + (space != NULL), text->length);
    return word;
}

static bool
is_initial_of(HgText initial, HgText word)
{
    size_t end = 0;

    if (initial.length > 0)
        hg_next_character(initial, &end);
    return end == initial.length && hg_text_starts_with(word, initial);
}

static bool
is_short_for(HgText short_form, HgText word)
{
    for (size_t i = 0; i < HG_LENGTH(short_forms); i++)
        if (hg_byte_at(short_form, 0) == short_forms[i][0][0] &&
            hg_text_equal(short_form, hg_text(short_forms[i][0])) &&
            hg_text_starts_with(word, hg_text(short_forms[i][1])))
            return true;
    return false;
}

/* One spelling for Sergey and Sergei, Juergen and Jurgen, Alexander and Aleksandr, Philipp and Philip. */
static HgText
plain_spelling(char spelling[static MAX_SPELLING], HgText word)
{
    size_t length = 0;

    if (word.length < 4)
        return word;
    for (size_t i = 0; i < word.length && length + 2 <= MAX_SPELLING; i++)
    {
        char c = word.bytes[i];
        int before = length > 0 ? spelling[length - 1] : 0;
        int after = hg_byte_at(word, i + 1);

        if ((c == 'y' || c == 'j') && i > 0 && !(after && strchr("aeou", after)))
            c = 'i';
        if (c == 'x' && before == 'e')
        {
            spelling[length++] = 'k';
            c = 's';
        }
        if (c != before && !(c == 'e' && after == 'r' && (before == 'u' || before == 'o' || before == 'd')))
            spelling[length++] = c;
    }
    return (HgText){spelling, length};
}

static bool
words_agree(HgText a, HgText b)
{
    char spellings[2][MAX_SPELLING];

    if (is_initial_of(a, b) || is_initial_of(b, a))
        return true;
    return hg_text_equal(plain_spelling(spellings[0], a), plain_spelling(spellings[1], b)) ||
           is_short_for(a, b) || is_short_for(b, a);
}

/* If `word` is `start` and the next word of `rest` written as one ("xiaogang"), takes that word. */
static bool
take_second_half(HgText word, HgText start, HgText *rest)
{
    HgText after = *rest;

    if (rest->length == 0 || word.length <= start.length || !hg_text_starts_with(word, start) ||
        !words_agree(take_word(&after), hg_slice(word, start.length, word.length)))
        return false;
    *rest = after;
    return true;
}

/* Whether the words of `some` are among those of `all`, in order: people leave out middle names. */
static bool
are_among(HgText some, HgText all)
{
    while (some.length > 0)
    {
        HgText word = take_word(&some);

        do
        {
            if (all.length == 0)
                return false;
        } while (!words_agree(word, take_word(&all)));
    }
    return true;
}

bool
hg_given_names_conflict(HgText a, HgText b)
{
    if (a.length == 0 || b.length == 0 || hg_text_equal(a, b))
        return false;

    HgText first_a = take_word(&a);
    HgText first_b = take_word(&b);

    if (!words_agree(first_a, first_b) && !take_second_half(first_a, first_b, &b) &&
        !take_second_half(first_b, first_a, &a))
        return true;
    return !are_among(a, b) && !are_among(b, a);
}
