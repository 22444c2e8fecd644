/*
 * Each property is scored in turn, and its new links are offered to a ranking of fixed size. Methods on R
 * score its columns on all threads, others score batches that the main thread reads, the rest one at a time.
 */
#include "core/methods/graph.h"

#include "core/base/best.h"
#include "core/base/sort.h"
#include "core/base/string_set.h"
#include "core/base/threads.h"
#include "core/corpus/links.h"
#include "core/methods/candidates.h"
#include "core/search/suggest.h"

/* Each thread holds as many links as the answer, so a longer answer gets one thread. */
#define MAX_LINKS_ON_THREADS 1000000

static const HgOption properties_option = {"properties", .type = HG_TEXTS};

const HgOption *const hg_graph_options[] = {&properties_option, &hg_min_keyword_papers_option, NULL};

static void
list_properties(HgGraph *graph, const HgSetting *given)
{
    HgArena *arena = graph->question.arena;
    HgStringSet texts = {0};

    for (size_t i = 0; i < given->count; i++)
        hg_intern(arena, &texts, given->values[i]);

    const uint32_t *order = hg_strings_order(arena, &texts.strings);

    graph->listed = hg_new(arena, HgText, given->count);
    for (uint32_t i = 0; i < hg_strings_count(&texts.strings); i++)
    {
        HgArena *scratch = hg_arena_create(arena);
        HgText text = hg_strings_get(&texts.strings, order[i]);

        hg_poll();
        if (hg_asked_property(scratch, &graph->question.cut, text).papers.count)
            graph->listed[graph->property_count++] = text;
        hg_arena_destroy(scratch);
    }
}

static uint32_t
min_keyword_papers(const HgGraph *graph)
{
    return hg_option_int(graph->question.options, &hg_min_keyword_papers_option);
}

static void
list_columns(HgGraph *graph)
{
    HgArena *arena = graph->question.arena;
    const HgCut *cut = &graph->question.cut;
    const uint32_t *ranks = hg_key_ranks(cut, HG_KEYWORD);

    if (graph->method->score_column)
        graph->keywords = hg_packed_links(arena, cut, min_keyword_papers(graph)).keywords;
    else
    {
        HgAxis columns = hg_link_columns(arena, cut, min_keyword_papers(graph));

        graph->keywords = (HgIds){columns.ids, columns.count};
    }

    HgKeyed *order = hg_new(arena, HgKeyed, graph->keywords.count);

    graph->property_count = graph->keywords.count;
    graph->columns = hg_new(arena, uint32_t, graph->property_count);
    for (uint32_t column = 0; column < graph->property_count; column++)
        order[column] = (HgKeyed){ranks[graph->keywords.items[column]], column};
    hg_sort_keyed(arena, order, graph->property_count);
    for (uint32_t i = 0; i < graph->property_count; i++)
        graph->columns[i] = order[i].id;
}

HgGraph
hg_graph(const HgQuestion *question, const HgMethod *method)
{
    HgGraph graph = {.question = *question, .method = method};
    const HgSetting *given = hg_option_texts(question->options, &properties_option);

    if (given)
        list_properties(&graph, given);
    else
        list_columns(&graph);
    if (!given && graph.property_count == 0)
        hg_notify(HG_NOTICE, "Lower the option min_keyword_papers, or list some in the option properties.",
                  "no keyword has more than %u papers, so there are no properties to rank",
                  min_keyword_papers(&graph));
    return graph;
}

uint32_t
hg_graph_keyword(const HgGraph *graph, uint32_t property)
{
    return graph->keywords.items[graph->columns[property]];
}

HgText
hg_graph_label(const HgGraph *graph, uint32_t property)
{
    return graph->listed ? graph->listed[property]
                         : hg_key(&graph->question.cut, HG_KEYWORD, hg_graph_keyword(graph, property));
}

HgProperty
hg_graph_property(HgArena *arena, const HgGraph *graph, const HgCut *cut, uint32_t property)
{
    return graph->listed ? hg_property(arena, cut, graph->listed[property])
                         : hg_keyword_property(arena, cut, hg_graph_keyword(graph, property));
}

