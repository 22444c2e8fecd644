#include "core/ranker/survey.h"

#include "core/corpus/memo.h"
#include "core/ranker/lanes.h"

/* A word that fewer papers have chosen says too little about a topic. */
#define MIN_WORD_PAPERS 3

static float *
sum_activity(HgArena *arena, const HgScene *scene, HgNode node, HgLists lists)
{
    const HgCut *cut = &scene->cut;
    float *activity = hg_new0(arena, float, cut->count[node]);

    for (uint32_t row = 0, paper = 0; row < cut->years; row++)
        for (; paper < cut->corpus->years[row].count[HG_PAPER]; paper++)
        {
            HgIds ids = hg_list(lists, paper);

            hg_poll();
            for (uint32_t at = 0; at < ids.count; at++)
                activity[ids.items[at]] += scene->year_weights[row];
        }
    return activity;
}

static float *
sum_word_activity(HgArena *arena, const HgScene *scene)
{
    float *activity = hg_new0(arena, float, scene->words.count);
    uint32_t *papers = hg_new0(arena, uint32_t, scene->words.count);

    for (uint32_t place = 0; place < scene->papers.count; place++)
    {
        const uint16_t *words = hg_word_row(&scene->words, place);

        hg_poll();
        for (int at = 0; at < HG_PAPER_WORDS && words[at]; at++)
        {
            activity[words[at]] += scene->weights[place];
            papers[words[at]]++;
        }
    }
    for (uint32_t word = 0; word < scene->words.count; word++)
        if (papers[word] < MIN_WORD_PAPERS)
            activity[word] = 0;
    hg_free(papers);
    return activity;
}

static void *
make_survey(HgArena *arena, const HgCut *cut, const void *key)
{
    HgArena *scratch = hg_arena_create(arena);
    HgScene scene = hg_scene(scratch, cut);
    HgSurvey *survey = hg_new0(arena, HgSurvey, 1);

    survey->activity[HG_ENTITY] = sum_activity(arena, &scene, HG_ENTITY, scene.entities);
    survey->activity[HG_KEYWORD] = sum_word_activity(arena, &scene);
    survey->activity[HG_AUTHOR] = sum_activity(arena, &scene, HG_AUTHOR, scene.authors);
    survey->groups = hg_group_formulas(arena, cut);
    survey->features = hg_entity_features(arena, &scene, survey);
    hg_study_profiles(arena, &scene, survey);
    hg_arena_destroy(scratch);
    return survey;
}

/* A fit means nothing without the words that it was made with. */
bool
hg_ranker_is_stored(const HgCut *cut)
{
    return cut->years == cut->corpus->year_count && hg_store_length(cut->corpus->store, HG_RANKER_FIT) > 0 &&
           hg_store_length(cut->corpus->store, HG_RANKER_WORDS) > 0;
}

static HgSurvey
read_survey(const HgScene *scene)
{
    HgStore *store = scene->cut.corpus->store;
    size_t entities = scene->cut.count[HG_ENTITY];
    HgSurvey survey = {
        .features = hg_store_read(store, HG_RANKER_FEATURES, sizeof(float), 0, entities * HG_ENTITY_FEATURES),
        .neighbors =
            hg_store_read(store, HG_RANKER_NEIGHBORS, sizeof(HgNeighbor), 0, entities * HG_NEIGHBORS),
        .factors = hg_store_read(store, HG_RANKER_FACTORS, sizeof(HgLinkFactors), 0, entities),
        .groups.starts =
            hg_store_read(store, HG_RANKER_GROUPS, sizeof(uint32_t), 0, entities * HG_LIKENESS_COUNT + 1)};

    for (HgNode node = 0; node <= HG_AUTHOR; node++)
        survey.activity[node] = hg_store_read(store, HG_RANKER_ENTITY_ACTIVITY + node, sizeof(float), 0,
                                              hg_scene_count(scene, node));
    survey.groups.items = hg_store_read(store, HG_RANKER_GROUPS_ITEMS, sizeof(uint32_t), 0,
                                        survey.groups.starts[entities * HG_LIKENESS_COUNT]);
    return survey;
}

