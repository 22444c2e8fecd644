/*
 * The lifts say what a property's papers make of each word, author and entity. One pass over the documents, a
 * block at a time, turns them into the HG_PAPER_SIGNALS of each document and adds those to its entities. The
 * remaining signals of a pair are looked up when it is asked for.
 */
#include "core/ranker/pairs.h"

#include "core/base/threads.h"

/* The mean and the deviation of a resemblance come from at most so many papers, evenly spaced. */
#define SAMPLED_PAPERS 16384
/* Few enough for their numbers to stay in the first cache. */
#define BLOCK_PAPERS 64
/* Few papers have more. */
#define USUAL_ENTITIES 4
#define USUAL_AUTHORS 6

#define SUMS (HG_PAPER_SIGNALS(HG_PLUS_ONE))
#define SUM_OF(name) (HG_S_##name - HG_FIRST_PAPER_SIGNAL)

struct HgPairs
{
    HgLifts lifts;
    /* By lane: what turns a paper's resemblance into a z-score. */
    float means[HG_LANES];
    float scales[HG_LANES];
    /* HG_NONE, or the one entity that is wanted, with its documents. */
    uint32_t entity;
    HgIds docs;
    /* By entity, or for the one: a lane for each of SUMS. The last USUAL_ENTITIES rows are spare. */
    HgLanes sums;
};

/* Whole vectors. */
static inline uint32_t
sums_width(size_t width)
{
    return width == 1 ? (SUMS + 7) / 8 * 8 : SUMS * HG_LANES;
}

HgPairs *
hg_pairs(HgArena *arena, const HgHistory *history, const HgStatistics *stats, uint32_t width, uint32_t entity)
{
    HgPairs *pairs = hg_new0(arena, HgPairs, 1);
    uint32_t rows = entity == HG_NONE ? history->cut.count[HG_ENTITY] + USUAL_ENTITIES : 1;

    pairs->lifts = hg_lifts(arena, history, stats, width);
    pairs->entity = entity;
    pairs->docs =
        entity == HG_NONE ? (HgIds){NULL, history->papers.count} : hg_entity_docs(arena, history, entity);
    pairs->sums = hg_lanes(arena, rows, sums_width(width));
    return pairs;
}

int
hg_affordable_pairs(const HgHistory *history, const HgStatistics *stats)
{
    size_t bytes = sizeof(float) * HG_LANES *
                   ((size_t) history->cut.count[HG_ENTITY] * (SUMS + 1) + history->cut.count[HG_AUTHOR] +
                    history->words.count + stats->group_count);

    return (int) HG_MAX(1, HG_MIN(hg_memory_limit() / 4 / (bytes + 1), (size_t) hg_threads()));
}

HG_SPECIALISED void
resemblance(const HgLifts *lifts, uint32_t doc, size_t width, float *restrict sum)
{
    const HgHistory *history = lifts->history;

    hg_sum_words(hg_word_row(&history->words, doc), lifts->word_odds.cells, width, sum);
    for (size_t lane = 0; lane < width; lane++)
        sum[lane] *= history->per_word[hg_word_count(&history->words, doc)];
}

