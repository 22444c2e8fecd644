#include "core/ranker/lifts.h"

#include "core/base/sort.h"

/* The weight of papers that pulls a property's use of a word towards everyone's. */
#define WORD_PRIOR 20.0F

HgLifts
hg_lifts(HgArena *arena, const HgHistory *history, const HgStatistics *stats, uint32_t width)
{
    return (HgLifts){history,
                     stats,
                     .entity = hg_lanes(arena, history->cut.count[HG_ENTITY], width),
                     .author = hg_lanes(arena, history->cut.count[HG_AUTHOR], width),
                     .group = hg_lanes(arena, stats->group_count, width),
                     .word_odds = hg_lanes(arena, history->words.count, width)};
}

/* Adds each paper's weight to its entities and words. Returns how many entities had none before. */
static uint32_t
tally_terms(HgLifts *lifts, uint32_t lane, HgIds papers)
{
    const HgHistory *history = lifts->history;
    uint32_t links = 0;
    uint32_t docs = 0;
    double mass = 0;

    for (uint32_t i = 0; i < papers.count; i++)
    {
        HgIds entities = hg_chosen_list(history->entities, papers, i);
        uint32_t doc = history->docs[papers.items[i]];

        hg_poll();
        if (i + HG_LISTS_AHEAD < papers.count)
            __builtin_prefetch(hg_word_row(&history->words, history->docs[papers.items[i + HG_LISTS_AHEAD]]));
        if (entities.count == 0)
            continue;

        float weight = history->weights[doc];

        docs++;
        mass += weight;
        for (uint32_t at = 0; at < entities.count; at++)
        {
            float *sum = hg_lane_row(lifts->entity, entities.items[at]) + lane;

            links += *sum == 0;
            *sum += weight;
        }
        for (int at = 0; at < HG_PAPER_WORDS; at++)
            hg_lane_row(lifts->word_odds, hg_word_row(&history->words, doc)[at])[lane] += weight;
    }
    lifts->lanes[lane].mass += (float) mass;
    lifts->lanes[lane].docs += (float) docs;
    return links;
}

static void
describe_property(HgLifts *lifts, uint32_t lane, HgIds papers)
{
    const HgHistory *history = lifts->history;
    HgTotals *x = &lifts->lanes[lane];
    float *signals = x->signals;
    uint32_t end = history->cut.count[HG_PAPER];
    HgIds recent = hg_ids_between(papers, history->first_recent, end);

    x->papers = (float) papers.count;
    x->recent = (float) recent.count;
    x->expected = x->papers * ((float) (end - history->first_recent) / (float) end);
    x->links = (float) tally_terms(lifts, lane, hg_ids_between(papers, 0, history->first_recent));
    x->new_links = (float) tally_terms(lifts, lane, recent);
    x->links += x->new_links;
    x->entities = (float) history->cut.count[HG_ENTITY];
    x->share = (x->mass + 0.1F) / (history->mass + 0.1F);
    HG_PROPERTY_SIGNALS(HG_SET_SIGNAL)
}

/* Shrunk by one paper without the property. */
static inline float
lift_of(float weight, float activity, float share)
{
    return weight / ((activity + 1) * share);
}

static void
lift_authors(const HgLifts *lifts, uint32_t lane, HgIds papers)
{
    const HgHistory *history = lifts->history;
    const float *activity = lifts->stats->activity[HG_AUTHOR];

    for (uint32_t i = 0, row = 0; i < papers.count; i++)
    {
        HgIds authors = hg_chosen_list(history->authors, papers, i);

        hg_poll();
        while (papers.items[i] >= history->cut.corpus->years[row].count[HG_PAPER])
            row++;
        for (uint32_t at = 0; at < authors.count; at++)
            hg_lane_row(lifts->author, authors.items[at])[lane] +=
                lift_of(history->year_weights[row], activity[authors.items[at]], lifts->lanes[lane].share);
    }
}

