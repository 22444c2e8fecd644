/* Each recent paper puts forward those of its authors who know most about the entity and the property. */
#include "core/base/sort.h"
#include "core/base/string_set.h"
#include "core/people/discoverers.h"
#include "core/people/groups.h"

#define MAX_TEAM_SIZE 100

static const HgOption team_size_option = {"team_size", HG_INTEGER, .fallback = 4, .min = 2,
                                          .max = MAX_TEAM_SIZE};

const HgOption *const hg_team_options[] = {&hg_memory_option, &team_size_option, NULL};

/* The entity or the property. */
typedef struct Side
{
    /* By person: their recent papers on it. */
    HgLists papers;
    /* Every recent paper of those who have any. */
    HgIdSet written;
} Side;

typedef struct Search
{
    HgNetwork network;
    Side sides[2];
    uint32_t team_size;
    /* Each team's members, ascending and big-endian, so that bytewise order is that of their keys. */
    HgStringSet teams;
    /* By team: the newest paper that put it forward. */
    HgIdVec joint_papers;
} Search;

static Side
side_of(const HgNetwork *network, HgIds papers)
{
    HgArena *arena = network->arena;
    HgIds recent = hg_within(papers, network->window);
    HgListsWriter bylines = hg_lists_writer(arena);

    for (uint32_t i = 0; i < recent.count; i++)
    {
        HgIds byline = hg_chosen_list(network->bylines, recent, i);

        hg_append(arena, &bylines.items, byline.items, byline.count);
        hg_end_list(arena, &bylines);
    }

    HgLists indexes =
        hg_invert(arena, hg_written_lists(&bylines), (HgRange){0, recent.count}, network->people->all.count);
    uint32_t *theirs = hg_new(arena, uint32_t, bylines.items.count);
    HgIdSet people = hg_id_set(arena, network->people->all.count);
    HgIdSet written = hg_id_set(arena, network->window.end);

    for (size_t at = 0; at < bylines.items.count; at++)
        theirs[at] = recent.items[indexes.items[at]];
    hg_union(&written, network->papers, hg_union(&people, network->bylines, recent));
    return (Side){{indexes.starts, theirs}, written};
}

static bool
is_member(HgIds members, uint32_t person)
{
    for (uint32_t i = 0; i < members.count; i++)
        if (members.items[i] == person)
            return true;
    return false;
}

/* The author with the most papers on the side who is not yet a member, or HG_NONE. */
static uint32_t
next_expert(const Side *side, HgIds byline, HgIds members)
{
    uint32_t best = HG_NONE;
    uint32_t most = 1;

    for (uint32_t i = 0; i < byline.count; i++)
    {
        uint32_t person = byline.items[i];
        uint32_t papers = hg_list(side->papers, person).count;

        if ((papers > most || (papers == most && person < best)) && !is_member(members, person))
        {
            best = person;
            most = papers;
        }
    }
    return best;
}

/* The sides take turns to add their expert. */
static void
choose_members(const Search *search, HgIds byline, HgIdVec *members)
{
    members->count = 0;
    for (int side = 0, passes = 0; members->count < search->team_size && passes < 2; side = !side)
    {
        uint32_t expert = next_expert(&search->sides[side], byline, hg_ids(members));

        passes = expert == HG_NONE ? passes + 1 : 0;
        if (expert != HG_NONE)
            hg_push(search->network.arena, members, expert);
    }
    hg_sort_unique(search->network.arena, members);
}

/* The papers that have an author from each side, newest first. */
static HgIds
papers_of_both(const Search *search)
{
    const HgNetwork *network = &search->network;
    HgIdVec both = {0};

    for (uint32_t paper = network->window.end; paper-- > network->window.first;)
        if (search->sides[0].written.has[paper] && search->sides[1].written.has[paper])
            hg_push(network->arena, &both, paper);
    return hg_ids(&both);
}

