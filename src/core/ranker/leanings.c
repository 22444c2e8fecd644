#include "core/ranker/leanings.h"

#include <math.h>

#include "core/base/sort.h"

/* The weight of papers that pulls a property's use of a word towards everyone's. */
#define WORD_PRIOR 20.0F

HgLeanings
hg_leanings(HgArena *arena, const HgScene *scene, const HgSurvey *survey, uint32_t width)
{
    return (HgLeanings){scene,
                        survey,
                        .entity_lifts = hg_lanes(arena, scene->cut.count[HG_ENTITY], width),
                        .author_lifts = hg_lanes(arena, scene->cut.count[HG_AUTHOR], width),
                        .group_lifts = hg_lanes(arena, survey->group_count, width),
                        .word_odds = hg_lanes(arena, scene->words.count, width)};
}

/* Adds each paper's weight to its entities and words. Returns how many entities had none before. */
static uint32_t
tally_terms(HgLeanings *leanings, uint32_t lane, HgIds papers)
{
    const HgScene *scene = leanings->scene;
    HgLeaning *leaning = &leanings->lanes[lane];
    uint32_t links = 0;
    double mass = 0;

    for (uint32_t i = 0; i < papers.count; i++)
    {
        HgIds entities = hg_chosen_list(scene->entities, papers, i);
        uint32_t place = scene->places[papers.items[i]];

        hg_poll();
        if (i + HG_LISTS_AHEAD < papers.count)
            __builtin_prefetch(hg_word_row(&scene->words, scene->places[papers.items[i + HG_LISTS_AHEAD]]));
        if (entities.count == 0)
            continue;

        float weight = scene->weights[place];

        mass += weight;
        for (uint32_t at = 0; at < entities.count; at++)
        {
            float *sum = hg_lane_row(leanings->entity_lifts, entities.items[at]) + lane;

            links += *sum == 0;
            *sum += weight;
        }
        for (int at = 0; at < HG_PAPER_WORDS; at++)
            hg_lane_row(leanings->word_odds, hg_word_row(&scene->words, place)[at])[lane] += weight;
    }
    leaning->mass += (float) mass;
    return links;
}

static void
describe_property(HgLeanings *leanings, uint32_t lane, HgIds papers)
{
    const HgScene *scene = leanings->scene;
    HgLeaning *leaning = &leanings->lanes[lane];
    uint32_t end = scene->cut.count[HG_PAPER];
    HgIds old = hg_ids_between(papers, 0, scene->first_recent);
    HgIds recent = hg_ids_between(papers, scene->first_recent, end);
    float recent_share = (float) (end - scene->first_recent) / (float) end;
    uint32_t old_links = tally_terms(leanings, lane, old);
    uint32_t new_links = tally_terms(leanings, lane, recent);
    float entities = (float) scene->cut.count[HG_ENTITY];

    leaning->share = (leaning->mass + 0.1F) / (scene->mass + 0.1F);
    leaning->features[HG_F_property_share] = logf(leaning->share);
    leaning->features[HG_F_property_growth] =
        logf(((float) recent.count + 2) / ((float) papers.count * recent_share + 2));
    leaning->features[HG_F_property_links] = logf((float) (old_links + new_links + 1) / entities);
    leaning->features[HG_F_property_new_links] = logf((float) (new_links + 1) / entities);
}

/* Shrunk by one paper without the property. */
static inline float
lift_of(float weight, float activity, float share)
{
    return weight / ((activity + 1) * share);
}

static void
lift_authors(const HgLeanings *leanings, uint32_t lane, HgIds papers)
{
    const HgScene *scene = leanings->scene;
    const float *activity = leanings->survey->activity[HG_AUTHOR];

    for (uint32_t i = 0, row = 0; i < papers.count; i++)
    {
        HgIds authors = hg_chosen_list(scene->authors, papers, i);

        hg_poll();
        while (papers.items[i] >= scene->cut.corpus->years[row].count[HG_PAPER])
            row++;
        for (uint32_t at = 0; at < authors.count; at++)
            hg_lane_row(leanings->author_lifts, authors.items[at])[lane] +=
                lift_of(scene->year_weights[row], activity[authors.items[at]], leanings->lanes[lane].share);
    }
}

