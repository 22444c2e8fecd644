/*
 * The text is first cut into parts, at punctuation that no formula would hold in that place. A part is a
 * formula as a whole or not at all, so that R1-xCaxMnO3 yields no fragment.
 */
#include "core/text/splitter.h"

#include "core/text/lexicon.h"
#include "core/text/markup.h"
#include "core/text/symbols.h"
#include "core/text/unicode.h"

/* Brackets that are further apart or more deeply nested are plain punctuation. */
#define MAX_BRACKET_BYTES 160
#define MAX_DEPTH 4
/* Only in a chunk that is longer is there time to poll. */
#define POLL_BYTES 256

typedef struct Splitter
{
    HgVocabulary *vocabulary;
    HgIdVec *tokens;
    /* Tokens before this one are not from this text. */
    size_t first;
} Splitter;

static void split_parts(Splitter *splitter, HgText text, int depth);

static void
emit(Splitter *splitter, HgToken token)
{
    hg_push(splitter->vocabulary->arena, splitter->tokens, token);
}

static bool
is_alphanumeric(int c)
{
    return hg_is_alpha(c) || hg_is_digit(c);
}

static bool
is_word_character(int32_t character)
{
    if (character < 0x80)
        return is_alphanumeric(character);

    utf8proc_category_t category = utf8proc_category(character);

    return category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_NL;
}

static bool
is_opening(int c)
{
    return c == '(' || c == '[' || c == '{';
}

static bool
is_closing(int c)
{
    return c == ')' || c == ']' || c == '}';
}

/* The first byte from `at` on that is no mark. */
static int
visible_at(HgText text, size_t at)
{
    for (size_t end = at + 4; at < end && hg_is_mark(hg_byte_at(text, at));)
        at++;
    return hg_byte_at(text, at);
}

static int
visible_before(HgText text, size_t at)
{
    return at > 1 && hg_is_mark(text.bytes[at - 1]) ? hg_byte_at(text, at - 2) : hg_byte_at(text, at - 1);
}

static HgToken
punctuation(int32_t character, int next)
{
    if (is_opening(character) || is_closing(character))
        return is_opening(character) ? HG_OPEN : HG_CLOSE;
    switch (character)
    {
        case '-':
            return HG_HYPHEN;
        case '+':
            return HG_PLUS;
        case u'·':
            return HG_DOT;
        case '/':
        case '@':
            return HG_SLASH;
        case ',':
            return HG_COMMA;
        case ':':
            return next > ' ' || hg_is_mark(next) ? HG_COLON : HG_STOP;
        case '.':
        case ';':
        case '?':
        case '!':
        case u'—':
            return HG_STOP;
        case '=':
        case '<':
        case '>':
        case u'∼':
        case u'≃':
        case u'≈':
        case u'≤':
        case u'≥':
            return HG_RELATION;
        default:
            return HG_PUNCTUATION;
    }
}

/* Emits the character at `at` as punctuation, and returns the place after it. */
static size_t
emit_punctuation(Splitter *splitter, HgText text, size_t at)
{
    size_t start = at;
    int32_t character = hg_next_character(text, &at);
    bool is_possessive = character == '\'' && start > 0 && hg_to_lower((char) hg_byte_at(text, at)) == 's' &&
                         !is_alphanumeric(hg_byte_at(text, at + 1));

    if (character > ' ')
        emit(splitter, punctuation(character, hg_byte_at(text, at)));
    return at + is_possessive;
}

/* A paper on micro-Raman is one on Raman, whereas non-Fermi is not Fermi. */
static bool
is_kind_of_probe(HgForm prefix, HgForm word)
{
    return hg_listed(" micro nano magneto ", prefix.key) &&
           hg_listed(" raman arpes photoluminesc brillouin kerr hall seebeck squid xrd ftir ", word.key);
}

