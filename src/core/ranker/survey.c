#include "core/ranker/survey.h"

#include "core/corpus/memo.h"

/* A keyword with fewer papers says too little about a topic. */
#define MIN_KEYWORD_PAPERS 3

/* For authors all papers count, and for the rest those with entities. */
static float *
sum_activity(HgArena *arena, const HgScene *scene, HgNode node, HgLists lists, uint32_t min_papers)
{
    const HgCut *cut = &scene->cut;
    float *activity = hg_new0(arena, float, cut->count[node]);
    uint32_t *papers = hg_new0(arena, uint32_t, cut->count[node]);

    for (uint32_t row = 0, paper = 0; row < cut->years; row++)
        for (; paper < cut->corpus->years[row].count[HG_PAPER]; paper++)
        {
            HgIds ids = hg_list(lists, paper);

            hg_poll();
            for (uint32_t at = 0; at < ids.count; at++)
            {
                activity[ids.items[at]] += scene->year_weights[row];
                papers[ids.items[at]]++;
            }
        }
    for (uint32_t id = 0; id < cut->count[node]; id++)
        if (papers[id] < min_papers)
            activity[id] = 0;
    hg_free(papers);
    return activity;
}

static void *
make_survey(HgArena *arena, const HgCut *cut, const void *key)
{
    HgArena *scratch = hg_arena_create(arena);
    HgScene scene = hg_scene(scratch, cut);
    HgSurvey *survey = hg_new0(arena, HgSurvey, 1);

    survey->activity[HG_ENTITY] = sum_activity(arena, &scene, HG_ENTITY, scene.entities.lists, 1);
    survey->activity[HG_KEYWORD] =
        sum_activity(arena, &scene, HG_KEYWORD, scene.keywords.lists, MIN_KEYWORD_PAPERS);
    survey->activity[HG_AUTHOR] = sum_activity(arena, &scene, HG_AUTHOR, scene.authors.lists, 1);
    survey->groups = hg_group_formulas(arena, cut, &survey->group_count);
    survey->features = hg_entity_features(arena, &scene, survey);
    hg_study_profiles(arena, &scene, survey);
    hg_arena_destroy(scratch);
    return survey;
}

bool
hg_ranker_is_stored(const HgCut *cut)
{
    return cut->years == cut->corpus->year_count && hg_store_length(cut->corpus->store, HG_RANKER_FIT) > 0;
}

/* Only ids are checked. A forged number can do no more than make a score that is not finite. */
static HgSurvey
read_survey(const HgCut *cut)
{
    HgStore *store = cut->corpus->store;
    size_t entities = cut->count[HG_ENTITY];
    HgSurvey survey = {
        .features = hg_store_read(store, HG_RANKER_FEATURES, sizeof(float), 0, entities * HG_ENTITY_FEATURES),
        .neighbors =
            hg_store_read(store, HG_RANKER_NEIGHBORS, sizeof(HgNeighbor), 0, entities * HG_NEIGHBORS),
        .factors = hg_store_read(store, HG_RANKER_FACTORS, sizeof(HgLinkFactors), 0, entities),
        .groups.starts =
            hg_store_read(store, HG_RANKER_GROUPS, sizeof(uint32_t), 0, entities * HG_LIKENESS_COUNT + 1)};
    size_t memberships = survey.groups.starts[entities * HG_LIKENESS_COUNT];
    bool sound = true;

    for (HgNode node = 0; node <= HG_AUTHOR; node++)
        survey.activity[node] =
            hg_store_read(store, HG_RANKER_ENTITY_ACTIVITY + node, sizeof(float), 0, cut->count[node]);
    survey.groups.items = hg_store_read(store, HG_RANKER_GROUPS_ITEMS, sizeof(uint32_t), 0, memberships);
    for (size_t i = 0; i < entities * HG_NEIGHBORS; i++)
        sound &= survey.neighbors[i].entity < entities;
    for (size_t i = 0; i < entities * HG_LIKENESS_COUNT; i++)
        sound &= survey.groups.starts[i] <= survey.groups.starts[i + 1];
    for (size_t i = 0; i < memberships; i++)
    {
        sound &= survey.groups.items[i] < memberships;
        survey.group_count = HG_MAX(survey.group_count, survey.groups.items[i] + 1);
    }
    if (!sound)
        hg_damaged("a list of the ranker is out of range");
    return survey;
}

HgSurvey
hg_survey(HgArena *scratch, const HgScene *scene)
{
    const HgCut *cut = &scene->cut;

    if (hg_ranker_is_stored(cut))
        return read_survey(cut);
    return *(const HgSurvey *) hg_memo(scratch, cut, make_survey, &cut->years, sizeof cut->years);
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
        put_copy(arena, cut, HG_RANKER_ENTITY_ACTIVITY + node, survey->activity[node], cut->count[node],
                 sizeof(float));
    put_copy(arena, cut, HG_RANKER_FEATURES, survey->features, entities * HG_ENTITY_FEATURES, sizeof(float));
    put_copy(arena, cut, HG_RANKER_NEIGHBORS, survey->neighbors, entities * HG_NEIGHBORS, sizeof(HgNeighbor));
    put_copy(arena, cut, HG_RANKER_FACTORS, survey->factors, entities, sizeof(HgLinkFactors));
    put_copy(arena, cut, HG_RANKER_GROUPS, survey->groups.starts, lists + 1, sizeof(uint32_t));
    put_copy(arena, cut, HG_RANKER_GROUPS_ITEMS, survey->groups.items, survey->groups.starts[lists],
             sizeof(uint32_t));
}
