#include "core/corpus/corpus.h"

#include "core/words/stem.h"
#include "core/words/tokenizer.h"

/* Far enough from the ends of int that a window or a horizon can be added. */
#define FARTHEST_YEAR 1000000
#define VERY_LONG_PAUSE 20

static uint32_t
table_rows(const HgCorpus *corpus, HgSection table)
{
    size_t starts = hg_store_length(corpus->store, table) / sizeof(uint32_t);

    return starts ? (uint32_t) HG_MIN(starts - 1, HG_PACKED_LIMIT) : 0;
}

static uint32_t
papers_before_row(const HgCorpus *corpus, uint32_t row)
{
    return row ? corpus->years[row - 1].count[HG_PAPER] : 0;
}

static void
check_years(const HgCorpus *corpus)
{
    HgYear previous = {.year = -1};

    for (uint32_t row = 0; row < corpus->year_count; previous = corpus->years[row++])
    {
        const HgYear *year = &corpus->years[row];
        bool sound = year->year > previous.year && year->year <= HG_MAX_YEAR &&
                     year->count[HG_PAPER] > previous.count[HG_PAPER];

        for (HgNode node = 0; node < HG_NODE_COUNT; node++)
            sound &= year->count[node] >= previous.count[node] &&
                     year->count[node] <= table_rows(corpus, hg_table_of(HG_ENTITY_KEYS, node));
        if (!sound)
            hg_damaged("its table of years is inconsistent");
    }
}

/* Questions must be read as the papers were. */
static void
check_tokenizer(const HgCorpus *corpus)
{
    if (corpus->facts.tokenizer_version != HG_TOKENIZER_VERSION)
        hg_notify(HG_WARNING, HG_REFRESH_HINT,
                  "the corpus was built with version %u of the tokeniser, and this is version %d",
                  corpus->facts.tokenizer_version, HG_TOKENIZER_VERSION);
    else if (corpus->facts.stemmer_digest != hg_stemmer_digest(corpus->arena))
        hg_notify(HG_WARNING, HG_REFRESH_HINT,
                  "the corpus was built with a libstemmer that stems some words differently");
}

/*
 * One past the last year that holds at least a hundredth of the busiest year's papers, in the first `rows`
 * years. Years after a long pause do not count if they hold few papers.
 */
static int
default_before(const HgCorpus *corpus, uint32_t rows)
{
    uint32_t all = papers_before_row(corpus, rows);
    uint64_t busiest = 0;
    int last = 0;

    /* The busiest year is at or before the one sought, so one pass finds both. */
    for (uint32_t row = 0; row < rows; row++)
    {
        uint64_t papers = papers_before_row(corpus, row + 1) - papers_before_row(corpus, row);
        double rest = (double) (all - papers_before_row(corpus, row)) / all;
        int pause = row ? corpus->years[row].year - last : 0;

        /* Even where one paper is a hundredth of the busiest year, a mistyped date is no year of its own. */
        if ((pause >= HG_LONG_PAUSE && rest <= 0.1) || (pause >= VERY_LONG_PAUSE && rest < 0.5))
            break;
        busiest = HG_MAX(busiest, papers);
        if (papers * 100 >= busiest)
            last = corpus->years[row].year;
    }
    return last + 1;
}

HgCorpus *
hg_corpus_open(HgArena *arena, HgStore *store)
{
    HgCorpus *corpus = hg_new0(arena, HgCorpus, 1);
    size_t facts_size = HG_MIN(hg_store_length(store, HG_FACTS), sizeof(HgFacts));
    size_t year_count = HG_MIN(hg_store_length(store, HG_YEARS) / sizeof(HgYear), HG_MAX_YEAR + 1);
    HgYear *years = hg_new(arena, HgYear, year_count);

    corpus->arena = arena;
    corpus->store = store;
    memcpy(&corpus->facts, hg_store_read(store, HG_FACTS, 1, 0, facts_size), facts_size);
    corpus->years = memcpy(years, hg_store_read(store, HG_YEARS, sizeof *years, 0, year_count),
                           year_count * sizeof *years);
    corpus->year_count = (uint32_t) year_count;
    check_years(corpus);
    corpus->default_before = default_before(corpus, corpus->year_count);
    corpus->checked = hg_new0(arena, uint8_t, year_count);
    corpus->memos = hg_cache_group(arena);
    check_tokenizer(corpus);
    return corpus;
}

