/*
 * Text is cut at blanks into chunks. The tokens of a chunk depend on its bytes alone, so they are cached, and
 * only about one chunk in thirty is read for markup and split. The recogniser then picks the entities.
 */
#include "core/words/tokenizer.h"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

#include "core/words/markup_extent.h"
#include "core/words/symbols.h"
#include "core/words/word_splitter.h"

#define KEY_WORDS 4
#define KEY_BYTES (KEY_WORDS * sizeof(uint64_t))
#define SLOT_TOKENS 7

/* The cache starts small, for callers with one short text, and grows to 8 MB. */
#define MIN_SLOT_BITS 6
#define MAX_SLOT_BITS 17
/* Chunks are found this many bytes at a time, and their slots fetched from memory meanwhile. */
#define BLOCK_BYTES 512

/* The bytes of a chunk, padded with zeroes. */
typedef struct Key
{
    uint64_t words[KEY_WORDS];
} Key;

/* One cache line. */
typedef struct Slot
{
    Key key;
    HgToken tokens[SLOT_TOKENS];
    uint16_t count;
    /* Its markup may go on past the next blank. */
    bool is_open;
} Slot;

struct HgTokenizer
{
    HgVocabulary vocabulary;
    /* In pairs. A new chunk enters the second slot, and moves to the first when it is seen again. */
    Slot *slots;
    void *slot_memory;
    int slot_bits;
    size_t misses;
    HgBuffer marked;
    HgIdVec tokens;
    const HgRecogniser *second;
    void *second_state;
    /* Of each recogniser. */
    HgSpans spans[2];
    HgIdVec forms;
};

typedef struct Chunk
{
    Key key;
    uint64_t hash;
    size_t start;
    size_t end;
    /* The comma or full stop after it, or 0. Words are cached without, so that each needs one slot. */
    HgToken last;
} Chunk;

static void
reset_cache(HgTokenizer *tokenizer, int slot_bits)
{
    char *memory = hg_alloc_zeroed(tokenizer->vocabulary.arena, ((size_t) 1 << slot_bits) + 2, sizeof(Slot));

    hg_free(tokenizer->slot_memory);
    tokenizer->slot_memory = memory;
    /* Processors fetch the two lines of an aligned pair together. */
    tokenizer->slots = (Slot *) (memory + (2 * sizeof(Slot) - (uintptr_t) memory % (2 * sizeof(Slot))));
    tokenizer->slot_bits = slot_bits;
    tokenizer->misses = 0;
}

static void
grow_cache_if_crowded(HgTokenizer *tokenizer)
{
    size_t slot_count = (size_t) 1 << tokenizer->slot_bits;

    if (tokenizer->slot_bits < MAX_SLOT_BITS && tokenizer->misses > slot_count / 2)
        reset_cache(tokenizer, HG_MIN(tokenizer->slot_bits + 3, MAX_SLOT_BITS));
}

HgTokenizer *
hg_tokenizer_create(HgArena *arena, const HgRecogniser *recogniser)
{
    HgTokenizer *tokenizer = hg_new0(arena, HgTokenizer, 1);

    tokenizer->vocabulary.arena = arena;
    tokenizer->vocabulary.stemmer = hg_stemmer_create(arena);
    tokenizer->vocabulary.recogniser = recogniser;
    tokenizer->vocabulary.state = recogniser->start(recogniser, &tokenizer->vocabulary);
    reset_cache(tokenizer, MIN_SLOT_BITS);
    return tokenizer;
}

void
hg_add_recogniser(HgTokenizer *tokenizer, const HgRecogniser *recogniser)
{
    tokenizer->second = recogniser;
    tokenizer->second_state = recogniser->start(recogniser, &tokenizer->vocabulary);
}

HgVocabulary *
hg_vocabulary(HgTokenizer *tokenizer)
{
    return &tokenizer->vocabulary;
}

