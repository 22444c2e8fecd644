#include "core/ranker/pairs.h"

#include <math.h>

#include "core/base/threads.h"

/* The z-scores at which a paper is half near the topic, and half on it. */
#define NEAR_TOPIC 1
#define ON_TOPIC 3
/* The mean and the deviation of a resemblance come from at most so many papers, evenly spaced. */
#define SAMPLED_PAPERS 16384
/* Few enough for their numbers to stay in the first cache. */
#define BLOCK_PAPERS 64
/* Few papers have more. */
#define USUAL_ENTITIES 4
#define USUAL_AUTHORS 6

/* The features that are sums over an entity's papers, in their order. */
enum
{
    TOPIC,
    NEAR,
    ON,
    TASTE,
    COMPANY,
    SUMS
};

struct HgPairs
{
    HgLeanings leanings;
    /* By lane: what turns a paper's resemblance into a z-score. */
    float means[HG_LANES];
    float scales[HG_LANES];
    /* HG_NONE, or the one entity that is wanted, with its places in the scene. */
    uint32_t entity;
    HgIds places;
    /* By entity, or for the one: a lane for each of SUMS. The last USUAL_ENTITIES rows are spare. */
    HgLanes sums;
};

/* Whole vectors. */
static inline uint32_t
sums_width(size_t width)
{
    return width == 1 ? 8 : SUMS * HG_LANES;
}

HgPairs *
hg_pairs(HgArena *arena, const HgScene *scene, const HgSurvey *survey, uint32_t width, uint32_t entity)
{
    HgPairs *pairs = hg_new0(arena, HgPairs, 1);
    uint32_t rows = entity == HG_NONE ? scene->cut.count[HG_ENTITY] + USUAL_ENTITIES : 1;

    pairs->leanings = hg_leanings(arena, scene, survey, width);
    pairs->entity = entity;
    pairs->places =
        entity == HG_NONE ? (HgIds){NULL, scene->papers.count} : hg_scene_places(arena, scene, entity);
    pairs->sums = hg_lanes(arena, rows, sums_width(width));
    return pairs;
}

int
hg_affordable_pairs(const HgScene *scene, const HgSurvey *survey)
{
    size_t bytes = sizeof(float) * HG_LANES *
                   ((size_t) scene->cut.count[HG_ENTITY] * (SUMS + 1) + scene->cut.count[HG_AUTHOR] +
                    scene->words.count + survey->group_count);

    return (int) HG_MAX(1, HG_MIN(hg_memory_limit() / 4 / (bytes + 1), (size_t) hg_threads()));
}

HG_SPECIALISED void
resemblance(const HgLeanings *leanings, uint32_t place, size_t width, float *restrict sum)
{
    const HgScene *scene = leanings->scene;

    hg_sum_words(hg_word_row(&scene->words, place), leanings->word_odds.cells, width, sum);
    for (size_t lane = 0; lane < width; lane++)
        sum[lane] *= scene->per_word[hg_word_count(&scene->words, place)];
}

HG_SPECIALISED void
standardize(HgPairs *pairs, size_t width)
{
    uint32_t papers = pairs->leanings.scene->papers.count;
    double sums[HG_LANES] = {0};
    double squares[HG_LANES] = {0};
    double count = 0;
    float values[HG_LANES];

    for (uint32_t place = 0; place < papers; place += 1 + papers / SAMPLED_PAPERS, count++)
    {
        resemblance(&pairs->leanings, place, width, values);
        for (size_t lane = 0; lane < width; lane++)
        {
            sums[lane] += values[lane];
            squares[lane] += (double) values[lane] * values[lane];
        }
    }
    for (size_t lane = 0; lane < width; lane++)
    {
        double mean = sums[lane] / HG_MAX(count, 1);
        double variance = squares[lane] / HG_MAX(count, 1) - mean * mean;

        pairs->means[lane] = (float) mean;
        pairs->scales[lane] = variance > 1e-8 ? (float) (1 / sqrt(variance)) : 0;
    }
}

/* A logistic step of slope 2 at `middle`, with exp(x) as (1 + x / 64)^64, which vectorises. */
HG_SPECIALISED void
soft_step(const float *restrict scores, float middle, size_t count, float *restrict steps)
{
    for (size_t i = 0; i < count; i++)
    {
        float power = 1 + (middle - scores[i]) / 32;

        power = power > 0.5F ? power : 0.5F;
        power = power < 1.5F ? power : 1.5F;
#pragma GCC unroll 6
        for (int squarings = 0; squarings < 6; squarings++)
            power *= power;
        steps[i] = 1 / (1 + power);
    }
}

