#include "core/ranker/statistics.h"

#include "core/corpus/derived.h"
#include "core/ranker/entity_signals.h"
#include "core/ranker/lanes.h"

/* A word that fewer papers have chosen says too little about a topic. */
#define MIN_WORD_PAPERS 3

/* The activity of each HgNode comes first. */
enum
{
    SIGNALS = HG_AUTHOR + 1,
    PROFILES,
    GROUPS,
    GROUPS_ITEMS,
    SECTIONS
};

static float *
sum_activity(HgArena *arena, const HgHistory *history, HgNode node, HgLists lists)
{
    const HgCut *cut = &history->cut;
    float *activity = hg_new0(arena, float, cut->count[node]);

    for (uint32_t row = 0, paper = 0; row < cut->years; row++)
        for (; paper < cut->corpus->years[row].count[HG_PAPER]; paper++)
        {
            HgIds ids = hg_list(lists, paper);

            hg_poll();
            for (uint32_t at = 0; at < ids.count; at++)
                activity[ids.items[at]] += history->year_weights[row];
        }
    return activity;
}

static float *
sum_word_activity(HgArena *arena, const HgHistory *history)
{
    float *activity = hg_new0(arena, float, history->words.count);
    uint32_t *papers = hg_new0(arena, uint32_t, history->words.count);

    for (uint32_t doc = 0; doc < history->papers.count; doc++)
    {
        const uint16_t *words = hg_word_row(&history->words, doc);

        hg_poll();
        for (int at = 0; at < HG_PAPER_WORDS && words[at]; at++)
        {
            activity[words[at]] += history->weights[doc];
            papers[words[at]]++;
        }
    }
    for (uint32_t word = 0; word < history->words.count; word++)
        if (papers[word] < MIN_WORD_PAPERS)
            activity[word] = 0;
    hg_free(papers);
    return activity;
}

static void
compute_statistics(HgArena *arena, const HgCut *cut, HgParameters unused, HgStore *store)
{
    HgArena *scratch = hg_arena_create(arena);
    HgHistory history = hg_history(scratch, cut);
    size_t entities = cut->count[HG_ENTITY];
    size_t lists = entities * HG_LIKENESSES;
    const float *activity[] = {sum_activity(arena, &history, HG_ENTITY, history.entities),
                               sum_word_activity(arena, &history),
                               sum_activity(arena, &history, HG_AUTHOR, history.authors)};
    HgLists groups = hg_group_formulas(arena, cut);

    for (HgNode node = 0; node <= HG_AUTHOR; node++)
        hg_store_put(store, node, activity[node], hg_term_count(&history, node) * sizeof(float));
    hg_store_put(store, SIGNALS, hg_entity_signals(arena, &history, activity[HG_ENTITY], groups),
                 entities * HG_STORED_SIGNALS * sizeof(float));
    hg_store_put(store, PROFILES, hg_profiles(arena, &history, activity), entities * sizeof(HgProfile));
    hg_store_put(store, GROUPS, groups.starts, (lists + 1) * sizeof(uint32_t));
    hg_store_put(store, GROUPS_ITEMS, groups.items, groups.starts[lists] * sizeof(uint32_t));
    hg_arena_destroy(scratch);
}

const HgDerived hg_ranker_statistics_derived = {{"ranker_statistics", HG_STATISTICS_VERSION, SECTIONS},
                                                compute_statistics,
                                                .is_worth_storing = hg_has_entities};

static HgStatistics
read_statistics(HgArena *scratch, const HgHistory *history)
{
    HgStore *store = hg_derived(scratch, &history->cut, &hg_ranker_statistics_derived);
    size_t entities = history->cut.count[HG_ENTITY];
    size_t lists = entities * HG_LIKENESSES;
    HgStatistics stats = {.signals =
                              hg_store_read(store, SIGNALS, sizeof(float), 0, entities * HG_STORED_SIGNALS),
                          .profiles = hg_store_read(store, PROFILES, sizeof(HgProfile), 0, entities),
                          .groups.starts = hg_store_read(store, GROUPS, sizeof(uint32_t), 0, lists + 1)};

    for (HgNode node = 0; node <= HG_AUTHOR; node++)
        stats.activity[node] = hg_store_read(store, node, sizeof(float), 0, hg_term_count(history, node));
    stats.groups.items = hg_store_read(store, GROUPS_ITEMS, sizeof(uint32_t), 0, stats.groups.starts[lists]);
    return stats;
}

/* Returns the number of groups. Only ids are checked: a forged number can only spoil a score. */
static uint32_t
check_statistics(const HgStatistics *stats, size_t entities)
{
    size_t memberships = stats->groups.starts[entities * HG_LIKENESSES];
    uint32_t groups = 0;
    bool sound = true;

    for (size_t i = 0; i < entities * HG_NEIGHBORS; i++)
        sound &= stats->profiles[i / HG_NEIGHBORS].neighbors[i % HG_NEIGHBORS].entity < entities;
    for (size_t i = 0; i < entities * HG_LIKENESSES; i++)
        sound &= stats->groups.starts[i] <= stats->groups.starts[i + 1];
    for (size_t i = 0; i < memberships; i++)
    {
        sound &= stats->groups.items[i] < memberships;
        groups = HG_MAX(groups, stats->groups.items[i] + 1);
    }
    if (!sound)
        hg_damaged("a list of the ranker is out of range");
    return groups;
}

static float
trust_in(const HgStatistics *stats, uint32_t entity)
{
    return stats->activity[HG_ENTITY][entity] / (stats->activity[HG_ENTITY][entity] + 1);
}

/* Sets only the parts that are not stored. */
static void *
complete_statistics(HgArena *arena, const HgCut *cut, const void *key)
{
    HgHistory history = hg_history(arena, cut);
    HgStatistics stats = read_statistics(arena, &history);
    uint32_t groups = check_statistics(&stats, cut->count[HG_ENTITY]);
    HgSupport *around = hg_new0(arena, HgSupport, cut->count[HG_ENTITY]);
    float *group_trust = hg_new0(arena, float, groups);

    for (uint32_t entity = 0; entity < cut->count[HG_ENTITY]; entity++)
    {
        hg_poll();
        hg_add_to_rows(hg_all_groups_of(&stats, entity), &(float){trust_in(&stats, entity)}, group_trust, 1);
        for (int i = 0; i < HG_NEIGHBORS; i++)
        {
            HgNeighbor near = stats.profiles[entity].neighbors[i];

            around[entity].trust += near.weight * trust_in(&stats, near.entity);
            around[entity].breadth +=
                near.weight * (0.5F + stats.signals[(size_t) near.entity * HG_STORED_SIGNALS + HG_S_papers]);
        }
    }
    return hg_boxed(arena, HgStatistics,
                    {.group_count = groups, .group_trust = group_trust, .neighbor_support = around});
}

HgStatistics
hg_statistics(HgArena *scratch, const HgHistory *history)
{
    const HgCut *cut = &history->cut;
    HgStatistics stats = read_statistics(scratch, history);
    const HgStatistics *rest = hg_memo(scratch, cut, complete_statistics, NULL, 0);

    stats.group_count = rest->group_count;
    stats.group_trust = rest->group_trust;
    stats.neighbor_support = rest->neighbor_support;
    return stats;
}