static uint32_t
rows_before_year(const HgCorpus *corpus, int year)
{
    uint32_t rows = corpus->year_count;

    while (rows > 0 && corpus->years[rows - 1].year >= year)
        rows--;
    return rows;
}

HgCut
hg_cut(HgCorpus *corpus, int before)
{
    HgCut cut = {corpus, corpus->default_before, corpus->year_count, {0}};

    if (before != HG_ALL_YEARS)
    {
        cut.before = HG_MAX(-FARTHEST_YEAR, HG_MIN(before, FARTHEST_YEAR));
        cut.years = rows_before_year(corpus, before);
    }
    if (cut.years)
        memcpy(cut.count, corpus->years[cut.years - 1].count, sizeof cut.count);
    return cut;
}

HgCut
hg_settled_cut(const HgCut *cut)
{
    HgCut settled = *cut;

    settled.before = default_before(cut->corpus, cut->years);
    return settled;
}

void *
hg_memo(HgArena *scratch, const HgCut *cut, HgMemoMaker make, const void *key, size_t key_size)
{
    HgBuffer name = {0};

    hg_reserve(scratch, &name, sizeof make + sizeof cut->years + key_size);
    hg_append(scratch, &name, (const char *) &make, sizeof make);
    hg_append(scratch, &name, (const char *) &cut->years, sizeof cut->years);
    hg_append(scratch, &name, (const char *) key, key_size);

    void *result = hg_cache_find(cut->corpus->memos, hg_buffer_text(&name));

    if (!result)
    {
        /* It belongs to the caller until it is complete, so that an error leaves nothing behind. */
        HgArena *arena = hg_arena_create(scratch);
        uint64_t mark = hg_cache_mark();

        result = make(arena, cut, key);
        hg_cache_release(mark);
        hg_cache_keep(cut->corpus->memos, hg_buffer_text(&name), arena, result);
    }
    hg_free(name.items);
    return result;
}

static uint32_t
papers_before_year(const HgCut *cut, int year)
{
    return year >= cut->before ? cut->count[HG_PAPER]
                               : papers_before_row(cut->corpus, rows_before_year(cut->corpus, year));
}

HgRange
hg_papers_in_years(const HgCut *cut, int first, int end)
{
    return (HgRange){papers_before_year(cut, first), papers_before_year(cut, HG_MAX(first, end))};
}

