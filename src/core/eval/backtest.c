#include "core/eval/backtest.h"

#include "core/base/sort.h"
#include "core/corpus/years.h"
#include "core/methods/candidates.h"
#include "core/search/lookup.h"

/* Those that are about some entity. Only their text needs to be read. */
static HgIds
with_subjects(HgArena *arena, HgIds papers, HgLists entities, const uint8_t *roles)
{
    HgIdVec found = {0};

    for (uint32_t i = 0; i < papers.count; i++)
    {
        uint8_t any = 0;

        for (uint32_t at = entities.starts[papers.items[i]]; at < entities.starts[papers.items[i] + 1]; at++)
            any |= roles[at];
        if (any & HG_SUBJECT)
            hg_push(arena, &found, papers.items[i]);
    }
    return hg_ids(&found);
}

/* For each entity of the cut-off, the first of the papers that links it to the property, or HG_NONE. */
static uint32_t *
first_links(HgArena *arena, const HgCut *cut, const HgProperty *property, uint32_t first_paper,
            HgLinkRule rule)
{
    HgIds papers = hg_ids_between(property->papers, first_paper, HG_NONE);
    const uint8_t *roles = rule == HG_ANY_LINKS ? NULL : hg_entity_roles(arena, cut);
    uint32_t *first = hg_new(arena, uint32_t, cut->count[HG_ENTITY]);
    HgLists entities = hg_paper_lists(cut, HG_ENTITY, hg_range_of(papers));

    if (roles)
        papers = hg_papers_about(arena, cut, property, with_subjects(arena, papers, entities, roles));
    memset(first, 0xFF, cut->count[HG_ENTITY] * sizeof *first);
    for (uint32_t i = papers.count; i-- > 0;)
        for (uint32_t at = entities.starts[papers.items[i]]; at < entities.starts[papers.items[i] + 1]; at++)
            if (!roles || roles[at] & HG_SUBJECT)
                first[entities.items[at]] = papers.items[i];
    return first;
}

HgDiscoveries
hg_discoveries(HgArena *arena, const HgCut *cut, const HgProperty *property, HgLinkRule rule)
{
    uint32_t *first = first_links(arena, cut, property, 0, rule);
    const uint32_t *ranks = hg_key_ranks(cut, HG_ENTITY);
    HG_VEC(HgKeyed) order = {0};
    HgDiscoveries discoveries = {0};
    uint32_t named = hg_find_entity(arena, cut, property->text);

    if (property->tokens.count == 1 && hg_token_node(property->tokens.items[0]) == HG_ENTITY)
        first[hg_token_id(property->tokens.items[0])] = HG_NONE;
    if (named != HG_NONE && hg_is_own_token(property, hg_token(HG_ENTITY, named)))
        first[named] = HG_NONE;
    for (uint32_t entity = 0; entity < cut->count[HG_ENTITY]; entity++)
        if (first[entity] != HG_NONE)
            hg_push(
                arena, &order,
                (HgKeyed){(uint64_t) hg_year_row(cut->corpus, first[entity]) << 32 | ranks[entity], entity});
    hg_sort_keyed(arena, order.items, order.count);
    for (size_t i = 0; i < order.count; i++)
        hg_push(arena, &discoveries, (HgDiscovery){order.items[i].id, first[order.items[i].id]});
    return discoveries;
}

HgFuture
hg_future(const HgQuestion *question, int horizon)
{
    HgArena *arena = question->arena;
    HgFuture future = {.cut = hg_cut(question->cut.corpus, question->cut.before + horizon),
                       .before = question->cut.before,
                       .horizon = horizon};

    /* The property is read again, since a prefix or an alternative may match words that came later. */
    HgProperty property = hg_property(arena, &future.cut, question->property.text);

    future.papers = hg_ids_between(property.papers, question->cut.count[HG_PAPER], HG_NONE);
    future.first_papers = first_links(arena, &future.cut, &property, question->cut.count[HG_PAPER],
                                      hg_option_int(question->options, &hg_links_option));
    return future;
}

