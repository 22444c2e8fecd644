#include "core/ranker/pairs.h"

#include <math.h>

#include "core/base/sort.h"
#include "core/base/threads.h"
#include "core/math/vector.h"

/* The weight of papers that pulls a property's use of a word towards everyone's. */
#define WORD_PRIOR 20.0F
/* The z-scores at which a paper is half near the topic, and half on it. */
#define NEAR_TOPIC 1
#define ON_TOPIC 3

struct HgPairs
{
    const HgScene *scene;
    const HgSurvey *survey;
    uint32_t width;

    /* By paper: 1 / sqrt(words); its weight over its authors; its weight over its other entities. */
    float *per_word;
    float *per_author;
    float *per_companion;
    /* By entity: how far its rate can be trusted, from 0 to 1, and how many links it should have. */
    HgLanes trust;
    float *breadth;
    /* By group: 1 / (the trust of its members + 2). */
    HgLanes per_member;

    /* By lane. The weight of its papers with entities, and their share of all. */
    float mass[HG_LANES];
    float share[HG_LANES];
    /* The summed votes of its entities. */
    float votes[HG_LANES][HG_LINK_FACTORS];
    float property_features[HG_LANES][HG_FIRST_PAIR_FEATURE];

    /* By entity: the share of its papers that mention the property, over the property's share of all. */
    HgLanes lift;
    /* By entity: 1 if it is linked. */
    HgLanes links;
    /* By pair feature, then entity, before any logarithm. Those from profiles are summed on demand. */
    HgLanes sums[HG_FEATURE_COUNT];

    /* Room to work in. `items` serves for keywords, authors and groups in turn. */
    HgLanes papers;
    HgLanes steps;
    HgLanes items;
};

static uint32_t
most_items(const HgScene *scene, const HgSurvey *survey)
{
    return HG_MAX(HG_MAX(scene->cut.count[HG_KEYWORD], scene->cut.count[HG_AUTHOR]), survey->group_count);
}

static HgLanes
item_lanes(const HgPairs *pairs, uint32_t rows)
{
    return (HgLanes){pairs->items.cells, rows, pairs->width};
}

static void
weigh_papers(HgArena *arena, HgPairs *pairs)
{
    const HgScene *scene = pairs->scene;

    pairs->per_word = hg_new(arena, float, scene->papers.count);
    pairs->per_author = hg_new(arena, float, scene->papers.count);
    pairs->per_companion = hg_new(arena, float, scene->papers.count);
    for (uint32_t i = 0; i < scene->papers.count; i++)
    {
        pairs->per_word[i] = 1 / sqrtf((float) HG_MAX(hg_row_list(scene->keywords, i).count, 1));
        pairs->per_author[i] = scene->weights[i] / (float) HG_MAX(hg_row_list(scene->authors, i).count, 1);
        pairs->per_companion[i] =
            scene->weights[i] / (float) HG_MAX(hg_row_list(scene->entities, i).count - 1, 1);
    }
}

static void
weigh_entities(HgArena *arena, HgPairs *pairs)
{
    const HgSurvey *survey = pairs->survey;
    uint32_t count = pairs->scene->cut.count[HG_ENTITY];

    pairs->trust = hg_lanes(arena, count, 1);
    pairs->breadth = hg_new(arena, float, count);
    pairs->per_member = hg_lanes(arena, survey->group_count, 1);
    for (size_t entity = 0; entity < count; entity++)
    {
        float activity = survey->activity[HG_ENTITY][entity];

        pairs->trust.cells[entity] = activity / (activity + 1);
        pairs->breadth[entity] = 0.5F + survey->features[entity * HG_ENTITY_FEATURES + HG_F_papers];
    }
    for (HgLikeness likeness = 0; likeness < HG_LIKENESS_COUNT; likeness++)
        hg_spread(hg_likeness_groups(survey, &pairs->scene->cut, likeness), NULL, pairs->trust,
                  pairs->per_member);
    for (uint32_t group = 0; group < survey->group_count; group++)
        pairs->per_member.cells[group] = 1 / (pairs->per_member.cells[group] + 2);
}

