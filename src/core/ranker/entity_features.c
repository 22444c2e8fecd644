/* The features of an entity alone. Together they foretell how much will be written about it. */
#include <math.h>

#include "core/ranker/lanes.h"
#include "core/ranker/survey.h"

/* Entities with more papers than this say nothing about which newcomers last. */
#define NEWCOMER_PAPERS 30
/* The weight of papers that pulls a word's reputation towards the mean. */
#define REPUTATION_PRIOR 10.0F

/* What a word is known for, in the order of the features. */
enum
{
    RISING,
    LASTING,
    MAINSTREAM,
    REPUTATIONS
};

/* Lanes hold each reputation's weighted sum, then each one's weight. */
#define WEIGHT_OF(reputation) (REPUTATIONS + (reputation))
#define WIDTH 8

typedef struct Study
{
    HgArena *arena;
    const HgScene *scene;
    const float *activity;
    HgLists entity_papers;
} Study;

/* The entity's vote on the words of its papers. */
static void
cast_votes(const Study *study, uint32_t entity, float *votes)
{
    HgIds papers = hg_list(study->entity_papers, entity);
    float old_activity = 0;
    uint32_t old = 0;

    for (; old < papers.count && !hg_is_recent(study->scene, papers.items[old]); old++)
        old_activity += study->scene->weights[papers.items[old]];

    float lasting = old < NEWCOMER_PAPERS ? 1 / sqrtf((float) old + 1) : 0;
    float mainstream = 1 / sqrtf((float) HG_MAX(papers.count, 1));

    votes[WEIGHT_OF(LASTING)] = lasting;
    votes[LASTING] = lasting * logf(((float) (papers.count - old) + 0.5F) / (old_activity + 0.3F));
    votes[WEIGHT_OF(MAINSTREAM)] = mainstream;
    votes[MAINSTREAM] = mainstream * logf(study->activity[entity] + 0.1F);
}

/* The votes on each paper, less their mean. */
static HgLanes
paper_votes(const Study *study)
{
    const HgScene *scene = study->scene;
    HgLanes entities = hg_lanes(study->arena, scene->cut.count[HG_ENTITY], WIDTH);
    HgLanes papers = hg_lanes(study->arena, scene->papers.count, WIDTH);
    double totals[2 * REPUTATIONS] = {0};

    for (uint32_t entity = 0; entity < entities.rows; entity++)
        cast_votes(study, entity, hg_lane_row(entities, entity));
    for (uint32_t paper = 0; paper < papers.rows; paper++)
    {
        float *votes = hg_lane_row(papers, paper);
        bool recent = hg_is_recent(scene, paper);

        hg_poll();
        hg_sum_rows(hg_scene_entities(scene, paper), 1, entities.cells, WIDTH, votes);
        for (int i = 0; i < WIDTH; i++)
            votes[i] *= scene->weights[paper];
        votes[RISING] = recent;
        votes[WEIGHT_OF(RISING)] = 1;
        if (recent)
            votes[LASTING] = votes[WEIGHT_OF(LASTING)] = 0;
        for (int i = 0; i < 2 * REPUTATIONS; i++)
            totals[i] += votes[i];
    }
    for (int i = 0; i < REPUTATIONS; i++)
        totals[i] = totals[WEIGHT_OF(i)] > 0 ? totals[i] / totals[WEIGHT_OF(i)] : 0;
    for (uint32_t paper = 0; paper < papers.rows; paper++)
        for (int i = 0; i < REPUTATIONS; i++)
            hg_lane_row(papers, paper)[i] -= (float) totals[i] * hg_lane_row(papers, paper)[WEIGHT_OF(i)];
    return papers;
}

/* For each paper, the sums of its words' reputations. */
static HG_VECTORISED HgLanes
paper_reputations(const Study *study)
{
    HgLanes papers = paper_votes(study);
    const HgWords *chosen = &study->scene->words;
    HgLanes words = hg_lanes(study->arena, chosen->count, WIDTH);
    uint32_t room[HG_PAPER_WORDS];

    for (uint32_t paper = 0; paper < papers.rows; paper++)
    {
        hg_poll();
        hg_add_to_rows(hg_word_list(chosen, paper, room), hg_lane_row(papers, paper), words.cells, WIDTH);
    }
    for (uint32_t word = 0; word < words.rows; word++)
        for (int i = 0; i < REPUTATIONS; i++)
            hg_lane_row(words, word)[i] /= hg_lane_row(words, word)[WEIGHT_OF(i)] + REPUTATION_PRIOR;
    for (uint32_t paper = 0; paper < papers.rows; paper++)
    {
        hg_poll();
        hg_sum_words(hg_word_row(chosen, paper), words.cells, WIDTH, hg_lane_row(papers, paper));
    }
    return papers;
}