uint32_t *
hg_link_futures(const HgGraph *graph, const HgLinkVec *links, const HgCut *later)
{
    HgArena *arena = graph->question.arena;
    /* Each holds the next link of the same property, until that property's turn comes. */
    uint32_t *futures = hg_new(arena, uint32_t, links->count);
    uint32_t *heads = hg_new(arena, uint32_t, graph->property_count);

    memset(heads, 0xFF, graph->property_count * sizeof *heads);
    for (uint32_t link = 0; link < links->count; link++)
    {
        futures[link] = heads[links->items[link].property];
        heads[links->items[link].property] = link;
    }
    for (uint32_t property = 0; property < graph->property_count; property++)
    {
        HgArena *scratch = hg_arena_create(arena);
        HgProperty grown = hg_graph_property(scratch, graph, later, property);
        const uint32_t *first = first_links(scratch, later, &grown, graph->question.cut.count[HG_PAPER],
                                            hg_option_int(graph->question.options, &hg_links_option));

        hg_poll();
        for (uint32_t link = heads[property], next; link != HG_NONE; link = next)
        {
            next = futures[link];
            futures[link] = first[links->items[link].entity];
        }
        hg_arena_destroy(scratch);
    }
    return futures;
}

int
hg_years_observed(HgCorpus *corpus, int before, int horizon)
{
    HgCut all = hg_cut(corpus, HG_ALL_YEARS);
    int end = hg_whole_years_end(&all);
    int observed = (int) HG_MAX(0, HG_MIN(horizon, (int64_t) end - before));

    if (observed < horizon && corpus->year_count)
        hg_notify(HG_WARNING, "Discoveries are undercounted. Use an earlier cut-off or a shorter horizon.",
                  "the %d-year horizon from %d passes the end of the data, in %d%s", horizon, before, end - 1,
                  end < all.before ? ", after which the papers are plainly incomplete" : "");
    return observed;
}

HgLabelled
hg_future_entities(const HgQuestion *question, const HgFuture *future)
{
    const HgCut *cut = &question->cut;
    const uint32_t *papers = hg_paper_counts(question->arena, cut, HG_ENTITY);
    const uint32_t *shared = question->shared.counts;
    uint32_t min_papers = hg_option_int(question->options, &hg_min_papers_option);
    uint32_t min_shared = hg_min_shared(question->options);
    uint32_t count = 0;

    for (uint32_t entity = 0; entity < future->cut.count[HG_ENTITY]; entity++)
        count +=
            future->first_papers[entity] != HG_NONE &&
            (entity >= cut->count[HG_ENTITY] || (papers[entity] < min_papers && shared[entity] < min_shared));
    return (HgLabelled){question->candidates, future->first_papers, count};
}

HgEvaluation
hg_evaluate(HgArena *arena, const HgFuture *future, HgIds candidates, const double *scores,
            const uint32_t *first_papers, uint32_t k)
{
    HgEvaluation evaluation = {.candidates = candidates.count,
                               .precision_by_year = hg_new(arena, double, future->horizon)};
    HgOutcome *outcomes = hg_new(arena, HgOutcome, candidates.count);
    HgTies ties = {0};
    uint32_t previous_end = HG_NONE;

    for (int year = 0; year < future->horizon; year++)
    {
        uint32_t end = hg_papers_in_years(&future->cut, future->before, future->before + year + 1).end;

        if (end != previous_end)
        {
            for (uint32_t i = 0; i < candidates.count; i++)
                outcomes[i] =
                    (HgOutcome){scores[candidates.items[i]], first_papers[candidates.items[i]] < end};
            hg_free(ties.groups);
            ties = hg_ties(arena, outcomes, candidates.count);
        }
        previous_end = end;
        evaluation.precision_by_year[year] = hg_precision_at(&ties, k);
    }
    evaluation.discoveries = (uint32_t) ties.positives;
    evaluation.precision_at_k = hg_precision_at(&ties, k);
    evaluation.auroc = hg_auroc(&ties);
    evaluation.auroc_se = hg_auroc_se(&ties);
    evaluation.average_precision = hg_average_precision(&ties);
    hg_free(ties.groups);
    hg_free(outcomes);
    return evaluation;
}