typedef struct Search
{
    const HgGraph *graph;
    HgEligible eligible;
    /* The entities whose links are wanted: the eligible ones, or else some of any kind. */
    HgEligible wanted;
    bool wants_any_kind;
    /* The wanted entities in bytewise order, and each entity's rank among them. */
    HgKeyed *order;
    uint32_t *ranks;
    /* The links compete in one ranking, or in one for each entity. Each worker has its own. */
    bool ranks_by_entity;
    uint32_t k;
    HgBest *rankings[HG_MAX_THREADS];

    /* For a method that scores columns or batches. */
    HgPackedLinks links;
    const void *prepared;
} Search;

static void
order_entities(HgArena *arena, Search *search)
{
    const HgCut *cut = &search->graph->question.cut;
    const uint32_t *ranks = hg_key_ranks(cut, HG_ENTITY);
    HgIds wanted = search->wanted.entities;

    search->order = hg_new(arena, HgKeyed, wanted.count);
    search->ranks = hg_new(arena, uint32_t, cut->count[HG_ENTITY]);
    for (uint32_t i = 0; i < wanted.count; i++)
        search->order[i] = (HgKeyed){ranks[wanted.items[i]], wanted.items[i]};
    hg_sort_keyed(arena, search->order, wanted.count);
    for (uint32_t i = 0; i < wanted.count; i++)
        search->ranks[search->order[i].id] = i;
}

/* Returns the entities whose links to a property are wanted, and gives the candidates if there are any. */
static HgIds
new_links(HgArena *arena, const Search *search, HgShared shared, HgIds *candidates)
{
    HgIds entities = hg_unlinked(arena, &search->wanted, shared);

    *candidates =
        search->wants_any_kind && entities.count ? hg_unlinked(arena, &search->eligible, shared) : entities;
    return entities;
}

static size_t
ranking_count(const Search *search)
{
    return search->ranks_by_entity ? search->wanted.entities.count : 1;
}

static HgBest *
new_rankings(HgArena *arena, const Search *search)
{
    HgBest *rankings = hg_new(arena, HgBest, ranking_count(search));
    HgEntry *entries = hg_new(arena, HgEntry, ranking_count(search) * search->k);

    for (size_t i = 0; i < ranking_count(search); i++)
        rankings[i] = hg_best_in(entries + i * search->k, search->k);
    return rankings;
}

static void
offer_links(const Search *search, int worker, HgIds entities, uint32_t property, const double *scores)
{
    HgBest *rankings = search->rankings[worker];
    size_t stride = search->ranks_by_entity;

    for (uint32_t i = 0; i < entities.count; i++)
    {
        uint32_t entity = entities.items[i];
        HgBest *best = rankings + entity * stride;

        if (hg_may_enter(best, scores[entity]))
            hg_offer(best, scores[entity], (uint64_t) search->ranks[entity] << 32 | property);
    }
}

/* Returns the entities whose links are wanted. */
static HgIds
ask_about(HgArena *arena, const Search *search, uint32_t property, HgQuestion *question)
{
    hg_poll();
    *question = search->graph->question;
    question->arena = arena;
    question->property = hg_graph_property(arena, search->graph, &question->cut, property);
    question->shared = hg_shared_with(arena, &question->cut, &question->property);
    return new_links(arena, search, question->shared, &question->candidates);
}

static void
search_one_by_one(HgArena *arena, Search *search)
{
    for (uint32_t property = 0; property < search->graph->property_count; property++)
    {
        HgQuestion question;
        HgIds entities = ask_about(hg_arena_create(arena), search, property, &question);

        if (entities.count)
            offer_links(search, 0, entities, property, hg_score(&question, search->graph->method));
        hg_arena_destroy(question.arena);
    }
}

/* A batch for each worker. Only the main thread can read the properties from the corpus. */
typedef struct Round
{
    const Search *search;
    HgBatch batches[HG_MAX_THREADS];
    uint32_t properties[HG_MAX_THREADS][HG_BATCH_SIZE];
} Round;

