/*
 * Tells subjects from background, from one paper's words alone.
 *
 * Each occurrence of the entity or property is first judged by its neighbours: "grown on X", "X
 * electrodes", "compared with X" and "X applications" are asides. The other occurrences are counted. The
 * paper is about what its title names, what it lists, what its abstract repeats, what follows a claim such as
 * "we study", and the first entity that it names.
 */
#include "core/search/roles.h"

#include "core/corpus/derived.h"
#include "core/search/lookup.h"
#include "core/search/role_cues.h"

/* How far a claim, a motive and a list reach, in words. */
#define CLAIM_REACH 16
#define MOTIVE_REACH 4
#define LIST_REACH 8

const HgOption hg_links_option = {"links", HG_CHOICE, .choices = HG_CHOICES("subject", "any")};

typedef struct Cues
{
    uint32_t tie;
    uint16_t of_keyword[];
} Cues;

static void *
find_cues(HgArena *arena, const HgCut *all, const void *key)
{
    HgArena *scratch = hg_arena_create(arena);
    Cues *cues = hg_alloc_zeroed(arena, 1, sizeof *cues + all->count[HG_KEYWORD] * sizeof(uint16_t));

    cues->tie = hg_tie(all);
    for (const HgWordList *list = hg_role_cues_lists; list->words; list++)
    {
        uint32_t count;
        const HgForm *forms = hg_read_forms(scratch, all, hg_text(list->words), false, &count);

        for (uint32_t i = 0; i < count; i++)
        {
            uint32_t keyword = hg_find_key(all, HG_KEYWORD, forms[i].key);

            if (keyword != HG_NONE)
                cues->of_keyword[keyword] |= list->roles;
        }
    }
    hg_arena_destroy(scratch);
    return cues;
}

typedef struct Paper
{
    /* By keyword. */
    const uint16_t *cues;
    uint32_t tie;
    HgIdVec text;
    /* Where the title and the abstract end. */
    uint32_t title_end;
    uint32_t abstract_end;
    /* Where the first entity stands that is no aside. */
    uint32_t first_entity;
} Paper;

/* A paper holds only words that exist by its year, so the cues of all years tell nothing about later ones. */
static Paper
no_paper(HgArena *scratch, const HgCut *cut)
{
    HgCut all = hg_cut(cut->corpus, HG_ALL_YEARS);
    const Cues *cues = hg_memo(scratch, &all, find_cues, NULL, 0);

    return (Paper){.cues = cues->of_keyword, .tie = cues->tie};
}

static uint32_t
next_break(const Paper *paper, uint32_t at)
{
    while (at < paper->text.count && paper->text.items[at] != HG_BREAK)
        at++;
    return at;
}

static uint32_t
term_end(const Paper *paper, uint32_t at)
{
    return hg_term_end(paper->tie, hg_ids(&paper->text), at);
}

/* A place before the start wraps round, and so is beyond the end too. */
static uint32_t
cues_at(const Paper *paper, uint32_t at)
{
    if (at >= paper->text.count || paper->text.items[at] == HG_BREAK)
        return 0;

    uint32_t token = paper->text.items[at];
    bool is_in_name = token == paper->tie || (at > 0 && paper->text.items[at - 1] == paper->tie);

    return hg_token_node(token) == HG_ENTITY || is_in_name ? HG_CUE_ENTITY : paper->cues[hg_token_id(token)];
}

static bool
is_speaker(const Paper *paper, uint32_t at)
{
    return cues_at(paper, at) & HG_CUE_SPEAKER ||
           (cues_at(paper, at) & HG_CUE_DOCUMENT && cues_at(paper, at - 1) & HG_CUE_THIS);
}

/* In "compared with that of SnTe and PbTe", all between the cue and PbTe. */
static bool
is_passed(const Paper *paper, uint32_t at)
{
    return cues_at(paper, at) & (HG_CUE_PASSED | HG_CUE_ENTITY) ||
           (cues_at(paper, at) & HG_CUE_PREPOSITION && cues_at(paper, at - 1) & HG_CUE_PASSED);
}

static bool
is_aside(const Paper *paper, uint32_t start, uint32_t end)
{
    uint32_t before = start - 1;

    if (cues_at(paper, end) & (HG_CUE_SUPPORT | HG_CUE_MOTIVE) || is_speaker(paper, before) ||
        (cues_at(paper, start) == HG_CUE_ENTITY && cues_at(paper, end) & HG_CUE_REACTION))
        return true;
    for (uint32_t back = 1; back <= MOTIVE_REACH && start > paper->title_end; back++)
        if (cues_at(paper, start - back) & HG_CUE_MOTIVE)
            return true;
    while (start - before < LIST_REACH && is_passed(paper, before))
        before--;

    uint32_t last = cues_at(paper, before);
    uint32_t earlier = cues_at(paper, before - 1);

    return last & HG_CUE_COMPARISON || (last & HG_CUE_PREPOSITION && earlier & HG_CUE_RELATION) ||
           (last & HG_CUE_ON && earlier & (HG_CUE_PLACED | HG_CUE_ENTITY));
}

