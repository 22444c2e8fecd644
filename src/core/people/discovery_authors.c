#include "core/people/discovery_authors.h"

#include "core/base/sort.h"
#include "core/people/network.h"

static HgDiscoveryAuthor
describe_author(const HgNetwork *network, HgDiscovery discovery, uint32_t person, const bool *on_entity)
{
    const HgCorpus *corpus = network->cut->corpus;
    uint32_t row = hg_year_row(corpus, discovery.paper);
    HgIds prior =
        hg_ids_between(hg_list(network->papers, person), 0, row ? corpus->years[row - 1].count[HG_PAPER] : 0);
    uint32_t entity_papers = 0;
    uint32_t property_papers = 0;

    hg_poll();
    for (uint32_t i = 0; i < prior.count; i++)
    {
        entity_papers += on_entity[prior.items[i]];
        property_papers += network->mentions_property[prior.items[i]];
    }
    return (HgDiscoveryAuthor){discovery, network->people->name[person], entity_papers, property_papers};
}

HgDiscoveryAuthors
hg_discovery_authors(HgArena *arena, const HgCut *cut, const HgProperty *property)
{
    HgDiscoveries discoveries = hg_discoveries(arena, cut, property, HG_ANY_LINKS);
    HgNetwork network = hg_network(arena, cut, hg_all_papers(cut), property->papers);
    bool *on_entity = hg_new0(arena, bool, cut->count[HG_PAPER]);
    HgDiscoveryAuthors rows = {0};
    HgIdVec entity_papers = {0};
    HgIdVec authors = {0};

    for (size_t i = 0; i < discoveries.count; i++)
    {
        HgDiscovery discovery = discoveries.items[i];
        HgIds byline = hg_list(network.bylines, discovery.paper);
        HgIds earlier = hg_ids_between(
            hg_term_papers(arena, cut, HG_ENTITY, discovery.entity, &entity_papers), 0, discovery.paper);

        authors.count = 0;
        hg_append(arena, &authors, byline.items, byline.count);
        hg_sort_unique(arena, &authors);
        hg_set_marks(on_entity, earlier, true);
        for (size_t at = 0; at < authors.count; at++)
            hg_push(arena, &rows, describe_author(&network, discovery, authors.items[at], on_entity));
        hg_set_marks(on_entity, earlier, false);
    }
    return rows;
}

HgLabelled
hg_future_authors(const HgQuestion *question, const HgFuture *future)
{
    HgArena *arena = question->arena;
    const HgPeople *known = hg_people(arena, &question->cut);
    const HgPeople *later = hg_people(arena, &future->cut);
    HgLists signatures = hg_paper_lists(&future->cut, HG_SIGNATURE, hg_range_of(future->papers));
    uint32_t *first_of_later = hg_new(arena, uint32_t, later->all.count);
    uint32_t *first = hg_new(arena, uint32_t, known->all.count);
    uint32_t newcomers = 0;

    memset(first_of_later, 0xFF, later->all.count * sizeof *first_of_later);
    for (uint32_t i = 0; i < question->candidates.count; i++)
    {
        uint32_t paper = future->first_papers[question->candidates.items[i]];
        HgIds byline = paper == HG_NONE ? (HgIds){0} : hg_list(signatures, paper);

        for (uint32_t at = 0; at < byline.count; at++)
        {
            uint32_t *earliest = &first_of_later[later->person[byline.items[at]]];

            *earliest = HG_MIN(*earliest, paper);
        }
    }
    /* Later spellings can regroup namesakes, so each person is followed by their name. */
    for (uint32_t person = 0; person < known->all.count; person++)
        first[person] = first_of_later[later->person[known->name[person]]];
    for (uint32_t signature = 0; signature < question->cut.count[HG_SIGNATURE]; signature++)
        first_of_later[later->person[signature]] = HG_NONE;
    for (uint32_t person = 0; person < later->all.count; person++)
        newcomers += first_of_later[person] != HG_NONE;
    return (HgLabelled){known->all, first, newcomers};
}
