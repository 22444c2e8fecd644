/* What every other method must beat. */
#include "core/methods/method.h"

static void
score_random(const HgQuestion *question, double *scores)
{
    uint64_t seed = (int64_t) hg_option_number(question->options, &hg_seed_option);

    for (uint32_t entity = 0; entity < question->cut.count[HG_ENTITY]; entity++)
        scores[entity] = hg_random_draw(question, seed, entity);
}

static void
score_popularity(const HgQuestion *question, double *scores)
{
    const HgCut *cut = &question->cut;
    const uint32_t *papers = hg_paper_counts(question->arena, cut, HG_ENTITY);

    for (uint32_t entity = 0; entity < cut->count[HG_ENTITY]; entity++)
        scores[entity] = papers[entity];
    if (!hg_option_texts(question->options, &hg_memory_option))
        return;

    HgCut forgotten = hg_cut(cut->corpus, cut->before - hg_option_int(question->options, &hg_memory_option));

    papers = hg_paper_counts(question->arena, &forgotten, HG_ENTITY);
    for (uint32_t entity = 0; entity < forgotten.count[HG_ENTITY]; entity++)
        scores[entity] -= papers[entity];
}

const HgMethod hg_random_method = {"random", "baseline", HG_OPTIONS(&hg_seed_option), .score = score_random};
const HgMethod hg_popularity_method = {"popularity", "baseline", HG_OPTIONS(&hg_memory_option),
                                       .score = score_popularity};