/* Returns the first property that is left. */
static uint32_t
fill_batch(HgArena *arena, Round *round, int worker, uint32_t property)
{
    HgBatch *batch = &round->batches[worker];

    for (batch->count = 0; batch->count < HG_BATCH_SIZE && property < round->search->graph->property_count;
         property++)
    {
        HgQuestion question;

        batch->entities[batch->count] = ask_about(hg_arena_create(arena), round->search, property, &question);
        batch->properties[batch->count] = question.property;
        round->properties[worker][batch->count] = property;
        if (batch->entities[batch->count].count)
            batch->count++;
        else
            hg_arena_destroy(question.arena);
    }
    return property;
}

static void
score_batch(void *argument, int worker)
{
    const Round *round = argument;

    if (round->batches[worker].count)
        round->search->graph->method->score_batch(round->search->prepared, worker, &round->batches[worker]);
}

static void
search_in_batches(const HgQuestion *question, Search *search)
{
    Round *round = hg_new(question->arena, Round, 1);
    int workers =
        (int) HG_MIN((uint32_t) hg_threads(), (search->graph->property_count - 1) / HG_BATCH_SIZE + 1);
    HgQuestion of_wanted = *question;

    of_wanted.candidates = search->wanted.entities;
    of_wanted.only_candidates = true;
    round->search = search;
    search->prepared = search->graph->method->prepare_batches(&of_wanted, HG_BATCH_SIZE, &workers);
    for (int worker = 0; worker < workers; worker++)
        for (int i = 0; i < HG_BATCH_SIZE; i++)
            round->batches[worker].scores[i] =
                hg_new(question->arena, double, question->cut.count[HG_ENTITY]);
    for (uint32_t property = 0; property < search->graph->property_count;)
    {
        HgArena *scratch = hg_arena_create(question->arena);

        for (int worker = 0; worker < workers; worker++)
            property = fill_batch(scratch, round, worker, property);
        hg_run_workers(workers, score_batch, round);
        for (int worker = 0; worker < workers; worker++)
            for (uint32_t i = 0; i < round->batches[worker].count; i++)
                offer_links(search, 0, round->batches[worker].entities[i], round->properties[worker][i],
                            round->batches[worker].scores[i]);
        hg_arena_destroy(scratch);
    }
}

typedef struct ColumnSearch
{
    const Search *search;
    HgArena *arena;
    _Atomic uint32_t next;
} ColumnSearch;

static void
score_columns(void *argument, int worker)
{
    ColumnSearch *columns = argument;
    const Search *search = columns->search;
    const HgGraph *graph = search->graph;
    size_t entity_count = search->links.entity_count;
    uint32_t *counts = hg_new0(columns->arena, uint32_t, entity_count);
    double *scores = hg_new(columns->arena, double, entity_count);
    HgIdVec linked = {0};

    for (uint32_t property; (property = columns->next++) < graph->property_count;)
    {
        HgArena *scratch = hg_arena_create(columns->arena);
        HgColumn column = {.index = graph->columns[property], .shared = counts};

        hg_poll();
        linked.count = 0;
        hg_spread_cells(columns->arena, hg_column_cells(&search->links, column.index), counts, &linked);

        column.wanted =
            new_links(scratch, search, (HgShared){counts, .entities = hg_ids(&linked)}, &column.candidates);
        if (column.wanted.count)
        {
            memset(scores, 0, entity_count * sizeof *scores);
            graph->method->score_column(search->prepared, &column, scores);
            offer_links(search, worker, column.wanted, property, scores);
        }
        for (size_t i = 0; i < linked.count; i++)
            counts[linked.items[i]] = 0;
        hg_arena_destroy(scratch);
    }
}

static void
search_by_columns(const HgQuestion *question, Search *search)
{
    int threads = ranking_count(search) * search->k <= MAX_LINKS_ON_THREADS ? hg_threads() : 1;

    for (int i = 1; i < threads; i++)
        search->rankings[i] = new_rankings(question->arena, search);
    search->prepared = search->graph->method->prepare_columns(question, false);
    search->links = hg_packed_links(question->arena, &question->cut, min_keyword_papers(search->graph));
    hg_load_columns(&search->links);
    hg_run_workers(threads, score_columns, &(ColumnSearch){search, question->arena, 0});
    for (int i = 1; i < threads; i++)
        for (size_t at = 0; at < ranking_count(search); at++)
            hg_offer_all(&search->rankings[0][at], &search->rankings[i][at]);
}

