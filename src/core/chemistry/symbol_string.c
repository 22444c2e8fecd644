#include "core/chemistry/symbol_string.h"

#include "core/chemistry/elements.h"
#include "core/chemistry/joints.h"
#include "core/words/lexicon.h"
#include "core/words/markup.h"
#include "core/words/unicode.h"

/* What plain text, and Web of Science, write for a character. */
static const struct
{
    const char *words;
    int32_t character;
} spelled_out[] = {{"delta", u'δ'}, {"center dot", u'·'}, {"centerdot", u'·'}, {"+/-", '+'}};

/* 0 for a character that no formula has. */
static int
one_byte_for(int32_t character)
{
    switch (character)
    {
        case u'δ':
        case u'Δ':
        case u'ε':
        case u'∂':
            return HG_DELTA_SIGN;
        case u'α':
        case u'β':
        case u'γ':
            return 'a' + character - u'α';
        case u'·':
            return HG_DOT_SIGN;
        case u'±':
            return '+';
        case '[':
        case '{':
            return '(';
        case ']':
        case '}':
            return ')';
        default:
            return character > ' ' && character < 0x7F && character != HG_DELTA_SIGN ? character : 0;
    }
}

static int32_t
next_character(HgText marked, size_t *at)
{
    for (size_t i = 0; i < HG_LENGTH(spelled_out) && !hg_is_upper(marked.bytes[*at]); i++)
        if (marked.bytes[*at] == spelled_out[i].words[0] &&
            hg_text_starts_with(hg_slice(marked, *at, marked.length), hg_text(spelled_out[i].words)))
        {
            *at += strlen(spelled_out[i].words);
            return spelled_out[i].character;
        }
    return hg_next_character(marked, at);
}

/* A superscript may be a charge, a mass number or an oxidation state. None is part of the key. */
static bool
skip_superscript(HgText marked, size_t *at, unsigned *notation)
{
    unsigned kind = HG_HAS_LABEL;

    for (int c; (c = hg_byte_at(marked, (*at)++)) != HG_SCRIPT_END;)
        if (c == '+' || c == '-')
            kind = HG_HAS_CHARGE;
        else if (!hg_is_digit(c) && c != 'I' && c != 'V')
            return false;
    *notation |= HG_HAS_SUPERSCRIPT | kind;
    return true;
}

int
hg_symbol_at(const HgSymbolString *string, int at, int *length)
{
    int element = 0;

    if (string->in_subscript[at])
        return 0;
    if (!string->in_subscript[at + 1] && hg_is_lower(string->text[at + 1]))
        element = hg_element_number(string->text[at], string->text[at + 1]);
    *length = element ? 2 : 1;
    return element ? element : hg_element_number(string->text[at], 0);
}

/* The y of Dy is no variable. */
static bool
is_lone_letter(const HgSymbolString *string, int at)
{
    int length = 0;

    return hg_is_lower(string->text[at]) && !(at && hg_symbol_at(string, at - 1, &length) && length == 2);
}

unsigned
hg_written_variables(const HgSymbolString *string)
{
    unsigned variables = 0;

    for (int at = 0; at < string->length; at++)
        if (hg_is_variable_letter(string->text[at]) && is_lone_letter(string, at))
            variables |= 1U << (string->text[at] - 'x');
    return variables;
}

/* Any other letter is a variable only if it is part of a sum, as in Fe1-aCoa and Srn+1TinO3n+1. */
static void
rename_other_variables(HgSymbolString *string)
{
    char *text = string->text;

    for (int sign = 1; sign < string->length; sign++)
    {
        if (text[sign] != '+' && text[sign] != '-')
            continue;

        int at = sign + (text[sign + 1] == '1' ? -1 : 1);
        char letter = text[at];

        if (!is_lone_letter(string, at) || letter == 'd' || letter >= 'x' || hg_is_lower(text[at + 1]))
            continue;

        int unused = __builtin_ctz(~hg_written_variables(string));

        for (int i = 0; i < string->length && unused < 3; i++)
            if (text[i] == letter && is_lone_letter(string, i))
                text[i] = (char) ('x' + unused);
    }
}

/* The Tx of an MXene stands for whatever covers its surface. MoOX is MoOx, but TiOX is a family. */
static void
read_ending(HgSymbolString *string, unsigned *notation)
{
    char *end = string->text + string->length;
    int length = 0;

    if (string->length < 4)
        return;

    char *letter = end - 1 - (end[-1] == ')' && end[-3] == '(');
    char *tail = letter - (end - letter);
    char *before = tail;

    if (*letter != 'X' && !hg_is_variable_letter(*letter))
        return;
    while (before > string->text && strchr("()0123456789", before[-1]))
        before--;

    int first = hg_symbol_at(string, string->text[0] == '(', &length);

    if (*tail == 'T' && before > string->text && strchr("CN", before[-1]) && first &&
        hg_element_is(first, HG_TRANSITION))
    {
        string->length = (int) (tail - string->text);
        tail[0] = tail[1] = '\0';
        *notation |= HG_HAS_TERMINATION;
    }
    else if (hg_listed(" MoOX NiOX SiOX SnOX AlOX ZnOX CoOX MnOX CuOX TaOX IrOX RuOX ",
                       hg_text(string->text)))
        end[-1] = 'x';
}

bool
hg_load_symbols(HgSymbolString *string, HgText marked, unsigned *notation)
{
    bool in_subscript = false;
    int length = 0;

    for (size_t at = 0, start; (start = at) < marked.length;)
    {
        int32_t character = next_character(marked, &at);

        if (character == HG_SUPERSCRIPT && !skip_superscript(marked, &at, notation))
            return false;
        if (hg_is_mark(character))
        {
            in_subscript = character == HG_SUBSCRIPT;
            *notation |= in_subscript ? HG_HAS_SUBSCRIPT : 0;
            continue;
        }
        if ((character == ' ' && length && string->text[length - 1] == ',') ||
            (character == '-' && hg_hyphen_marks_amount(marked, start)))
            continue;
        if (length == HG_MAX_FORMULA_BYTES || !one_byte_for(character))
            return false;
        if (in_subscript && character >= 'X' && character <= 'Z')
            character += 'x' - 'X';
        /* The α of Cα must not make calcium. */
        string->in_subscript[length] = in_subscript || (character >= u'α' && character <= u'γ');
        string->text[length++] = (char) one_byte_for(character);
    }
    string->length = length;
    string->text[length] = string->text[length + 1] = '\0';
    string->in_subscript[length] = string->in_subscript[length + 1] = false;
    rename_other_variables(string);
    read_ending(string, notation);
    return length > 0;
}
