/*
 * The likeliest of the shortest chains. A search outwards from the entity gives each person their distance
 * and their best odds of walking back. Chains are then followed from the property, in the order of their
 * people, and dropped as soon as they cannot beat the k best so far.
 *
 * Odds are reciprocals of chances. Being products of whole numbers, they tie exactly when the chances do.
 */
#include "core/base/sort.h"
#include "core/people/discoverers.h"
#include "core/people/groups.h"

#define MAX_AUTHORS 30
#define MAX_CHAINS 100000
/* Odds past 2^53 are rounded, and must still count as ties. */
#define ROUNDING 1e-14

const HgOption *const hg_path_options[] = {&hg_memory_option, NULL};

typedef struct Chain
{
    double odds;
    uint32_t people[MAX_AUTHORS];
    uint32_t papers[MAX_AUTHORS + 1];
} Chain;

typedef HG_VEC(HgKeyed) Links;

typedef struct Search
{
    HgNetwork network;
    /* By person: the authors of a shortest chain from them to the entity, themselves included, or 0. */
    uint8_t *distance;
    double *odds_to_entity;
    const bool *mentions_entity;
    uint32_t length;
    uint32_t k;
    /* A chain is kept only if its odds are shorter. */
    double bar;
    HG_VEC(Chain) found;
    Chain chain;
    Links links[MAX_AUTHORS];
} Search;

/* Takes the authors of papers whose odds are known to the given distance, and lists those who are new. */
static void
reach_authors(Search *search, HgIds papers, const double *paper_odds, uint8_t distance, HgIdVec *reached)
{
    const HgNetwork *network = &search->network;

    reached->count = 0;
    for (uint32_t i = 0; i < papers.count; i++)
    {
        HgIds byline = hg_list(network->bylines, papers.items[i]);
        double odds = paper_odds[papers.items[i]] * hg_paper_size(network, papers.items[i]);

        hg_poll();
        for (uint32_t at = 0; at < byline.count; at++)
        {
            uint32_t person = byline.items[at];

            if (!search->distance[person])
            {
                search->distance[person] = distance;
                search->odds_to_entity[person] = INFINITY;
                hg_push(network->arena, reached, person);
            }
            if (search->distance[person] == distance)
                search->odds_to_entity[person] =
                    HG_MIN(search->odds_to_entity[person], odds * hg_list(network->papers, person).count);
        }
    }
}

/* Lists the people's papers that are new, with the best odds among their authors. */
static void
reach_papers(const Search *search, HgIds people, double *paper_odds, HgIdVec *reached)
{
    reached->count = 0;
    for (uint32_t i = 0; i < people.count; i++)
    {
        HgIds papers = hg_list(search->network.papers, people.items[i]);
        double odds = search->odds_to_entity[people.items[i]];

        hg_poll();
        for (uint32_t at = 0; at < papers.count; at++)
        {
            double *best = &paper_odds[papers.items[at]];

            if (*best == 0)
                hg_push(search->network.arena, reached, papers.items[at]);
            if (*best == 0 || odds < *best)
                *best = odds;
        }
    }
}

/* The number of authors in the shortest chains, or 0 if there are none. */
static uint32_t
measure_distances(Search *search, HgIds entity_papers)
{
    HgArena *arena = search->network.arena;
    double *paper_odds = hg_new0(arena, double, search->network.window.end);
    HgIdVec papers = {0};
    HgIdVec people = {0};

    hg_append(arena, &papers, entity_papers.items, entity_papers.count);
    for (size_t i = 0; i < papers.count; i++)
        paper_odds[papers.items[i]] = 1;
    for (uint8_t distance = 1; distance <= MAX_AUTHORS && papers.count; distance++)
    {
        reach_authors(search, hg_ids(&papers), paper_odds, distance, &people);
        for (size_t i = 0; distance == 1 && i < papers.count; i++)
            if (search->network.mentions_property[papers.items[i]] &&
                hg_list(search->network.bylines, papers.items[i]).count)
                return distance;
        reach_papers(search, hg_ids(&people), paper_odds, &papers);
        for (size_t i = 0; i < papers.count; i++)
            if (search->network.mentions_property[papers.items[i]])
                return distance;
    }
    return 0;
}

