/*
 * A name is known by its letters alone: folded, with Greek spelled out, and without what parts its words, so
 * that "TNF-α", "TNF alpha" and "TNFalpha" are all "tnfalpha". These are kept sorted, and each word of a text
 * narrows the range of those that can still match. Where a whole name's letters are met, the two shapes are
 * compared, so that "a 2" is not A2 nor "proteins" protein S. Plurals and uninverted headings are further
 * entries of their alias, which count only where no entry fits as it was given.
 */
#include "core/words/aliases.h"

#include "core/base/lists.h"
#include "core/words/fold.h"
#include "core/words/variants.h"
#include "core/words/word_splitter.h"

#define POLL_TOKENS 256

/* Bit i of each tells of the place before letter i. */
typedef struct Shape
{
    uint64_t capitals;
    uint64_t gaps;
    /* Gaps that the other spelling must have too, or may lack only where letter case shows the place. */
    uint64_t firm_gaps;
    uint64_t loose_gaps;
    uint64_t full_stops;
} Shape;

typedef struct Entry
{
    Shape shape;
    uint32_t alias;
    bool case_sensitive;
    bool is_derived;
} Entry;

typedef struct Word
{
    uint64_t capitals;
    /* The sorted entries that start with it. */
    HgRange entries;
} Word;

/* The recogniser's state. */
typedef struct Search
{
    const HgAliases *aliases;
    HgVocabulary *vocabulary;
    bool as_given;
    /* By form. */
    HG_VEC(Word) words;
    HgStrings letters;
    HgBuffer buffers[2];
} Search;

struct HgAliases
{
    HgRecogniser recogniser;
    HgArena *arena;
    HgTokenizer *tokenizer;
    Search search;
    HgBuffer upright;
    HgStrings inflections;
    uint32_t count;
    HG_VEC(Entry) entries;
    HgStrings letters;
    /* The entries by their letters; NULL until all are added. */
    const uint32_t *order;
};

static uint64_t
bit(size_t offset)
{
    return offset < 64 ? UINT64_C(1) << offset : 0;
}

static HgText
sorted_letters(const HgAliases *aliases, uint32_t place)
{
    return hg_strings_get(&aliases->letters, aliases->order[place]);
}

/* The first place of the range whose letters from `offset` start with the piece, or else the first past them.
 */
static uint32_t
bound(const HgAliases *aliases, HgRange range, size_t offset, HgText piece, bool past)
{
    while (range.first < range.end)
    {
        uint32_t middle = range.first + (range.end - range.first) / 2;
        HgText letters = sorted_letters(aliases, middle);

        if (hg_text_compare(hg_slice(letters, offset, HG_MIN(letters.length, offset + piece.length)), piece) <
            past)
            range.first = middle + 1;
        else
            range.end = middle;
    }
    return range.first;
}

static HgRange
narrow(const HgAliases *aliases, HgRange range, size_t offset, HgText piece)
{
    range.first = bound(aliases, range, offset, piece, false);
    if (range.first < range.end)
    {
        HgText letters = sorted_letters(aliases, range.first);

        range.end = hg_text_starts_with(hg_slice(letters, offset, letters.length), piece)
                        ? bound(aliases, range, offset, piece, true)
                        : range.first;
    }
    return range;
}

/* Appends the letters of a word, and returns its capitals. Typists write ß for β where German has none. */
static uint64_t
put_letters(HgArena *arena, HgBuffer *out, HgBuffer *folded, HgText spelling)
{
    uint64_t capitals = 0;

    for (size_t start = 0, at = 0; at < spelling.length; start = at)
    {
        int32_t character = hg_next_character(spelling, &at);

        capitals |= utf8proc_isupper(character) ? bit(out->count) : 0;
        if (character == u'ß' && !hg_is_lower(hg_byte_at(spelling, start - 1)))
            hg_append(arena, out, "beta", 4);
        else if (character >= 0x80)
            hg_plain_word(arena, out, hg_fold_into(arena, folded, hg_slice(spelling, start, at)));
        else if (character != '-' && character != ' ' && !hg_is_opening(character) &&
                 !hg_is_closing(character))
            hg_push(arena, out, (char) character);
    }
    return capitals;
}

static void
learn_new_words(Search *search)
{
    const HgAliases *aliases = search->aliases;
    HgArena *arena = search->vocabulary->arena;
    HgBuffer *letters = &search->buffers[0];
    HgBuffer *plain = &search->buffers[1];

    while (search->words.count < search->vocabulary->forms.count)
    {
        HgText spelling = hg_vocabulary_form(search->vocabulary, (uint32_t) search->words.count).spelling;

        hg_poll();
        letters->count = 0;

        Word word = {.capitals = put_letters(arena, letters, plain, spelling)};

        plain->count = 0;
        hg_plain_word(arena, plain, hg_buffer_text(letters));
        if (aliases->order && plain->count)
            word.entries =
                narrow(aliases, (HgRange){0, (uint32_t) aliases->entries.count}, 0, hg_buffer_text(plain));
        hg_strings_add(arena, &search->letters, hg_buffer_text(plain));
        hg_push(arena, &search->words, word);
    }
}