/* A chunk that is too long for a key gets that of its first bytes. */
static inline void
describe_chunk(Chunk *chunk, HgText text, size_t start, size_t end)
{
    static const uint64_t masks[2 * KEY_WORDS] = {UINT64_MAX, UINT64_MAX, UINT64_MAX, UINT64_MAX};
    size_t length = HG_MIN(end - start, KEY_BYTES);
    Key key = {0};
    Key mask;

    if (start + KEY_BYTES <= text.length)
        memcpy(&key, text.bytes + start, KEY_BYTES);
    else
        memcpy(&key, text.bytes + start, length);
    memcpy(&mask, (const char *) masks + KEY_BYTES - length, KEY_BYTES);
    for (int i = 0; i < KEY_WORDS; i++)
        key.words[i] &= mask.words[i];

    uint64_t mixed =
        (key.words[0] + 3 * key.words[2]) * 0x9E3779B97F4A7C15U + key.words[1] + 5 * key.words[3];

    *chunk = (Chunk){key, (mixed ^ mixed >> 32) * 0xBF58476D1CE4E5B9U, start, end, 0};
}

static inline Slot *
slot_pair(const HgTokenizer *tokenizer, const Chunk *chunk)
{
    return &tokenizer->slots[chunk->hash >> (64 - tokenizer->slot_bits) & ~(uint64_t) 1];
}

static inline bool
holds(const Slot *slot, const Chunk *chunk)
{
    uint64_t difference = chunk->end - chunk->start > KEY_BYTES;

    for (int i = 0; i < KEY_WORDS; i++)
        difference |= slot->key.words[i] ^ chunk->key.words[i];
    return difference == 0;
}

static bool
may_have_markup(HgText text)
{
    for (size_t i = 0; i < text.length; i++)
        if (!hg_is_alpha(text.bytes[i]) && (text.bytes[i] < '\'' || text.bytes[i] > ';'))
            return true;
    return false;
}

/* Appends the chunk's tokens, and returns whether its markup may go on. */
static bool
put_chunk(HgTokenizer *tokenizer, HgText text, const Chunk *chunk)
{
    HgArena *arena = tokenizer->vocabulary.arena;
    HgIdVec *tokens = &tokenizer->tokens;
    Slot *pair = slot_pair(tokenizer, chunk);

    if (holds(&pair[1], chunk))
    {
        Slot second = pair[1];

        pair[1] = pair[0];
        pair[0] = second;
    }
    if (holds(pair, chunk))
    {
        hg_append(arena, tokens, pair->tokens, pair->count);
        return pair->is_open;
    }

    HgText raw = hg_slice(text, chunk->start, chunk->end);
    bool has_markup = may_have_markup(raw);
    bool is_open = has_markup && hg_markup_is_open(raw);
    size_t first = tokens->count;

    tokenizer->marked.count = 0;
    if (has_markup)
        hg_marked_text(arena, &tokenizer->marked, raw);
    tokenizer->vocabulary.recogniser->split(&(HgSplitter){&tokenizer->vocabulary, tokens, first},
                                            has_markup ? hg_buffer_text(&tokenizer->marked) : raw);
    tokenizer->misses++;
    if (raw.length <= KEY_BYTES && tokens->count - first <= SLOT_TOKENS)
    {
        pair[1] = (Slot){.key = chunk->key, .count = (uint16_t) (tokens->count - first), .is_open = is_open};
        memcpy(pair[1].tokens, tokens->items + first, pair[1].count * sizeof(HgToken));
    }
    return is_open;
}

/* Returns the end of what was read, which markup may have taken past the end of the chunk. */
static __attribute__((noinline)) size_t
put_unusual_chunk(HgTokenizer *tokenizer, HgText text, const Chunk *chunk)
{
    size_t first = tokenizer->tokens.count;
    size_t end = chunk->end;

    if (put_chunk(tokenizer, text, chunk))
        end = chunk->start + hg_markup_extent(hg_slice(text, chunk->start, text.length));
    if (end > chunk->end + (chunk->last != 0))
    {
        Chunk whole;

        describe_chunk(&whole, text, chunk->start, end);
        tokenizer->tokens.count = first;
        put_chunk(tokenizer, text, &whole);
    }
    else if (chunk->last)
        hg_push(tokenizer->vocabulary.arena, &tokenizer->tokens, chunk->last);
    return end;
}