HgPairs *
hg_pairs(HgArena *arena, const HgScene *scene, const HgSurvey *survey, uint32_t width)
{
    HgPairs *pairs = hg_new0(arena, HgPairs, 1);
    uint32_t entities = scene->cut.count[HG_ENTITY];

    pairs->scene = scene;
    pairs->survey = survey;
    pairs->width = width;
    weigh_papers(arena, pairs);
    weigh_entities(arena, pairs);
    pairs->lift = hg_lanes(arena, entities, width);
    pairs->links = hg_lanes(arena, entities, width);
    for (HgFeature feature = HG_FIRST_PAIR_FEATURE; feature < HG_FEATURE_COUNT; feature++)
        if (feature < HG_F_similar_entities || feature > HG_F_implied_link)
            pairs->sums[feature] = hg_lanes(arena, entities, width);
    pairs->papers = hg_lanes(arena, scene->papers.count, width);
    pairs->steps = hg_lanes(arena, scene->papers.count, width);
    pairs->items = hg_lanes(arena, most_items(scene, survey), width);
    return pairs;
}

int
hg_affordable_pairs(const HgScene *scene, const HgSurvey *survey)
{
    size_t bytes = sizeof(float) * HG_LANES *
                   ((size_t) scene->cut.count[HG_ENTITY] * (HG_FEATURE_COUNT - HG_FIRST_PAIR_FEATURE) +
                    (size_t) scene->papers.count * 2 + most_items(scene, survey));

    return (int) HG_MAX(1, HG_MIN(hg_memory_limit() / 4 / (bytes + 1), (size_t) hg_threads()));
}

/* A property's papers lie far apart, so waiting for their lists would take longer than adding them up. */
#define PAPERS_AHEAD 6

static void
prefetch_list(HgIds list)
{
    for (uint32_t at = 0; at < HG_MIN(list.count, 128); at += 16)
        __builtin_prefetch(list.items + at);
}

/* Adds each paper's weight to the ids that it lists. Returns the weight of the papers that list any. */
static float
tally(const HgScene *scene, HgLists lists, HgIds papers, HgLanes sums, uint32_t lane)
{
    double total = 0;

    papers = hg_ids_between(papers, 0, scene->cut.count[HG_PAPER]);
    for (uint32_t i = 0, row = 0; i < papers.count; i++)
    {
        HgIds ids = hg_list(lists, papers.items[i]);

        hg_poll();
        if (i + PAPERS_AHEAD < papers.count)
            prefetch_list(hg_list(lists, papers.items[i + PAPERS_AHEAD]));
        while (papers.items[i] >= scene->cut.corpus->years[row].count[HG_PAPER])
            row++;

        float weight = scene->year_weights[row];

        for (uint32_t at = 0; at < ids.count; at++)
            hg_lane_row(sums, ids.items[at])[lane] += weight;
        total += ids.count ? weight : 0;
    }
    return (float) total;
}

/* Marks the entities of the papers that are not marked yet and adds their votes. Returns their number. */
static uint32_t
mark_links(HgPairs *pairs, uint32_t lane, HgIds papers)
{
    uint32_t marked = 0;

    for (uint32_t i = 0; i < papers.count; i++)
    {
        HgIds entities = hg_list(pairs->scene->entities.lists, papers.items[i]);

        for (uint32_t at = 0; at < entities.count; at++)
        {
            float *link = hg_lane_row(pairs->links, entities.items[at]) + lane;

            if (*link > 0)
                continue;
            *link = 1;
            marked++;
            for (int factor = 0; factor < HG_LINK_FACTORS; factor++)
                pairs->votes[lane][factor] += pairs->survey->factors[entities.items[at]].vote[factor];
        }
    }
    return marked;
}

static void
describe_property(HgPairs *pairs, uint32_t lane, HgIds papers)
{
    const HgScene *scene = pairs->scene;
    uint32_t end = scene->cut.count[HG_PAPER];
    HgIds old = hg_ids_between(papers, 0, scene->first_recent);
    HgIds recent = hg_ids_between(papers, scene->first_recent, end);
    float recent_share = (float) (end - scene->first_recent) / (float) end;
    float *features = pairs->property_features[lane];
    uint32_t old_links = mark_links(pairs, lane, old);
    uint32_t new_links = mark_links(pairs, lane, recent);
    float entities = (float) scene->cut.count[HG_ENTITY];

    pairs->mass[lane] = tally(scene, scene->entities.lists, papers, pairs->lift, lane);
    pairs->share[lane] = (pairs->mass[lane] + 0.1F) / (scene->mass + 0.1F);
    features[HG_F_property_share] = logf(pairs->share[lane]);
    features[HG_F_property_growth] =
        logf(((float) recent.count + 2) / ((float) (old.count + recent.count) * recent_share + 2));
    features[HG_F_property_links] = logf((float) (old_links + new_links + 1) / entities);
    features[HG_F_property_new_links] = logf((float) (new_links + 1) / entities);
}

