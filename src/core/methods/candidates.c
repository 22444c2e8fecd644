#include "core/methods/candidates.h"

#include <stdio.h>

#include "core/base/sort.h"
#include "core/base/string_set.h"
#include "core/chemistry/solids.h"
#include "core/corpus/links.h"
#include "core/search/lookup.h"
#include "core/search/roles.h"

#define SHOWN_UNKNOWN 5

/* The default of min_shared, if thin links are asked for. */
#define THIN_LINKS_END 3

enum
{
    SKIP_RELATIVES,
    KEEP_RELATIVES
};

const HgOption hg_min_papers_option = {"min_papers", HG_INTEGER, .fallback = 3, .min = 0, .max = INT_MAX};
static const HgOption min_shared_option = {"min_shared", HG_INTEGER, .min = 1, .max = INT_MAX};
static const HgOption thin_links_option = {"thin_links", .type = HG_BOOLEAN};
static const HgOption max_papers_option = {"max_papers", HG_INTEGER, .fallback = INT_MAX, .min = 0,
                                           .max = INT_MAX};
static const HgOption kinds_option = {"kinds", .type = HG_TEXTS};
static const HgOption relatives_option = {"relatives", HG_CHOICE, .choices = HG_CHOICES("skip", "keep")};
static const HgOption among_option = {"among", .type = HG_TEXTS};
static const HgOption with_elements_option = {"with_elements", .type = HG_TEXTS};
static const HgOption without_elements_option = {"without_elements", .type = HG_TEXTS};
static const HgOption inorganic_solids_option = {"inorganic_solids", .type = HG_BOOLEAN};

const HgOption *const hg_candidate_options[] = {&hg_min_papers_option,
                                                &max_papers_option,
                                                &min_shared_option,
                                                &thin_links_option,
                                                &kinds_option,
                                                &relatives_option,
                                                &among_option,
                                                &with_elements_option,
                                                &without_elements_option,
                                                &inorganic_solids_option,
                                                &hg_links_option,
                                                NULL};

static _Noreturn void
reject_kind(const HgCorpus *corpus, HgText name)
{
    char kinds[HG_NAMES_BYTES] = "all";
    char hint[1024];

    for (uint32_t kind = 0; kind < hg_kind_count(corpus); kind++)
        hg_list_name(kinds, hg_kind_name(corpus, kind));
    snprintf(hint, sizeof hint, "Valid kinds are: %s.", kinds);
    hg_fail(HG_BAD_PARAMETER, hint, "unknown kind of entity \"%.*s\"", HG_SHOWN(name));
}

static void
choose_kinds(HgArena *arena, const HgCorpus *corpus, const HgSetting *given, bool *wanted)
{
    uint32_t count = hg_kind_count(corpus);
    HgStringSet names = {0};

    for (uint32_t kind = 0; kind < count; kind++)
    {
        wanted[kind] = !given && kind != HG_KIND_ELEMENT;
        if (given)
            hg_intern(arena, &names, hg_folded(arena, hg_kind_name(corpus, kind)));
    }
    for (size_t i = 0; given && i < given->count; i++)
    {
        uint32_t kind = hg_string_set_find(&names, hg_folded(arena, given->values[i]));

        if (kind != HG_NONE)
            wanted[kind] = true;
        else if (hg_is_name(given->values[i], "all"))
            memset(wanted, true, count);
        else
            reject_kind(corpus, given->values[i]);
    }
}

static HgElementSet
chosen_elements(HgArena *arena, const HgOptions *options, const HgOption *option)
{
    const HgSetting *given = hg_option_texts(options, option);
    HgElementSet elements = 0;

    for (size_t i = 0; given && i < given->count; i++)
    {
        HgElementSet element = hg_named_element(arena, given->values[i]);

        if (!element)
            hg_fail(HG_BAD_PARAMETER, "Give a list of symbols or names, such as [\"Pb\", \"cadmium\"].",
                    "unknown element \"%.*s\" in option \"%s\"", HG_SHOWN(given->values[i]), option->name);
        elements |= element;
    }
    return elements;
}

/* The key of a memo: the conditions that do not depend on the property. */
typedef struct Conditions
{
    HgElementSet with;
    HgElementSet without;
    uint32_t only_inorganic_solids;
    uint32_t min_papers;
    uint32_t max_papers;
    bool kinds[];
} Conditions;