/* Turns the entities' tallies into lifts, and passes those on to their groups. */
HG_SPECIALISED void
lift_entities(HgLifts *lifts, size_t width)
{
    const HgStatistics *stats = lifts->stats;
    float shares[HG_LANES];
    float votes[HG_LINK_FACTORS][HG_LANES] = {0};

    for (size_t lane = 0; lane < width; lane++)
        shares[lane] = lifts->lanes[lane].share;
    for (uint32_t entity = 0; entity < lifts->entity.rows; entity++)
    {
        float *row = lifts->entity.cells + entity * width;
        float links[HG_LANES];
        int is_linked = 0;

        for (size_t lane = 0; lane < width; lane++)
            is_linked |= row[lane] != 0;
        if (!is_linked)
            continue;
        hg_poll();
        for (size_t lane = 0; lane < width; lane++)
        {
            links[lane] = row[lane] != 0 ? 1 : 0;
            row[lane] = lift_of(row[lane], stats->activity[HG_ENTITY][entity], shares[lane]);
        }
        for (size_t factor = 0; factor < HG_LINK_FACTORS; factor++)
            for (size_t lane = 0; lane < width; lane++)
                votes[factor][lane] += links[lane] * stats->profiles[entity].vote[factor];
        hg_add_to_rows(hg_all_groups_of(stats, entity), row, lifts->group.cells, width);
    }
    for (size_t lane = 0; lane < width; lane++)
        for (size_t factor = 0; factor < HG_LINK_FACTORS; factor++)
            lifts->lanes[lane].votes[factor] = votes[factor][lane];
}

static void
weigh_words(const HgLifts *lifts, uint32_t count)
{
    float absent[HG_LANES];

    for (uint32_t lane = 0; lane < count; lane++)
        absent[lane] = logf(WORD_PRIOR / (lifts->lanes[lane].mass + WORD_PRIOR) + 0.1F);
    for (uint32_t word = 0; word < lifts->word_odds.rows; word++)
    {
        float activity = lifts->stats->activity[HG_KEYWORD][word];
        float *odds = hg_lane_row(lifts->word_odds, word);

        for (uint32_t lane = 0; lane < count; lane++)
            if (activity == 0)
                odds[lane] = 0;
            else if (odds[lane] == 0)
                odds[lane] = absent[lane];
            else
                odds[lane] = logf((odds[lane] * lifts->history->mass / activity + WORD_PRIOR) /
                                      (lifts->lanes[lane].mass + WORD_PRIOR) +
                                  0.1F);
    }
}

static void
forget_own_words(const HgLifts *lifts, uint32_t lane, HgIds tokens)
{
    const HgHistory *history = lifts->history;

    for (uint32_t i = 0; i < tokens.count; i++)
    {
        uint32_t id = hg_token_id(tokens.items[i]);

        if (hg_token_node(tokens.items[i]) == HG_KEYWORD && id < history->cut.count[HG_KEYWORD])
            hg_lane_row(lifts->word_odds, hg_word_of(&history->words, id))[lane] = 0;
    }
}

HG_VECTORISED void
hg_count_lifts(HgLifts *lifts, const HgProperty *properties, uint32_t count)
{
    if (lifts->is_used)
    {
        memset(lifts->lanes, 0, sizeof lifts->lanes);
        hg_clear_lanes(lifts->entity);
        hg_clear_lanes(lifts->author);
        hg_clear_lanes(lifts->group);
        hg_clear_lanes(lifts->word_odds);
    }
    lifts->is_used = true;
    for (uint32_t lane = 0; lane < lifts->entity.width; lane++)
    {
        /* A lane that is left over gets a property without papers. */
        HgIds papers = hg_ids_between(properties[lane % count].papers, 0,
                                      lane < count ? lifts->history->cut.count[HG_PAPER] : 0);

        describe_property(lifts, lane, papers);
        lift_authors(lifts, lane, papers);
    }
    if (lifts->entity.width == 1)
        lift_entities(lifts, 1);
    else
        lift_entities(lifts, HG_LANES);
    weigh_words(lifts, count);
    for (uint32_t lane = 0; lane < count; lane++)
        forget_own_words(lifts, lane, properties[lane].tokens);
}