static HgText
letters_of(const Search *search, HgToken token)
{
    return hg_strings_get(&search->letters, hg_token_word(search->vocabulary, token));
}

static uint32_t
next_word(HgIds tokens, uint32_t at)
{
    while (at < tokens.count && hg_is_punctuation(tokens.items[at]))
        at++;
    return at;
}

/* A space stays between two numbers: "IL-1, 2" is not IL-12. */
static bool
are_numbers(HgText left, HgText right)
{
    return hg_is_digit(hg_byte_at(left, left.length - 1)) && hg_is_digit(hg_byte_at(right, 0));
}

/* Of the gap between the words at `from` and `to`. */
static void
add_gap(const Search *search, HgIds tokens, uint32_t from, uint32_t to, uint64_t place, Shape *shape)
{
    HgText left = letters_of(search, tokens.items[from]);
    HgText right = letters_of(search, tokens.items[to]);
    uint32_t roles = hg_token_roles(search->vocabulary, tokens.items[from]) |
                     hg_token_roles(search->vocabulary, tokens.items[to]);
    bool before_number = hg_is_digit(hg_byte_at(right, 0));
    bool at_number = before_number || hg_is_digit(hg_byte_at(left, left.length - 1));
    bool is_space = to == from + 1;
    bool is_firm = is_space && roles & HG_STOP_WORD;

    for (uint32_t at = from + 1; at < to; at++)
    {
        HgToken gap = tokens.items[at];
        /* "D(3)", but not "D (3 mg)" */
        bool encloses = !before_number || (to + 1 < tokens.count && tokens.items[to + 1] == HG_CLOSE);

        is_firm |= gap != HG_HYPHEN && gap != HG_CLOSE && !(gap == HG_OPEN && encloses);
        shape->full_stops |= gap == HG_STOP && (left.length > 2 || before_number) ? place : 0;
    }
    shape->gaps |= place;
    shape->firm_gaps |= is_firm ? place : 0;
    shape->loose_gaps |= !at_number && HG_MIN(left.length, right.length) < 2U + is_space ? place : 0;
}

/* Of the words from `start`, which is one, up to `end`. Leaves their letters in the first buffer. */
static Shape
describe(Search *search, HgIds tokens, uint32_t start, uint32_t end)
{
    HgArena *arena = search->vocabulary->arena;
    HgBuffer *letters = &search->buffers[0];
    Shape shape = {0};

    letters->count = 0;
    for (uint32_t at = start, last = start; at < end; last = at, at = next_word(tokens, at + 1))
    {
        HgText word = letters_of(search, tokens.items[at]);

        if (are_numbers(hg_buffer_text(letters), word))
            hg_push(arena, letters, ' ');
        if (at > start)
            add_gap(search, tokens, last, at, bit(letters->count), &shape);
        shape.capitals |= search->words.items[hg_token_word(search->vocabulary, tokens.items[at])].capitals *
                          bit(letters->count);
        hg_append(arena, letters, word.bytes, word.length);
    }
    return shape;
}

/* Whether `joined` may lack those gaps of `parted` that it does, as "NFκB" and "kappaB" may. */
static bool
may_close_gaps(const Shape *parted, const Shape *joined, const Shape *text)
{
    uint64_t shown = text->capitals << 1 | (joined->capitals & ~(joined->capitals << 1));

    return !(~joined->gaps & (parted->firm_gaps | (parted->loose_gaps & ~shown)));
}

/* 0 if the entry does not fit a text with its letters, and otherwise the more the closer it is. */
static int
fit(const Entry *entry, const Shape *text)
{
    const Shape *alias = &entry->shape;

    if ((entry->case_sensitive && alias->capitals != text->capitals) ||
        text->full_stops & ~alias->firm_gaps || !may_close_gaps(alias, text, text) ||
        !may_close_gaps(text, alias, text))
        return 0;
    return 1 + !entry->is_derived + 2 * (alias->gaps == text->gaps);
}

/* The entries of the range have the letters of the span, then those with more. Better fits replace the spans.
 */
