#include "core/ranker/scene.h"

#include <math.h>

#include "core/base/sort.h"

/* What a paper keeps of its weight each year, up to an age. */
#define DECAY 0.75F
#define OLDEST_AGE 20.0F

/* The most that a corpus is expected to grow or shrink in a year, and for how many years. */
#define MAX_GROWTH 1.2
#define YEARS_OF_GROWTH 3

static uint32_t
papers_of_year(const HgCut *cut, int year)
{
    HgRange papers = hg_papers_in_years(cut, year, year + 1);

    return papers.end - papers.first;
}

static void
date_years(HgArena *arena, HgScene *scene)
{
    const HgCut *cut = &scene->cut;
    uint32_t last = papers_of_year(cut, cut->before - 1);
    uint32_t previous = papers_of_year(cut, cut->before - 2);
    float share = last < previous ? (float) last / (float) previous : 1;

    scene->last_year_share = share;
    scene->year_ages = hg_new(arena, float, cut->years);
    scene->year_weights = hg_new(arena, float, cut->years);
    for (uint32_t row = 0; row < cut->years; row++)
    {
        int years_back = cut->before - 1 - cut->corpus->years[row].year;
        /* From the middle of the paper's year to half a year before the data ends. */
        float age = years_back > 0 ? (float) (years_back - 1) + share : (share - 1) / 2;

        scene->year_ages[row] = fminf(age, OLDEST_AGE);
        scene->year_weights[row] = powf(DECAY, scene->year_ages[row]);
        if (age >= HG_RECENT_AGE)
            scene->first_recent = cut->corpus->years[row].count[HG_PAPER];
    }
}

/* The chosen lists must be all that are not empty, so that they lie end to end. */
static HgIds
rows_of_items(HgArena *arena, HgLists lists, HgIds chosen)
{
    if (chosen.count == 0)
        return chosen;
    if (lists.starts[chosen.items[0]] != 0)
        hg_damaged("its first list of entities starts late");

    uint32_t count = lists.starts[chosen.items[chosen.count - 1] + 1];
    uint32_t *rows = hg_new0(arena, uint32_t, count);

    for (uint32_t row = 1; row < chosen.count; row++)
        rows[lists.starts[chosen.items[row]]] = 1;
    for (uint32_t at = 0, row = 0; at < count; at++)
        rows[at] = row += rows[at];
    return (HgIds){rows, count};
}

HgScene
hg_scene(HgArena *arena, const HgCut *cut)
{
    HgScene scene = {.cut = hg_settled_cut(cut)};
    HgRange all = hg_all_papers(cut);
    HgLists entities = hg_paper_lists(cut, HG_ENTITY, all);
    uint32_t *papers = hg_new(arena, uint32_t, (size_t) all.end + 1);
    uint32_t count = 0;

    date_years(arena, &scene);
    scene.ages = hg_new(arena, float, all.end);
    scene.weights = hg_new(arena, float, all.end);
    for (uint32_t row = 0, paper = 0; row < cut->years; row++)
    {
        uint32_t first = count;

        for (uint32_t end = cut->corpus->years[row].count[HG_PAPER]; paper < end; paper++)
        {
            papers[count] = paper;
            count += hg_list(entities, paper).count > 0;
        }
        for (uint32_t i = first; i < count; i++)
        {
            scene.ages[i] = scene.year_ages[row];
            scene.weights[i] = scene.year_weights[row];
        }
        scene.mass += (float) (count - first) * scene.year_weights[row];
    }
    scene.papers = (HgIds){papers, count};
    scene.entities = (HgRowLists){entities, papers, rows_of_items(arena, entities, scene.papers)};
    scene.keywords = (HgRowLists){hg_paper_lists(cut, HG_KEYWORD, all), .chosen = papers};
    scene.authors = (HgRowLists){hg_paper_lists(cut, HG_AUTHOR, all), .chosen = papers};
    return scene;
}

/* Papers with entities in `years` years that end `back` years before the cut-off, plus one. */
static double
papers_in(const HgScene *scene, int back, int years)
{
    int end = scene->cut.before - back;
    HgRange range = hg_papers_in_years(&scene->cut, end - years, end);

    return 1.0 + hg_ids_between(scene->papers, range.first, range.end).count;
}

double
hg_expected_papers(const HgScene *scene, int years)
{
    int partial = scene->last_year_share < 1;
    double rate = papers_in(scene, 0, 1 + partial) / (partial + scene->last_year_share);
    /* The yearly growth over the last two full years, damped since growth seldom lasts. */
    double growth = pow(papers_in(scene, partial, 1) / papers_in(scene, partial + 2, 1), 0.4);
    double papers = 0;

    growth = fmax(1 / MAX_GROWTH, fmin(growth, MAX_GROWTH));
    for (int year = 1; year <= years; year++)
        papers += rate * pow(growth, HG_MIN(year, YEARS_OF_GROWTH));
    return papers;
}

HgLists
hg_scene_entity_papers(HgArena *arena, const HgScene *scene)
{
    /* The papers left out have empty lists, so the others' lie end to end. */
    uint32_t *starts = hg_new0(arena, uint32_t, (size_t) scene->papers.count + 1);
    HgLists all = scene->entities.lists;

    for (uint32_t i = 0; i < scene->papers.count; i++)
    {
        starts[i] = all.starts[scene->papers.items[i]];
        starts[i + 1] = all.starts[scene->papers.items[i] + 1];
    }

    HgLists inverse = hg_invert(arena, (HgLists){starts, all.items}, (HgRange){0, scene->papers.count},
                                scene->cut.count[HG_ENTITY]);

    hg_free(starts);
    return inverse;
}