/* "anti-ferromagnetic" is one word, but "spin-liquid", "poly-Si" and "Co-doped" are two. */
static HgToken
join_prefix(Splitter *splitter, HgToken word)
{
    HgVocabulary *vocabulary = splitter->vocabulary;
    HgIdVec *tokens = splitter->tokens;

    if (tokens->count < splitter->first + 2 || tokens->items[tokens->count - 1] != HG_HYPHEN)
        return word;

    HgToken prefix = tokens->items[tokens->count - 2];
    const HgCandidate *symbol = hg_candidate(vocabulary, prefix);
    uint32_t roles = hg_token_roles(vocabulary, word);

    if (!(hg_token_roles(vocabulary, prefix) & HG_PREFIX) || roles & (HG_STOP_WORD | HG_NAME | HG_NAMED) ||
        (symbol && symbol->is_formula && roles & (HG_SUBSTANCE_CUE | HG_VETO)))
        return word;

    HgForm first = hg_vocabulary_form(vocabulary, hg_token_word(vocabulary, prefix));
    HgForm second = hg_vocabulary_form(vocabulary, hg_token_word(vocabulary, word));
    HgText head = first.spelling;
    HgText tail = second.spelling;
    char joined[2 * HG_MAX_TERM_BYTES + 1];

    if (tail.length < 3 || !hg_is_alpha(tail.bytes[0]) || hg_listed(" one two three ", tail) ||
        is_kind_of_probe(first, second))
        return word;
    memcpy(joined, head.bytes, head.length);
    joined[head.length] = '-';
    memcpy(joined + head.length + 1, tail.bytes, tail.length);
    tokens->count -= 2;
    return hg_word_token(vocabulary, (HgText){joined, head.length + 1 + tail.length});
}

/* The length of "band" in "bandgap", or 0 if the word is always one. */
static size_t
first_word_length(HgText spelling)
{
    char lower[32];
    size_t length = HG_MIN(spelling.length, sizeof lower);

    for (size_t i = 0; i < length; i++)
        lower[i] = hg_to_lower(spelling.bytes[i]);

    const HgEntry *entry = hg_lookup((HgText){lower, length});

    return entry ? entry->meaning_length : 0;
}

static void
emit_spelling(Splitter *splitter, HgText spelling)
{
    HgVocabulary *vocabulary = splitter->vocabulary;
    HgToken word = hg_word_token(vocabulary, spelling);
    size_t cut = hg_token_roles(vocabulary, word) & HG_TWO_WORDS ? first_word_length(spelling) : 0;

    if (cut)
    {
        emit(splitter, join_prefix(splitter, hg_word_token(vocabulary, hg_slice(spelling, 0, cut))));
        word = hg_word_token(vocabulary, hg_slice(spelling, cut, spelling.length));
    }
    emit(splitter, join_prefix(splitter, word));
}

/* A word runs through its subscripts, so that T_c is Tc, and a number through its decimal point. */
static size_t
emit_word(Splitter *splitter, HgText text, size_t at)
{
    char word[HG_MAX_TERM_BYTES + 4];
    size_t length = 0;

    while (at < text.length)
    {
        size_t next = at;
        int32_t character = hg_next_character(text, &next);
        bool is_point = character == '.' && length && hg_is_digit(word[length - 1]) &&
                        hg_is_digit(visible_at(text, next));

        if (!is_word_character(character) && !is_point && !hg_is_mark(character))
            break;
        if (at > POLL_BYTES)
            hg_poll();
        while (!hg_is_mark(character) && at < next && length < sizeof word)
            word[length++] = text.bytes[at++];
        at = next;
    }
    emit_spelling(splitter, (HgText){word, length});
    return at;
}

static void
emit_words(Splitter *splitter, HgText text)
{
    for (size_t at = 0; at < text.length;)
    {
        size_t next = at;

        if (at > POLL_BYTES)
            hg_poll();
        at = is_word_character(hg_next_character(text, &next)) ? emit_word(splitter, text, at)
                                                               : emit_punctuation(splitter, text, at);
    }
}

/* The place of the bracket that closes the one at `open`, or 0. */
static size_t
closing_bracket(HgText text, size_t open)
{
    size_t end = HG_MIN(text.length, open + MAX_BRACKET_BYTES);
    int depth = 0;

    for (size_t at = open; at < end; at++)
    {
        depth += is_opening(text.bytes[at]) - is_closing(text.bytes[at]);
        if (depth == 0)
            return at;
    }
    return 0;
}

