/*
 * Year by year, each keyword is scored by how rare it is and how often it comes back in the next paper on the
 * same entity. Each paper of that year then keeps its best keywords.
 */
#include "core/ranker/words.h"

#include <math.h>

#include "core/base/sort.h"
#include "core/corpus/derived.h"

/* A word must be in one of so many papers. That keeps the words few enough for 16-bit numbers. */
#define MAX_RARITY 16384
#define TRIALS_PRIOR 20
#define REPEATS_PRIOR 0.5
/* The rank of a keyword that cannot be chosen. */
#define UNRANKED UINT16_MAX

/* uint16: the rows and the numbers of HgWords. */
enum
{
    ROWS,
    NUMBERS
};

/* Over the papers with entities so far. */
typedef struct Keyword
{
    uint32_t papers;
    /* 1 + the last of them. */
    uint32_t end;
    /* Those that were followed by another on their lead entity, and by one that had the keyword too. */
    uint32_t trials;
    uint32_t repeats;
} Keyword;

typedef struct Entity
{
    uint32_t papers;
    /* The keywords of the last paper that it led. */
    HgIds last_keywords;
} Entity;

typedef struct Chooser
{
    HgArena *scratch;
    const uint32_t *entity_ranks;
    const uint32_t *keyword_ranks;
    HgLists paper_entities;
    HgLists paper_keywords;
    uint32_t papers;
    Entity *entities;
    Keyword *keywords;

    /* The keywords of the year at hand, the most telling first, and by keyword its rank among them. */
    HG_VEC(HgKeyed) order;
    uint16_t *ranks;
    HG_VEC(uint16_t) paper_ranks;

    uint16_t *numbers;
    uint16_t last_number;
    uint16_t *next_row;
    /* Whether a word has been passed over, for lack of a rank or a number. */
    bool is_full;
} Chooser;

/* Counts the paper for its entities, and returns the least known of them. */
static Entity *
lead_entity(const Chooser *chooser, HgIds entities)
{
    uint64_t least = UINT64_MAX;
    uint32_t lead = entities.items[0];

    for (uint32_t at = 0; at < entities.count; at++)
    {
        uint32_t entity = entities.items[at];
        uint64_t fame = (uint64_t) chooser->entities[entity].papers++ << 32 | chooser->entity_ranks[entity];

        lead = fame < least ? entity : lead;
        least = HG_MIN(fame, least);
    }
    return &chooser->entities[lead];
}

static void
count_paper(Chooser *chooser, uint32_t paper, uint32_t first_of_year)
{
    HgIds keywords = hg_list(chooser->paper_keywords, paper);
    Entity *lead = lead_entity(chooser, hg_list(chooser->paper_entities, paper));

    chooser->papers++;
    for (uint32_t at = 0; at < keywords.count; at++)
    {
        Keyword *keyword = &chooser->keywords[keywords.items[at]];

        if (keyword->end <= first_of_year)
            hg_push(chooser->scratch, &chooser->order, (HgKeyed){.id = keywords.items[at]});
        keyword->papers++;
        keyword->end = paper + 1;
    }
    for (uint32_t at = 0; at < lead->last_keywords.count; at++)
    {
        Keyword *keyword = &chooser->keywords[lead->last_keywords.items[at]];

        keyword->trials++;
        keyword->repeats += keyword->end == paper + 1;
    }
    lead->last_keywords = keywords;
}

/* A word tells much if it is rare, and sticks to entities more than chance would have it. */
static double
how_telling(const Chooser *chooser, const Keyword *keyword)
{
    double stickiness = (keyword->repeats + REPEATS_PRIOR) / (keyword->trials + TRIALS_PRIOR) -
                        (double) keyword->papers / chooser->papers;

    return stickiness / sqrt(keyword->papers);
}

static void
order_keywords(Chooser *chooser)
{
    HgKeyed *order = chooser->order.items;
    size_t count = 0;

    for (size_t i = 0; i < chooser->order.count; i++)
    {
        uint32_t keyword = order[i].id;

        chooser->ranks[keyword] = UNRANKED;
        if (chooser->keywords[keyword].papers >= chooser->papers / MAX_RARITY)
            order[count++] = (HgKeyed){chooser->keyword_ranks[keyword], keyword};
    }
    hg_sort_keyed(chooser->scratch, order, count);
    for (size_t i = 0; i < count; i++)
        order[i].key = hg_descending_key(how_telling(chooser, &chooser->keywords[order[i].id]));
    hg_sort_keyed(chooser->scratch, order, count);
    for (size_t rank = 0; rank < HG_MIN(count, UNRANKED); rank++)
        chooser->ranks[order[rank].id] = (uint16_t) rank;
    chooser->is_full |= count > UNRANKED;
    chooser->order.count = 0;
}

/* The highest bar that at most HG_PAPER_WORDS ranks are below. Bisection vectorises, unlike a sort. */
static HG_VECTORISED uint16_t
find_bar(const uint16_t *ranks, size_t count)
{
    uint16_t bar = 0;

    for (uint16_t bit = 1U << 15; bit; bit >>= 1)
    {
        uint16_t tried = bar | bit;
        uint32_t below = 0;

        for (size_t i = 0; i < count; i++)
            below += ranks[i] < tried;
        bar = below <= HG_PAPER_WORDS ? tried : bar;
    }
    return bar;
}