/* Sorts what was found, with ties in the order of finding, and keeps the best k. */
static void
keep_best(Search *search)
{
    HgArena *arena = search->network.arena;
    size_t count = HG_MIN(search->found.count, search->k);
    HgKeyed *order = hg_new(arena, HgKeyed, search->found.count);
    Chain *best = hg_new(arena, Chain, count);

    for (uint32_t i = 0; i < search->found.count; i++)
        order[i] = (HgKeyed){hg_descending_key(1 / search->found.items[i].odds), i};
    hg_sort_keyed(arena, order, search->found.count);
    for (size_t i = 0; i < count; i++)
        best[i] = search->found.items[order[i].id];
    search->found.count = 0;
    hg_append(arena, &search->found, best, count);
    if (count == search->k)
        search->bar = best[count - 1].odds * (1 - ROUNDING);
    hg_free(order);
    hg_free(best);
}

static void
finish_chain(Search *search, uint32_t person, double odds)
{
    HgIds papers = hg_list(search->network.papers, person);
    uint32_t smallest = HG_NONE;

    for (uint32_t i = 0; i < papers.count; i++)
        if (search->mentions_entity[papers.items[i]] &&
            hg_paper_size(&search->network, papers.items[i]) <= smallest)
        {
            smallest = hg_paper_size(&search->network, papers.items[i]);
            search->chain.papers[search->length] = papers.items[i];
        }
    search->chain.odds = odds * search->odds_to_entity[person];
    hg_push(search->network.arena, &search->found, search->chain);
    if (search->found.count > MAX_CHAINS && search->k > MAX_CHAINS)
        hg_fail(HG_PAST_LIMIT, "Give a smaller k.", "there are more than %d shortest chains", MAX_CHAINS);
    if (search->found.count >= 2 * (size_t) search->k)
        keep_best(search);
}

/* The papers' authors at this distance, each with a paper: by person, then smallest and newest paper. */
static void
list_links(const Search *search, HgIds papers, uint32_t distance, Links *links)
{
    links->count = 0;
    for (uint32_t i = papers.count; i-- > 0;)
    {
        HgIds byline = hg_list(search->network.bylines, papers.items[i]);
        uint32_t size = hg_paper_size(&search->network, papers.items[i]);

        hg_poll();
        for (uint32_t at = 0; at < byline.count; at++)
            if (search->distance[byline.items[at]] == distance)
                hg_push(search->network.arena, links,
                        (HgKeyed){(uint64_t) byline.items[at] << 32 | size, papers.items[i]});
    }
    hg_sort_keyed(search->network.arena, links->items, links->count);
}

/* Continues the chain from a node that has these papers. It recurses at most MAX_AUTHORS deep. */
static void
extend_chain(Search *search, uint32_t depth, HgIds papers, double odds)
{
    Links *links = &search->links[depth];

    list_links(search, papers, search->length - depth, links);
    for (size_t i = 0; i < links->count; i++)
    {
        uint32_t person = (uint32_t) (links->items[i].key >> 32);
        double to_person = odds * papers.count * (uint32_t) links->items[i].key;

        if ((i > 0 && links->items[i - 1].key >> 32 == person) ||
            to_person * search->odds_to_entity[person] >= search->bar)
            continue;
        search->chain.people[depth] = person;
        search->chain.papers[depth] = links->items[i].id;
        if (depth + 1 == search->length)
            finish_chain(search, person, to_person);
        else
            extend_chain(search, depth + 1, hg_list(search->network.papers, person), to_person);
    }
}

HgGroups
hg_paths(const HgQuestion *question, uint32_t entity, uint32_t k)
{
    HgArena *arena = question->arena;
    Search search = {hg_recent_network(question), .k = k, .bar = INFINITY};
    HgRange window = search.network.window;
    HgIds entity_papers = hg_within(hg_entity_papers(arena, &question->cut, entity), window);
    HgGroups paths = {0};

    search.distance = hg_new0(arena, uint8_t, search.network.people->all.count);
    search.odds_to_entity = hg_new(arena, double, search.network.people->all.count);
    search.mentions_entity = hg_mark_papers(arena, &question->cut, entity_papers);
    search.length = measure_distances(&search, entity_papers);
    if (search.length == 0 || k == 0)
        return paths;
    extend_chain(&search, 0, hg_within(question->property.papers, window), 1);
    keep_best(&search);
    for (size_t i = 0; i < search.found.count; i++)
    {
        const Chain *chain = &search.found.items[i];

        hg_push(
            arena, &paths,
            (HgGroup){{chain->people, search.length}, 1 / chain->odds, {chain->papers, search.length + 1}});
    }
    return paths;
}
