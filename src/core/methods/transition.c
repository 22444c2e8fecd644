#include "core/methods/transition.h"

#include "core/methods/method.h"

static const HgOption steps_option = {"steps", HG_INTEGER, .fallback = 2, .min = 2, .max = 3};

static void *
count_author_papers(HgArena *arena, const HgCut *cut, const void *key)
{
    const HgRange *window = key;
    HgLists authors = hg_paper_lists(cut, HG_AUTHOR, *window);

    return hg_count_ids(arena, hg_list_items(authors, *window), cut->count[HG_AUTHOR]);
}

static uint32_t
paper_size(const HgWalk *walk, uint32_t paper)
{
    return hg_list(walk->authors, paper).count + hg_list(walk->entities, paper).count;
}

HgWalk
hg_walk(HgArena *arena, const HgCut *cut, HgRange window, HgIds property_papers)
{
    HgWalk walk = {.arena = arena,
                   .cut = cut,
                   .window = window,
                   .authors = hg_paper_lists(cut, HG_AUTHOR, window),
                   .entities = hg_paper_lists(cut, HG_ENTITY, window),
                   .author_papers = hg_memo(arena, cut, count_author_papers, &window, sizeof window),
                   .paper_weights = hg_new(arena, double, window.end - window.first)};
    HgIds recent = hg_within(property_papers, window);

    for (uint32_t paper = window.first; paper < window.end; paper++)
        walk.paper_weights[paper - window.first] = 1.0 / HG_MAX(paper_size(&walk, paper), 1);
    for (uint32_t i = 0; i < recent.count; i++)
        walk.paper_weights[recent.items[i] - window.first] = 1.0 / (paper_size(&walk, recent.items[i]) + 1);
    return walk;
}

/* The chance of reaching each author in one step from the node that these papers mention. */
static double *
step_to_authors(const HgWalk *walk, HgIds papers)
{
    HgIds recent = hg_within(papers, walk->window);
    double *at_author = hg_new0(walk->arena, double, walk->cut->count[HG_AUTHOR]);

    for (uint32_t i = 0; i < recent.count; i++)
        hg_add_to_each(hg_list(walk->authors, recent.items[i]),
                       walk->paper_weights[recent.items[i] - walk->window.first] / recent.count, at_author);
    return at_author;
}

static inline double
chance_of_leaving(const HgWalk *walk, const double *at_author, uint32_t author)
{
    return at_author[author] / walk->author_papers[author];
}

/* From a chance of standing at each author, the chance of reaching each other author. */
static double *
step_to_coauthors(const HgWalk *walk, const double *at_author)
{
    double *at_coauthor = hg_new0(walk->arena, double, walk->cut->count[HG_AUTHOR]);

    for (uint32_t paper = walk->window.first; paper < walk->window.end; paper++)
    {
        HgIds authors = hg_list(walk->authors, paper);
        double weight = walk->paper_weights[paper - walk->window.first];
        double entering = 0;

        hg_poll();
        for (uint32_t i = 0; i < authors.count; i++)
            entering += chance_of_leaving(walk, at_author, authors.items[i]);
        /* For the only author who enters, the difference is exactly 0. */
        for (uint32_t i = 0; entering > 0 && i < authors.count; i++)
            at_coauthor[authors.items[i]] +=
                (entering - chance_of_leaving(walk, at_author, authors.items[i])) * weight;
    }
    return at_coauthor;
}

/* Likewise, adds the chance of reaching each entity. */
static void
step_to_entities(const HgWalk *walk, const double *at_author, double *at_entity)
{
    for (uint32_t paper = walk->window.first; paper < walk->window.end; paper++)
    {
        HgIds authors = hg_list(walk->authors, paper);
        HgIds entities = hg_list(walk->entities, paper);
        double entering = 0;

        if (entities.count == 0)
            continue;
        hg_poll();
        for (uint32_t i = 0; i < authors.count; i++)
            entering += chance_of_leaving(walk, at_author, authors.items[i]);
        hg_add_to_each(entities, entering * walk->paper_weights[paper - walk->window.first], at_entity);
    }
}

static void
score(const HgQuestion *question, double *scores)
{
    HgRange window = hg_recent_papers(&question->cut, hg_option_int(question->options, &hg_memory_option));
    HgWalk walk = hg_walk(question->arena, &question->cut, window, question->property.papers);
    const double *at_author = step_to_authors(&walk, question->property.papers);

    if (hg_option_int(question->options, &steps_option) == 3)
        at_author = step_to_coauthors(&walk, at_author);
    step_to_entities(&walk, at_author, scores);
}

const HgMethod hg_transition_method = {"transition", HG_SOURATI_EVANS " 2023",
                                       HG_OPTIONS(&hg_memory_option, &steps_option), .score = score};
