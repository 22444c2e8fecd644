/*
 * Finds the entities that papers list in the text of papers that list none, such as PubMed records that are
 * not indexed yet. It goes year by year, so that a paper meets only the names listed up to the end of its
 * year. The papers with lists show which names are ordinary words: those that their text often holds and
 * their lists seldom do. The readers' text has no punctuation left, and what they found in it counts as one
 * word.
 */
#include "core/ingest/assembly.h"
#include "core/ingest/forms.h"
#include "core/words/unicode.h"

/* A name is used while the papers with lists whose text holds it list it once in so many times. */
#define HELD_PER_LISTING 4

typedef struct Name
{
    /* Its first listing. */
    int reading;
    uint32_t code;
    /* Papers with lists whose text holds it, and those of them that list it. */
    uint32_t held;
    uint32_t confirmed;
    /* 1 + the last paper that listed it, and that held it. */
    uint32_t listed_in;
    uint32_t held_in;
} Name;

/* What one of a reader's codes stands for. All zeroes until it is first met. */
typedef struct Code
{
    bool is_known;
    bool is_tie;
    char origin;
    HgToken token;
    /* 1 + its name, or HG_NONE if it is not to be looked for. */
    uint32_t name;
} Code;

typedef struct Finder
{
    HgAssembly *assembly;
    HgArena *arena;
    bool materials;
    HgTokenizer *tokenizer;
    HgAliases *aliases;
    const HgRecogniser *recogniser;
    void *search;
    Code **codes;
    HgStringSet identities;
    HG_VEC(Name) names;

    /* Of the paper at hand. The tokens are those of one field, and `starts` has their places in the text. */
    HgOrderedPaper *paper;
    HgReading *reading;
    HgIdVec text;
    HgIdVec tokens;
    HgIdVec starts;
    HgSpans spans;
    HgIdVec rewritten;
    HgBuffer encoded;
} Finder;

/* Returns the codes of the entities that it lists. */
static HgIds
turn_to(Finder *finder, uint32_t paper)
{
    hg_poll();
    finder->paper = &finder->assembly->papers[paper];
    finder->reading = &finder->assembly->intake.readings[finder->paper->reading];

    HgRange listed = finder->paper->read.entities;

    return listed.end > listed.first
               ? (HgIds){finder->reading->entities.items + listed.first, listed.end - listed.first}
               : (HgIds){0};
}

static HgTermForm
form_of(const HgReading *reading, uint32_t code)
{
    return hg_decode_form(hg_strings_get(&reading->forms.strings, code - 1));
}

static bool
is_acronym(HgText name)
{
    return hg_count_bytes(name, hg_is_upper) + hg_count_bytes(name, hg_is_digit) >= 2;
}

/* The recogniser of materials knows better where "lead" and "silver" are metals. */
static bool
is_worth_finding(Finder *finder, const HgTermForm *form)
{
    HgIds words = hg_tokenize(finder->tokenizer, form->spelling, (HgTokenizerOptions){0});
    bool has_content = false;

    for (uint32_t i = 0; i < words.count; i++)
        has_content |= hg_form(finder->tokenizer, words.items[i]).kind != HG_FORM_FILLER;
    if (finder->materials && (form->material.length || form->origin == HG_SUPPLIED_FORMULA))
        return false;
    return has_content && (form->spelling.length >= HG_MIN_SAFE_NAME || is_acronym(form->spelling));
}

static void
add_names(Finder *finder, HgIds listed)
{
    for (uint32_t i = 0; i < listed.count; i++)
    {
        Code *code = &finder->codes[finder->paper->reading][listed.items[i]];

        if (code->name)
            continue;

        HgTermForm form = form_of(finder->reading, listed.items[i]);

        code->name = is_worth_finding(finder, &form)
                         ? 1 + hg_intern(finder->arena, &finder->identities, form.identity)
                         : HG_NONE;
        if (code->name != 1 + finder->names.count)
            continue;
        hg_push(finder->arena, &finder->names,
                (Name){.reading = finder->paper->reading, .code = listed.items[i]});
        hg_add_alias(finder->aliases, form.spelling,
                     form.origin == HG_SUPPLIED_FORMULA ||
                         (form.spelling.length <= HG_MIN_SAFE_NAME && is_acronym(form.spelling)));
    }
}