static void
run_search(HgArena *arena, Search *search)
{
    const HgGraph *graph = search->graph;
    HgQuestion question = graph->question;

    question.arena = arena;
    order_entities(arena, search);
    search->rankings[0] = new_rankings(arena, search);
    if (search->k == 0)
        return;
    if (graph->method->score_column && !graph->listed)
        search_by_columns(&question, search);
    else if (graph->method->score_batch)
        search_in_batches(&question, search);
    else
        search_one_by_one(arena, search);
}

static Search
new_search(HgArena *arena, const HgGraph *graph)
{
    HgEligible eligible = hg_eligible(arena, &graph->question.cut, graph->question.options);

    return (Search){.graph = graph, .eligible = eligible, .wanted = eligible};
}

static HgLinkVec
links_of(HgArena *arena, const Search *search, HgBest *best)
{
    HgLinkVec links = {hg_new(arena, HgLink, best->count), best->count, best->count};

    hg_poll();
    hg_sort_best(best);
    for (size_t i = 0; i < links.count; i++)
    {
        HgEntry entry = best->entries[i];

        links.items[i] = (HgLink){entry.score, search->order[entry.tie >> 32].id, (uint32_t) entry.tie};
    }
    return links;
}

static void
explain_no_links(const HgCut *cut, uint32_t entity)
{
    if (entity == HG_NONE)
        hg_notify(HG_NOTICE,
                  "A new link is of an entity that shares no paper with the property, and passes the options "
                  "min_papers (3 by default), max_papers, kinds, relatives and among.",
                  "there is no new link to rank");
    else
        hg_notify(HG_NOTICE, "hypgen.score also scores pairs that are linked.",
                  "\"%.*s\" or a relative is already linked to each of the properties",
                  HG_SHOWN(hg_name(cut, HG_ENTITY, entity)));
}

HgLinkVec
hg_best_links(const HgGraph *graph, uint32_t entity, uint32_t k)
{
    HgArena *scratch = hg_arena_create(graph->question.arena);
    Search search = new_search(scratch, graph);

    search.wants_any_kind = entity != HG_NONE;
    if (search.wants_any_kind)
        search.wanted.entities = (HgIds){&entity, 1};
    search.k = (uint32_t) HG_MIN(k, (uint64_t) search.wanted.entities.count * graph->property_count);
    if (search.k > INT_MAX)
        hg_fail(HG_PAST_LIMIT, "Give a smaller k, or ask for fewer entities or properties.",
                "the graph has too many pairs to rank them all");
    run_search(scratch, &search);

    HgLinkVec links = links_of(graph->question.arena, &search, search.rankings[0]);

    if (k && graph->property_count && links.count == 0)
        explain_no_links(&graph->question.cut, entity);
    hg_arena_destroy(scratch);
    return links;
}

HgLinkVec *
hg_best_links_of_each(HgArena *arena, const HgGraph *graph, uint32_t k)
{
    uint32_t count = graph->question.cut.count[HG_ENTITY];
    HgArena *scratch = hg_arena_create(arena);
    HgLinkVec *links = hg_new(arena, HgLinkVec, count);
    Search search = new_search(scratch, graph);

    search.wanted.entities = hg_all_ids(scratch, count);
    search.wants_any_kind = search.ranks_by_entity = true;
    search.k = HG_MIN(k, graph->property_count);
    run_search(scratch, &search);
    for (uint32_t entity = 0; entity < count; entity++)
        links[entity] = links_of(arena, &search, &search.rankings[0][entity]);
    hg_arena_destroy(scratch);
    return links;
}

size_t
hg_bytes_for_each_entity(const HgGraph *graph, uint32_t k)
{
    return (size_t) graph->question.cut.count[HG_ENTITY] * HG_MIN(k, graph->property_count) *
           (sizeof(HgEntry) + sizeof(HgLink));
}
