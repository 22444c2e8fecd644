/*
 * The ranker steps back to a few earlier cut-offs and asks, of words that stand in for users' properties,
 * which candidates went on to be discovered. Most were not, so both sorts are sampled, and the odds of that
 * become an offset. A few pairs that were linked already are sampled too, whatever became of them.
 */
#include "core/ranker/examples.h"

#include <math.h>

#include "core/base/hash.h"
#include "core/base/sort.h"
#include "core/base/threads.h"
#include "core/methods/candidates.h"
#include "core/ranker/pairs.h"
#include "core/ranker/training_properties.h"
#include "core/search/phrase.h"

#define CUT_OFFS 3
#define PROPERTIES 256
/* The most pairs of one property and cut-off: candidates that were discovered, others, and linked pairs. */
#define MAX_HITS 60
#define MAX_MISSES 140
#define MAX_LINKED 12

typedef struct Sampler
{
    HgArena *arena;
    HgArena *scratch;
    HgPast *past;
    const HgHistory *now;
    /* NULL if every shared paper counts. */
    const uint8_t *roles;
    uint32_t tie;
    HgHistory then;
    HgStatistics stats;
    double exposure;
    HgEligible eligible;

    HG_VEC(HgProperty) properties;
    /* Where each one's pairs start, and the last one's end. */
    HgIdVec starts;
    HgPairs *workspaces[HG_MAX_THREADS];
} Sampler;

typedef enum Fate
{
    IGNORED,
    MISS,
    HIT
} Fate;

/* At most `most` of the ids, each as likely as any. */
static HgIds
sample(HgArena *arena, HgIds ids, uint32_t most, uint64_t *random)
{
    HgIdVec taken = {0};

    for (uint32_t i = 0; i < ids.count && taken.count < most; i++)
        if (hg_random_below(random, ids.count - i) < most - taken.count)
            hg_push(arena, &taken, ids.items[i]);
    return hg_ids(&taken);
}

/* Turns misses into hits by the later papers. It reads a paper's text only if that could matter. */
static void
find_hits(HgArena *arena, const Sampler *sampler, const HgProperty *property, uint8_t *fates)
{
    HgIds later = hg_ids_between(property->papers, sampler->then.cut.count[HG_PAPER], HG_NONE);
    HgLists entities = sampler->now->entities;

    for (const uint32_t *paper = later.items; paper < later.items + later.count; paper++)
    {
        bool is_about = !sampler->roles;

        for (uint32_t at = entities.starts[*paper]; at < entities.starts[*paper + 1]; at++)
        {
            if (fates[entities.items[at]] != MISS || (sampler->roles && !(sampler->roles[at] & HG_SUBJECT)))
                continue;
            is_about =
                is_about || hg_papers_about(arena, &sampler->now->cut, property, (HgIds){paper, 1}).count;
            if (!is_about)
                break;
            fates[entities.items[at]] = HIT;
        }
    }
}

static void
add_pairs(Sampler *sampler, HgIds entities, const uint8_t *fates, bool was_linked, double odds)
{
    HgPastPair pair = {.offset = (float) (sampler->exposure + log(odds)), .was_linked = was_linked};

    for (uint32_t i = 0; i < entities.count; i++)
    {
        pair.entity = entities.items[i];
        pair.is_hit = fates[pair.entity] == HIT;
        hg_push(sampler->arena, sampler->past, pair);
    }
}

static double
sampled_share(size_t count, uint32_t most)
{
    return count > most ? most / (double) count : 1;
}

