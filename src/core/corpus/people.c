#include "core/corpus/people.h"

#include "core/base/sort.h"
#include "core/corpus/derived.h"
#include "core/corpus/namesakes.h"

/* uint32: HgPeople's person and name. */
enum
{
    PERSONS,
    NAMES
};

/* Every signature, in the order of its author's key. Equal sort keys are one author. */
static HgKeyed *
signatures_by_key(HgArena *arena, const HgCut *cut)
{
    const uint32_t *ranks = hg_key_ranks(cut, HG_AUTHOR);
    HgKeyed *order = hg_new(arena, HgKeyed, cut->count[HG_SIGNATURE]);

    for (uint32_t signature = 0; signature < cut->count[HG_SIGNATURE]; signature++)
        order[signature] = (HgKeyed){ranks[hg_signature_author(cut, signature)], signature};
    hg_sort_keyed(arena, order, cut->count[HG_SIGNATURE]);
    return order;
}

static void
split_keys(HgArena *arena, const HgCut *cut, HgParameters unused, HgStore *store)
{
    HgArena *scratch = hg_arena_create(arena);
    uint32_t total = cut->count[HG_SIGNATURE];
    uint32_t *person = hg_new(arena, uint32_t, total);
    const HgKeyed *order = signatures_by_key(scratch, cut);
    HgIds signers = hg_list_items(hg_paper_lists(cut, HG_SIGNATURE, hg_all_papers(cut)), hg_all_papers(cut));
    const uint32_t *papers = hg_count_ids(scratch, signers, cut->count[HG_SIGNATURE]);
    HgNamesakes *namesakes = hg_namesakes(scratch, cut);
    HG_VEC(HgSignature) group = {0};
    HgIdVec all_names = {0};

    for (uint32_t at = 0; at < total; group.count = 0)
    {
        for (uint64_t author = order[at].key; at < total && order[at].key == author; at++)
            hg_push(scratch, &group, (HgSignature){.id = order[at].id, .papers = papers[order[at].id]});

        HgIds names = hg_split_namesakes(namesakes, group.items, (uint32_t) group.count);

        for (size_t i = 0; i < group.count; i++)
            person[group.items[i].id] = (uint32_t) all_names.count + group.items[i].person;
        hg_append(arena, &all_names, names.items, names.count);
    }
    hg_arena_destroy(scratch);
    hg_store_put(store, PERSONS, person, total * sizeof *person);
    hg_store_put(store, NAMES, all_names.items, all_names.count * sizeof *all_names.items);
}

const HgDerived hg_people_derived = {{"people", 1, 2}, .compute = split_keys};

static const uint32_t *
checked_copy(HgArena *arena, HgStore *store, HgSection section, size_t count, size_t end)
{
    const uint32_t *stored = hg_store_read(store, section, sizeof *stored, 0, count);
    uint32_t *copy = hg_new(arena, uint32_t, count);
    uint32_t faults = 0;

    for (size_t i = 0; i < count; i++)
        faults |= (copy[i] = stored[i]) >= end;
    if (faults)
        hg_damaged("a person or their name is unknown");
    return copy;
}

static void *
find_people(HgArena *arena, const HgCut *cut, const void *key)
{
    HgStore *store = hg_derived(arena, cut, &hg_people_derived);
    uint32_t signatures = cut->count[HG_SIGNATURE];
    uint32_t count = (uint32_t) HG_MIN(hg_store_length(store, NAMES) / sizeof(uint32_t), signatures);

    return hg_boxed(arena, HgPeople,
                    {hg_all_ids(arena, count), checked_copy(arena, store, PERSONS, signatures, count),
                     checked_copy(arena, store, NAMES, count, signatures)});
}

const HgPeople *
hg_people(HgArena *scratch, const HgCut *cut)
{
    return hg_memo(scratch, cut, find_people, NULL, 0);
}