static void
find_teams(Search *search)
{
    HgArena *arena = search->network.arena;
    HgIds papers = papers_of_both(search);
    HgIdVec members = {0};

    for (uint32_t at = 0; at < papers.count; at++)
    {
        hg_poll();
        choose_members(search, hg_chosen_list(search->network.bylines, papers, at), &members);
        if (members.count < 2)
            continue;
        for (size_t i = 0; i < members.count; i++)
            members.items[i] = __builtin_bswap32(members.items[i]);

        HgText key = {(const char *) members.items, members.count * sizeof *members.items};

        if (hg_intern(arena, &search->teams, key) == search->joint_papers.count)
            hg_push(arena, &search->joint_papers, papers.items[at]);
    }
}

static HgIds
members_of(const Search *search, uint32_t team, uint32_t members[static MAX_TEAM_SIZE])
{
    HgText key = hg_strings_get(&search->teams.strings, team);
    uint32_t count = (uint32_t) (key.length / sizeof *members);

    memcpy(members, key.bytes, key.length);
    for (uint32_t i = 0; i < count; i++)
        members[i] = __builtin_bswap32(members[i]);
    return (HgIds){members, count};
}

/* Sets each team's score. */
static HgKeyed *
rank_teams(const Search *search, double *scores)
{
    HgArena *arena = search->network.arena;
    const uint32_t *by_members = hg_strings_order(arena, &search->teams.strings);
    HgKeyed *order = hg_new(arena, HgKeyed, search->joint_papers.count);
    HgIdSet covered = hg_id_set(arena, search->network.window.end);
    uint32_t room[MAX_TEAM_SIZE];

    for (size_t i = 0; i < search->joint_papers.count; i++)
    {
        uint32_t team = by_members[i];
        HgIds members = members_of(search, team, room);
        double on_entity = hg_union(&covered, search->sides[0].papers, members).count;

        scores[team] = sqrt(on_entity * hg_union(&covered, search->sides[1].papers, members).count);
        order[i] = (HgKeyed){hg_descending_key(scores[team]), team};
    }
    hg_sort_keyed(arena, order, search->joint_papers.count);
    return order;
}

static HgGroup
describe_team(const Search *search, HgIds members, uint32_t joint_paper, double score)
{
    HgArena *arena = search->network.arena;
    HgIdVec kept = {0};
    HgIdVec on_sides = {0};
    HgIdVec papers = {0};

    hg_append(arena, &kept, members.items, members.count);
    for (int side = 0; side < 2; side++)
    {
        HgIds theirs = hg_gather(arena, search->sides[side].papers, members);

        hg_append(arena, &on_sides, theirs.items, theirs.count);
    }
    hg_sort_unique(arena, &on_sides);
    hg_push(arena, &papers, joint_paper);
    for (size_t i = 0; i < on_sides.count; i++)
        if (on_sides.items[i] != joint_paper)
            hg_push(arena, &papers, on_sides.items[i]);
    return (HgGroup){hg_ids(&kept), score, hg_ids(&papers)};
}

HgGroups
hg_teams(const HgQuestion *question, uint32_t entity, uint32_t k)
{
    HgArena *arena = question->arena;
    Search search = {hg_recent_network(question),
                     .team_size = hg_option_int(question->options, &team_size_option)};

    search.sides[0] = side_of(&search.network, hg_entity_papers(arena, &question->cut, entity));
    search.sides[1] = side_of(&search.network, question->property.papers);
    find_teams(&search);

    double *scores = hg_new(arena, double, search.joint_papers.count);
    const HgKeyed *order = rank_teams(&search, scores);
    bool *listed = hg_new0(arena, bool, search.network.people->all.count);
    uint32_t room[MAX_TEAM_SIZE];
    HgGroups teams = {0};

    for (size_t i = 0; i < search.joint_papers.count && teams.count < k; i++)
    {
        uint32_t team = order[i].id;
        HgIds members = members_of(&search, team, room);
        uint32_t repeated = 0;

        /* One laboratory would otherwise fill the list with its permutations. */
        for (uint32_t at = 0; at < members.count; at++)
            repeated += listed[members.items[at]];
        if (2 * repeated > members.count)
            continue;
        hg_poll();
        for (uint32_t at = 0; at < members.count; at++)
            listed[members.items[at]] = true;
        hg_push(arena, &teams,
                describe_team(&search, members, search.joint_papers.items[team], scores[team]));
    }
    return teams;
}
