/*
 * Most of these are sums over the entity's papers. Three rest on reputations of words: each paper votes for
 * its words, with how recent it is or how its entities fared, and an entity gets the mean of its papers'
 * words.
 */
#include "core/ranker/entity_signals.h"

#include "core/ranker/formula_groups.h"
#include "core/ranker/lanes.h"
#include "core/search/roles.h"

/* Entities with more papers than this say nothing about which newcomers last. */
#define NEWCOMER_PAPERS 30
/* The weight of papers that pulls a word's reputation towards the mean. */
#define REPUTATION_PRIOR 10.0F

/* What a word is known for. */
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
    const HgHistory *history;
    const float *activity;
    HgLists groups;
    HgLists entity_papers;
    /* Beside the items of entity_papers. */
    uint8_t *roles;
    /* Of all mentions. */
    float title_share;
    HgLanes reputations;
    /* By document: the summed fame of its entities. */
    float *fame;
    /* By author: 1 + the last entity that they were seen with. */
    uint32_t *last_entities;
} Study;

/* The entity's vote on the words of its papers. */
static void
cast_votes(const Study *study, uint32_t entity, float *votes)
{
    HgIds papers = hg_list(study->entity_papers, entity);
    float old_activity = 0;
    uint32_t old = 0;

    for (; old < papers.count && !hg_is_recent(study->history, papers.items[old]); old++)
        old_activity += study->history->weights[papers.items[old]];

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
    const HgHistory *history = study->history;
    HgLanes entities = hg_lanes(study->arena, history->cut.count[HG_ENTITY], WIDTH);
    HgLanes papers = hg_lanes(study->arena, history->papers.count, WIDTH);
    double totals[2 * REPUTATIONS] = {0};

    for (uint32_t entity = 0; entity < entities.rows; entity++)
        cast_votes(study, entity, hg_lane_row(entities, entity));
    for (uint32_t paper = 0; paper < papers.rows; paper++)
    {
        float *votes = hg_lane_row(papers, paper);
        bool recent = hg_is_recent(history, paper);

        hg_poll();
        hg_sum_rows(hg_doc_entities(history, paper), 1, entities.cells, WIDTH, votes);
        for (int i = 0; i < WIDTH; i++)
            votes[i] *= history->weights[paper];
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
    const HgWords *chosen = &study->history->words;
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

/* An entity, and the paper of it that is at hand. */
typedef struct Mention
{
    const Study *study;
    uint32_t entity;
    HgIds docs;
    float activity;
    HgEntityTraits traits;
    float titles;
    uint32_t doc;
    uint8_t role;
    float weight;
    float entities;
} Mention;

/* Whether no author has been seen with the entity before. Marks them as seen. */
static bool
is_new_team(const Mention *x)
{
    HgIds authors = hg_doc_authors(x->study->history, x->doc);
    bool is_new = true;

    for (uint32_t at = 0; at < authors.count; at++)
    {
        is_new &= x->study->last_entities[authors.items[at]] != x->entity + 1;
        x->study->last_entities[authors.items[at]] = x->entity + 1;
    }
    return is_new;
}

static float
cube(float value)
{
    return value * value * value;
}

/* Against the corpus's own share, so that it is 1 where there are no titles. */
static float
title_share(const Mention *x)
{
    return (x->titles + 0.5F) / ((float) x->docs.count * x->study->title_share + 0.5F);
}

static float
age(const Mention *x)
{
    return x->docs.count ? fmaxf(hg_doc_age(x->study->history, x->docs.items[0]), 0) : 0;
}

static float
reputation(const Mention *x, int which)
{
    return x->weight / x->activity * hg_lane_row(x->study->reputations, x->doc)[which] /
           (float) HG_MAX(hg_word_count(&x->study->history->words, x->doc), 1);
}

static float
company_activity(const Mention *x)
{
    const HgHistory *history = x->study->history;
    float own = logf(x->activity + 0.1F);
    float sum = 0;
    float weights = 0;

    for (uint32_t at = 0; at < x->docs.count; at++)
    {
        uint32_t doc = x->docs.items[at];
        float others = (float) hg_doc_entities(history, doc).count - 1;

        weights += others > 0 ? history->weights[doc] : 0;
        sum += others > 0 ? history->weights[doc] * (x->study->fame[doc] - own) / others : 0;
    }
    return sum / (weights + 0.3F);
}

#define ADD_SIGNAL(name, value, ...) signals[HG_S_##name] += (value);
#define FINISH_SIGNAL(name, value, ...) HG_SET_SIGNAL(name, signals[HG_S_##name], __VA_ARGS__)

static void
describe(Mention *x, float *signals)
{
    const HgHistory *history = x->study->history;

    for (uint32_t at = 0; at < x->docs.count; at++)
    {
        hg_poll();
        x->doc = x->docs.items[at];
        x->role = x->study->roles[x->study->entity_papers.starts[x->entity] + at];
        x->titles += (x->role & HG_TITLED) != 0;
        x->weight = history->weights[x->doc];
        x->entities = (float) hg_doc_entities(history, x->doc).count;
        HG_MENTION_SIGNALS(ADD_SIGNAL)
    }
    HG_MENTION_SIGNALS(FINISH_SIGNAL)
    HG_ENTITY_SIGNALS(HG_SET_SIGNAL)
}

static void
gather_roles(Study *study)
{
    const HgCut *cut = &study->history->cut;
    const uint8_t *roles = hg_entity_roles(study->arena, cut);
    uint32_t mentions = study->entity_papers.starts[cut->count[HG_ENTITY]];
    uint32_t *seen = hg_new0(study->arena, uint32_t, cut->count[HG_ENTITY]);
    uint32_t titles = 0;

    study->roles = hg_new(study->arena, uint8_t, mentions);
    for (uint32_t i = 0; i < mentions; i++)
    {
        uint32_t at = study->history->entities.starts[0] + i;
        uint32_t entity = study->history->entities.items[at];

        study->roles[study->entity_papers.starts[entity] + seen[entity]++] = roles[at];
        titles += (roles[at] & HG_TITLED) != 0;
    }
    study->title_share = (float) hg_ratio(titles, mentions);
}

float *
hg_entity_signals(HgArena *arena, const HgHistory *history, const float *activity, HgLists groups)
{
    const HgCut *cut = &history->cut;
    float *all = hg_new0(arena, float, (size_t) cut->count[HG_ENTITY] * HG_STORED_SIGNALS);
    HgArena *scratch = hg_arena_create(arena);
    Study study = {scratch,
                   history,
                   activity,
                   groups,
                   hg_docs_by_entity(scratch, history),
                   .fame = hg_new0(scratch, float, history->papers.count),
                   .last_entities = hg_new0(scratch, uint32_t, cut->count[HG_AUTHOR])};
    const HgEntityTraits *traits = hg_entity_traits(cut);

    gather_roles(&study);
    study.reputations = paper_reputations(&study);
    for (uint32_t entity = 0; entity < cut->count[HG_ENTITY]; entity++)
        hg_add_to_rows(hg_list(study.entity_papers, entity), &(float){logf(activity[entity] + 0.1F)},
                       study.fame, 1);
    for (uint32_t entity = 0; entity < cut->count[HG_ENTITY]; entity++)
        describe(&(Mention){&study, entity, hg_list(study.entity_papers, entity), activity[entity],
                            .traits = traits[entity]},
                 all + (size_t) entity * HG_STORED_SIGNALS);
    hg_arena_destroy(scratch);
    return all;
}