static void
take_entries(Search *search, HgIds tokens, HgSpan span, HgRange range, size_t length, HgSpans *spans)
{
    const HgAliases *aliases = search->aliases;
    Shape text = describe(search, tokens, span.start, span.end);
    int best = 0;

    for (uint32_t at = range.first; at < range.end && sorted_letters(aliases, at).length == length; at++)
    {
        const Entry *entry = &aliases->entries.items[aliases->order[at]];
        bool is_wanted = entry->alias < aliases->count && !(search->as_given && entry->is_derived);
        int closeness = is_wanted ? fit(entry, &text) : 0;

        if (closeness == 0 || closeness < best)
            continue;
        while (closeness > best && spans->count && spans->items[spans->count - 1].start == span.start)
            spans->count--;
        best = closeness;
        span.entity =
            hg_entity_form(search->vocabulary, (HgText){(const char *) &entry->alias, sizeof entry->alias},
                           hg_text(""), HG_FORM_ALIAS);
        if (spans->count == 0 || memcmp(&spans->items[spans->count - 1], &span, sizeof span) != 0)
            hg_push(search->vocabulary->arena, spans, span);
        hg_poll();
    }
}

static void
find_longest(Search *search, HgIds tokens, uint32_t start, HgRange range, HgSpans *spans)
{
    const HgAliases *aliases = search->aliases;
    HgText word = letters_of(search, tokens.items[start]);
    size_t length = word.length;

    for (uint32_t at = start; range.first < range.end; length += word.length)
    {
        HgText last = word;

        if (sorted_letters(aliases, range.first).length == length)
            take_entries(search, tokens, (HgSpan){.start = start, .end = at + 1}, range, length, spans);
        at = next_word(tokens, at + 1);
        if (at == tokens.count || (word = letters_of(search, tokens.items[at])).length == 0)
            return;
        if (are_numbers(last, word))
            range = narrow(aliases, range, length++, hg_text(" "));
        range = narrow(aliases, range, length, word);
    }
}

static void
find_aliases(void *state, HgIds tokens, HgTokenizerOptions options, HgSpans *spans)
{
    Search *search = state;

    search->as_given = options.as_given;
    if (options.aliases)
        learn_new_words(search);
    for (uint32_t at = 0; at < tokens.count && options.aliases; at++)
    {
        if (at % POLL_TOKENS == 0)
            hg_poll();
        if (hg_is_punctuation(tokens.items[at]))
            continue;

        HgRange range = search->words.items[hg_token_word(search->vocabulary, tokens.items[at])].entries;
        size_t before = spans->count;

        if (range.first < range.end)
            find_longest(search, tokens, at, range, spans);
        if (spans->count > before)
            at = spans->items[before].end - 1;
    }
}

static void *
start(const HgRecogniser *recogniser, HgVocabulary *vocabulary)
{
    return hg_boxed(vocabulary->arena, Search,
                    {.aliases = (const HgAliases *) recogniser, .vocabulary = vocabulary});
}

HgAliases *
hg_aliases_create(HgArena *arena, HgTokenizer *tokenizer)
{
    HgAliases *aliases = hg_new(arena, HgAliases, 1);

    *aliases = (HgAliases){{.start = start, .find = find_aliases},
                           arena,
                           tokenizer,
                           .search = {.aliases = aliases, .vocabulary = hg_vocabulary(tokenizer)}};
    return aliases;
}

static void
add_entry(HgAliases *aliases, HgText text, bool is_derived, bool case_sensitive)
{
    HgIds tokens = hg_split_text(aliases->tokenizer, text);

    learn_new_words(&aliases->search);

    Shape shape = describe(&aliases->search, tokens, next_word(tokens, 0), tokens.count);

    hg_strings_add(aliases->arena, &aliases->letters, hg_buffer_text(&aliases->search.buffers[0]));
    hg_push(aliases->arena, &aliases->entries, (Entry){shape, aliases->count, case_sensitive, is_derived});
}

void
hg_add_alias(HgAliases *aliases, HgText text, bool case_sensitive)
{
    HgStrings *others = &aliases->inflections;

    aliases->upright.count = others->bytes.count = others->ends.count = 0;
    hg_uninvert(aliases->arena, &aliases->upright, text);

    HgText upright = hg_buffer_text(&aliases->upright);
    bool is_acronym = hg_inflect(aliases->arena, others, upright);

    add_entry(aliases, text, false, case_sensitive);
    if (upright.length < text.length)
        add_entry(aliases, upright, true, case_sensitive);
    for (uint32_t i = 0; i < hg_strings_count(others); i++)
        add_entry(aliases, hg_strings_get(others, i), true, case_sensitive || is_acronym);
    aliases->count++;
}

const HgRecogniser *
hg_alias_recogniser(HgAliases *aliases)
{
    hg_reserve(aliases->arena, &aliases->letters.bytes, 0);
    aliases->order = hg_strings_order(aliases->arena, &aliases->letters);
    return &aliases->recogniser;
}

void
hg_limit_aliases(HgAliases *aliases, uint32_t count)
{
    aliases->count = count;
}