static void
choose_row(Chooser *chooser, HgIds keywords)
{
    hg_reserve(chooser->scratch, &chooser->paper_ranks, keywords.count);

    uint16_t *ranks = chooser->paper_ranks.items;
    uint32_t chosen[HG_PAPER_WORDS + 1];
    uint32_t count = 0;

    for (uint32_t at = 0; at < keywords.count; at++)
        ranks[at] = chooser->ranks[keywords.items[at]];

    uint16_t bar = find_bar(ranks, keywords.count);

    for (uint32_t at = 0; at < keywords.count; at++)
    {
        chosen[count] = keywords.items[at];
        count += ranks[at] < bar;
    }
    for (uint32_t i = 0, written = 0; i < count; i++)
    {
        uint16_t *number = &chooser->numbers[chosen[i]];

        if (*number == 0 && chooser->last_number < UINT16_MAX)
            *number = ++chooser->last_number;
        chooser->next_row[written] = *number;
        written += *number != 0;
        chooser->is_full |= *number == 0;
    }
    chooser->next_row += HG_PAPER_WORDS;
}

static void
choose_year(Chooser *chooser, HgRange papers)
{
    for (uint32_t paper = papers.first; paper < papers.end; paper++)
    {
        hg_poll();
        if (hg_list(chooser->paper_entities, paper).count > 0)
            count_paper(chooser, paper, papers.first);
    }
    order_keywords(chooser);
    for (uint32_t paper = papers.first; paper < papers.end; paper++)
    {
        hg_poll();
        if (hg_list(chooser->paper_entities, paper).count > 0)
            choose_row(chooser, hg_list(chooser->paper_keywords, paper));
    }
}

static void
choose_words(HgArena *arena, const HgCut *cut, HgParameters unused, HgStore *store)
{
    HgArena *scratch = hg_arena_create(arena);
    size_t keywords = cut->count[HG_KEYWORD];
    size_t cells = (size_t) hg_papers_with(cut, HG_ENTITY) * HG_PAPER_WORDS;
    Chooser chooser = {.scratch = scratch,
                       .entity_ranks = hg_key_ranks(cut, HG_ENTITY),
                       .keyword_ranks = hg_key_ranks(cut, HG_KEYWORD),
                       .paper_entities = hg_paper_lists(cut, HG_ENTITY, hg_all_papers(cut)),
                       .paper_keywords = hg_paper_lists(cut, HG_KEYWORD, hg_all_papers(cut)),
                       .entities = hg_new0(scratch, Entity, cut->count[HG_ENTITY]),
                       .keywords = hg_new0(scratch, Keyword, keywords),
                       .ranks = hg_new(scratch, uint16_t, keywords),
                       .numbers = hg_new0(arena, uint16_t, keywords),
                       .next_row = hg_new0(arena, uint16_t, cells)};
    HgRange papers = {0, 0};

    hg_store_put(store, ROWS, chooser.next_row, cells * sizeof(uint16_t));
    hg_store_put(store, NUMBERS, chooser.numbers, keywords * sizeof(uint16_t));
    for (uint32_t row = 0; row < cut->years; row++)
    {
        bool was_full = chooser.is_full;

        papers = (HgRange){papers.end, cut->corpus->years[row].count[HG_PAPER]};
        choose_year(&chooser, papers);
        if (chooser.is_full && !was_full)
            hg_notify(HG_NOTICE,
                      "Any word can still be a property. To leave room for recent words, build the corpus "
                      "with a later \"since\".",
                      "the ranker tells topics by at most %d words, and passes over some from %d on",
                      UINT16_MAX, cut->corpus->years[row].year);
    }
    hg_arena_destroy(scratch);
}

const HgDerived hg_ranker_words_derived = {{"ranker_words", HG_WORDS_VERSION, 2},
                                           choose_words,
                                           .serves_every_cut = true,
                                           .is_worth_storing = hg_has_entities};

static HG_VECTORISED void *
count_words(HgArena *arena, const HgCut *cut, const void *key)
{
    size_t cells = (size_t) * (const uint32_t *) key * HG_PAPER_WORDS;
    const uint16_t *rows =
        hg_store_read(hg_derived(arena, cut, &hg_ranker_words_derived), ROWS, sizeof *rows, 0, cells);
    uint16_t most = 0;

    for (size_t i = 0; i < cells; i++)
        most = HG_MAX(most, rows[i]);
    return hg_boxed(arena, uint32_t, most + 1U);
}

HgWords
hg_words(HgArena *scratch, const HgCut *cut, uint32_t papers)
{
    HgStore *store = hg_derived(scratch, cut, &hg_ranker_words_derived);

    return (HgWords){hg_store_read(store, ROWS, sizeof(uint16_t), 0, (size_t) papers * HG_PAPER_WORDS),
                     hg_store_read(store, NUMBERS, sizeof(uint16_t), 0, cut->count[HG_KEYWORD]),
                     *(const uint32_t *) hg_memo(scratch, cut, count_words, &papers, sizeof papers)};
}