typedef struct Block
{
    uint32_t count;
    uint32_t places[BLOCK_PAPERS];
    HgIds entities[BLOCK_PAPERS];
    HgIds authors[BLOCK_PAPERS];
    /* By sum, then paper, then lane, before the papers' weights. */
    float values[SUMS][BLOCK_PAPERS * HG_LANES];
    /* By paper: what it adds to the sums of its entities. */
    float rows[BLOCK_PAPERS * SUMS * HG_LANES];
} Block;

/* Each loop is short, so that the processor can wait for the rows of many papers at once. */
HG_SPECIALISED void
read_block(const HgPairs *pairs, Block *block, size_t width)
{
    const HgLeanings *leanings = &pairs->leanings;
    const HgScene *scene = leanings->scene;
    HgIds *authors = block->authors;

    for (size_t i = 0; i < block->count; i++)
    {
        authors[i] = hg_scene_authors(scene, block->places[i]);
        block->entities[i] = hg_scene_entities(scene, block->places[i]);
    }
    for (size_t i = 0; i < block->count; i++)
        hg_sum_rows(authors[i], USUAL_AUTHORS, leanings->author_lifts.cells, width,
                    block->values[TASTE] + i * width);
    for (size_t i = 0; i < block->count; i++)
        hg_sum_rows(block->entities[i], USUAL_ENTITIES, leanings->entity_lifts.cells, width,
                    block->values[COMPANY] + i * width);
    for (size_t i = 0; i < block->count; i++)
        resemblance(leanings, block->places[i], width, block->values[TOPIC] + i * width);
    for (size_t i = 0; i < block->count; i++)
    {
        /* At least 1, without a branch. */
        float per_author = 1 / (float) (int) (authors[i].count + (authors[i].count == 0));
        float per_companion = 1 / (float) (int) (block->entities[i].count - (block->entities[i].count > 1));

        for (size_t lane = 0, at = i * width; lane < width; lane++, at++)
        {
            block->values[TOPIC][at] = (block->values[TOPIC][at] - pairs->means[lane]) * pairs->scales[lane];
            block->values[TASTE][at] *= per_author;
            block->values[COMPANY][at] *= per_companion;
        }
    }
    soft_step(block->values[TOPIC], NEAR_TOPIC, block->count * width, block->values[NEAR]);
    soft_step(block->values[TOPIC], ON_TOPIC, block->count * width, block->values[ON]);
}

/* Like hg_sum_rows, it takes a fixed number at a time. */
HG_SPECIALISED void
add_to_entities(HgIds entities, const float *row, HgLanes sums, size_t width)
{
    for (uint32_t first = 0; first < entities.count; first += USUAL_ENTITIES)
#pragma GCC unroll 8
        for (uint32_t at = 0; at < USUAL_ENTITIES; at++)
        {
            uint32_t listed = entities.items[HG_MIN(first + at, entities.count - 1)];
            uint32_t is_spare = -(uint32_t) (first + at >= entities.count);
            uint32_t id = (listed & ~is_spare) | ((sums.rows - 1 - at) & is_spare);

            hg_add_to_rows((HgIds){&id, 1}, row, sums.cells, width);
        }
}

HG_SPECIALISED void
add_block(const HgPairs *pairs, Block *block, size_t width)
{
    const HgScene *scene = pairs->leanings.scene;
    size_t row_width = sums_width(width);

    for (size_t i = 0; i < block->count; i++)
#pragma GCC unroll 8
        for (size_t sum = 0; sum < SUMS; sum++)
            for (size_t lane = 0; lane < width; lane++)
                block->rows[i * row_width + sum * width + lane] =
                    scene->weights[block->places[i]] * block->values[sum][i * width + lane];
    for (size_t i = 0; i < block->count; i++)
        if (pairs->entity == HG_NONE)
            add_to_entities(block->entities[i], block->rows + i * row_width, pairs->sums, row_width);
        else
            hg_add_to_rows((HgIds){&(uint32_t){0}, 1}, block->rows + i * row_width, pairs->sums.cells,
                           row_width);
}