/* An entity whose elements are unknown fails every condition on them. */
static bool
has_right_elements(HgArena *arena, const HgCut *cut, const Conditions *conditions, uint32_t entity)
{
    if (!conditions->with && !conditions->without && !conditions->only_inorganic_solids)
        return true;
    hg_poll();

    HgElementSet elements = hg_element_set(arena, hg_key(cut, HG_ENTITY, entity));

    return elements && (elements & conditions->with) == conditions->with &&
           !(elements & conditions->without) &&
           (!conditions->only_inorganic_solids || hg_is_inorganic_solid(elements));
}

static void *
find_eligible(HgArena *arena, const HgCut *cut, const void *key)
{
    const Conditions *conditions = key;
    const uint32_t *papers = hg_paper_counts(arena, cut, HG_ENTITY);
    const HgEntityTraits *traits = hg_entity_traits(cut);
    uint32_t *kinds = hg_entity_kinds(arena, cut);
    uint32_t kind_count = hg_kind_count(cut->corpus);
    uint32_t *entities = hg_new(arena, uint32_t, cut->count[HG_ENTITY]);
    uint32_t count = 0;

    for (uint32_t entity = 0; entity < cut->count[HG_ENTITY]; entity++)
    {
        if (kinds[entity] >= kind_count || traits[entity].family > entity)
            hg_damaged("an entity has an unknown kind or family");
        entities[count] = entity;
        count += papers[entity] >= conditions->min_papers && papers[entity] <= conditions->max_papers &&
                 conditions->kinds[kinds[entity]] && has_right_elements(arena, cut, conditions, entity);
    }
    hg_free(kinds);
    return hg_boxed(arena, HgIds, {entities, count});
}

static HgIds
eligible_entities(HgArena *arena, const HgCut *cut, const HgOptions *options)
{
    size_t size = sizeof(Conditions) + hg_kind_count(cut->corpus);
    Conditions *conditions = hg_alloc(arena, 1, size);

    conditions->with = chosen_elements(arena, options, &with_elements_option);
    conditions->without = chosen_elements(arena, options, &without_elements_option);
    conditions->only_inorganic_solids = hg_option_int(options, &inorganic_solids_option);
    conditions->min_papers = hg_option_int(options, &hg_min_papers_option);
    conditions->max_papers = hg_option_int(options, &max_papers_option);
    choose_kinds(arena, cut->corpus, hg_option_texts(options, &kinds_option), conditions->kinds);
    return *(const HgIds *) hg_memo(arena, cut, find_eligible, conditions, size);
}

static HgIds
keep_listed(HgArena *arena, const HgCut *cut, const HgSetting *among, HgIds entities)
{
    HgIdVec listed = {0};

    for (size_t i = 0; i < among->count; i++)
    {
        uint32_t entity = hg_find_entity(arena, cut, among->values[i]);

        hg_poll();
        if (entity != HG_NONE && hg_index_of(entities, entity) != HG_NONE)
            hg_push(arena, &listed, entity);
    }
    hg_sort_unique(arena, &listed);
    return hg_ids(&listed);
}

void
hg_warn_of_unknown_candidates(HgArena *scratch, const HgCut *cut, const HgOptions *options)
{
    const HgSetting *among = hg_option_texts(options, &among_option);
    char names[HG_NAMES_BYTES] = "";
    size_t unknown = 0;

    for (size_t i = 0; among && i < among->count; i++)
    {
        hg_poll();
        if (hg_find_entity(scratch, cut, among->values[i]) == HG_NONE && unknown++ < SHOWN_UNKNOWN)
            hg_list_name(names, among->values[i]);
    }
    if (unknown)
        hg_notify(HG_WARNING, "They are passed over. hypgen.entities lists the known entities.",
                  "no paper before %d mentions %zu of the %zu names in \"among\": %.*s%s", cut->before,
                  unknown, among->count, HG_SHOWN(hg_text(names)), unknown > SHOWN_UNKNOWN ? ", ..." : "");
}

uint32_t
hg_min_shared(const HgOptions *options)
{
    uint32_t given = hg_option_int(options, &min_shared_option);
    bool only_thin = hg_option_int(options, &thin_links_option);

    if (only_thin && given == 1)
        hg_fail(HG_BAD_PARAMETER, "A thin link has at least one paper, and fewer than min_shared.",
                "the option \"thin_links\" needs a \"min_shared\" above 1");
    return given ? given : only_thin ? THIN_LINKS_END : 1;
}