static const Code *
code_at(Finder *finder, size_t at)
{
    Code *code = &finder->codes[finder->paper->reading][finder->text.items[at]];

    if (!code->is_known && finder->text.items[at] != HG_BREAK)
    {
        HgTermForm form = form_of(finder->reading, finder->text.items[at]);

        code->is_known = true;
        code->is_tie = form.key.length == 0;
        code->origin = (char) form.origin;
        code->token = hg_word_token(hg_vocabulary(finder->tokenizer), form.spelling);
    }
    return code;
}

/* Finds the spans of the field that starts at `at` of the text, and returns where it ends. */
static uint32_t
search_field(Finder *finder, uint32_t at, bool counts)
{
    finder->tokens.count = finder->starts.count = finder->spans.count = 0;
    for (; at < finder->text.count && finder->text.items[at] != HG_BREAK; at++)
    {
        const Code *code = code_at(finder, at);

        if (code->is_tie)
            at++;
        else
        {
            hg_push(finder->arena, &finder->tokens, code->token);
            hg_push(finder->arena, &finder->starts, at);
        }
    }
    hg_push(finder->arena, &finder->starts, at);
    finder->recogniser->find(finder->search, hg_ids(&finder->tokens), (HgTokenizerOptions){.aliases = counts},
                             &finder->spans);
    return at;
}

static Name *
name_of(const Finder *finder, HgSpan span)
{
    return &finder->names.items[hg_alias_number(hg_form(finder->tokenizer, span.entity))];
}

static void
unpack_text(Finder *finder)
{
    HgRange text = finder->paper->read.text;

    finder->text.count = 0;
    hg_reserve(finder->assembly->scratch, &finder->reading->text, 0);

    const uint16_t *units = finder->reading->text.items;

    for (HgPacked packed = {units + text.first, units + text.end}; hg_packed_more(&packed);)
        hg_push(finder->arena, &finder->text, hg_unpack(&packed));
}

static void
learn_from_paper(Finder *finder, uint32_t paper)
{
    HgIds listed = turn_to(finder, paper);

    for (uint32_t i = 0; i < listed.count; i++)
    {
        uint32_t name = finder->codes[finder->paper->reading][listed.items[i]].name;

        if (name != HG_NONE)
            finder->names.items[name - 1].listed_in = paper + 1;
    }
    unpack_text(finder);
    for (uint32_t field = 0, at = 0; field < 2; field++)
    {
        at = search_field(finder, at, true) + 1;
        for (size_t i = 0; i < finder->spans.count; i++)
        {
            Name *name = name_of(finder, finder->spans.items[i]);

            name->held += name->held_in != paper + 1;
            name->confirmed += name->held_in != paper + 1 && name->listed_in == paper + 1;
            name->held_in = paper + 1;
        }
    }
}

static void
put_encoded(Finder *finder, HgText encoded)
{
    hg_push(finder->arena, &finder->rewritten,
            1 + hg_intern(finder->assembly->scratch, &finder->reading->forms, encoded));
}

static void
put_tied_word(Finder *finder, HgForm word)
{
    HgTermForm forms[] = {hg_text_form(HG_TIE), hg_text_form(word)};

    for (size_t i = 0; i < HG_LENGTH(forms); i++)
    {
        hg_encode_form(finder->arena, &finder->encoded, &forms[i]);
        put_encoded(finder, hg_buffer_text(&finder->encoded));
    }
}

/* Ties on the words from `at` up to `end` of the text. A longer name replaces the entities among them. */
static void
put_words(Finder *finder, uint32_t at, uint32_t end)
{
    for (; at < end; at++)
    {
        HgTermForm form = form_of(finder->reading, finder->text.items[at]);

        if (form.origin != HG_TEXT_WORD && code_at(finder, at + 1)->is_tie)
            continue;

        HgIds words = hg_tokenize(finder->tokenizer, form.spelling, (HgTokenizerOptions){0});

        for (uint32_t i = 0; i < words.count; i++)
            put_tied_word(finder, hg_form(finder->tokenizer, words.items[i]));
    }
}

static bool
is_taken(Finder *finder, HgSpan span)
{
    const Name *name = name_of(finder, span);
    HgOrigin origin = (HgOrigin) code_at(finder, finder->starts.items[span.start])->origin;
    bool is_in_dictionary = span.end == span.start + 1 && origin != HG_TEXT_WORD && origin != HG_MATERIAL;

    return !is_in_dictionary && name->held < (uint64_t) HELD_PER_LISTING * (name->confirmed + 1);
}

