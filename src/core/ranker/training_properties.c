/*
 * Users ask about words like "ferroelectric", not like "result". What sets those apart is that they stick to
 * entities: if one paper on an entity has the word, the next is likely to have it too.
 */
#include "core/ranker/training_properties.h"

#include <math.h>

#include "core/base/sort.h"

#define MAX_AGE 4.5F
#define MIN_PAPERS 5
#define MIN_WORDS 16
#define MAX_SHARE 0.25F
/* Of one entity, so that the best-known ones do not decide. */
#define MAX_PAPERS 256
/* Both favour the commoner terms. */
#define TRIALS_PRIOR 20
#define FREQUENCY_POWER 0.25

typedef struct Term
{
    uint32_t papers;
    /* With the entity at hand. */
    uint32_t together;
    /* Its papers with each entity that has others, and the share of those others that have it too. */
    float trials;
    float repeats;
} Term;

static void
try_entity(const HgHistory *history, HgNode node, HgIds papers, Term *terms, uint32_t *seen)
{
    uint32_t room[HG_PAPER_WORDS];
    size_t count = 0;

    for (uint32_t i = 0; i < papers.count; i++)
    {
        HgIds ids = hg_doc_terms(history, node, papers.items[i], room);

        hg_poll();
        if (hg_is_catalogue(history, papers.items[i]))
            continue;
        for (uint32_t at = 0; at < ids.count; at++)
        {
            seen[count] = ids.items[at];
            count += terms[ids.items[at]].together++ == 0;
        }
    }
    for (size_t i = 0; i < count; i++)
    {
        Term *term = &terms[seen[i]];
        float together = (float) term->together;

        term->trials += together;
        term->repeats += together * (together - 1) / (float) (papers.count - 1);
        term->together = 0;
    }
}

static Term *
study_terms(HgArena *arena, const HgHistory *history, HgNode node, uint32_t first)
{
    uint32_t room[HG_PAPER_WORDS];
    HgLists entity_papers = hg_docs_by_entity(arena, history);
    Term *terms = hg_new0(arena, Term, hg_term_count(history, node));
    uint32_t *seen = hg_new(arena, uint32_t, (size_t) hg_term_count(history, node) + 1);

    for (uint32_t paper = first; paper < history->papers.count; paper++)
    {
        HgIds ids = hg_doc_terms(history, node, paper, room);

        for (uint32_t at = 0; at < ids.count; at++)
            terms[ids.items[at]].papers++;
    }
    for (uint32_t entity = 0; entity < history->cut.count[HG_ENTITY]; entity++)
    {
        HgIds papers = hg_ids_between(hg_list(entity_papers, entity), first, HG_NONE);
        uint32_t kept = HG_MIN(papers.count, MAX_PAPERS);

        if (kept > 1)
            try_entity(history, node, (HgIds){papers.items + papers.count - kept, kept}, terms, seen);
    }
    return terms;
}

static void
add_terms(HgArena *arena, const HgHistory *history, HgNode node, uint32_t wanted, HgIdVec *chosen)
{
    HgArena *scratch = hg_arena_create(arena);
    HG_VEC(HgKeyed) order = {0};
    uint32_t first = 0;

    while (first < history->papers.count && hg_doc_age(history, first) > MAX_AGE)
        first++;

    const Term *terms = study_terms(scratch, history, node, first);

    for (uint32_t id = 0; id < history->cut.count[node]; id++)
    {
        const Term *term = &terms[node == HG_KEYWORD ? hg_word_of(&history->words, id) : id];

        if (term->papers < MIN_PAPERS)
            continue;

        double share = (double) term->papers / (history->papers.count - first);
        double stickiness = term->repeats / (term->trials + TRIALS_PRIOR) - share;

        if (share <= MAX_SHARE)
            hg_push(scratch, &order,
                    (HgKeyed){hg_descending_key(stickiness * pow(share, FREQUENCY_POWER)), id});
    }
    hg_sort_keyed(scratch, order.items, order.count);
    for (size_t i = 0; i < order.count && chosen->count < wanted; i++)
        hg_push(arena, chosen, hg_token(node, order.items[i].id));
    hg_arena_destroy(scratch);
}

HgIds
hg_training_properties(HgArena *arena, const HgHistory *history, uint32_t wanted)
{
    HgIdVec chosen = {0};

    add_terms(arena, history, HG_KEYWORD, wanted, &chosen);
    /* A corpus without text can only be asked about entities. They are a poor guide to words. */
    if (chosen.count < MIN_WORDS)
        add_terms(arena, history, HG_ENTITY, wanted, &chosen);
    return hg_ids(&chosen);
}
