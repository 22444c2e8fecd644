/* Lists which terms each paper mentions, and which papers mention each term. */
#include <math.h>

#include "core/base/sort.h"
#include "core/corpus/corpus.h"
#include "core/ingest/assembly.h"

/* A term's list of papers: first its size is counted in `at`, then `at` is where to write. */
typedef struct Postings
{
    /* HG_NONE for a bitmap, which starts at `at`. */
    uint32_t next_paper;
    uint32_t at;
} Postings;

typedef struct Mentions
{
    HgAssembly *assembly;
    HgArena *arena;
    HgCut all;
    const uint8_t *fillers;
    uint32_t token_count;

    /* By token. */
    uint32_t *seen_in;
    uint32_t visit;
    Postings *postings;

    /* Only with keywords_per_paper: each token's papers so far, and its repeats in this paper. */
    uint32_t *papers_so_far;
    uint32_t *repeats;

    /* By HgNode, the units of its terms' lists. */
    uint16_t *units[2];
    HgListsWriter paper_entities;
    HgListsWriter paper_keywords;

    HgIdVec tokens;
    HgIdVec distinct;
    HG_VEC(HgKeyed) ranking;
} Mentions;

static void
find_distinct(Mentions *mentions, uint32_t paper)
{
    uint32_t visit = ++mentions->visit;
    size_t count = 0;

    hg_poll();
    hg_paper_tokens(mentions->arena, &mentions->all, paper, &mentions->tokens);
    mentions->distinct.count = 0;
    hg_reserve(mentions->arena, &mentions->distinct, mentions->tokens.count);
    mentions->seen_in[HG_BREAK] = visit;
    for (size_t i = 0; i < mentions->tokens.count; i++)
    {
        uint32_t token = mentions->tokens.items[i];

        mentions->distinct.items[count] = token;
        count += mentions->seen_in[token] != visit;
        mentions->seen_in[token] = visit;
    }
    mentions->distinct.count = count;
}

/* Keeps the entities, and the keywords with the highest tf * ln(N / df), the bytewise first of equals. */
static void
keep_top_keywords(Mentions *mentions, uint32_t papers_so_far)
{
    const uint32_t *ranks = hg_key_ranks(&mentions->all, HG_KEYWORD);
    HgIdVec *distinct = &mentions->distinct;
    size_t kept = 0;

    mentions->ranking.count = 0;
    for (size_t i = 0; i < distinct->count; i++)
    {
        uint32_t token = distinct->items[i];

        mentions->repeats[token] = 0;
        if (hg_token_node(token) == HG_ENTITY)
            distinct->items[kept++] = token;
        else if (!mentions->fillers[hg_token_id(token)])
            hg_push(mentions->arena, &mentions->ranking, (HgKeyed){ranks[hg_token_id(token)], token});
    }
    for (size_t i = 0; i < mentions->tokens.count; i++)
        mentions->repeats[mentions->tokens.items[i]]++;

    HgKeyed *ranking = mentions->ranking.items;

    hg_sort_keyed(mentions->arena, ranking, mentions->ranking.count);
    for (size_t i = 0; i < mentions->ranking.count; i++)
        ranking[i].key =
            hg_descending_key(mentions->repeats[ranking[i].id] *
                              log((double) papers_so_far / mentions->papers_so_far[ranking[i].id]));
    hg_sort_keyed(mentions->arena, ranking, mentions->ranking.count);
    for (size_t i = 0; i < HG_MIN(mentions->ranking.count, mentions->assembly->facts.keywords_per_paper); i++)
        distinct->items[kept++] = ranking[i].id;
    distinct->count = kept;
}

static void
measure_postings(Mentions *mentions, uint32_t paper)
{
    for (size_t i = 0; i < mentions->distinct.count; i++)
    {
        Postings *postings = &mentions->postings[mentions->distinct.items[i]];

        postings->at += hg_packed_units(paper - postings->next_paper);
        postings->next_paper = paper + 1;
    }
}

static void
list_terms(Mentions *mentions, uint32_t paper)
{
    HgArena *arena = mentions->assembly->arena;
    HgIds distinct = hg_ids(&mentions->distinct);
    size_t entities_before = mentions->paper_entities.items.count;

    for (uint32_t i = 0; i < distinct.count; i++)
        if (hg_token_node(distinct.items[i]) == HG_ENTITY)
            hg_push(arena, &mentions->paper_entities.items, hg_token_id(distinct.items[i]));
    if (mentions->paper_entities.items.count > entities_before)
    {
        HgIdVec *keywords = &mentions->paper_keywords.items;

        hg_reserve(arena, keywords, distinct.count);
        for (uint32_t i = 0; i < distinct.count; i++)
        {
            uint32_t id = hg_token_id(distinct.items[i]);

            keywords->items[keywords->count] = id;
            keywords->count += hg_token_node(distinct.items[i]) == HG_KEYWORD && !mentions->fillers[id];
        }
    }
    hg_end_list(arena, &mentions->paper_entities);
    hg_end_list(arena, &mentions->paper_keywords);
}

static void
count_papers_so_far(Mentions *mentions, HgRange papers)
{
    for (uint32_t paper = papers.first; paper < papers.end; paper++)
    {
        find_distinct(mentions, paper);
        for (size_t i = 0; i < mentions->distinct.count; i++)
            mentions->papers_so_far[mentions->distinct.items[i]]++;
    }
}

