#include "core/words/word_splitter.h"

static HgToken
punctuation(int32_t character, int next)
{
    if (hg_is_opening(character) || hg_is_closing(character))
        return hg_is_opening(character) ? HG_OPEN : HG_CLOSE;
    switch (character)
    {
        case '-':
            return HG_HYPHEN;
        case '%':
        case u'°':
        case u'×':
            return HG_MEASURE_SIGN;
        case '+':
        case u'±':
            return HG_PLUS;
        case u'·':
            return HG_MIDDLE_DOT;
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

size_t
hg_emit_punctuation(HgSplitter *splitter, HgText text, size_t at)
{
    size_t start = at;
    int32_t character = hg_next_character(text, &at);
    bool is_possessive = character == '\'' && start > 0 && hg_to_lower((char) hg_byte_at(text, at)) == 's' &&
                         !hg_is_alphanumeric(hg_byte_at(text, at + 1));

    if (character > ' ')
        hg_emit(splitter, punctuation(character, hg_byte_at(text, at)));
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
join_prefix(HgSplitter *splitter, HgToken word)
{
    HgVocabulary *vocabulary = splitter->vocabulary;
    HgIdVec *tokens = splitter->tokens;

    if (tokens->count < splitter->first + 2 || tokens->items[tokens->count - 1] != HG_HYPHEN)
        return word;

    HgToken prefix = tokens->items[tokens->count - 2];
    uint32_t roles = hg_token_roles(vocabulary, word);

    if (!(hg_token_roles(vocabulary, prefix) & HG_PREFIX) || roles & HG_STOP_WORD ||
        vocabulary->recogniser->stays_apart(vocabulary->state, prefix, roles))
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
    return hg_lexeme(&hg_english, (HgText){lower, length})->meaning_length;
}

void
hg_emit_spelling(HgSplitter *splitter, HgText spelling)
{
    HgVocabulary *vocabulary = splitter->vocabulary;
    HgToken word = hg_word_token(vocabulary, spelling);
    size_t cut = hg_token_roles(vocabulary, word) & HG_TWO_WORDS ? first_word_length(spelling) : 0;

    if (cut)
    {
        hg_emit(splitter, join_prefix(splitter, hg_word_token(vocabulary, hg_slice(spelling, 0, cut))));
        word = hg_word_token(vocabulary, hg_slice(spelling, cut, spelling.length));
    }
    hg_emit(splitter, join_prefix(splitter, word));
}

/* A word runs through its subscripts, so that T_c is Tc, and a number through its decimal point. */
static size_t
emit_word(HgSplitter *splitter, HgText text, size_t at)
{
    char word[HG_MAX_TERM_BYTES + 4];
    size_t length = 0;

    while (at < text.length)
    {
        size_t next = at;
        int32_t character = hg_next_character(text, &next);
        bool is_point = character == '.' && length && hg_is_digit(word[length - 1]) &&
                        hg_is_digit(hg_visible_at(text, next));

        if (!hg_is_word_character(character) && !is_point && !hg_is_mark(character))
            break;
        if (at > HG_POLL_BYTES)
            hg_poll();
        while (!hg_is_mark(character) && at < next && length < sizeof word)
            word[length++] = text.bytes[at++];
        at = next;
    }
    hg_emit_spelling(splitter, (HgText){word, length});
    return at;
}

void
hg_emit_words(HgSplitter *splitter, HgText text)
{
    for (size_t at = 0; at < text.length;)
    {
        size_t next = at;

        if (at > HG_POLL_BYTES)
            hg_poll();
        at = hg_is_word_character(hg_next_character(text, &next)) ? emit_word(splitter, text, at)
                                                                  : hg_emit_punctuation(splitter, text, at);
    }
}
