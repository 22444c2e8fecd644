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
    HgIdSet met_entities = hg_id_set(arena, cut->count[HG_ENTITY]);
    HgIdSet met_authors = hg_id_set(arena, cut->count[HG_AUTHOR]);
    HgIdSet met_papers = hg_id_set(arena, cut->count[HG_PAPER]);

    for (uint32_t entity = 0; entity < cut->count[HG_ENTITY]; entity++)
        hops[entity] = INFINITY;
    hg_set_marks(met_papers.has, papers, true);
    for (uint32_t depth = 1; papers.count > 0; depth++)
    {
        HgIds reached = hg_add_lists(&met_entities, entities, papers);

        for (uint32_t i = 0; i < reached.count; i++)
            hops[reached.items[i]] = depth;
        papers = hg_add_lists(&met_papers, *written, hg_add_lists(&met_authors, authors, papers));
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
