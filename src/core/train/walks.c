/*
 * The graph is two lists, each the inverse of the other: the sides of papers that a node is on, and the nodes
 * on a side. A step draws one of the node's sides, chooses between that paper's terms and its authors, and
 * draws another node there.
 */
#include "core/train/walks.h"

#include "core/base/hash.h"

/* Walks advance side by side, so that their cache misses overlap. */
#define ABREAST 64

static void
add_node(HgArena *arena, HgListsWriter *sides, HgIds papers, HgRange range, bool is_author)
{
    papers = hg_within(papers, range);
    hg_reserve(arena, &sides->items, papers.count);
    for (uint32_t i = 0; i < papers.count; i++)
        sides->items.items[sides->items.count++] = 2 * (papers.items[i] - range.first) + is_author;
    hg_end_list(arena, sides);
    hg_poll();
}

HgHypergraph
hg_hypergraph(HgArena *arena, const HgCut *cut, HgRange papers, const HgIds *property)
{
    HgArena *scratch = hg_arena_create(arena);
    HgHypergraph graph = {.terms = hg_token_count(cut)};
    HgListsWriter sides = hg_lists_writer(arena);
    HgLists written =
        hg_invert(scratch, hg_paper_lists(cut, HG_AUTHOR, papers), papers, cut->count[HG_AUTHOR]);
    HgIdVec mentions = {0};

    add_node(arena, &sides, property ? *property : (HgIds){&papers.first, 0}, papers, false);
    for (uint32_t token = HG_PROPERTY_TOKEN + 1; token < graph.terms; token++)
    {
        HgNode node = hg_token_node(token);
        uint32_t id = hg_token_id(token);

        if (id < cut->count[node] && (node == HG_ENTITY || (!property && !hg_fillers(cut)[id])))
            add_node(arena, &sides, hg_term_papers(scratch, cut, node, id, &mentions), papers, false);
        else
            hg_end_list(arena, &sides);
    }
    for (uint32_t author = 0; author < cut->count[HG_AUTHOR]; author++)
        add_node(arena, &sides, hg_list(written, author), papers, true);
    hg_arena_destroy(scratch);

    graph.sides = hg_written_lists(&sides);
    graph.members = hg_invert(arena, graph.sides, (HgRange){0, graph.terms + cut->count[HG_AUTHOR]},
                              2 * (papers.end - papers.first));
    return graph;
}

/* It uses the low half of the bits, which leaves the high half for another draw. */
static inline uint32_t
pick_below(uint64_t bits, uint32_t bound)
{
    return (uint32_t) (((bits & UINT32_MAX) * bound) >> 32);
}

/*
 * Another node of the paper whose side `own` the walk is on: from the side `wanted` if that has one, else
 * from the other. HG_NONE if the node is alone in its paper.
 */
static inline uint32_t
neighbor(const HgHypergraph *graph, uint32_t node, uint32_t own, uint32_t wanted, uint64_t bits)
{
    if (hg_list(graph->members, wanted).count == (wanted == own))
        wanted ^= 1;

    HgIds members = hg_list(graph->members, wanted);
    uint32_t others = members.count - (wanted == own);

    if (others == 0)
        return HG_NONE;

    uint32_t chosen = members.items[pick_below(bits, others)];

    return chosen == node ? members.items[members.count - 1] : chosen;
}

typedef struct Walker
{
    uint32_t node;
    /* The side by which it leaves. */
    uint32_t side;
    uint32_t *terms;
    uint32_t term_count;
} Walker;

static void
step(const HgHypergraph *graph, const HgWalkOptions *options, Walker *walkers, uint32_t count,
     uint64_t *state)
{
    uint64_t term_chance = (uint64_t) (options->alpha / (1 + options->alpha) * 0x1p32);

    for (Walker *walker = walkers; walker < walkers + count; walker++)
    {
        HgIds sides = hg_list(graph->sides, walker->node);

        walker->side = sides.items[pick_below(hg_random(state), sides.count)];
    }
    for (Walker *walker = walkers; walker < walkers + count; walker++)
    {
        uint64_t bits = hg_random(state);
        uint32_t wanted =
            options->alternate ? walker->side ^ 1 : (walker->side & ~1U) | (bits >> 32 >= term_chance);
        uint32_t next = neighbor(graph, walker->node, walker->side, wanted, bits);

        walker->node = next == HG_NONE ? walker->node : next;
        walker->terms[walker->term_count] = next;
        walker->term_count += next < graph->terms;
    }
}

void
hg_add_walks(const HgHypergraph *graph, const HgWalkOptions *options, HgTokenText *text)
{
    uint32_t *terms = hg_new(text->arena, uint32_t, (size_t) ABREAST * options->length);
    uint64_t state = options->seed;
    Walker walkers[ABREAST];

    for (size_t first = 0; first < options->walks; first += ABREAST)
    {
        uint32_t count = HG_MIN(ABREAST, options->walks - first);

        hg_poll();
        for (size_t w = 0; w < count; w++)
        {
            uint32_t start = options->starts.items[(first + w) * options->starts.count / options->walks];

            walkers[w] = (Walker){.node = start, .terms = terms + w * options->length, .term_count = 1};
            walkers[w].terms[0] = start;
        }
        for (uint32_t visited = 1; visited < options->length; visited++)
            step(graph, options, walkers, count, &state);
        for (size_t w = 0; w < count; w++)
            hg_add_sentence(text, (HgIds){walkers[w].terms, walkers[w].term_count});
    }
    hg_free(terms);
}