static void
read_paper(HgArena *arena, const HgCut *cut, uint32_t id, Paper *paper)
{
    uint32_t at = 0;

    hg_poll();
    hg_paper_tokens(arena, cut, id, &paper->text);
    paper->title_end = next_break(paper, 0);
    paper->abstract_end = next_break(paper, paper->title_end + 1);
    while (at < HG_MIN(paper->abstract_end, paper->text.count) &&
           (cues_at(paper, at) != HG_CUE_ENTITY || is_aside(paper, at, term_end(paper, at))))
        at = term_end(paper, at);
    paper->first_entity = at;
}

static bool
follows_claim(const Paper *paper, uint32_t start)
{
    for (uint32_t at = start - 1; start - at <= CLAIM_REACH && at > paper->title_end; at--)
        if (cues_at(paper, at) & HG_CUE_CLAIM && (is_speaker(paper, at - 1) || is_speaker(paper, at - 2)))
            return true;
    return false;
}

/* The occurrences of one entity or property in one paper. */
typedef struct Tally
{
    bool titled;
    bool leads_title;
    bool listed;
    bool claimed;
    uint32_t plain;
    uint32_t asides;
} Tally;

static void
count_occurrence(const Paper *paper, uint32_t start, uint32_t end, Tally *tally)
{
    bool in_title = start < paper->title_end;

    tally->titled |= in_title;
    /* A term that is a field by itself was listed. */
    if (start > paper->abstract_end || (start == paper->title_end + 1 && end == paper->abstract_end))
        tally->listed = true;
    else if (is_aside(paper, start, end))
        tally->asides++;
    else if (in_title)
        tally->leads_title = true;
    else
    {
        tally->plain++;
        tally->claimed |= start == paper->first_entity || follows_claim(paper, start);
    }
}

static uint8_t
role_of(const Tally *tally)
{
    bool is_subject = tally->leads_title || tally->plain + tally->claimed >= tally->asides + 2 ||
                      (tally->listed && tally->plain >= tally->asides);

    return (uint8_t) (is_subject * HG_SUBJECT | tally->titled * HG_TITLED);
}

static void
compute_roles(HgArena *arena, const HgCut *all, HgParameters parameters, HgStore *store)
{
    HgArena *scratch = hg_arena_create(arena);
    HgLists entities = hg_paper_lists(all, HG_ENTITY, hg_all_papers(all));
    uint32_t paper_count = all->count[HG_PAPER];
    size_t count = paper_count ? entities.starts[paper_count] : 0;
    uint8_t *roles = hg_new0(arena, uint8_t, count);
    Tally *tallies = hg_new0(scratch, Tally, all->count[HG_ENTITY]);
    Paper paper = no_paper(scratch, all);

    for (uint32_t id = 0; id < paper_count; id++)
    {
        if (hg_list(entities, id).count == 0)
            continue;
        read_paper(scratch, all, id, &paper);
        for (uint32_t at = 0; at < paper.text.count; at++)
            if (paper.text.items[at] != HG_BREAK && hg_token_node(paper.text.items[at]) == HG_ENTITY)
                count_occurrence(&paper, at, term_end(&paper, at),
                                 &tallies[hg_token_id(paper.text.items[at])]);
        for (uint32_t at = entities.starts[id]; at < entities.starts[id + 1]; at++)
        {
            roles[at] = role_of(&tallies[entities.items[at]]);
            tallies[entities.items[at]] = (Tally){0};
        }
    }
    hg_arena_destroy(scratch);
    hg_store_put(store, 0, roles, count);
}

const HgDerived hg_roles_derived = {{"entity_roles", HG_ROLES_VERSION, 1},
                                    compute_roles,
                                    .serves_every_cut = true,
                                    .is_worth_storing = hg_has_entities};

const uint8_t *
hg_entity_roles(HgArena *scratch, const HgCut *cut)
{
    uint32_t papers = cut->count[HG_PAPER];
    size_t count = papers ? hg_paper_lists(cut, HG_ENTITY, hg_all_papers(cut)).starts[papers] : 0;

    return hg_store_read(hg_derived(scratch, cut, &hg_roles_derived), 0, 1, 0, count);
}

uint8_t *
hg_property_roles(HgArena *arena, const HgCut *cut, const HgProperty *property, HgIds papers)
{
    uint8_t *roles = hg_new(arena, uint8_t, papers.count);
    Paper paper = no_paper(arena, cut);

    for (uint32_t i = 0; i < papers.count; i++)
    {
        Tally tally = {0};

        read_paper(arena, cut, papers.items[i], &paper);
        for (uint32_t at = 0, end; at < paper.text.count; at = HG_MAX(end, at + 1))
            if ((end = hg_mention_end(property, hg_ids(&paper.text), at)) > at)
                count_occurrence(&paper, at, end, &tally);
        roles[i] = role_of(&tally);
    }
    hg_free(paper.text.items);
    return roles;
}

HgIds
hg_papers_about(HgArena *arena, const HgCut *cut, const HgProperty *property, HgIds papers)
{
    uint8_t *roles = hg_property_roles(arena, cut, property, papers);
    HgIdVec about = {0};

    for (uint32_t i = 0; i < papers.count; i++)
        if (roles[i] & HG_SUBJECT)
            hg_push(arena, &about, papers.items[i]);
    hg_free(roles);
    return hg_ids(&about);
}
