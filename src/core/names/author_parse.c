/*
 * Finds the surname among a name's words, whichever way round they are written. Placeholders, groups and East
 * Asian names are set aside first, and footnotes and titles dropped. A comma, trailing initials, capitals or
 * a patronymic may show that the surname leads, and it is then moved to the end. From there it grows
 * leftwards over hyphens and particles.
 */
#include "core/names/author_name.h"
#include "core/words/unicode.h"

#define ANY_PARTICLE (HG_ROLE_PARTICLE | HG_ROLE_GIVEN_PARTICLE | HG_ROLE_LOWER_PARTICLE)

static void
drop_word(HgName *name, int at)
{
    if (at + 1 < name->count)
    {
        name->words[at + 1].after_comma =
            at > 0 && (name->words[at].after_comma || name->words[at + 1].after_comma);
        name->words[at + 1].joined = false;
    }
    name->count--;
    memmove(&name->words[at], &name->words[at + 1], (size_t) (name->count - at) * sizeof name->words[0]);
}

/* Moves the first `count` words to the end, where they are the surname. */
static void
put_surname_last(HgName *name, int count)
{
    HgNameWord surname[HG_MAX_NAME_WORDS];

    for (int i = 0; i < count; i++)
        surname[i] = name->words[i];
    name->surname = name->count - count;
    for (int i = 0; i < name->count; i++)
        name->words[i] = i < name->surname ? name->words[i + count] : surname[i - name->surname];
}

/* The number of words before the first comma, or 0 without one. */
static int
find_comma(const HgName *name)
{
    for (int i = 1; i < name->count; i++)
        if (name->words[i].after_comma)
            return i;
    return 0;
}

/* Drops "et al.", and an "and" or "others" that a careless split of a byline left behind. */
static void
drop_byline_debris(HgName *name)
{
    const HgNameWord *words = name->words;

    if (name->count >= 2 && words[name->count - 1].letters == 2 &&
        hg_is_name(words[name->count - 2].text, "et") && hg_is_name(words[name->count - 1].text, "al"))
        name->count -= 2;
    if (!(name->roles & (HG_ROLE_AND | HG_ROLE_NOBODY)))
        return;
    if (name->count > 0 && hg_is_name(words[name->count - 1].text, "others"))
        name->count -= 1 + (name->count > 1 && !words[name->count - 2].letters);
    for (int i = name->count - 1; i >= 0; i--)
        if (words[i].roles & HG_ROLE_AND && (i == 0 || i == name->count - 1 || words[i].after_comma))
            drop_word(name, i);
}

static bool
is_placeholder(const HgName *name, HgText text)
{
    const HgNameWord *first = &name->words[0];

    if (name->count == 1)
        return first->roles & HG_ROLE_NOBODY && !(hg_is_name(first->text, "nan") && first->capitals == 1);
    if (text.length == 3 && text.bytes[1] == '/')
        return true;
    return name->roles & HG_ROLE_NOBODY &&
           (hg_is_name(first->text, "no") || first->roles & name->words[1].roles & HG_ROLE_NOBODY);
}

static bool
is_group(const HgName *name)
{
    if (name->count == HG_MAX_NAME_WORDS)
        return true;
    if (!(name->roles & (HG_ROLE_GROUP | HG_ROLE_AND)))
        return false;

    int comma = find_comma(name);

    /* "Gruppo, R." and "Torres-Company, Victor" are people. */
    if (comma > 0 && (name->words[name->count - 1].letters == 1 ||
                      (comma == 2 && name->words[1].joined && name->count == 3 &&
                       !(name->words[2].roles & HG_ROLE_GROUP))))
        return false;
    for (const HgNameWord *word = name->words; word < name->words + name->count; word++)
    {
        bool is_of = word->roles & HG_ROLE_PREAMBLE;

        if ((word->roles & HG_ROLE_AND && comma == 0) ||
            (word->roles & HG_ROLE_GROUP && !(is_of && word->initials)))
            return true;
    }
    return false;
}

/* Databases that invert every name write "Collaboration, The Alpha". */
static void
arrange_group(HgName *name)
{
    if (find_comma(name) == 1 && name->words[0].roles & HG_ROLE_GROUP)
        put_surname_last(name, 1);
    while (name->count > 1 && name->words[0].roles & HG_ROLE_PREAMBLE)
        drop_word(name, 0);
    name->surname = 0;
}