/* Turns the entities' tallies into lifts, and passes those on to their groups. */
HG_SPECIALISED void
lift_entities(HgLeanings *leanings, size_t width)
{
    const HgSurvey *survey = leanings->survey;
    float shares[HG_LANES];
    float votes[HG_LINK_FACTORS][HG_LANES] = {0};

    for (size_t lane = 0; lane < width; lane++)
        shares[lane] = leanings->lanes[lane].share;
    for (uint32_t entity = 0; entity < leanings->entity_lifts.rows; entity++)
    {
        float *lifts = leanings->entity_lifts.cells + entity * width;
        float links[HG_LANES];
        int is_linked = 0;

        for (size_t lane = 0; lane < width; lane++)
            is_linked |= lifts[lane] != 0;
        if (!is_linked)
            continue;
        hg_poll();
        for (size_t lane = 0; lane < width; lane++)
        {
            links[lane] = lifts[lane] != 0 ? 1 : 0;
            lifts[lane] = lift_of(lifts[lane], survey->activity[HG_ENTITY][entity], shares[lane]);
        }
        for (size_t factor = 0; factor < HG_LINK_FACTORS; factor++)
            for (size_t lane = 0; lane < width; lane++)
                votes[factor][lane] += links[lane] * survey->factors[entity].vote[factor];
        hg_add_to_rows(hg_all_groups_of(survey, entity), lifts, leanings->group_lifts.cells, width);
    }
    for (size_t lane = 0; lane < width; lane++)
        for (size_t factor = 0; factor < HG_LINK_FACTORS; factor++)
            leanings->lanes[lane].votes[factor] = votes[factor][lane];
}

static void
weigh_words(const HgLeanings *leanings, uint32_t count)
{
    float absent[HG_LANES];

    for (uint32_t lane = 0; lane < count; lane++)
        absent[lane] = logf(WORD_PRIOR / (leanings->lanes[lane].mass + WORD_PRIOR) + 0.1F);
    for (uint32_t word = 0; word < leanings->word_odds.rows; word++)
    {
        float activity = leanings->survey->activity[HG_KEYWORD][word];
        float *odds = hg_lane_row(leanings->word_odds, word);

        for (uint32_t lane = 0; lane < count; lane++)
            if (activity == 0)
                odds[lane] = 0;
            else if (odds[lane] == 0)
                odds[lane] = absent[lane];
            else
                odds[lane] = logf((odds[lane] * leanings->scene->mass / activity + WORD_PRIOR) /
                                      (leanings->lanes[lane].mass + WORD_PRIOR) +
                                  0.1F);
    }
}

static void
forget_own_words(const HgLeanings *leanings, uint32_t lane, HgIds tokens)
{
    const HgScene *scene = leanings->scene;

    for (uint32_t i = 0; i < tokens.count; i++)
    {
        uint32_t id = hg_token_id(tokens.items[i]);

        if (hg_token_node(tokens.items[i]) == HG_KEYWORD && id < scene->cut.count[HG_KEYWORD])
            hg_lane_row(leanings->word_odds, hg_word_of(&scene->words, id))[lane] = 0;
    }
}

HG_VECTORISED void
hg_lean_towards(HgLeanings *leanings, const HgProperty *properties, uint32_t count)
{
    if (leanings->is_used)
    {
        memset(leanings->lanes, 0, sizeof leanings->lanes);
        hg_clear_lanes(leanings->entity_lifts);
        hg_clear_lanes(leanings->author_lifts);
        hg_clear_lanes(leanings->group_lifts);
        hg_clear_lanes(leanings->word_odds);
    }
    leanings->is_used = true;
    for (uint32_t lane = 0; lane < leanings->entity_lifts.width; lane++)
    {
        /* A lane that is left over gets a property without papers. */
        HgIds papers = hg_ids_between(properties[lane % count].papers, 0,
                                      lane < count ? leanings->scene->cut.count[HG_PAPER] : 0);

        describe_property(leanings, lane, papers);
        lift_authors(leanings, lane, papers);
    }
    if (leanings->entity_lifts.width == 1)
        lift_entities(leanings, 1);
    else
        lift_entities(leanings, HG_LANES);
    weigh_words(leanings, count);
    for (uint32_t lane = 0; lane < count; lane++)
        forget_own_words(leanings, lane, properties[lane].tokens);
}