HG_SPECIALISED void
sum_papers(HgPairs *pairs, size_t width)
{
    HgIds places = pairs->places;
    Block block = {0};

    standardize(pairs, width);
    for (uint32_t first = 0; first < places.count; first += BLOCK_PAPERS)
    {
        hg_poll();
        block.count = HG_MIN(BLOCK_PAPERS, places.count - first);
        for (uint32_t i = 0; i < block.count; i++)
            block.places[i] = places.items ? places.items[first + i] : first + i;
        read_block(pairs, &block, width);
        add_block(pairs, &block, width);
    }
}

HG_VECTORISED void
hg_pair_up(HgPairs *pairs, const HgProperty *properties, uint32_t count)
{
    if (pairs->leanings.is_used)
        hg_clear_lanes(pairs->sums);
    hg_lean_towards(&pairs->leanings, properties, count);
    if (pairs->leanings.word_odds.width == 1)
        sum_papers(pairs, 1);
    else
        sum_papers(pairs, HG_LANES);
}

static void
ask_neighbors(const HgLeanings *leanings, uint32_t lane, uint32_t entity, float *features)
{
    const HgNeighbor *neighbors = leanings->survey->neighbors + (size_t) entity * HG_NEIGHBORS;
    HgReliance reliance = leanings->survey->neighbor_reliance[entity];
    float lifts = 0;
    float links = 0;

    for (const HgNeighbor *neighbor = neighbors; neighbor < neighbors + HG_NEIGHBORS; neighbor++)
    {
        float lift = hg_lane_row(leanings->entity_lifts, neighbor->entity)[lane];

        lifts += neighbor->weight * lift;
        links += neighbor->weight * (float) (lift != 0);
    }
    features[HG_F_similar_entities] = logf(lifts / (reliance.trust + 0.01F) + 0.2F);
    features[HG_F_similar_links] =
        logf(links / (reliance.breadth + 0.01F) / leanings->lanes[lane].share + 0.2F);
}

/* How far the lift of each of the entity's groups is from 1. */
static void
ask_groups(const HgLeanings *leanings, uint32_t lane, uint32_t entity, float *features)
{
    for (HgLikeness likeness = 0; likeness < HG_LIKENESS_COUNT; likeness++)
    {
        HgIds groups = hg_groups_of(leanings->survey, entity, likeness);
        float excess = 0;

        for (uint32_t at = 0; at < groups.count; at++)
        {
            float trust = leanings->survey->group_trust[groups.items[at]];

            excess += (hg_lane_row(leanings->group_lifts, groups.items[at])[lane] - trust) / (trust + 2);
        }
        features[HG_F_same_element + likeness] = logf(1.1F + excess / (float) HG_MAX(groups.count, 1));
    }
}

static inline float
implied_link(const HgLeaning *leaning, const HgLinkFactors *factors)
{
    float parts[4] = {0};

    for (int factor = 0; factor < HG_LINK_FACTORS; factor += 4)
        for (int i = 0; i < 4; i++)
            parts[i] += leaning->votes[factor + i] * factors->own[factor + i];
    return (parts[0] + parts[1]) + (parts[2] + parts[3]);
}

void
hg_pair_features(const HgPairs *pairs, uint32_t lane, uint32_t entity, float features[HG_FEATURE_COUNT])
{
    const HgLeanings *leanings = &pairs->leanings;
    const HgSurvey *survey = leanings->survey;
    const HgLeaning *leaning = &leanings->lanes[lane];
    const float *sums = hg_lane_row(pairs->sums, pairs->entity == HG_NONE ? entity : 0) + lane;
    size_t width = leanings->word_odds.width;
    float implied = implied_link(leaning, survey->factors + entity);

    memcpy(features, leaning->features, sizeof leaning->features);
    memcpy(features, survey->features + (size_t) entity * HG_ENTITY_FEATURES,
           HG_ENTITY_FEATURES * sizeof *features);
    features[HG_F_topic] = sums[TOPIC * width] / HG_MAX(survey->activity[HG_ENTITY][entity], 1e-6F);
    features[HG_F_near_topic] = logf(sums[NEAR * width] + 0.001F);
    features[HG_F_on_topic] = logf(sums[ON * width] + 0.001F);
    features[HG_F_author_taste] = logf(sums[TASTE * width] + 0.1F);
    features[HG_F_co_mentions] = logf(sums[COMPANY * width] + 0.1F);
    features[HG_F_implied_link] = logf(HG_MAX(0, implied) + 0.03F);
    ask_neighbors(leanings, lane, entity, features);
    ask_groups(leanings, lane, entity, features);
}