/* Returns the number of groups. Only ids are checked: a forged number can only spoil a score. */
static uint32_t
check_survey(const HgSurvey *survey, size_t entities)
{
    size_t memberships = survey->groups.starts[entities * HG_LIKENESS_COUNT];
    uint32_t groups = 0;
    bool sound = true;

    for (size_t i = 0; i < entities * HG_NEIGHBORS; i++)
        sound &= survey->neighbors[i].entity < entities;
    for (size_t i = 0; i < entities * HG_LIKENESS_COUNT; i++)
        sound &= survey->groups.starts[i] <= survey->groups.starts[i + 1];
    for (size_t i = 0; i < memberships; i++)
    {
        sound &= survey->groups.items[i] < memberships;
        groups = HG_MAX(groups, survey->groups.items[i] + 1);
    }
    if (!sound)
        hg_damaged("a list of the ranker is out of range");
    return groups;
}

typedef struct Request
{
    /* The key of the memo. */
    uint32_t years;
    const HgSurvey *survey;
} Request;

/* A survey that has only the parts that are not stored. */
static void *
complete_survey(HgArena *arena, const HgCut *cut, const void *request)
{
    const HgSurvey *survey = ((const Request *) request)->survey;
    size_t entities = cut->count[HG_ENTITY];
    uint32_t group_count = check_survey(survey, entities);
    HgReliance *own = hg_new(arena, HgReliance, entities);
    HgReliance *around = hg_new0(arena, HgReliance, entities);
    float *group_trust = hg_new0(arena, float, group_count);
    HgSurvey *rest = hg_new(arena, HgSurvey, 1);

    for (size_t entity = 0; entity < entities; entity++)
    {
        float activity = survey->activity[HG_ENTITY][entity];

        own[entity] = (HgReliance){activity / (activity + 1),
                                   0.5F + survey->features[entity * HG_ENTITY_FEATURES + HG_F_papers]};
        hg_add_to_rows(hg_all_groups_of(survey, (uint32_t) entity), &own[entity].trust, group_trust, 1);
    }
    for (size_t entity = 0; entity < entities; entity++)
    {
        const HgNeighbor *neighbors = survey->neighbors + entity * HG_NEIGHBORS;
        HgReliance sum = {0, 0};

        hg_poll();
        for (int i = 0; i < HG_NEIGHBORS; i++)
        {
            sum.trust += neighbors[i].weight * own[neighbors[i].entity].trust;
            sum.breadth += neighbors[i].weight * own[neighbors[i].entity].breadth;
        }
        around[entity] = sum;
    }
    hg_free(own);
    *rest = (HgSurvey){.group_count = group_count, .group_trust = group_trust, .neighbor_reliance = around};
    return rest;
}

HgSurvey
hg_survey(HgArena *scratch, const HgScene *scene)
{
    const HgCut *cut = &scene->cut;
    HgSurvey survey = hg_ranker_is_stored(cut) ? read_survey(scene)
                                               : *(const HgSurvey *) hg_memo(scratch, cut, make_survey,
                                                                             &cut->years, sizeof cut->years);
    Request request = {cut->years, &survey};
    const HgSurvey *rest = hg_memo(scratch, cut, complete_survey, &request, sizeof request.years);

    survey.group_count = rest->group_count;
    survey.group_trust = rest->group_trust;
    survey.neighbor_reliance = rest->neighbor_reliance;
    return survey;
}

static void
put_copy(HgArena *arena, const HgCut *cut, HgSection section, const void *items, size_t count, size_t size)
{
    hg_store_put(cut->corpus->store, section, memcpy(hg_alloc(arena, count, size), items, count * size),
                 count * size);
}

void
hg_put_survey(HgArena *arena, const HgScene *scene, const HgSurvey *survey)
{
    const HgCut *cut = &scene->cut;
    size_t entities = cut->count[HG_ENTITY];
    size_t lists = entities * HG_LIKENESS_COUNT;

    for (HgNode node = 0; node <= HG_AUTHOR; node++)
        put_copy(arena, cut, HG_RANKER_ENTITY_ACTIVITY + node, survey->activity[node],
                 hg_scene_count(scene, node), sizeof(float));
    put_copy(arena, cut, HG_RANKER_FEATURES, survey->features, entities * HG_ENTITY_FEATURES, sizeof(float));
    put_copy(arena, cut, HG_RANKER_NEIGHBORS, survey->neighbors, entities * HG_NEIGHBORS, sizeof(HgNeighbor));
    put_copy(arena, cut, HG_RANKER_FACTORS, survey->factors, entities, sizeof(HgLinkFactors));
    put_copy(arena, cut, HG_RANKER_GROUPS, survey->groups.starts, lists + 1, sizeof(uint32_t));
    put_copy(arena, cut, HG_RANKER_GROUPS_ITEMS, survey->groups.items, survey->groups.starts[lists],
             sizeof(uint32_t));
}