/* Whether a term such as x, 2y or delta starts here, rather than a word. */
static bool
starts_variable(HgText text, size_t at)
{
    for (size_t end = at + 8;
         at < end && strchr("0123456789.\1\3", hg_byte_at(text, at)) && at < text.length;)
        at++;

    HgText rest = hg_slice(text, at, text.length);
    int first = hg_byte_at(rest, 0);

    if (hg_text_starts_with(rest, hg_text("δ")) || hg_text_starts_with(rest, hg_text("delta")))
        return true;
    return first && strchr("xyzd", first) && !hg_is_lower(hg_byte_at(rest, 1));
}

/* The slash of Mg1/3Nb2/3, but not that of SiO2/300nm. */
static bool
is_fraction_bar(HgText text, size_t at)
{
    size_t end = at + 1;

    while (end < at + 3 && hg_is_digit(hg_byte_at(text, end)))
        end++;

    int next = hg_byte_at(text, end);

    return end > at + 1 && hg_is_digit(hg_byte_at(text, at - 1)) && !hg_is_lower(next) &&
           !hg_is_digit(next) && next != '.';
}

static bool
is_water(HgText text, size_t at)
{
    at += strchr("xyn", hg_byte_at(text, at)) && at < text.length;
    return hg_byte_at(text, at) == 'H' && visible_at(text, at + 1) == '2';
}

/* Whether ASCII punctuation inside a part may belong to a formula. */
static bool
may_be_in_formula(HgText text, size_t at)
{
    int before = visible_before(text, at);
    int after = visible_at(text, at + 1);
    bool after_amount = hg_is_digit(before) || (before >= 'x' && before <= 'z');

    switch (text.bytes[at])
    {
        case '.':
            return hg_is_digit(after) || is_water(text, at + 1);
        case '-':
            return after_amount && starts_variable(text, at + 1);
        case '+':
            return !is_alphanumeric(after) || (after_amount && starts_variable(text, at + 1));
        case '/':
            return is_fraction_bar(text, at);
        case '*':
            return hg_is_digit(after) || is_water(text, at + 1);
        default:
            /* A bracket that lacks its partner in the middle of a formula spoils all of it. */
            return (is_opening(text.bytes[at]) && hg_is_upper(after) && before < 0x80 &&
                    is_alphanumeric(before)) ||
                   (is_closing(text.bytes[at]) &&
                    (is_alphanumeric(after) || hg_is_mark(hg_byte_at(text, at + 1))));
    }
}

static size_t
part_end(HgText text, size_t start)
{
    bool in_script = false;

    for (size_t at = start; at < text.length;)
    {
        size_t next = at;
        int32_t character = hg_next_character(text, &next);
        size_t close = is_opening(character) && !in_script ? closing_bracket(text, at) : 0;

        if (at > POLL_BYTES)
            hg_poll();
        if (hg_is_mark(character))
            in_script = character != HG_SCRIPT_END;
        else if (close)
            next = close + 1;
        else if (!in_script && !is_word_character(character) &&
                 !(at > start &&
                   (character < 0x80 ? may_be_in_formula(text, at) : character == u'·' || character == u'±')))
            return at;
        at = next;
    }
    return text.length;
}

static bool
emit_formula(Splitter *splitter, HgText text)
{
    int first = hg_byte_at(text, 0);
    HgToken token =
        hg_is_lower(first) || first >= 0x80 ? HG_NONE : hg_formula_token(splitter->vocabulary, text);

    if (token != HG_NONE)
        emit(splitter, token);
    return token != HG_NONE;
}

/* Whether what closes a part is a remark, not a group: Si(111), Co(2nm), BiFeO3(BFO), Fe(Co), iron(III). */
static bool
is_remark(HgText head, HgText inside)
{
    size_t capitals = 0;

    while (hg_is_upper(hg_byte_at(inside, capitals)))
        capitals++;
    if (hg_is_lower(head.bytes[0]) || hg_is_miller_index(inside))
        return true;
    if (capitals == inside.length)
        return capitals != 2 && !hg_listed(" SCN NCS ", inside);
    return capitals == 1 && inside.length == 2 && hg_is_lower(inside.bytes[1]);
}

static void
emit_bracketed(Splitter *splitter, HgText inside, int depth)
{
    emit(splitter, HG_OPEN);
    split_parts(splitter, inside, depth + 1);
    emit(splitter, HG_CLOSE);
}