/* Turns weights of papers with the property into lifts, shrunk by one paper without it. */
static HG_VECTORISED void
make_lifts(const HgPairs *pairs, HgLanes sums, const float *activity)
{
    for (size_t row = 0; row < sums.rows; row++)
        for (size_t lane = 0; lane < sums.width; lane++)
            sums.cells[row * sums.width + lane] /= (activity[row] + 1) * pairs->share[lane];
}

/* The smoothed log-odds of each word in the property's papers. Its own words count for nothing. */
static HgLanes
weigh_words(const HgPairs *pairs, const HgProperty *properties, uint32_t count)
{
    const HgScene *scene = pairs->scene;
    HgLanes words = item_lanes(pairs, scene->cut.count[HG_KEYWORD]);
    float absent[HG_LANES];

    hg_clear_lanes(words);
    for (uint32_t lane = 0; lane < count; lane++)
    {
        tally(scene, scene->keywords.lists, properties[lane].papers, words, lane);
        absent[lane] = logf(WORD_PRIOR / (pairs->mass[lane] + WORD_PRIOR) + 0.1F);
    }
    for (uint32_t word = 0; word < words.rows; word++)
    {
        float activity = pairs->survey->activity[HG_KEYWORD][word];
        float *odds = hg_lane_row(words, word);

        for (uint32_t lane = 0; lane < count; lane++)
            if (activity == 0)
                odds[lane] = 0;
            else if (odds[lane] == 0)
                odds[lane] = absent[lane];
            else
                odds[lane] = logf((odds[lane] * scene->mass / activity + WORD_PRIOR) /
                                      (pairs->mass[lane] + WORD_PRIOR) +
                                  0.1F);
    }
    for (uint32_t lane = 0; lane < count; lane++)
        for (uint32_t i = 0; i < properties[lane].tokens.count; i++)
        {
            uint32_t token = properties[lane].tokens.items[i];

            if (hg_token_node(token) == HG_KEYWORD && hg_token_id(token) < words.rows)
                hg_lane_row(words, hg_token_id(token))[lane] = 0;
        }
    return words;
}

static HG_VECTORISED void
standardize(HgLanes lanes)
{
    double sums[HG_LANES] = {0};
    double squares[HG_LANES] = {0};
    float means[HG_LANES];
    float scales[HG_LANES];

    for (size_t row = 0; row < lanes.rows; row++)
        for (size_t lane = 0; lane < lanes.width; lane++)
        {
            double value = lanes.cells[row * lanes.width + lane];

            sums[lane] += value;
            squares[lane] += value * value;
        }
    for (size_t lane = 0; lane < lanes.width; lane++)
    {
        double mean = sums[lane] / HG_MAX(lanes.rows, 1);
        double variance = squares[lane] / HG_MAX(lanes.rows, 1) - mean * mean;

        means[lane] = (float) mean;
        scales[lane] = variance > 1e-8 ? (float) (1 / sqrt(variance)) : 0;
    }
    for (size_t row = 0; row < lanes.rows; row++)
        for (size_t lane = 0; lane < lanes.width; lane++)
            lanes.cells[row * lanes.width + lane] =
                (lanes.cells[row * lanes.width + lane] - means[lane]) * scales[lane];
}

/* A logistic step of slope 2 at `middle`, with exp(x) as (1 + x / 64)^64, which vectorises. */
static HG_VECTORISED void
soft_step(HgLanes scores, float middle, HgLanes steps)
{
    for (size_t i = 0, count = (size_t) scores.rows * scores.width; i < count; i++)
    {
        float power = 1 + (middle - scores.cells[i]) / 32;

        power = power > 0.5F ? power : 0.5F;
        power = power < 1.5F ? power : 1.5F;
#pragma GCC unroll 6
        for (int squarings = 0; squarings < 6; squarings++)
            power *= power;
        steps.cells[i] = 1 / (1 + power);
    }
}