uint32_t
hg_year_row(const HgCorpus *corpus, uint32_t paper)
{
    uint32_t low = 0;

    for (uint32_t high = corpus->year_count - 1; low < high;)
    {
        uint32_t middle = (low + high) / 2;

        if (corpus->years[middle].count[HG_PAPER] <= paper)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

int
hg_paper_year(const HgCut *cut, uint32_t paper)
{
    return cut->corpus->years[hg_year_row(cut->corpus, paper)].year;
}

static HgPacked
read_packed(const HgCorpus *corpus, HgSection table, HgRange rows)
{
    size_t count;
    const uint16_t *units = hg_store_rows(corpus->store, table, sizeof *units, rows, &count);

    return (HgPacked){units, units + count};
}

HgText
hg_stored_text(const HgCorpus *corpus, HgSection table, uint32_t row)
{
    HgText text;

    text.bytes = hg_store_rows(corpus->store, table, 1, (HgRange){row, row + 1}, &text.length);
    return text;
}

static HG_VECTORISED bool
lists_are_sound(HgLists lists, HgRange rows, uint32_t id_count)
{
    uint32_t faults = 0;

    for (size_t row = rows.first; row < rows.end; row++)
        faults |= lists.starts[row] > lists.starts[row + 1];
    for (size_t at = lists.starts[rows.first], end = lists.starts[rows.end]; at < end; at++)
        faults |= lists.items[at] >= id_count;
    return !faults;
}

HgLists
hg_paper_lists(const HgCut *cut, HgNode node, HgRange papers)
{
    HgCorpus *corpus = cut->corpus;
    HgSection table = hg_table_of(HG_PAPER_ENTITIES, node);
    size_t count;

    /* Whole years are read, since ids are checked against the counts at the end of their year. */
    uint32_t first_row = papers.first < papers.end ? hg_year_row(corpus, papers.first) : 0;
    uint32_t end_row = papers.first < papers.end ? hg_year_row(corpus, papers.end - 1) + 1 : 0;
    HgLists lists = {hg_store_read(corpus->store, table, sizeof(uint32_t), 0, 0),
                     hg_store_read(corpus->store, table + 1, sizeof(uint32_t), 0, 0)};

    for (uint32_t row = first_row; row < end_row; row++)
    {
        HgRange year = {papers_before_row(corpus, row), papers_before_row(corpus, row + 1)};

        hg_store_rows(corpus->store, table, sizeof(uint32_t), year, &count);
        if (corpus->checked[row] & 1U << node)
            continue;
        if (!lists_are_sound(lists, year, corpus->years[row].count[node]))
            hg_damaged("a list of section %u is out of range", table);
        corpus->checked[row] |= 1U << node;
    }
    return lists;
}

HgIds
hg_paper_list(const HgCut *cut, HgNode node, uint32_t paper)
{
    HgSection table = hg_table_of(HG_PAPER_ENTITIES, node);
    size_t count;
    const uint32_t *ids =
        hg_store_rows(cut->corpus->store, table, sizeof *ids, (HgRange){paper, paper + 1}, &count);

    if (!lists_are_sound((HgLists){(uint32_t[]){0, (uint32_t) count}, ids}, (HgRange){0, 1},
                         cut->count[node]))
        hg_damaged("a list of section %u is out of range", table);
    return (HgIds){ids, (uint32_t) count};
}

uint32_t
hg_papers_with(const HgCut *cut, HgNode node)
{
    HgLists lists = hg_paper_lists(cut, node, hg_all_papers(cut));
    uint32_t count = 0;

    for (uint32_t paper = 0; paper < cut->count[HG_PAPER]; paper++)
        count += hg_list(lists, paper).count > 0;
    return count;
}

static HgIds
papers_of_bitmap(HgArena *arena, HgPacked bitmap, uint32_t end, HgIdVec *papers)
{
    for (uint32_t first = 0; hg_packed_more(&bitmap) && first < end; first += 16, bitmap.at++)
    {
        hg_reserve(arena, papers, 16);
        for (uint32_t bits = *bitmap.at; bits && first + __builtin_ctz(bits) < end; bits &= bits - 1)
            papers->items[papers->count++] = first + __builtin_ctz(bits);
    }
    return hg_ids(papers);
}

HgIds
hg_term_papers(HgArena *arena, const HgCut *cut, HgNode node, uint32_t id, HgIdVec *papers)
{
    HgPacked gaps = read_packed(cut->corpus, hg_table_of(HG_ENTITY_PAPERS, node), (HgRange){id, id + 1});
    uint32_t end = cut->count[HG_PAPER];
    size_t count = 0;

    papers->count = 0;
    if (hg_packed_more(&gaps) && *gaps.at == HG_BITMAP_MARK)
        return papers_of_bitmap(arena, (HgPacked){gaps.at + 1, gaps.end}, end, papers);
    hg_reserve(arena, papers, (size_t) (gaps.end - gaps.at));
    for (uint32_t paper = 0; hg_packed_more(&gaps) && (paper += hg_unpack(&gaps)) < end; paper++)
        papers->items[count++] = paper;
    papers->count = count;
    return hg_ids(papers);
}

static void *
count_papers(HgArena *arena, const HgCut *cut, const void *key)
{
    HgNode node = *(const HgNode *) key;
    HgSection table = hg_table_of(HG_ENTITY_GROWTH, node);
    uint32_t *counts = hg_new0(arena, uint32_t, cut->count[node]);
    HgPacked all = read_packed(cut->corpus, table, (HgRange){0, cut->count[node]});
    const uint32_t *starts = hg_store_read(cut->corpus->store, table, sizeof *starts, 0, 0);

    for (uint32_t id = 0; id < cut->count[node]; id++)
    {
        if (starts[id + 1] < starts[id] || starts[id + 1] - starts[0] > all.end - all.at)
            hg_damaged("a list of section %u is out of range", table);

        HgPacked growth = {all.at + (starts[id] - starts[0]), all.at + (starts[id + 1] - starts[0])};

        while (hg_packed_more(&growth) && hg_unpack(&growth) < cut->years && hg_packed_more(&growth))
            counts[id] = hg_unpack(&growth);
    }
    return counts;
}

const uint32_t *
hg_paper_counts(HgArena *scratch, const HgCut *cut, HgNode node)
{
    return hg_memo(scratch, cut, count_papers, &node, sizeof node);
}

void
hg_load_tokens(const HgCut *cut, HgRange papers)
{
    const uint32_t *starts = hg_store_read(cut->corpus->store, HG_PAPER_TOKENS, sizeof *starts, 0, 0);

    read_packed(cut->corpus, HG_PAPER_TOKENS, papers);
    /* Otherwise a thread could be sent to bytes that have not been read. */
    for (uint32_t paper = papers.first; paper < papers.end; paper++)
        if (starts[paper] > starts[paper + 1])
            hg_damaged("a paper's text ends before it starts");
}

void
hg_forget_tokens(const HgCut *cut)
{
    hg_store_evict(cut->corpus->store, HG_PAPER_TOKENS_ITEMS);
}

void
hg_paper_tokens(HgArena *arena, const HgCut *cut, uint32_t paper, HgIdVec *tokens)
{
    HgPacked packed = read_packed(cut->corpus, HG_PAPER_TOKENS, (HgRange){paper, paper + 1});
    /* By a token's lowest bit; breaks pass as keywords. */
    const uint32_t ends[2] = {hg_token(HG_KEYWORD, cut->count[HG_KEYWORD]),
                              hg_token(HG_ENTITY, cut->count[HG_ENTITY])};
    bool sound = true;

    tokens->count = 0;
    hg_reserve(arena, tokens, (size_t) (packed.end - packed.at));

    uint32_t *out = tokens->items;

    for (; hg_packed_more(&packed); out++)
    {
        *out = hg_unpack(&packed);
        sound &= *out < ends[*out % 2];
    }
    if (!sound)
        hg_damaged("a paper's text holds an unknown term");
    tokens->count = out - tokens->items;
}

HgText
hg_key(const HgCut *cut, HgNode node, uint32_t id)
{
    return hg_stored_text(cut->corpus, hg_table_of(HG_ENTITY_KEYS, node), id);
}

HgText
hg_name(const HgCut *cut, HgNode node, uint32_t id)
{
    HgText changes = hg_stored_text(cut->corpus, hg_table_of(HG_ENTITY_NAMES, node), id);
    HgText name = {"", 0};
    uint16_t year_row;

    for (size_t at = 0; at + sizeof year_row < changes.length; at += name.length + 1)
    {
        memcpy(&year_row, changes.bytes + at, sizeof year_row);
        if (year_row >= cut->years)
            break;
        at += sizeof year_row;
        name = (HgText){changes.bytes + at, strnlen(changes.bytes + at, changes.length - at)};
    }
    return name;
}

const uint32_t *
hg_key_ranks(const HgCut *cut, HgNode node)
{
    return hg_store_read(cut->corpus->store, HG_ENTITY_RANKS + node, sizeof(uint32_t), 0, cut->count[node]);
}

const HgEntityTraits *
hg_entity_traits(const HgCut *cut)
{
    return hg_store_read(cut->corpus->store, HG_ENTITY_TRAITS, sizeof(HgEntityTraits), 0,
                         cut->count[HG_ENTITY]);
}

uint32_t *
hg_entity_kinds(HgArena *arena, const HgCut *cut)
{
    size_t count = hg_store_length(cut->corpus->store, HG_KIND_CHANGES) / sizeof(HgKindChange);
    const HgKindChange *changes =
        hg_store_read(cut->corpus->store, HG_KIND_CHANGES, sizeof *changes, 0, count);
    const HgEntityTraits *traits = hg_entity_traits(cut);
    uint32_t *kinds = hg_new(arena, uint32_t, cut->count[HG_ENTITY]);

    for (uint32_t entity = 0; entity < cut->count[HG_ENTITY]; entity++)
        kinds[entity] = traits[entity].kind;
    for (size_t i = 0; i < count; i++)
        if (changes[i].paper < cut->count[HG_PAPER] && changes[i].entity < cut->count[HG_ENTITY])
            kinds[changes[i].entity] = changes[i].kind;
    return kinds;
}

uint32_t
hg_kind_count(const HgCorpus *corpus)
{
    return table_rows(corpus, HG_KIND_NAMES);
}

HgText
hg_kind_name(const HgCorpus *corpus, uint32_t kind)
{
    return hg_stored_text(corpus, HG_KIND_NAMES, kind);
}

const uint8_t *
hg_fillers(const HgCut *cut)
{
    return hg_store_read(cut->corpus->store, HG_KEYWORD_FILLERS, 1, 0, cut->count[HG_KEYWORD]);
}

uint32_t
hg_signature_author(const HgCut *cut, uint32_t signature)
{
    const uint32_t *author =
        hg_store_read(cut->corpus->store, HG_SIGNATURE_AUTHORS, sizeof *author, signature, 1);

    if (*author >= cut->count[HG_AUTHOR])
        hg_damaged("a name belongs to an unknown author");
    return *author;
}