/* A formula or word with brackets at its end. */
static bool
emit_with_remark(Splitter *splitter, HgText part, int depth)
{
    size_t open = part.length - 1;

    while (open > 0 && !is_opening(part.bytes[open]) && part.length - open < MAX_BRACKET_BYTES)
        open--;
    if (open == 0 || closing_bracket(part, open) != part.length - 1)
        return false;

    HgText head = hg_slice(part, 0, open);
    HgText inside = hg_slice(part, open + 1, part.length - 1);

    if (!is_remark(head, inside))
    {
        if (emit_formula(splitter, part))
            return true;
        /* What is left is a thickness, or else a group that could not be read. */
        if (!hg_is_digit(hg_byte_at(inside, 0)) && inside.length > 1)
            return false;
    }
    if (!emit_formula(splitter, head))
        emit_words(splitter, head);
    emit_bracketed(splitter, inside, depth);
    return true;
}

/* The count after the brackets of [Co/Ni]3 or (SrTiO3)n. */
static bool
is_repeat_count(HgText text)
{
    size_t start = hg_byte_at(text, 0) == HG_SUBSCRIPT;

    return start ? memchr(text.bytes, HG_SCRIPT_END, text.length) == text.bytes + text.length - 1
                 : text.length <= 2 && !hg_is_upper(hg_byte_at(text, 0)) && !hg_is_upper(hg_byte_at(text, 1));
}

/* The share of a solid solution's member: 0.3PbTiO3. */
static size_t
share_length(HgText part)
{
    size_t length = 2;

    if (!hg_text_starts_with(part, hg_text("0.")))
        return 0;
    while (length < 8 && hg_is_digit(hg_byte_at(part, length)))
        length++;
    return hg_is_upper(hg_byte_at(part, length)) && part.length > length + 3 ? length : 0;
}

/* The end of a surface's index that more follows, as in (001)SrTiO3 and GaAs(111)B, or 0. */
static size_t
inner_surface_end(HgText part)
{
    const char *bracket = memchr(part.bytes, '(', part.length);
    size_t open = bracket ? (size_t) (bracket - part.bytes) : 0;
    size_t close = bracket ? closing_bracket(part, open) : 0;

    return close && hg_is_upper(hg_byte_at(part, close + 1)) &&
                   hg_is_miller_index(hg_slice(part, open + 1, close))
               ? close + 1
               : 0;
}

static void
emit_part(Splitter *splitter, HgText part, int depth)
{
    size_t close = is_opening(part.bytes[0]) && depth < MAX_DEPTH ? closing_bracket(part, 0) : 0;
    size_t share = share_length(part);

    if (close && is_repeat_count(hg_slice(part, close + 1, part.length)))
    {
        emit_bracketed(splitter, hg_slice(part, 1, close), depth);
        emit_words(splitter, hg_slice(part, close + 1, part.length));
        return;
    }
    emit_words(splitter, hg_slice(part, 0, share));
    part = hg_slice(part, share, part.length);
    if (is_closing(part.bytes[part.length - 1]) && depth < MAX_DEPTH &&
        emit_with_remark(splitter, part, depth))
        return;
    if (!emit_formula(splitter, part))
        emit_words(splitter, part);
}

static void
split_parts(Splitter *splitter, HgText text, int depth)
{
    for (size_t at = 0; at < text.length;)
    {
        size_t end = part_end(text, at);
        size_t surface = inner_surface_end(hg_slice(text, at, end));

        if (end > POLL_BYTES)
            hg_poll();
        if (surface)
            emit_part(splitter, hg_slice(text, at, at + surface), depth);
        at += surface;
        if (end > at)
            emit_part(splitter, hg_slice(text, at, end), depth);
        at = end < text.length ? emit_punctuation(splitter, text, end) : end;
    }
}

void
hg_split(HgVocabulary *vocabulary, HgIdVec *tokens, HgText marked)
{
    Splitter splitter = {vocabulary, tokens, tokens->count};
    size_t plain = hg_is_upper(hg_byte_at(marked, 0)) && marked.length > 4;

    while (plain <= HG_MAX_TERM_BYTES && hg_is_lower(hg_byte_at(marked, plain)))
        plain++;
    /* Most chunks are one word, which is too long for a symbol. */
    if (plain && plain == marked.length)
        emit_spelling(&splitter, marked);
    else
        split_parts(&splitter, marked, 0);
}