/* Bit i says whether the byte at `at` + i is in the text and is no blank. */
static inline uint64_t
non_blanks(HgText text, size_t at)
{
    uint64_t bits = 0;

#ifdef __SSE2__
    if (at + 64 <= text.length)
    {
        for (size_t i = 0; i < 64; i += 16)
        {
            __m128i bytes = _mm_loadu_si128((const __m128i *) (text.bytes + at + i));
            __m128i above = _mm_cmpeq_epi8(_mm_max_epu8(bytes, _mm_set1_epi8('!')), bytes);

            bits |= (uint64_t) _mm_movemask_epi8(above) << i;
        }
        return bits;
    }
#endif
    for (size_t i = 0; i < 64 && at + i < text.length; i++)
        bits |= (uint64_t) ((uint8_t) text.bytes[at + i] > ' ') << i;
    return bits;
}

/* Finds the chunks that end in the block at `at`. *start is that of an unfinished chunk, or SIZE_MAX. */
static size_t
find_chunks(const HgTokenizer *tokenizer, HgText text, size_t at, size_t *start, Chunk *chunks)
{
    static const HgToken last_tokens[256] = {[','] = HG_COMMA, ['.'] = HG_STOP};
    size_t edges[BLOCK_BYTES + 1];
    size_t count = *start != SIZE_MAX;

    edges[0] = *start;
    for (size_t end = HG_MIN(at + BLOCK_BYTES, text.length + 1); at < end; at += 64)
    {
        uint64_t bits = non_blanks(text, at);

        for (bits ^= bits << 1 | count % 2; bits; bits &= bits - 1)
            edges[count++] = at + (size_t) __builtin_ctzll(bits);
    }
    *start = count % 2 ? edges[count - 1] : SIZE_MAX;
    for (size_t i = 0; i < count / 2; i++)
    {
        size_t end = edges[2 * i + 1];
        HgToken last = last_tokens[(uint8_t) text.bytes[end - 1]];

        /* Not a chunk's only byte, nor the end of a command. */
        size_t before = HG_MAX(end - 1, edges[2 * i] + 1) - 1;

        last *= (before != end - 1) & (text.bytes[before] != '\\');
        describe_chunk(&chunks[i], text, edges[2 * i], end - (last != 0));
        chunks[i].last = last;
        __builtin_prefetch(slot_pair(tokenizer, &chunks[i]));
    }
    return count / 2;
}

/* Skips the chunks that start before `done`, and returns how far the text is then read. */
static size_t
put_chunks(HgTokenizer *tokenizer, HgText text, const Chunk *chunks, size_t count, size_t done)
{
    HgIdVec *tokens = &tokenizer->tokens;

    for (const Chunk *chunk = chunks; chunk < chunks + count; chunk++)
    {
        const Slot *slot = slot_pair(tokenizer, chunk);

        if (chunk->start < done)
            continue;
        hg_reserve(tokenizer->vocabulary.arena, tokens, SLOT_TOKENS + 1);
        if (holds(slot, chunk) && !slot->is_open)
        {
            memcpy(tokens->items + tokens->count, slot->tokens, sizeof slot->tokens);
            tokens->items[tokens->count + slot->count] = chunk->last;
            tokens->count += slot->count + (chunk->last != 0);
        }
        else
            done = put_unusual_chunk(tokenizer, text, chunk);
    }
    return done;
}

HgIds
hg_split_text(HgTokenizer *tokenizer, HgText text)
{
    Chunk chunks[BLOCK_BYTES / 2 + 1];
    size_t unfinished = SIZE_MAX;
    size_t done = 0;

    tokenizer->tokens.count = 0;
    for (size_t at = 0; at <= text.length; at += BLOCK_BYTES)
    {
        hg_poll();
        grow_cache_if_crowded(tokenizer);
        done =
            put_chunks(tokenizer, text, chunks, find_chunks(tokenizer, text, at, &unfinished, chunks), done);
    }
    return hg_ids(&tokenizer->tokens);
}

