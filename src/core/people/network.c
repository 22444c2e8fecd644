#include "core/people/network.h"

static void *
list_bylines(HgArena *arena, const HgCut *cut, const void *key)
{
    HgRange range = *(const HgRange *) key;
    const HgPeople *people = hg_people(arena, cut);
    HgLists signatures = hg_paper_lists(cut, HG_SIGNATURE, range);
    uint32_t *starts = hg_new0(arena, uint32_t, (size_t) range.end + 1);
    uint32_t *items = hg_new(arena, uint32_t, hg_list_items(signatures, range).count);
    /* By person: 1 + the last paper that listed them. */
    uint32_t *seen_in = hg_new0(arena, uint32_t, people->all.count);
    uint32_t count = 0;

    for (uint32_t paper = range.first; paper < range.end; starts[++paper] = count)
    {
        hg_poll();
        for (uint32_t at = signatures.starts[paper]; at < signatures.starts[paper + 1]; at++)
        {
            uint32_t person = people->person[signatures.items[at]];

            items[count] = person;
            count += seen_in[person] != paper + 1;
            seen_in[person] = paper + 1;
        }
    }
    hg_free(seen_in);
    return hg_boxed(arena, HgLists, {starts, items});
}

HgLists
hg_bylines(HgArena *scratch, const HgCut *cut, HgRange papers)
{
    return *(const HgLists *) hg_memo(scratch, cut, list_bylines, &papers, sizeof papers);
}

static void *
list_papers_of_people(HgArena *arena, const HgCut *cut, const void *key)
{
    HgRange range = *(const HgRange *) key;

    return hg_boxed(arena, HgLists,
                    hg_invert(arena, hg_bylines(arena, cut, range), range, hg_people(arena, cut)->all.count));
}

HgNetwork
hg_network(HgArena *arena, const HgCut *cut, HgRange window, HgIds property_papers)
{
    return (HgNetwork){
        .arena = arena,
        .cut = cut,
        .people = hg_people(arena, cut),
        .window = window,
        .bylines = hg_bylines(arena, cut, window),
        .entities = hg_paper_lists(cut, HG_ENTITY, window),
        .mentions_property = hg_mark_papers(arena, cut, property_papers),
        .papers = *(const HgLists *) hg_memo(arena, cut, list_papers_of_people, &window, sizeof window)};
}

HgIds
hg_entity_papers(HgArena *arena, const HgCut *cut, uint32_t entity)
{
    return hg_term_papers(arena, cut, HG_ENTITY, entity, &(HgIdVec){0});
}

bool *
hg_mark_papers(HgArena *arena, const HgCut *cut, HgIds papers)
{
    bool *marks = hg_new0(arena, bool, cut->count[HG_PAPER]);

    hg_set_marks(marks, papers, true);
    return marks;
}
