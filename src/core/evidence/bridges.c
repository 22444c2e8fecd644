/* People who recently wrote on both the entity and the property. */
#include "core/base/best.h"
#include "core/base/sort.h"
#include "core/corpus/namesakes.h"
#include "core/corpus/people.h"
#include "core/evidence/evidence_search.h"
#include "core/methods/transition.h"

enum
{
    ENTITY_SIDE,
    PROPERTY_SIDE
};

typedef struct Authorship
{
    uint32_t side;
    uint32_t paper;
    uint32_t signature;
    /* Among those who have the same key. */
    uint32_t person;
} Authorship;

typedef struct Bridge
{
    uint32_t name;
    HgIdVec papers[2];
} Bridge;

typedef struct Bridges
{
    HgArena *arena;
    HgWalk walk;
    HgIds recent[2];
    HgNamesakes *namesakes;
    HG_VEC(Authorship) authorships;
    /* In order of key, then of name. */
    HG_VEC(Bridge) list;
    HG_VEC(double) weights;
} Bridges;

/* By author: a bit for each side that the key is on. */
static const uint8_t *
sides_of_keys(const Bridges *bridges)
{
    uint8_t *sides = hg_new0(bridges->arena, uint8_t, bridges->walk.cut->count[HG_AUTHOR]);

    for (uint32_t side = 0; side < 2; side++)
    {
        HgIds authors = hg_gather(bridges->arena, bridges->walk.authors, bridges->recent[side]);

        for (uint32_t i = 0; i < authors.count; i++)
            sides[authors.items[i]] |= 1U << side;
    }
    return sides;
}

/* Lists the authorships of the keys that are on both sides. Returns their order by key, then signature. */
static const HgKeyed *
list_authorships(Bridges *bridges)
{
    const HgCut *cut = bridges->walk.cut;
    const uint8_t *sides = sides_of_keys(bridges);
    const uint32_t *ranks = hg_key_ranks(cut, HG_AUTHOR);
    HgLists signatures = hg_paper_lists(cut, HG_SIGNATURE, bridges->walk.window);
    HG_VEC(HgKeyed) order = {0};

    for (uint32_t side = 0; side < 2; side++)
        for (uint32_t i = 0; i < bridges->recent[side].count; i++)
        {
            uint32_t paper = bridges->recent[side].items[i];
            HgIds byline = hg_list(signatures, paper);

            hg_poll();
            for (uint32_t at = 0; at < byline.count; at++)
            {
                uint32_t author = hg_signature_author(cut, byline.items[at]);

                if (sides[author] != (1 << ENTITY_SIDE | 1 << PROPERTY_SIDE))
                    continue;
                hg_push(bridges->arena, &bridges->authorships,
                        (Authorship){side, paper, .signature = byline.items[at]});
                hg_push(bridges->arena, &order,
                        (HgKeyed){(uint64_t) ranks[author] << 32 | byline.items[at],
                                  (uint32_t) bridges->authorships.count - 1});
            }
        }
    hg_sort_keyed(bridges->arena, order.items, order.count);
    return order.items;
}

/* Sets the person of each authorship of one key. Only the spellings on the two sides can part them. */
static HgIds
split_key(Bridges *bridges, const HgKeyed *order, size_t count)
{
    Authorship *authorships = bridges->authorships.items;
    HgSignature *signatures = hg_new(bridges->arena, HgSignature, count);
    uint32_t different = 0;

    for (size_t i = 0; i < count; i++)
    {
        if (i == 0 || order[i].key != order[i - 1].key)
            signatures[different++] = (HgSignature){.id = authorships[order[i].id].signature};
        signatures[different - 1].papers++;
        authorships[order[i].id].person = different - 1;
    }

    HgIds names = hg_split_namesakes(bridges->namesakes, signatures, different);

    for (size_t i = 0; i < count; i++)
        authorships[order[i].id].person = signatures[authorships[order[i].id].person].person;
    hg_free(signatures);
    return names;
}

/* The chance that the walk of `transition` goes from the property to the entity through these papers. */
static double
weigh(const Bridges *bridges, const Bridge *bridge)
{
    const HgWalk *walk = &bridges->walk;
    uint32_t author_papers = walk->author_papers[hg_signature_author(walk->cut, bridge->name)];
    double sums[2] = {0, 0};

    for (int side = 0; side < 2; side++)
        for (size_t i = 0; i < bridge->papers[side].count; i++)
            sums[side] += walk->paper_weights[bridge->papers[side].items[i] - walk->window.first];
    return sums[PROPERTY_SIDE] / bridges->recent[PROPERTY_SIDE].count * sums[ENTITY_SIDE] /
           HG_MAX(author_papers, 1);
}

static void
bridge_key(Bridges *bridges, const HgKeyed *order, size_t count)
{
    HgArena *arena = bridges->arena;
    HgIds names = split_key(bridges, order, count);
    Bridge *people = hg_new0(arena, Bridge, names.count);

    for (size_t i = 0; i < count; i++)
    {
        Authorship authorship = bridges->authorships.items[order[i].id];

        hg_push(arena, &people[authorship.person].papers[authorship.side], authorship.paper);
    }
    for (uint32_t i = 0; i < names.count; i++)
    {
        if (!people[i].papers[ENTITY_SIDE].count || !people[i].papers[PROPERTY_SIDE].count)
            continue;
        people[i].name = names.items[i];
        hg_sort_unique(arena, &people[i].papers[ENTITY_SIDE]);
        hg_sort_unique(arena, &people[i].papers[PROPERTY_SIDE]);
        hg_push(arena, &bridges->list, people[i]);
        hg_push(arena, &bridges->weights, weigh(bridges, &people[i]));
    }
    hg_free(people);
}

void
hg_find_bridging_authors(HgEvidenceSearch *search)
{
    HgArena *arena = search->arena;
    const HgCut *cut = search->cut;
    HgIds property_papers = search->question->property.papers;
    HgRange window = hg_recent_papers(cut, hg_option_int(search->question->options, &hg_memory_option));
    Bridges bridges = {
        .arena = arena,
        .walk = hg_walk(arena, cut, window, property_papers),
        .recent = {hg_within(search->entity_papers, window), hg_within(property_papers, window)},
        .namesakes = hg_namesakes(arena, cut)};
    const HgKeyed *order = list_authorships(&bridges);

    hg_reserve(arena, &bridges.list, 1);
    hg_reserve(arena, &bridges.weights, 1);
    for (size_t first = 0, end = 0; first < bridges.authorships.count; first = end)
    {
        while (end < bridges.authorships.count && order[end].key >> 32 == order[first].key >> 32)
            end++;
        hg_poll();
        bridge_key(&bridges, order + first, end - first);
    }

    HgIds all = hg_all_ids(arena, (uint32_t) bridges.list.count);
    HgIds best = hg_best(arena, all, bridges.weights.items, all.items, search->k);

    for (uint32_t i = 0; i < best.count; i++)
    {
        const Bridge *bridge = &bridges.list.items[best.items[i]];

        hg_add_evidence(
            search,
            (HgEvidence){HG_BRIDGING_AUTHOR, bridge->name, hg_signature_key(cut, bridge->name),
                         hg_key(cut, HG_SIGNATURE, bridge->name), bridges.weights.items[best.items[i]],
                         hg_ids(&bridge->papers[ENTITY_SIDE]), hg_ids(&bridge->papers[PROPERTY_SIDE])});
    }
}
