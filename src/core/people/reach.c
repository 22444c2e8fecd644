/*
 * The walk picks a paper of its term. With equal chances it stops there, or goes on to a paper of one of that
 * paper's authors, or of one of its entities. All authors of the last paper are reached: sharing the chance
 * among them would favour those who write alone, who seldom bring in a new material.
 */
#include "core/people/reach.h"

#include "core/base/sort.h"

#define YEARLY_DECAY 0.7
#define WEIGHT_WITHOUT_ENTITIES 0.3

typedef struct WeightsKey
{
    int before;
    HgRange window;
} WeightsKey;

/* How readily each paper is picked. */
static void *
weigh_papers(HgArena *arena, const HgCut *cut, const void *key)
{
    HgRange window = ((const WeightsKey *) key)->window;
    HgLists entities = hg_paper_lists(cut, HG_ENTITY, window);
    double *weights = hg_new(arena, double, window.end - window.first);
    double recency = 1;

    for (int year = cut->before - 1; hg_papers_in_years(cut, year, year + 1).end > window.first; year--)
    {
        HgRange papers = hg_papers_in_years(cut, year, year + 1);

        for (uint32_t paper = papers.first; paper < papers.end; paper++)
            weights[paper - window.first] =
                recency * (hg_list(entities, paper).count ? 1 : WEIGHT_WITHOUT_ENTITIES);
        recency *= YEARLY_DECAY;
    }
    return weights;
}

typedef struct Walk
{
    uint32_t first;
    /* Both are counted from the first paper. */
    const double *weights;
    double *at_paper;
} Walk;

static void
pick_paper(const Walk *walk, HgIds papers, double chance)
{
    double total = 0;

    hg_poll();
    for (uint32_t i = 0; i < papers.count; i++)
        total += walk->weights[papers.items[i] - walk->first];
    for (uint32_t i = 0; i < papers.count; i++)
        walk->at_paper[papers.items[i] - walk->first] +=
            walk->weights[papers.items[i] - walk->first] * (chance / total);
}

/* Returns the chance of each node, and lists those that have any. */
static double *
pick_nodes(HgArena *arena, const Walk *walk, HgIds papers, HgLists lists, uint32_t node_count, HgIds *picked)
{
    double *at_node = hg_new0(arena, double, node_count);
    HgIdVec all = {0};

    for (uint32_t i = 0; i < papers.count; i++)
    {
        HgIds nodes = hg_chosen_list(lists, papers, i);

        hg_add_to_each(nodes, walk->at_paper[papers.items[i] - walk->first] / HG_MAX(nodes.count, 1),
                       at_node);
        hg_append(arena, &all, nodes.items, nodes.count);
    }
    hg_sort_unique(arena, &all);
    *picked = hg_ids(&all);
    return at_node;
}

/* The papers that the walk may have stopped at. */
static HgIds
reached_papers(HgArena *arena, const Walk *walk, HgRange window)
{
    uint32_t *papers = hg_new(arena, uint32_t, window.end - window.first);
    uint32_t count = 0;

    for (uint32_t paper = window.first; paper < window.end; paper++)
    {
        papers[count] = paper;
        count += walk->at_paper[paper - window.first] > 0;
    }
    return (HgIds){papers, count};
}

double *
hg_reach(const HgNetwork *network, HgIds papers)
{
    HgArena *arena = network->arena;
    const HgCut *cut = network->cut;
    HgRange window = network->window;
    WeightsKey key = {cut->before, window};
    Walk walk = {window.first, hg_memo(arena, cut, weigh_papers, &key, sizeof key),
                 hg_new0(arena, double, window.end - window.first)};
    HgIds recent = hg_within(papers, window);
    HgIdVec theirs = {0};
    HgIds people;
    HgIds entities;

    pick_paper(&walk, recent, 1.0 / 3);

    double *at_person =
        pick_nodes(arena, &walk, recent, network->bylines, network->people->all.count, &people);
    const double *at_entity =
        pick_nodes(arena, &walk, recent, network->entities, cut->count[HG_ENTITY], &entities);

    for (uint32_t i = 0; i < people.count; i++)
    {
        pick_paper(&walk, hg_chosen_list(network->papers, people, i), at_person[people.items[i]]);
        at_person[people.items[i]] = 0;
    }
    for (uint32_t i = 0; i < entities.count; i++)
    {
        hg_term_papers(arena, cut, HG_ENTITY, entities.items[i], &theirs);
        pick_paper(&walk, hg_within(hg_ids(&theirs), window), at_entity[entities.items[i]]);
    }

    HgIds reached = reached_papers(arena, &walk, window);

    for (uint32_t i = 0; i < reached.count; i++)
        hg_add_to_each(hg_list(network->bylines, reached.items[i]),
                       walk.at_paper[reached.items[i] - window.first], at_person);
    return at_person;
}
