/*
 * The ranker steps back to a few earlier cut-offs and asks, of words that stand in for users' properties,
 * which candidates went on to be linked. Most are not, so both sorts are sampled, and the odds of that become
 * an offset.
 */
#include "core/ranker/examples.h"

#include <math.h>

#include "core/base/hash.h"
#include "core/base/sort.h"
#include "core/base/threads.h"
#include "core/methods/candidates.h"
#include "core/ranker/pairs.h"
#include "core/ranker/training_properties.h"

#define CUT_OFFS 3
#define PROPERTIES 256
/* The most pairs of one property and cut-off that were linked, and that were not. */
#define MAX_LINKED 60
#define MAX_UNLINKED 140

typedef struct Sampler
{
    HgArena *arena;
    HgArena *scratch;
    HgPast *past;
    const HgCut *now;
    HgHistory then;
    HgStatistics stats;
    double exposure;

    HG_VEC(HgProperty) properties;
    /* Where each one's pairs start, and the last one's end. */
    HgIdVec starts;
    HgPairs *workspaces[HG_MAX_THREADS];
} Sampler;

/* Takes `wanted` of the `count` candidates that have this label, each as likely as any. */
static void
sample(Sampler *sampler, HgIds candidates, const uint32_t *shared, HgPastPair pair, uint32_t count,
       uint32_t wanted)
{
    uint64_t random = sampler->past->count;

    for (uint32_t i = 0; wanted > 0; i++)
    {
        pair.entity = candidates.items[i];
        if ((shared[pair.entity] > 0) == pair.linked && hg_random_below(&random, count--) < wanted)
        {
            hg_push(sampler->arena, sampler->past, pair);
            wanted--;
        }
    }
}

static double
sampled_share(uint32_t count, uint32_t most)
{
    return count > most ? (double) most / count : 1;
}

static void
add_property(Sampler *sampler, uint32_t token)
{
    HgArena *scratch = hg_arena_create(sampler->scratch);
    HgIdVec papers = {0};
    HgIdVec tokens = {0};
    uint32_t linked = 0;

    hg_term_papers(sampler->scratch, sampler->now, hg_token_node(token), hg_token_id(token), &papers);
    hg_push(sampler->scratch, &tokens, token);
    hg_push(sampler->scratch, &sampler->properties,
            (HgProperty){.papers = hg_ids(&papers), .tokens = hg_ids(&tokens)});

    HgIds candidates = hg_candidates(scratch, &sampler->then.cut, &(HgOptions){0}, hg_ids(&papers));
    const uint32_t *shared = hg_shared_papers(
        scratch, sampler->now, hg_ids_between(hg_ids(&papers), sampler->then.cut.count[HG_PAPER], HG_NONE));

    for (uint32_t i = 0; i < candidates.count; i++)
        linked += shared[candidates.items[i]] > 0;

    uint32_t unlinked = candidates.count - linked;
    float offset = (float) (sampler->exposure +
                            log(sampled_share(linked, MAX_LINKED) / sampled_share(unlinked, MAX_UNLINKED)));

    sample(sampler, candidates, shared, (HgPastPair){.offset = offset, .linked = true}, linked,
           HG_MIN(linked, MAX_LINKED));
    sample(sampler, candidates, shared, (HgPastPair){.offset = offset}, unlinked,
           HG_MIN(unlinked, MAX_UNLINKED));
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
sample_cut_off(HgArena *arena, HgPast *past, const HgHistory *now, const HgCut *then)
{
    HgArena *scratch = hg_arena_create(arena);
    Sampler sampler = {.arena = arena,
                       .scratch = scratch,
                       .past = past,
                       .now = &now->cut,
                       .then = hg_history(scratch, then)};
    HgIds chosen = hg_training_properties(scratch, &sampler.then, PROPERTIES);

    sampler.exposure = hg_exposure(&sampler.then, now->papers.count - sampler.then.papers.count);
    hg_push(scratch, &sampler.starts, (uint32_t) past->count);
    for (uint32_t i = 0; i < chosen.count; i++)
    {
        hg_poll();
        add_property(&sampler, chosen.items[i]);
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
hg_sample_past(HgArena *arena, const HgHistory *now)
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
        sample_cut_off(arena, &past, now, &then);
    }
    return past;
}