HgEligible
hg_eligible(HgArena *arena, const HgCut *cut, const HgOptions *options)
{
    HgIds entities = eligible_entities(arena, cut, options);
    const HgSetting *among = hg_option_texts(options, &among_option);

    return (HgEligible){among ? keep_listed(arena, cut, among, entities) : entities,
                        cut->count[HG_ENTITY],
                        hg_entity_traits(cut),
                        hg_min_shared(options),
                        hg_option_int(options, &thin_links_option),
                        hg_option_int(options, &relatives_option) == SKIP_RELATIVES};
}

HgShared
hg_shared_in(HgArena *arena, const HgCut *cut, HgIds papers)
{
    HgIds mentions = hg_gather(arena, hg_paper_lists(cut, HG_ENTITY, hg_range_of(papers)), papers);

    return (HgShared){hg_count_ids(arena, mentions, cut->count[HG_ENTITY]), .entities = mentions};
}

HgShared
hg_shared_with(HgArena *arena, const HgCut *cut, const HgProperty *property)
{
    HgPackedLinks links = {0};

    if (property->keyword != HG_NONE && hg_links_are_stored(cut, HG_MIN_KEYWORD_PAPERS))
        links = hg_packed_links(arena, cut, HG_MIN_KEYWORD_PAPERS);

    uint32_t column = hg_index_of(links.keywords, property->keyword);

    if (column == HG_NONE)
    {
        HgShared shared = hg_shared_in(arena, cut, hg_ids_between(property->papers, 0, cut->count[HG_PAPER]));

        shared.excluded = property->excluded;
        return shared;
    }

    uint32_t *counts = hg_new0(arena, uint32_t, cut->count[HG_ENTITY]);
    HgIdVec entities = {0};

    hg_spread_cells(arena, hg_column_cells(&links, column), counts, &entities);
    return (HgShared){counts, .entities = hg_ids(&entities)};
}

/* What a family has that is linked to the property. */
enum
{
    ANY_MEMBER = 1,
    NONSTOICHIOMETRIC_MEMBER = 2
};

static HgIds
without_excluded(uint32_t *entities, uint32_t count, HgIds excluded)
{
    uint32_t kept = 0;

    for (uint32_t i = 0; i < count; i++)
        if (hg_index_of(excluded, hg_token(HG_ENTITY, entities[i])) == HG_NONE)
            entities[kept++] = entities[i];
    return (HgIds){entities, kept};
}

HgIds
hg_unlinked(HgArena *arena, const HgEligible *eligible, HgShared shared)
{
    const HgEntityTraits *traits = eligible->traits;
    uint32_t min_shared = eligible->min_shared;
    HgIds entities = eligible->entities;
    uint32_t *candidates = hg_new(arena, uint32_t, entities.count);
    uint8_t *linked = hg_new0(arena, uint8_t, eligible->entity_count);
    uint32_t count = 0;

    for (uint32_t i = 0, end = eligible->skips_relatives ? shared.entities.count : 0; i < end; i++)
    {
        HgEntityTraits member = traits[shared.entities.items[i]];

        linked[member.family] |= (shared.counts[shared.entities.items[i]] >= min_shared) *
                                 (ANY_MEMBER | member.nonstoichiometric * NONSTOICHIOMETRIC_MEMBER);
    }
    for (uint32_t i = 0; i < entities.count; i++)
    {
        uint32_t entity = entities.items[i];
        int relatives = traits[entity].nonstoichiometric ? ANY_MEMBER : NONSTOICHIOMETRIC_MEMBER;

        candidates[count] = entity;
        count += (shared.counts[entity] < min_shared) & (shared.counts[entity] >= eligible->only_thin) &
                 !(linked[traits[entity].family] & relatives);
    }
    hg_free(linked);
    return shared.excluded.count ? without_excluded(candidates, count, shared.excluded)
                                 : (HgIds){candidates, count};
}

HgIds
hg_others(HgArena *arena, const HgCut *cut, const HgOptions *options, const HgProperty *property)
{
    HgEligible eligible = hg_eligible(arena, cut, options);
    uint32_t *counts = hg_new0(arena, uint32_t, cut->count[HG_ENTITY]);
    HgIdVec named = {0};

    eligible.only_thin = false;
    for (uint32_t i = 0; i < property->terms.count; i++)
        if (hg_token_node(property->terms.items[i]) == HG_ENTITY)
        {
            hg_push(arena, &named, hg_token_id(property->terms.items[i]));
            counts[hg_token_id(property->terms.items[i])] = eligible.min_shared;
        }
    return hg_unlinked(arena, &eligible, (HgShared){counts, hg_ids(&named), property->excluded});
}
