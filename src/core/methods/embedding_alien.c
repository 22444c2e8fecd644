/* Plausible pairs that nobody is placed to try: near in the word space, and far apart among the authors. */
#include "core/methods/embedding.h"

#include <math.h>

#include "core/base/sort.h"
#include "core/train/model.h"

static const HgOption beta_option = {"beta", HG_NUMBER, .fallback = 0.25, .min = -1, .max = 1};

static void *
list_written(HgArena *arena, const HgCut *cut, const void *key)
{
    HgRange all = hg_all_papers(cut);

    return hg_boxed(arena, HgLists,
                    hg_invert(arena, hg_paper_lists(cut, HG_AUTHOR, all), all, cut->count[HG_AUTHOR]));
}

/* Marks and returns the items of the chosen lists that were not met yet. `room` needs one spare place. */
static HgIds
meet(HgLists lists, HgIds chosen, bool *met, uint32_t *room)
{
    uint32_t count = 0;

    for (uint32_t i = 0; i < chosen.count; i++)
    {
        HgIds list = hg_chosen_list(lists, chosen, i);

        hg_poll();
        for (uint32_t at = 0; at < list.count; at++)
        {
            room[count] = list.items[at];
            count += !met[list.items[at]];
            met[list.items[at]] = true;
        }
    }
    return (HgIds){room, count};
}

/* A breadth-first search over papers, so that one with thousands of authors is read once. */
static double *
hops_through_authors(const HgQuestion *question)
{
    HgArena *arena = question->arena;
    const HgCut *cut = &question->cut;
    HgLists entities = hg_paper_lists(cut, HG_ENTITY, hg_all_papers(cut));
    HgLists authors = hg_paper_lists(cut, HG_AUTHOR, hg_all_papers(cut));
    const HgLists *written = hg_memo(arena, cut, list_written, NULL, 0);
    double *hops = hg_new(arena, double, cut->count[HG_ENTITY]);
    HgIds papers = question->property.papers;
    static const HgNode searched[] = {HG_ENTITY, HG_AUTHOR, HG_PAPER};
    bool *met[HG_NODE_COUNT];
    uint32_t *room[HG_NODE_COUNT];

    for (size_t i = 0; i < HG_LENGTH(searched); i++)
    {
        met[searched[i]] = hg_new0(arena, bool, cut->count[searched[i]]);
        room[searched[i]] = hg_new(arena, uint32_t, (size_t) cut->count[searched[i]] + 1);
    }
    for (uint32_t entity = 0; entity < cut->count[HG_ENTITY]; entity++)
        hops[entity] = INFINITY;
    for (uint32_t i = 0; i < papers.count; i++)
        met[HG_PAPER][papers.items[i]] = true;
    for (uint32_t depth = 1; papers.count > 0; depth++)
    {
        HgIds reached = meet(entities, papers, met[HG_ENTITY], room[HG_ENTITY]);

        for (uint32_t i = 0; i < reached.count; i++)
            hops[reached.items[i]] = depth;
        papers = meet(*written, meet(authors, papers, met[HG_AUTHOR], room[HG_AUTHOR]), met[HG_PAPER],
                      room[HG_PAPER]);
    }
    return hops;
}

/* Newton's method. From 0 it never overshoots, since the upper tail is convex. */
static double
normal_quantile(double probability)
{
    double tail = HG_MIN(probability, 1 - probability);
    double z = 0;
    double step = 1;

    while (step > 1e-9)
    {
        step = (erfc(z * M_SQRT1_2) / 2 - tail) * exp(z * z / 2) * sqrt(2 * M_PI);
        z += step;
    }
    return probability < 0.5 ? -z : z;
}

/*
 * Replaces each value with the van der Waerden score of its mid-rank among the candidates. Any other entity
 * ranks between the candidates beside it. NaN stays, and takes no rank.
 */
static void
to_normal_scores(const HgQuestion *question, double *values)
{
    uint32_t entities = question->cut.count[HG_ENTITY];
    bool *is_ranked = hg_new0(question->arena, bool, entities);
    HgKeyed *sorted = hg_new(question->arena, HgKeyed, entities);
    double ranked = 0;
    double below = 0;
    double last_rank = 0;
    double z = 0;

    for (uint32_t i = 0; i < question->candidates.count; i++)
    {
        is_ranked[question->candidates.items[i]] = !isnan(values[question->candidates.items[i]]);
        ranked += is_ranked[question->candidates.items[i]];
    }
    for (uint32_t entity = 0; entity < entities; entity++)
        sorted[entity] = (HgKeyed){hg_descending_key(-values[entity]), entity};
    hg_sort_keyed(question->arena, sorted, entities);
    for (uint32_t first = 0, end = 0; first < entities && !isnan(values[sorted[first].id]); first = end)
    {
        double tied = 0;

        hg_poll();
        for (; end < entities && sorted[end].key == sorted[first].key; end++)
            tied += is_ranked[sorted[end].id];

        double rank = below + (tied + 1) / 2;

        if (rank != last_rank)
            z = normal_quantile(rank / (ranked + 1));
        for (uint32_t i = first; i < end; i++)
            values[sorted[i].id] = z;
        last_rank = rank;
        below += tied;
    }
}

static void
score_alien(const HgQuestion *question, double *scores)
{
    double *plausibility = hg_score(question, &hg_embedding_method);
    double *distance = hops_through_authors(question);
    double beta = hg_option_number(question->options, &beta_option);

    to_normal_scores(question, plausibility);
    to_normal_scores(question, distance);
    for (uint32_t entity = 0; entity < question->cut.count[HG_ENTITY]; entity++)
        scores[entity] = beta * distance[entity] + (1 - fabs(beta)) * plausibility[entity];
}

const HgMethod hg_alien_method = {"alien", "Sourati and Evans 2023",
                                  HG_OPTIONS(&beta_option, &hg_similarity_option), .score = score_alien,
                                  .model = HG_WORD2VEC_MODEL};