/* Leaves each paper's mentions in `distinct` in turn. Finding them again is cheaper than keeping them. */
static void
visit_papers(Mentions *mentions, void (*visit)(Mentions *mentions, uint32_t paper))
{
    if (mentions->papers_so_far)
        memset(mentions->papers_so_far, 0, mentions->token_count * sizeof *mentions->papers_so_far);
    for (uint32_t row = 0; row < mentions->assembly->year_count; row++)
    {
        HgRange papers = hg_papers_of_row(mentions->assembly, row);

        if (mentions->papers_so_far)
            count_papers_so_far(mentions, papers);
        for (uint32_t paper = papers.first; paper < papers.end; paper++)
        {
            find_distinct(mentions, paper);
            if (mentions->papers_so_far)
                keep_top_keywords(mentions, papers.end);
            visit(mentions, paper);
        }
    }
}

/* Leaves the postings of each of the node's terms at the start of its list. */
static void
lay_out_postings(Mentions *mentions, HgNode node)
{
    HgAssembly *assembly = mentions->assembly;
    HgSection table = hg_table_of(HG_ENTITY_PAPERS, node);
    uint32_t count = mentions->all.count[node];
    uint32_t *starts = hg_new0(assembly->arena, uint32_t, count + 1);
    uint32_t bitmap_units = 1 + (assembly->paper_count + 15) / 16;

    for (uint32_t id = 0; id < count; id++)
    {
        Postings *postings = &mentions->postings[hg_token(node, id)];
        /* A bitmap is slower to read, so it must save much, as it does for stop words. */
        bool is_bitmap = postings->at > 3 * bitmap_units;

        starts[id + 1] = hg_checked_offset((size_t) starts[id] + (is_bitmap ? bitmap_units : postings->at));
        *postings = (Postings){is_bitmap ? HG_NONE : 0, starts[id]};
    }

    uint16_t *units = hg_new0(assembly->arena, uint16_t, starts[count]);

    hg_store_put(assembly->store, table, starts, (count + 1) * sizeof *starts);
    hg_store_put(assembly->store, table + 1, units, starts[count] * sizeof *units);
    mentions->units[node] = units;
}

static void
write_postings(Mentions *mentions, uint32_t paper)
{
    for (size_t i = 0; i < mentions->distinct.count; i++)
    {
        Postings *postings = &mentions->postings[mentions->distinct.items[i]];
        uint16_t *units = mentions->units[hg_token_node(mentions->distinct.items[i])];

        if (postings->next_paper == HG_NONE)
        {
            units[postings->at] = HG_BITMAP_MARK;
            units[postings->at + 1 + paper / 16] |= 1U << paper % 16;
            continue;
        }
        postings->at = (uint32_t) (hg_pack_at(units + postings->at, paper - postings->next_paper) - units);
        postings->next_paper = paper + 1;
    }
}

static void
write_growth(Mentions *mentions, HgNode node)
{
    HgAssembly *assembly = mentions->assembly;
    HgSection table = hg_table_of(HG_ENTITY_GROWTH, node);
    uint32_t count = mentions->all.count[node];
    uint32_t *starts = hg_new0(assembly->arena, uint32_t, count + 1);
    HgPackedVec growth = {0};
    HgIdVec papers = {0};

    for (uint32_t id = 0; id < count; id++)
    {
        hg_poll();
        hg_term_papers(mentions->arena, &mentions->all, node, id, &papers);
        for (uint32_t so_far = 0; so_far < papers.count;)
        {
            uint32_t row = hg_year_row(mentions->all.corpus, papers.items[so_far]);

            so_far = hg_lower_bound(hg_ids(&papers), assembly->years[row].count[HG_PAPER]);
            hg_pack(assembly->arena, &growth, row);
            hg_pack(assembly->arena, &growth, so_far);
        }
        starts[id + 1] = hg_checked_offset(growth.count);
    }
    hg_store_put(assembly->store, table, starts, (count + 1) * sizeof *starts);
    hg_store_put(assembly->store, table + 1, growth.items, growth.count * sizeof *growth.items);
}

void
hg_list_mentions(HgAssembly *assembly)
{
    HgArena *arena = hg_arena_create(assembly->scratch);
    HgCut all = hg_cut(hg_corpus_open(arena, assembly->store), HG_ALL_YEARS);
    uint32_t token_count = hg_token(HG_KEYWORD, HG_MAX(all.count[HG_ENTITY], all.count[HG_KEYWORD]));
    Mentions mentions = {.assembly = assembly,
                         .arena = arena,
                         .all = all,
                         .fillers = hg_fillers(&all),
                         .token_count = token_count,
                         .seen_in = hg_new0(arena, uint32_t, token_count),
                         .postings = hg_new0(arena, Postings, token_count),
                         .paper_entities = hg_lists_writer(assembly->arena),
                         .paper_keywords = hg_lists_writer(assembly->arena)};

    if (assembly->facts.keywords_per_paper)
    {
        mentions.papers_so_far = hg_new0(arena, uint32_t, token_count);
        mentions.repeats = hg_new0(arena, uint32_t, token_count);
    }
    visit_papers(&mentions, measure_postings);
    lay_out_postings(&mentions, HG_ENTITY);
    lay_out_postings(&mentions, HG_KEYWORD);
    visit_papers(&mentions, write_postings);
    write_growth(&mentions, HG_ENTITY);
    write_growth(&mentions, HG_KEYWORD);
    hg_store_spill(assembly->store, HG_KEYWORD_PAPERS_ITEMS);
    visit_papers(&mentions, list_terms);
    hg_put_lists(assembly, HG_PAPER_ENTITIES, &mentions.paper_entities);
    hg_put_lists(assembly, HG_PAPER_KEYWORDS, &mentions.paper_keywords);
    hg_arena_destroy(arena);
}