static void
sum_to_entities(const HgPairs *pairs, HgLanes papers, const float *weights, HgFeature feature)
{
    hg_clear_lanes(pairs->sums[feature]);
    hg_spread(pairs->scene->entities, weights, papers, pairs->sums[feature]);
}

/* From the z-scores in pairs->papers. */
static void
sum_topics(const HgPairs *pairs)
{
    const HgScene *scene = pairs->scene;

    sum_to_entities(pairs, pairs->papers, scene->weights, HG_F_topic);
    soft_step(pairs->papers, NEAR_TOPIC, pairs->steps);
    sum_to_entities(pairs, pairs->steps, scene->weights, HG_F_near_topic);
    soft_step(pairs->papers, ON_TOPIC, pairs->steps);
    sum_to_entities(pairs, pairs->steps, scene->weights, HG_F_on_topic);
}

static void
sum_taste(const HgPairs *pairs, const HgProperty *properties, uint32_t count)
{
    const HgScene *scene = pairs->scene;
    HgLanes authors = item_lanes(pairs, scene->cut.count[HG_AUTHOR]);

    hg_clear_lanes(authors);
    for (uint32_t lane = 0; lane < count; lane++)
        tally(scene, scene->authors.lists, properties[lane].papers, authors, lane);
    make_lifts(pairs, authors, pairs->survey->activity[HG_AUTHOR]);
    hg_collect(scene->authors, NULL, authors, pairs->papers);
    sum_to_entities(pairs, pairs->papers, pairs->per_author, HG_F_author_taste);
}

/* How far the lift of each group is from 1, summed over each entity's groups. */
static void
sum_chemistry(const HgPairs *pairs)
{
    const HgCut *cut = &pairs->scene->cut;
    HgLanes groups = item_lanes(pairs, pairs->survey->group_count);
    /* Overwritten last. */
    HgLanes excess = pairs->sums[HG_F_same_element];

    for (size_t entity = 0; entity < excess.rows; entity++)
        for (size_t lane = 0; lane < excess.width; lane++)
            hg_lane_row(excess, entity)[lane] =
                hg_lane_row(pairs->lift, entity)[lane] - pairs->trust.cells[entity];
    hg_clear_lanes(groups);
    for (HgLikeness likeness = 0; likeness < HG_LIKENESS_COUNT; likeness++)
        hg_spread(hg_likeness_groups(pairs->survey, cut, likeness), NULL, excess, groups);
    hg_scale_rows(groups, pairs->per_member.cells);
    for (HgLikeness likeness = 0; likeness < HG_LIKENESS_COUNT; likeness++)
        hg_collect(hg_likeness_groups(pairs->survey, cut, likeness), NULL, groups,
                   pairs->sums[HG_F_same_element + likeness]);
}

/* What an entity's features take from papers that do not mention it. */
static void
read_all_papers(HgPairs *pairs, const HgProperty *properties, uint32_t count)
{
    hg_clear_lanes(pairs->lift);
    hg_clear_lanes(pairs->links);
    memset(pairs->votes, 0, sizeof pairs->votes);
    for (uint32_t lane = 0; lane < pairs->width; lane++)
        describe_property(pairs, lane,
                          lane < count ? properties[lane].papers : (HgIds){properties->papers.items, 0});
    make_lifts(pairs, pairs->lift, pairs->survey->activity[HG_ENTITY]);
    hg_collect(pairs->scene->keywords, pairs->per_word, weigh_words(pairs, properties, count), pairs->papers);
    standardize(pairs->papers);
}

static void
sum_own_papers(HgPairs *pairs, const HgProperty *properties, uint32_t count)
{
    sum_topics(pairs);
    sum_taste(pairs, properties, count);
    hg_collect(pairs->scene->entities, NULL, pairs->lift, pairs->papers);
    sum_to_entities(pairs, pairs->papers, pairs->per_companion, HG_F_co_mentions);
    sum_chemistry(pairs);
}

void
hg_pair_up(HgPairs *pairs, const HgProperty *properties, uint32_t count)
{
    read_all_papers(pairs, properties, count);
    sum_own_papers(pairs, properties, count);
}