HG_SPECIALISED void
standardize(HgPairs *pairs, size_t width)
{
    uint32_t papers = pairs->lifts.history->papers.count;
    double sums[HG_LANES] = {0};
    double squares[HG_LANES] = {0};
    double count = 0;
    float values[HG_LANES];

    for (uint32_t doc = 0; doc < papers; doc += 1 + papers / SAMPLED_PAPERS, count++)
    {
        resemblance(&pairs->lifts, doc, width, values);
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

typedef struct Block
{
    uint32_t count;
    uint32_t docs[BLOCK_PAPERS];
    HgIds entities[BLOCK_PAPERS];
    HgIds authors[BLOCK_PAPERS];
    /* By sum, then paper, then lane, before the papers' weights. */
    float values[SUMS][BLOCK_PAPERS * HG_LANES];
    /* By paper: what it adds to the sums of its entities. */
    float rows[BLOCK_PAPERS * SUMS * HG_LANES];
} Block;

/* Each signal has a short loop, so that the processor can wait for the rows of many papers at once. */
typedef struct Pass
{
    const HgPairs *pairs;
    const Block *block;
    /* A copy, which the compiler knows that no loop changes. */
    size_t count;
    size_t width;
    /* By paper, then lane. */
    float *values;
} Pass;

HG_SPECIALISED void
resemblances(Pass x)
{
    for (size_t i = 0; i < x.count; i++)
        resemblance(&x.pairs->lifts, x.block->docs[i], x.width, x.values + i * x.width);
    for (size_t i = 0; i < x.count; i++)
        for (size_t lane = 0, at = i * x.width; lane < x.width; lane++, at++)
            x.values[at] = (x.values[at] - x.pairs->means[lane]) * x.pairs->scales[lane];
}

/* A logistic step in the topic, of slope 2 at `middle`, with exp(x) as (1 + x / 64)^64, which vectorises. */
HG_SPECIALISED void
soft_step(Pass x, float middle)
{
    for (size_t i = 0; i < x.count * x.width; i++)
    {
        float power = 1 + (middle - x.block->values[SUM_OF(topic)][i]) / 32;

        power = power > 0.5F ? power : 0.5F;
        power = power < 1.5F ? power : 1.5F;
#pragma GCC unroll 6
        for (int squarings = 0; squarings < 6; squarings++)
            power *= power;
        x.values[i] = 1 / (1 + power);
    }
}

/* The sum of the lifts on each paper's list, over the number of them less `own`. */
HG_SPECIALISED void
mean_lifts(Pass x, const HgIds *lists, uint32_t usual, HgLanes lifts, int own)
{
    for (size_t i = 0; i < x.count; i++)
        hg_sum_rows(lists[i], usual, lifts.cells, x.width, x.values + i * x.width);
    for (size_t i = 0; i < x.count; i++)
    {
        float share = 1 / (float) HG_MAX((int) lists[i].count - own, 1);

        for (size_t lane = 0; lane < x.width; lane++)
            x.values[i * x.width + lane] *= share;
    }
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

#define FILL_VALUES(name, filling, ...) x.values = block->values[SUM_OF(name)], (filling);

HG_SPECIALISED void
add_block(const HgPairs *pairs, Block *block, size_t width)
{
    const HgHistory *history = pairs->lifts.history;
    size_t row_width = sums_width(width);
    Pass x = {pairs, block, block->count, width, NULL};

    for (size_t i = 0; i < block->count; i++)
    {
        block->authors[i] = hg_doc_authors(history, block->docs[i]);
        block->entities[i] = hg_doc_entities(history, block->docs[i]);
    }
    HG_PAPER_SIGNALS(FILL_VALUES)
    for (size_t i = 0; i < block->count; i++)
#pragma GCC unroll 8
        for (size_t sum = 0; sum < SUMS; sum++)
            for (size_t lane = 0; lane < width; lane++)
                block->rows[i * row_width + sum * width + lane] =
                    history->weights[block->docs[i]] * block->values[sum][i * width + lane];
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
    HgIds docs = pairs->docs;
    Block block = {0};

    standardize(pairs, width);
    for (uint32_t first = 0; first < docs.count; first += BLOCK_PAPERS)
    {
        hg_poll();
        block.count = HG_MIN(BLOCK_PAPERS, docs.count - first);
        for (uint32_t i = 0; i < block.count; i++)
            block.docs[i] = docs.items ? docs.items[first + i] : first + i;
        add_block(pairs, &block, width);
    }
}

HG_VECTORISED void
hg_pair_up(HgPairs *pairs, const HgProperty *properties, uint32_t count)
{
    if (pairs->lifts.is_used)
        hg_clear_lanes(pairs->sums);
    hg_count_lifts(&pairs->lifts, properties, count);
    if (pairs->lifts.word_odds.width == 1)
        sum_papers(pairs, 1);
    else
        sum_papers(pairs, HG_LANES);
}

typedef struct Pair
{
    const HgLifts *lifts;
    uint32_t lane;
    uint32_t entity;
    const HgProfile *profile;
    HgSupport support;
    float lift;
    /* Weighted sums over its neighbours. */
    float neighbor_lifts;
    float neighbor_links;
} Pair;

static inline float
group_excess(const Pair *x, HgSignal likeness)
{
    HgIds groups = hg_groups_of(x->lifts->stats->groups, x->entity, likeness);
    float excess = 0;

    for (uint32_t at = 0; at < groups.count; at++)
    {
        float trust = x->lifts->stats->group_trust[groups.items[at]];

        excess += (hg_lane_row(x->lifts->group, groups.items[at])[x->lane] - trust) / (trust + 2);
    }
    return excess / (float) HG_MAX(groups.count, 1);
}

static inline float
implied_link(const Pair *x)
{
    float parts[4] = {0};

    for (int factor = 0; factor < HG_LINK_FACTORS; factor += 4)
        for (int i = 0; i < 4; i++)
            parts[i] += x->lifts->lanes[x->lane].votes[factor + i] * x->profile->own[factor + i];
    return fmaxf((parts[0] + parts[1]) + (parts[2] + parts[3]), 0);
}

#define SET_SUM(name, filling, c, ...)                                                                       \
    HG_SET_SIGNAL(name, sums[SUM_OF(name) * width] / ((c) == HG_PLAIN ? activity : 1), c, __VA_ARGS__)
#define SET_LIKENESS(name, joining, ...) HG_SET_SIGNAL(name, group_excess(x, HG_S_##name), __VA_ARGS__)

bool
hg_pair_signals(const HgPairs *pairs, uint32_t lane, uint32_t entity, float signals[HG_SIGNAL_COUNT])
{
    const HgStatistics *stats = pairs->lifts.stats;
    const HgTotals *property = &pairs->lifts.lanes[lane];
    const float *sums = hg_lane_row(pairs->sums, pairs->entity == HG_NONE ? entity : 0) + lane;
    size_t width = pairs->lifts.entity.width;
    float activity = HG_MAX(stats->activity[HG_ENTITY][entity], 1e-6F);
    Pair *x = &(Pair){&pairs->lifts,
                      lane,
                      entity,
                      stats->profiles + entity,
                      stats->neighbor_support[entity],
                      .lift = hg_lane_row(pairs->lifts.entity, entity)[lane]};

    for (int i = 0; i < HG_NEIGHBORS; i++)
    {
        HgNeighbor neighbor = x->profile->neighbors[i];
        float lift = hg_lane_row(pairs->lifts.entity, neighbor.entity)[lane];

        x->neighbor_lifts += neighbor.weight * lift;
        x->neighbor_links += neighbor.weight * (float) (lift != 0);
    }
    memcpy(signals, property->signals, sizeof property->signals);
    memcpy(signals, stats->signals + (size_t) entity * HG_STORED_SIGNALS,
           HG_STORED_SIGNALS * sizeof *signals);
    HG_PAPER_SIGNALS(SET_SUM)
    HG_PAIR_SIGNALS(HG_SET_SIGNAL)
    HG_FORMULA_SIGNALS(SET_LIKENESS)
    return x->lift != 0;
}
