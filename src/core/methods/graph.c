#include "core/methods/graph.h"

#include "core/base/best.h"
#include "core/base/sort.h"
#include "core/base/string_set.h"
#include "core/base/threads.h"
#include "core/corpus/cells.h"
#include "core/corpus/suggest.h"
#include "core/methods/candidates.h"

/* Each thread holds k links, so a longer answer gets one thread. */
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

static uint32_t
keyword_of(const HgGraph *graph, uint32_t property)
{
    return graph->keywords.items[graph->columns[property]];
}

HgText
hg_graph_label(const HgGraph *graph, uint32_t property)
{
    return graph->listed ? graph->listed[property]
                         : hg_key(&graph->question.cut, HG_KEYWORD, keyword_of(graph, property));
}

HgProperty
hg_graph_property(HgArena *arena, const HgGraph *graph, const HgCut *cut, uint32_t property)
{
    return graph->listed ? hg_property(arena, cut, graph->listed[property])
                         : hg_keyword_property(arena, cut, keyword_of(graph, property));
}

typedef struct Search
{
    const HgGraph *graph;
    HgEligible eligible;
    /* The entities whose links are wanted: the eligible ones, or one alone. */
    HgEligible wanted;
    bool wants_one;
    /* The wanted entities in bytewise order, and each entity's place among them. */
    HgKeyed *order;
    uint32_t *places;
    HgBest best[HG_MAX_THREADS];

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
    search->places = hg_new(arena, uint32_t, cut->count[HG_ENTITY]);
    for (uint32_t i = 0; i < wanted.count; i++)
        search->order[i] = (HgKeyed){ranks[wanted.items[i]], wanted.items[i]};
    hg_sort_keyed(arena, search->order, wanted.count);
    for (uint32_t i = 0; i < wanted.count; i++)
        search->places[search->order[i].id] = i;
}

/* Returns the entities whose links to a property are wanted, and gives the candidates if there are any. */
static HgIds
new_links(HgArena *arena, const Search *search, HgShared shared, HgIds *candidates)
{
    HgIds entities = hg_unlinked(arena, &search->wanted, shared);

    *candidates =
        search->wants_one && entities.count ? hg_unlinked(arena, &search->eligible, shared) : entities;
    return entities;
}

static void
offer_links(const Search *search, HgBest *best, HgIds entities, uint32_t property, const double *scores)
{
    for (uint32_t i = 0; i < entities.count; i++)
    {
        uint32_t entity = entities.items[i];

        if (hg_may_enter(best, scores[entity]))
            hg_offer(best, scores[entity], (uint64_t) search->places[entity] << 32 | property);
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
            offer_links(search, &search->best[0], entities, property,
                        hg_score(&question, search->graph->method));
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

    round->search = search;
    search->prepared = search->graph->method->prepare_batches(question, &workers);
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
                offer_links(search, &search->best[0], round->batches[worker].entities[i],
                            round->properties[worker][i], round->batches[worker].scores[i]);
        hg_arena_destroy(scratch);
    }
}

typedef struct ColumnSearch
{
    Search *search;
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
    HgBest best = search->best[worker];
    HgIdVec linked = {0};

    for (uint32_t property; (property = columns->next++) < graph->property_count;)
    {
        HgArena *scratch = hg_arena_create(columns->arena);
        HgColumn column = {.index = graph->columns[property], .shared = counts};

        hg_poll();
        hg_spread_cells(columns->arena, hg_column_cells(&search->links, column.index), counts, &linked);

        HgIds entities = new_links(scratch, search, (HgShared){counts, hg_ids(&linked)}, &column.candidates);

        if (entities.count)
        {
            memset(scores, 0, entity_count * sizeof *scores);
            graph->method->score_column(search->prepared, &column, scores);
            offer_links(search, &best, entities, property, scores);
        }
        for (size_t i = 0; i < linked.count; i++)
            counts[linked.items[i]] = 0;
        hg_arena_destroy(scratch);
    }
    columns->search->best[worker] = best;
}

static void
search_by_columns(const HgQuestion *question, Search *search)
{
    uint32_t k = search->best[0].capacity;
    int threads = k <= MAX_LINKS_ON_THREADS ? hg_threads() : 1;

    for (int i = 1; i < threads; i++)
        search->best[i] = hg_best_in(hg_new(question->arena, HgEntry, k), k);
    search->prepared = search->graph->method->prepare_columns(question);
    search->links = hg_packed_links(question->arena, &question->cut, min_keyword_papers(search->graph));
    hg_load_columns(&search->links);
    hg_run_workers(threads, score_columns, &(ColumnSearch){search, question->arena, 0});
    for (int i = 1; i < threads; i++)
        hg_offer_all(&search->best[0], &search->best[i]);
}

static void
run_search(HgArena *arena, Search *search, uint32_t k)
{
    const HgGraph *graph = search->graph;
    HgQuestion question = graph->question;

    question.arena = arena;
    search->best[0] = hg_best_in(hg_new(arena, HgEntry, k), k);
    if (graph->method->score_column && !graph->listed)
        search_by_columns(&question, search);
    else if (graph->method->score_batch)
        search_in_batches(&question, search);
    else
        search_one_by_one(arena, search);
    hg_sort_best(&search->best[0]);
}

HgLinkVec
hg_best_links(const HgGraph *graph, uint32_t entity, uint32_t k)
{
    const HgQuestion *question = &graph->question;
    HgArena *scratch = hg_arena_create(question->arena);
    HgEligible eligible = hg_eligible(scratch, &question->cut, question->options);
    Search search = {
        .graph = graph, .eligible = eligible, .wanted = eligible, .wants_one = entity != HG_NONE};
    HgLinkVec links = {0};

    if (search.wants_one)
        search.wanted.entities = (HgIds){&entity, 1};

    uint64_t most = HG_MIN(k, (uint64_t) search.wanted.entities.count * graph->property_count);

    if (most > INT_MAX)
        hg_fail(HG_PAST_LIMIT, "Give a smaller k, or ask for fewer entities or properties.",
                "the graph has too many pairs to rank them all");
    order_entities(scratch, &search);
    if (most)
        run_search(scratch, &search, (uint32_t) most);
    hg_reserve(question->arena, &links, search.best[0].count);
    for (; links.count < search.best[0].count; links.count++)
    {
        HgEntry entry = search.best[0].entries[links.count];

        links.items[links.count] =
            (HgLink){entry.score, search.order[entry.tie >> 32].id, (uint32_t) entry.tie};
    }
    hg_arena_destroy(scratch);
    return links;
}