/* Drops the papers that do not mention the entity. The width must be 1. */
static void
narrow_to(HgArena *arena, HgPairs *pairs, uint32_t entity)
{
    const HgScene *whole = pairs->scene;
    HgScene *scene = memcpy(hg_new(arena, HgScene, 1), whole, sizeof *scene);
    HgIdVec own = {0};
    uint32_t count = 0;

    hg_term_papers(arena, &whole->cut, HG_ENTITY, entity, &own);
    scene->weights = hg_new(arena, float, own.count);
    for (size_t i = 0; i < own.count; i++)
    {
        uint32_t row = hg_lower_bound(whole->papers, own.items[i]);

        if (row == whole->papers.count || whole->papers.items[row] != own.items[i])
            continue;
        own.items[count] = own.items[i];
        scene->weights[count] = whole->weights[row];
        pairs->per_author[count] = pairs->per_author[row];
        pairs->per_companion[count] = pairs->per_companion[row];
        pairs->papers.cells[count++] = pairs->papers.cells[row];
    }
    scene->papers = (HgIds){own.items, count};
    scene->entities.chosen = scene->keywords.chosen = scene->authors.chosen = own.items;
    scene->entities.item_rows.count = 0;
    pairs->papers.rows = pairs->steps.rows = count;
    pairs->scene = scene;
}

void
hg_pair_up_entity(HgArena *arena, HgPairs *pairs, const HgProperty *property, uint32_t entity)
{
    read_all_papers(pairs, property, 1);
    narrow_to(arena, pairs, entity);
    sum_own_papers(pairs, property, 1);
}

static void
ask_neighbors(const HgPairs *pairs, uint32_t lane, uint32_t entity, float *features)
{
    const HgNeighbor *neighbors = pairs->survey->neighbors + (size_t) entity * HG_NEIGHBORS;
    float lift = 0;
    float trust = 0;
    float links = 0;
    float breadth = 0;

    for (const HgNeighbor *neighbor = neighbors; neighbor < neighbors + HG_NEIGHBORS; neighbor++)
    {
        lift += neighbor->weight * hg_lane_row(pairs->lift, neighbor->entity)[lane];
        trust += neighbor->weight * pairs->trust.cells[neighbor->entity];
        links += neighbor->weight * hg_lane_row(pairs->links, neighbor->entity)[lane];
        breadth += neighbor->weight * pairs->breadth[neighbor->entity];
    }
    features[HG_F_similar_entities] = logf(lift / (trust + 0.01F) + 0.2F);
    features[HG_F_similar_links] = logf(links / (breadth + 0.01F) / pairs->share[lane] + 0.2F);
}

void
hg_pair_features(const HgPairs *pairs, uint32_t lane, uint32_t entity, float features[HG_FEATURE_COUNT])
{
    const HgSurvey *survey = pairs->survey;
    const HgLanes *sums = pairs->sums;
    size_t cell = (size_t) entity * pairs->width + lane;

    memcpy(features, pairs->property_features[lane], sizeof pairs->property_features[lane]);
    memcpy(features, survey->features + (size_t) entity * HG_ENTITY_FEATURES,
           HG_ENTITY_FEATURES * sizeof *features);
    features[HG_F_topic] = sums[HG_F_topic].cells[cell] / fmaxf(survey->activity[HG_ENTITY][entity], 1e-6F);
    features[HG_F_near_topic] = logf(sums[HG_F_near_topic].cells[cell] + 0.001F);
    features[HG_F_on_topic] = logf(sums[HG_F_on_topic].cells[cell] + 0.001F);
    features[HG_F_author_taste] = logf(sums[HG_F_author_taste].cells[cell] + 0.1F);
    features[HG_F_co_mentions] = logf(sums[HG_F_co_mentions].cells[cell] + 0.1F);
    ask_neighbors(pairs, lane, entity, features);

    float implied = (float) hg_dot(pairs->votes[lane], survey->factors[entity].own, HG_LINK_FACTORS);

    features[HG_F_implied_link] = logf(HG_MAX(0, implied) + 0.03F);
    for (HgLikeness likeness = 0; likeness < HG_LIKENESS_COUNT; likeness++)
    {
        uint32_t groups = hg_row_list(hg_likeness_groups(survey, &pairs->scene->cut, likeness), entity).count;
        HgFeature feature = HG_F_same_element + likeness;

        features[feature] = groups ? logf(1.1F + sums[feature].cells[cell] / (float) groups) : logf(1.1F);
    }
}