static void
add_property(Sampler *sampler, const uint32_t *token)
{
    HgArena *scratch = hg_arena_create(sampler->scratch);
    uint8_t *fates = hg_new0(scratch, uint8_t, sampler->now->cut.count[HG_ENTITY]);
    uint64_t random = sampler->past->count;
    HgIdVec known = {0};
    HgIdVec by_fate[HIT + 1] = {0};
    HgIds papers = hg_term_papers(sampler->scratch, &sampler->now->cut, hg_token_node(*token),
                                  hg_token_id(*token), &(HgIdVec){0});
    HgProperty property = {
        .papers = papers, .terms = {token, 1}, .tokens = {token, 1}, .keyword = HG_NONE, .tie = sampler->tie};
    HgShared shared = hg_shared_with(scratch, &sampler->then.cut, &property);
    HgIds candidates = hg_unlinked(scratch, &sampler->eligible, shared);

    for (uint32_t i = 0; i < sampler->eligible.entities.count; i++)
        if (shared.counts[sampler->eligible.entities.items[i]] > 0)
            hg_push(scratch, &known, sampler->eligible.entities.items[i]);

    HgIds linked = sample(scratch, hg_ids(&known), MAX_LINKED, &random);

    for (uint32_t i = 0; i < linked.count; i++)
        fates[linked.items[i]] = MISS;
    for (uint32_t i = 0; i < candidates.count; i++)
        fates[candidates.items[i]] = MISS;
    find_hits(scratch, sampler, &property, fates);
    for (uint32_t i = 0; i < candidates.count; i++)
        hg_push(scratch, &by_fate[fates[candidates.items[i]]], candidates.items[i]);

    double odds =
        sampled_share(by_fate[HIT].count, MAX_HITS) / sampled_share(by_fate[MISS].count, MAX_MISSES);

    add_pairs(sampler, sample(scratch, hg_ids(&by_fate[HIT]), MAX_HITS, &random), fates, false, odds);
    add_pairs(sampler, sample(scratch, hg_ids(&by_fate[MISS]), MAX_MISSES, &random), fates, false, odds);
    add_pairs(sampler, linked, fates, true, 1);
    hg_push(sampler->scratch, &sampler->properties, property);
    hg_push(sampler->scratch, &sampler->starts, (uint32_t) sampler->past->count);
    hg_arena_destroy(scratch);
}

static void
describe_pairs(void *shared, int worker, size_t first, size_t end)
{
    const Sampler *sampler = shared;
    HgPairs *pairs = sampler->workspaces[worker];
    HgPastPair *past = sampler->past->items;

    hg_pair_up(pairs, sampler->properties.items + first, (uint32_t) (end - first));
    for (size_t property = first; property < end; property++)
        for (uint32_t i = sampler->starts.items[property]; i < sampler->starts.items[property + 1]; i++)
            hg_pair_signals(pairs, (uint32_t) (property - first), past[i].entity, past[i].signals);
}

static void
sample_cut_off(HgArena *arena, HgPast *past, const HgHistory *now, const HgCut *then, HgLinkRule rule)
{
    HgArena *scratch = hg_arena_create(arena);
    Sampler sampler = {arena,
                       scratch,
                       past,
                       now,
                       rule == HG_ANY_LINKS ? NULL : hg_entity_roles(scratch, &now->cut),
                       hg_tie(&now->cut),
                       hg_history(scratch, then),
                       .eligible = hg_eligible(scratch, then, &(HgOptions){0})};
    HgIds chosen = hg_training_properties(scratch, &sampler.then, PROPERTIES);

    sampler.exposure = hg_exposure(&sampler.then, now->papers.count - sampler.then.papers.count);
    hg_push(scratch, &sampler.starts, (uint32_t) past->count);
    for (uint32_t i = 0; i < chosen.count; i++)
    {
        hg_poll();
        add_property(&sampler, &chosen.items[i]);
    }
    if (past->count > sampler.starts.items[0])
    {
        sampler.stats = hg_statistics(scratch, &sampler.then);

        int threads = HG_MIN(1 + (int) (chosen.count - 1) / HG_LANES,
                             hg_affordable_pairs(&sampler.then, &sampler.stats));

        for (int worker = 0; worker < threads; worker++)
            sampler.workspaces[worker] = hg_pairs(scratch, &sampler.then, &sampler.stats, HG_LANES, HG_NONE);
        hg_parallel_for(threads, chosen.count, HG_LANES, describe_pairs, &sampler);
    }
    hg_arena_destroy(scratch);
}

HgPast
hg_sample_past(HgArena *arena, const HgHistory *now, HgLinkRule rule)
{
    HgPast past = {0};
    HgCut then = now->cut;

    /* A few months show too few new links to be worth a cut-off. */
    if (now->last_year_share < 0.5F && then.years > 2)
        then = hg_cut(then.corpus, then.before - 1);
    for (int i = 0; i < CUT_OFFS; i++)
    {
        then = hg_cut(then.corpus, hg_settled_cut(&then).before - 1);
        if (then.count[HG_ENTITY] == 0)
            break;
        sample_cut_off(arena, &past, now, &then, rule);
    }
    return past;
}