/* Returns true if no other words are left. Beside a romanised name, they only repeat it. */
static bool
is_wholly_east_asian(HgName *name)
{
    int east_asian = 0;
    int spelt_out = 0;

    for (int i = 0; i < name->count; i++)
    {
        east_asian += name->words[i].east_asian;
        spelt_out += !name->words[i].east_asian && name->words[i].letters;
    }
    if (east_asian == 0 || spelt_out < 2)
        return east_asian > 0;
    for (int i = name->count - 1; i >= 0; i--)
        if (name->words[i].east_asian)
            drop_word(name, i);
    return false;
}

/* Digits at the very end point to affiliations: "John Smith1,2". More of them tell namesakes apart. */
static void
drop_footnotes(HgName *name)
{
    while (name->count > 2 && !name->words[name->count - 1].letters &&
           name->words[name->count - 1].text.length <= 2)
        name->count--;

    HgNameWord *last = &name->words[name->count - 1];
    size_t length = last->text.length;

    while (length > 0 && hg_is_digit(last->text.bytes[length - 1]))
        length--;
    if (name->count > 1 && length > 0 && length + 2 >= last->text.length)
        last->text.length = length;
}

static bool
is_suffix(const HgName *name, int at)
{
    const HgNameWord *word = &name->words[at];
    int other_names = 0;

    if (word->joined || !(word->roles & (HG_ROLE_SUFFIX | HG_ROLE_SUFFIX_OR_INITIALS)))
        return false;
    for (int i = 0; i < name->count; i++)
        other_names += i != at && !name->words[i].joined && !(name->words[i].roles & HG_ROLE_PARTICLE);
    /* Junior is also a given name, Ii a surname, and Md. stands for Mohammad. */
    if (hg_is_name(word->text, "junior"))
        return at > 0 && other_names >= 2 && (!word->after_comma || find_comma(name) < at);
    if (word->roles & HG_ROLE_SUFFIX)
        return true;
    if (name->mixed_case && word->small_letters)
        return hg_to_lower(word->text.bytes[1]) == 'r';
    /* Right after the only comma, or with no other sign of a given name, two capitals are initials. */
    if (at == 0 || other_names < 2 ||
        (word->after_comma && find_comma(name) == at && at + 1 < name->count &&
         !name->words[at + 1].after_comma))
        return false;
    for (int i = 0; i < name->count; i++)
        if (i != at && (name->words[i].initials || name->words[i].after_comma))
            return true;
    return !name->mixed_case || word->dotted || hg_to_lower(word->text.bytes[0]) == 'i' ||
           (word->after_comma && hg_is_name(word->text, "md"));
}

static bool
is_title(const HgName *name, int at)
{
    const HgNameWord *word = &name->words[at];

    return word->roles & HG_ROLE_TITLE && (at == 0 || word->after_comma) && at + 1 < name->count &&
           !name->words[at + 1].after_comma && !name->words[at + 1].joined &&
           (word->dotted || word->letters > 2 || (name->mixed_case && word->small_letters));
}

static void
drop_titles_and_suffixes(HgName *name)
{
    for (int i = name->count - 1; i >= 0; i--)
        if (i > 0 && name->words[i - 1].roles & HG_ROLE_DOCTORATE && hg_is_name(name->words[i].text, "d") &&
            (i == 1 ? name->count == 2 : i > 2 && name->words[i - 1].after_comma))
        {
            drop_word(name, i--);
            drop_word(name, i);
        }
        else if (is_suffix(name, i))
            drop_word(name, i);
    for (int i = 0; i < name->count; i++)
        while (is_title(name, i))
            drop_word(name, i);
}

/* The number of words before the initials of "Smith JA", or 0 if the name has another form. */
static int
find_trailing_initials(const HgName *name)
{
    const HgNameWord *words = name->words;
    int last = name->count - 1;
    int start = name->count;

    while (start > 0 && words[start - 1].initials)
        start--;
    if (start == 0)
        return words[0].initials < words[last].initials;
    while (start <= last && words[start].joined)
        start++;
    /* "J. Smith A" and "John A. LI" have their given names in front. */
    if (start > last || (words[0].initials && words[0].dotted) ||
        (words[last].initials == HG_MAYBE_INITIALS && words[last - 1].dotted))
        return 0;
    return start;
}

