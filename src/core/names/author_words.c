/* Cuts a name into words, and says what each could be. */
#include "core/names/author_name.h"
#include "core/words/unicode.h"

/* Words are looked up by a hash of their letters alone: at 64 bits, no name meets one by chance. */
#define SLOT_BITS 11

static struct
{
    uint64_t code;
    uint16_t roles;
} slots[1 << SLOT_BITS];

static uint64_t
extend_code(uint64_t code, int32_t character)
{
    return (code + (uint64_t) character) * 0x9E3779B97F4A7C15U;
}

static size_t
find_slot(uint64_t code)
{
    size_t slot = code >> (64 - SLOT_BITS);

    while (slots[slot].roles && slots[slot].code != code)
        slot = (slot + 1) % HG_LENGTH(slots);
    return slot;
}

__attribute__((constructor)) static void
fill_slots(void)
{
    for (const HgWordList *list = hg_author_name_lists; list->words; list++)
        for (const char *letter = list->words; *letter; letter++)
        {
            uint64_t code = 0;

            for (; *letter != ' '; letter++)
                code = extend_code(code, *letter);

            size_t slot = find_slot(code);

            slots[slot].code = code;
            slots[slot].roles |= list->roles;
        }
}

static bool
is_east_asian(int32_t character)
{
    return (character >= 0x1100 && character < 0x1200) || (character >= 0x2E80 && character < 0xA000) ||
           (character >= 0xAC00 && character < 0xFB00) || (character >= 0xFF66 && character < 0xFFDD) ||
           character >= 0x20000;
}

/* Returns false if the character ends the word. */
static bool
add_wide_character(HgNameWord *word, int32_t character)
{
    utf8proc_category_t category = utf8proc_category(character);
    bool is_mark = category >= UTF8PROC_CATEGORY_MN && category <= UTF8PROC_CATEGORY_ME;

    if (character == u'·' || (word->letters && !is_mark && word->east_asian != is_east_asian(character)))
        return false;
    word->east_asian |= is_east_asian(character);
    word->letters += !is_mark;
    word->capitals += category == UTF8PROC_CATEGORY_LU;
    word->small_letters += category == UTF8PROC_CATEGORY_LL && character != u'ß';
    word->has_vowel = true;
    word->ascii = false;
    return true;
}

/* Adds the ASCII letters from `start` to the word and its code, and returns their end. */
static size_t
add_ascii_letters(HgNameWord *word, uint64_t *code, HgText text, size_t start)
{
    const uint32_t vowels =
        1 | 1 << ('e' - 'a') | 1 << ('i' - 'a') | 1 << ('o' - 'a') | 1 << ('u' - 'a') | 1 << ('y' - 'a');
    uint32_t seen = 0;
    uint32_t capitals = 0;
    size_t end = start;

    for (int c; hg_is_alpha(c = hg_byte_at(text, end)); end++)
    {
        capitals += c < 'a';
        c |= 'a' - 'A';
        seen |= 1U << (c - 'a');
        *code = extend_code(*code, c);
    }
    word->letters += end - start;
    word->capitals += capitals;
    word->small_letters += end - start - capitals;
    word->has_vowel |= (seen & vowels) != 0;
    return end;
}

/* Reads the word at `start`, which is empty if there is none. */
static void
read_word(HgNameWord *word, HgText text, size_t start)
{
    uint64_t code = 0;
    size_t end = start;

    *word = (HgNameWord){.ascii = true};
    while ((end = word->east_asian ? end : add_ascii_letters(word, &code, text, end)) < text.length)
    {
        size_t next = end;
        int32_t character = hg_next_character(text, &next);

        if (hg_is_digit(character))
            word->has_digit = true;
        else if (character < 0x80 ? character != '\'' : !add_wide_character(word, character))
            break;
        code = character == '\'' ? code : extend_code(code, character);
        end = next;
    }
    word->text = hg_slice(text, start, end);
    word->roles = slots[find_slot(code)].roles;
    word->dotted = hg_byte_at(text, end) == '.';
}

static HgInitials
initials_level(const HgNameWord *word, bool mixed_case, bool is_last)
{
    bool is_short_name = word->roles & HG_ROLE_SHORT_NAME;

    if (word->letters == 0 || word->letters > 5 || word->east_asian)
        return HG_NOT_INITIALS;
    if (word->letters == 1)
        return HG_SURELY_INITIALS;
    if (word->dotted && word->letters <= (word->has_vowel ? 2U : 3U) && !(word->roles & HG_ROLE_PARTICLE) &&
        !(is_last && (is_short_name || word->has_vowel)))
        return HG_SURELY_INITIALS;
    if (mixed_case ? word->capitals < word->letters : is_short_name || !word->ascii)
        return HG_NOT_INITIALS;
    if (!word->has_vowel && !is_short_name)
        return HG_SURELY_INITIALS;
    if (word->letters == 2 || (mixed_case && word->letters == 3 && !is_short_name))
        return HG_MAYBE_INITIALS;
    return HG_NOT_INITIALS;
}

/* The "O'" of "O' Brien", but not the "Andre'" that stands for "André". */
static bool
is_elided(const HgNameWord *word)
{
    return word->letters == 1 && word->text.bytes[word->text.length - 1] == '\'' && !word->dotted;
}

void
hg_read_name_words(HgName *name, HgText text)
{
    bool has_capital = false;
    bool has_small_letter = false;
    bool in_braces = false;
    bool joined = false;
    bool after_comma = false;

    name->count = name->surname = name->roles = 0;
    for (size_t at = 0; at < text.length && name->count < HG_MAX_NAME_WORDS;)
    {
        HgNameWord *word = &name->words[name->count];
        int c = hg_byte_at(text, at);

        if (c < 0x80 && !hg_is_alphanumeric(c) && c != '\'')
        {
            in_braces = c == '{' || (in_braces && c != '}');
            after_comma |= c == ',' && !in_braces;
            joined = c == '-' || (joined && c != '}');
            at++;
            continue;
        }
        read_word(word, text, at);
        if (!word->letters && !word->has_digit)
        {
            if (!word->text.length)
                hg_next_character(text, &at);
            at += word->text.length;
            continue;
        }
        at += word->text.length;
        word->after_comma = after_comma && name->count > 0;
        word->joined = (joined || !word->letters) && !after_comma && name->count > 0;
        joined = in_braces || is_elided(word);
        after_comma = false;
        has_capital |= word->capitals > 0;
        has_small_letter |= word->small_letters > 0;
        name->roles |= word->roles;
        if (++name->count == HG_MAX_NAME_WORDS)
        {
            word->text.length += text.length - at;
            word->ascii = false;
        }
    }
    name->mixed_case = has_capital && has_small_letter;
    for (int i = 0; i < name->count; i++)
        name->words[i].initials = initials_level(&name->words[i], name->mixed_case, i == name->count - 1);
}