/* The new text goes after all the reader's others. */
static void
add_to_paper(Finder *finder)
{
    const HgAssembly *assembly = finder->assembly;
    HgPackedVec *text = &finder->reading->text;
    uint32_t done = 0;

    unpack_text(finder);
    finder->rewritten.count = 0;
    for (uint32_t field = 0, at = 0; field < 2; field++)
    {
        at = search_field(finder, at, assembly->facts.entities_in != (field ? HG_IN_TITLE : HG_IN_ABSTRACT)) +
             1;
        for (size_t i = 0; i < finder->spans.count; i++)
        {
            HgSpan span = finder->spans.items[i];
            const Name *name = name_of(finder, span);
            uint32_t start = finder->starts.items[span.start];

            /* Of names that differ only in their hyphens, the first listed is enough. */
            if (start < done || !is_taken(finder, span))
                continue;
            hg_append(finder->arena, &finder->rewritten, finder->text.items + done, start - done);
            put_encoded(finder, hg_strings_get(&assembly->intake.readings[name->reading].forms.strings,
                                               name->code - 1));
            done = finder->starts.items[span.end];
            put_words(finder, start, done);
        }
    }
    if (done == 0)
        return;
    hg_append(finder->arena, &finder->rewritten, finder->text.items + done, finder->text.count - done);
    finder->paper->read.text.first = (uint32_t) text->count;
    for (size_t i = 0; i < finder->rewritten.count; i++)
        hg_pack(assembly->scratch, text, finder->rewritten.items[i]);
    finder->paper->read.text.end = hg_checked_offset(text->count);
}

/* Returns how many there are by the end of each year. */
static const uint32_t *
collect_names(Finder *finder, uint32_t rows)
{
    const HgIntake *intake = &finder->assembly->intake;
    uint32_t *known = hg_new(finder->arena, uint32_t, rows);

    finder->codes = hg_new(finder->arena, Code *, intake->reading_count);
    for (int i = 0; i < intake->reading_count; i++)
        finder->codes[i] =
            hg_new0(finder->arena, Code, 1 + hg_strings_count(&intake->readings[i].forms.strings));
    for (uint32_t row = 0, paper = 0; row < rows; known[row++] = (uint32_t) finder->names.count)
        for (; paper < hg_papers_of_row(finder->assembly, row).end; paper++)
            add_names(finder, turn_to(finder, paper));
    return known;
}

/* The years up to the last that has text to search. There are none if no paper by then lists anything. */
static uint32_t
years_to_search(const HgAssembly *assembly)
{
    bool has_lists = false;
    uint32_t rows = 0;

    for (uint32_t row = 0, paper = 0; row < assembly->year_count; row++)
    {
        bool has_others = false;

        for (; paper < hg_papers_of_row(assembly, row).end; paper++)
        {
            HgRange listed = assembly->papers[paper].read.entities;

            has_lists |= listed.first < listed.end;
            has_others |= listed.first == listed.end;
        }
        rows = has_lists && has_others ? row + 1 : rows;
    }
    return rows;
}

void
hg_find_listed_names(HgAssembly *assembly, bool materials)
{
    uint32_t rows = years_to_search(assembly);

    if (rows == 0)
        return;

    HgArena *arena = hg_arena_create(assembly->scratch);
    Finder finder = {assembly, arena, materials, .tokenizer = hg_tokenizer_create(arena, &hg_chemistry)};

    finder.aliases = hg_aliases_create(arena, finder.tokenizer);

    const uint32_t *known = collect_names(&finder, rows);

    finder.recogniser = hg_alias_recogniser(finder.aliases);
    finder.search = finder.recogniser->start(finder.recogniser, hg_vocabulary(finder.tokenizer));
    for (uint32_t row = 0; row < rows; row++)
    {
        HgRange papers = hg_papers_of_row(assembly, row);

        hg_limit_aliases(finder.aliases, known[row]);
        for (uint32_t paper = papers.first; paper < papers.end; paper++)
            if (turn_to(&finder, paper).count > 0)
                learn_from_paper(&finder, paper);
        for (uint32_t paper = papers.first; paper < papers.end; paper++)
            if (turn_to(&finder, paper).count == 0)
                add_to_paper(&finder);
    }
    hg_arena_destroy(arena);
}
