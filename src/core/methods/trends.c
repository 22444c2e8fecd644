#include "core/methods/trends.h"

#include "core/methods/candidates.h"
#include "core/search/roles.h"

/* The normal quantile of a one-sided 95% bound. */
#define CAUTION 1.645

static const HgOption recent_option = {"recent", HG_INTEGER, .fallback = 3, .min = 1, .max = 1000};

const HgOption *const hg_trend_options[] = {&recent_option, &hg_memory_option, NULL};

typedef struct Period
{
    uint32_t papers;
    /* By entity. */
    uint32_t *entity_papers;
} Period;

static Period
count_period(HgArena *arena, const HgCut *cut, HgLinkRule rule, const HgProperty *property, HgRange range)
{
    const uint8_t *roles = rule == HG_ANY_LINKS ? NULL : hg_entity_roles(arena, cut);
    HgIds papers = {NULL, range.end - range.first};

    if (property)
        papers = hg_within(property->papers, range);
    if (property && roles)
        papers = hg_papers_about(arena, cut, property, papers);

    HgLists entities = hg_paper_lists(cut, HG_ENTITY, range);
    Period period = {papers.count, hg_new0(arena, uint32_t, cut->count[HG_ENTITY])};

    for (uint32_t i = 0; i < papers.count; i++)
    {
        uint32_t paper = property ? papers.items[i] : range.first + i;

        for (uint32_t at = entities.starts[paper]; at < entities.starts[paper + 1]; at++)
            period.entity_papers[entities.items[at]] += !roles || roles[at] & HG_SUBJECT;
    }
    return period;
}

HgTrends
hg_trends(HgArena *arena, const HgCut *cut, const HgOptions *options, const HgProperty *property)
{
    HgLinkRule rule = hg_option_int(options, &hg_links_option);
    int start = cut->before - hg_option_int(options, &recent_option);
    Period recent = count_period(arena, cut, rule, property, hg_papers_in_years(cut, start, cut->before));
    Period earlier =
        count_period(arena, cut, rule, property,
                     hg_papers_in_years(cut, start - hg_option_int(options, &hg_memory_option), start));
    HgIds eligible = hg_eligible(arena, cut, options).entities;
    HgTrends trends = {.recent_papers = recent.entity_papers,
                       .growths = hg_new(arena, double, cut->count[HG_ENTITY]),
                       .scores = hg_new(arena, double, cut->count[HG_ENTITY])};
    HgIdVec rising = {0};

    if (earlier.papers == 0)
        hg_notify(HG_NOTICE, "Lower the option \"recent\", or load earlier papers.",
                  "there are no papers from before %d to compare the recent ones with", start);
    for (uint32_t i = 0; i < eligible.count && earlier.papers > 0; i++)
    {
        uint32_t entity = eligible.items[i];
        /* Half a paper on each side keeps a newcomer's growth finite. */
        double now = recent.entity_papers[entity] + 0.5;
        double then = earlier.entity_papers[entity] + 0.5;

        trends.growths[entity] = now / (recent.papers + 0.5) / (then / (earlier.papers + 0.5));
        if (recent.entity_papers[entity] == 0 || trends.growths[entity] <= 1)
            continue;
        trends.scores[entity] = trends.growths[entity] * exp(-CAUTION * sqrt(1 / now + 1 / then));
        hg_push(arena, &rising, entity);
    }
    trends.rising = hg_ids(&rising);
    return trends;
}