/* Whether the third word has a patronymic's ending, and the second has not the same. */
static bool
ends_in_patronymic(const HgNameWord words[static 3])
{
    HgText ending = hg_text(hg_text_ends_with(words[2].text, hg_text("вич")) ? "вич" : "вна");

    return words[2].text.length > ending.length && hg_text_ends_with(words[2].text, ending) &&
           !(words[1].text.length > ending.length && hg_text_ends_with(words[1].text, ending));
}

/* The number of words in a leading surname that its capitals or its patronymic give away, or 0. */
static int
find_leading_surname(const HgName *name)
{
    const HgNameWord *words = name->words;
    int count = 0;

    if (name->count == 3 && !words[0].initials && !words[1].initials && ends_in_patronymic(words))
        return 1;
    while (count < name->count && words[count].letters > 1 && words[count].capitals == words[count].letters)
        count++;
    return count > 0 && count < name->count && name->mixed_case && !words[count - 1].initials &&
                   !words[count].initials
               ? count
               : 0;
}

static bool
is_particle(const HgName *name, int at)
{
    const HgNameWord *word = &name->words[at];
    bool is_lower_case = name->mixed_case && !word->capitals;

    if (!(word->roles & ANY_PARTICLE) || word->joined || (word->dotted && word->initials))
        return false;
    if (word->roles & HG_ROLE_SYLLABLE && word[1].roles & HG_ROLE_CHINESE_SURNAME && !is_lower_case)
        return false;
    /* A capitalised first word is a given name, unless more particles follow: "Van Der Berg". */
    if (at == 0)
        return !word->after_comma &&
               (is_lower_case || (name->count > 2 && word->roles & word[1].roles & HG_ROLE_PARTICLE));
    return is_lower_case || !(word->roles & HG_ROLE_LOWER_PARTICLE) ||
           (!name->mixed_case && word->letters > 1);
}

/* How many more words the surname takes from the end of the given names. */
static int
surname_growth(const HgName *name)
{
    int at = name->surname;
    const HgNameWord *first = &name->words[at];
    const HgNameWord *before = first - 1;

    if (first->joined && !(before->dotted && before->initials))
        return 1;
    if (is_particle(name, at - 1) || (at > 1 && first->roles & HG_ROLE_KINSHIP && !before->initials))
        return 1;
    if (at > 2 && before->roles & HG_ROLE_LINK && name->mixed_case && !before->capitals && !before->dotted &&
        !before->joined && !before[-1].initials)
        return 2;
    return 0;
}

static void
arrange_person(HgName *name)
{
    const HgNameWord *first = &name->words[0];
    int leading = find_comma(name);

    /* In "J.A., Smith" the comma is a slip. */
    if (leading && first->initials && first->dotted && name->words[leading - 1].initials &&
        !name->words[name->count - 1].initials)
        leading = 0;
    else if (!leading && name->count > 1 && !(leading = find_trailing_initials(name)))
        leading = find_leading_surname(name);
    name->surname = name->count - 1;
    if (leading)
    {
        put_surname_last(name, leading);
        /* What was written as the given name stays one. */
        name->words[0].after_comma = true;
    }
    for (int growth = 1; growth > 0 && name->surname > 0; name->surname -= growth)
        growth = surname_growth(name);
}

void
hg_parse_name(HgName *name, HgText text)
{
    hg_read_name_words(name, text);
    drop_byline_debris(name);
    if (name->count == 0 || is_placeholder(name, text))
        name->kind = HG_NAME_NOBODY;
    else if (is_group(name))
    {
        name->kind = HG_NAME_GROUP;
        arrange_group(name);
    }
    else if (is_wholly_east_asian(name))
        name->kind = HG_NAME_EAST_ASIAN;
    else
    {
        drop_footnotes(name);
        if (name->roles)
            drop_titles_and_suffixes(name);
        name->kind = name->count > 0 ? HG_NAME_PERSON : HG_NAME_SUFFIX;
        if (name->count > 0)
            arrange_person(name);
    }
}