static void
put_words(const HgVocabulary *vocabulary, HgIdVec *forms, HgIds tokens, size_t at, size_t end)
{
    hg_reserve(vocabulary->arena, forms, end - at);

    uint32_t *out = forms->items + forms->count;

    /* Punctuation is written and then overwritten, which is faster than a branch. */
    for (; at < end; at++)
    {
        *out = hg_token_word(vocabulary, tokens.items[at]);
        out += *out < HG_PUNCTUATION;
    }
    forms->count = (size_t) (out - forms->items);
}

static void
put_tied(HgVocabulary *vocabulary, HgIdVec *forms, uint32_t form)
{
    uint32_t pair[] = {hg_word_token(vocabulary, HG_TIE.spelling), form};

    hg_append(vocabulary->arena, forms, pair, 2);
}

bool
hg_is_spelled_out(HgText spelling)
{
    size_t capitals = hg_leading_capitals(spelling);
    size_t end = hg_skip(spelling, capitals, hg_is_lower);

    return end == spelling.length && (capitals == end ? end > 3 : capitals < 2 && end > 2) &&
           !hg_latex_symbol(spelling);
}

/* The pieces of a formula that spaces have broken are no words to keep. */
static bool
is_phrase(const HgVocabulary *vocabulary, HgIds tokens, HgSpan span)
{
    for (uint32_t at = span.start; at < span.end && span.end - span.start > 1; at++)
        if (!hg_is_punctuation(tokens.items[at]) &&
            hg_is_spelled_out(
                hg_vocabulary_form(vocabulary, hg_token_word(vocabulary, tokens.items[at])).spelling))
            return true;
    return false;
}

static bool
precedes(HgSpan a, HgSpan b)
{
    return a.start != b.start ? a.start < b.start : a.end > b.end || a.end == a.start;
}

/* Appends the forms of the tokens, with the entities of two recognisers' spans in place of their words. */
static void
put_forms(HgVocabulary *vocabulary, HgIdVec *forms, HgIds tokens, const HgSpans spans[2], bool keeps_words)
{
    size_t next[2] = {0};
    uint32_t done = 0;

    while (next[0] < spans[0].count || next[1] < spans[1].count)
    {
        bool second =
            next[0] == spans[0].count ||
            (next[1] < spans[1].count && !precedes(spans[0].items[next[0]], spans[1].items[next[1]]));
        const HgSpans *own = &spans[second];
        HgSpan span = own->items[next[second]++];

        if (span.start < done)
            continue;
        put_words(vocabulary, forms, tokens, done, span.start);
        hg_push(vocabulary->arena, forms, span.entity);
        for (; second && next[second] < own->count && own->items[next[second]].start == span.start;
             next[second]++)
            put_tied(vocabulary, forms, own->items[next[second]].entity);
        done = span.end;
        if (!keeps_words || !(second || is_phrase(vocabulary, tokens, span)))
            continue;
        for (uint32_t at = span.start; at < span.end; at++)
            if (!hg_is_punctuation(tokens.items[at]))
                put_tied(vocabulary, forms, hg_token_word(vocabulary, tokens.items[at]));
    }
    put_words(vocabulary, forms, tokens, done, tokens.count);
}

HgIds
hg_tokenize(HgTokenizer *tokenizer, HgText text, HgTokenizerOptions options)
{
    HgVocabulary *vocabulary = &tokenizer->vocabulary;
    HgIds tokens = hg_split_text(tokenizer, text);
    HgSpans *spans = tokenizer->spans;

    spans[0].count = spans[1].count = tokenizer->forms.count = 0;
    vocabulary->recogniser->find(vocabulary->state, tokens, options, &spans[0]);
    if (tokenizer->second)
        tokenizer->second->find(tokenizer->second_state, tokens, options, &spans[1]);
    put_forms(vocabulary, &tokenizer->forms, tokens, spans, options.keeps_words);
    return hg_ids(&tokenizer->forms);
}

uint32_t
hg_form_count(const HgTokenizer *tokenizer)
{
    return (uint32_t) tokenizer->vocabulary.forms.count;
}

HgForm
hg_form(const HgTokenizer *tokenizer, uint32_t id)
{
    return hg_vocabulary_form(&tokenizer->vocabulary, id);
}