/* Whether no author has been seen with the entity before. Marks them as seen. */
static bool
is_new_team(HgIds authors, uint32_t entity, uint32_t *last_entities)
{
    bool is_new = true;

    for (uint32_t at = 0; at < authors.count; at++)
    {
        is_new &= last_entities[authors.items[at]] != entity + 1;
        last_entities[authors.items[at]] = entity + 1;
    }
    return is_new;
}

typedef struct Sources
{
    HgLanes reputations;
    /* By entity, the logarithm of its activity; by paper, the sum of its entities'. */
    HgLanes fame;
    HgLanes paper_fame;
    /* By author, for is_new_team. */
    uint32_t *last_entities;
} Sources;

static void
describe(const Study *study, const Sources *sources, uint32_t entity, float *features)
{
    const HgScene *scene = study->scene;
    HgIds papers = hg_list(study->entity_papers, entity);
    float activity = study->activity[entity];
    float accompanied = 0;

    for (uint32_t at = 0; at < papers.count; at++)
    {
        uint32_t paper = papers.items[at];
        float weight = scene->weights[paper];
        float entities = (float) hg_scene_entities(scene, paper).count;
        float words = (float) HG_MAX(hg_word_count(&scene->words, paper), 1);

        hg_poll();
        features[HG_F_latest_activity] += weight * weight * weight;
        features[HG_F_own_activity] += weight / entities;
        features[HG_F_company] += weight * (entities - 1);
        if (is_new_team(hg_scene_authors(scene, paper), entity, sources->last_entities))
            features[HG_F_teams] += weight;
        if (entities > 1)
        {
            accompanied += weight;
            features[HG_F_company_activity] +=
                weight * (sources->paper_fame.cells[paper] - sources->fame.cells[entity]) / (entities - 1);
        }
        for (int i = 0; i < REPUTATIONS; i++)
            features[HG_F_rising_words + i] +=
                weight / activity * hg_lane_row(sources->reputations, paper)[i] / words;
    }
    features[HG_F_papers] = logf((float) HG_MAX(papers.count, 1));
    features[HG_F_activity] = logf(activity + 0.05F);
    features[HG_F_latest_activity] = logf(features[HG_F_latest_activity] + 0.3F);
    features[HG_F_own_activity] = logf(features[HG_F_own_activity] + 0.05F);
    features[HG_F_teams] = logf(features[HG_F_teams] + 0.1F);
    features[HG_F_age] = papers.count ? log1pf(fmaxf(hg_scene_age(scene, papers.items[0]), 0)) : 0;
    features[HG_F_company] = log1pf(features[HG_F_company]);
    features[HG_F_company_activity] /= accompanied + 0.3F;
}

float *
hg_entity_features(HgArena *arena, const HgScene *scene, const HgSurvey *survey)
{
    const HgCut *cut = &scene->cut;
    float *all = hg_new0(arena, float, (size_t) cut->count[HG_ENTITY] * HG_ENTITY_FEATURES);
    HgArena *scratch = hg_arena_create(arena);
    Study study = {scratch, scene, survey->activity[HG_ENTITY], hg_scene_entity_papers(scratch, scene)};
    Sources sources = {paper_reputations(&study), hg_lanes(scratch, cut->count[HG_ENTITY], 1),
                       hg_lanes(scratch, scene->papers.count, 1),
                       hg_new0(scratch, uint32_t, cut->count[HG_AUTHOR])};
    const HgEntityTraits *traits = hg_entity_traits(cut);

    for (uint32_t entity = 0; entity < cut->count[HG_ENTITY]; entity++)
        sources.fame.cells[entity] = logf(study.activity[entity] + 0.1F);
    for (uint32_t paper = 0; paper < scene->papers.count; paper++)
        hg_sum_rows(hg_scene_entities(scene, paper), 1, sources.fame.cells, 1,
                    &sources.paper_fame.cells[paper]);
    for (uint32_t entity = 0; entity < cut->count[HG_ENTITY]; entity++)
    {
        float *features = all + (size_t) entity * HG_ENTITY_FEATURES;

        describe(&study, &sources, entity, features);
        features[HG_F_elements] = (float) hg_groups_of(survey, entity, HG_SAME_ELEMENT).count;
        features[HG_F_nonstoichiometric] = traits[entity].nonstoichiometric;
    }
    hg_arena_destroy(scratch);
    return all;
}
