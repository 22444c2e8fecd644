/* The report's table of predictions, each with its trend and its evidence. */
#include <math.h>

#include "core/base/best.h"
#include "core/methods/candidates.h"
#include "core/methods/social_density.h"
#include "core/ranker/fit.h"
#include "core/ranker/ranker.h"
#include "core/report/charts.h"
#include "core/report/draft.h"
#include "core/search/roles.h"

#define TREND_YEARS 10

/* Social density, by place among the entities and then by year. */
static const double *
yearwise_densities(const HgQuestion *question, HgIds entities, HgSeries span)
{
    size_t cells = (size_t) entities.count * span.years;
    double *table = hg_new(question->arena, double, cells);

    for (int year = 0; year < span.years; year++)
    {
        double *densities = hg_new0(question->arena, double, question->cut.count[HG_ENTITY]);

        hg_add_density_of_year(question, span.first_year + year, densities);
        for (size_t i = 0; i < entities.count; i++)
            table[i * span.years + year] = densities[entities.items[i]];
        hg_free(densities);
    }
    return table;
}

static void
explain_probabilities(HgDraft *report)
{
    bool is_any = hg_option_int(report->question->options, &hg_links_option) == HG_ANY_LINKS;

    hg_put_markup(&report->page, ", by %s. The chance is that of a paper %s both it and the property within ",
                  report->method == &hg_surprise_method
                      ? "how far their chance exceeds what fame alone would give them"
                      : "their chance",
                  is_any ? "that mentions" : "about");
    hg_put_count(&report->page, report->horizon, "year", "years");
    if (hg_fit(report->question->arena, report->cut, report->question->options)->unlinked.discoveries == 0)
        hg_put_markup(&report->page,
                      ". <b>The chances are only rough</b>: the history is too short to learn from");
}

static void
put_heading(HgDraft *report, uint32_t shown, HgSeries span)
{
    HgPage *page = &report->page;

    hg_put_markup(page, "<p class=\"note\">The best %u of ", shown);
    hg_put_count(page, report->question->candidates.count, "candidate", "candidates");
    if (hg_is_learnt(report->method))
        explain_probabilities(report);
    hg_put_markup(
        page,
        ". The line is social density, the overlap of its authors with the property's, in each year from %d "
        "to %d, scaled to its own peak. <i>People</i> recently wrote on both, <i>terms</i> go with both, and "
        "it is written about <i>like</i> entities that are already linked.</p>\n"
        "<table><tr><th></th><th>Candidate</th><th class=\"number\">%s</th>"
        "<th class=\"number\">Papers</th><th>Social density</th><th>Evidence</th></tr>\n",
        span.first_year, report->last_year, hg_is_learnt(report->method) ? "Chance" : "Score");
}

static void
explain_absence(HgDraft *report)
{
    hg_put_markup(&report->page, "<p>There is no candidate among ");
    hg_put_count(&report->page, report->cut->count[HG_ENTITY], "entity", "entities");
    hg_put_markup(&report->page,
                  ". A candidate has shared no paper with the property yet, and passes the options, of which "
                  "<code>min_papers</code> is %d. Load more papers, or loosen the options.</p>",
                  hg_option_int(report->question->options, &hg_min_papers_option));
}

static void
put_table(HgDraft *report)
{
    HgPage *page = &report->page;
    const HgQuestion *question = report->question;
    const double *scores = hg_score(question, report->method);
    const uint32_t *papers = hg_paper_counts(question->arena, report->cut, HG_ENTITY);
    HgIds best = hg_best(question->arena, question->candidates, scores, hg_key_ranks(report->cut, HG_ENTITY),
                         report->k);
    int years = HG_MIN(TREND_YEARS, report->last_year - report->first_year + 1);
    HgSeries trend = {report->last_year - years + 1, .years = years};

    trend.values = yearwise_densities(question, best, trend);
    if (report->method == &hg_surprise_method)
        scores = hg_score(question, &hg_ranker_method);
    put_heading(report, best.count, trend);
    for (uint32_t i = 0; i < best.count; i++, trend.values += years)
    {
        uint32_t entity = best.items[i];

        hg_put_markup(page, "<tr><td class=\"number\">%u</td><td class=\"entity\">", i + 1);
        hg_put_entity(page, report->cut, entity);
        hg_put_markup(page, "</td><td class=\"number\">");
        if (hg_is_learnt(report->method))
            hg_put_markup(page, "%.*f%%", scores[entity] < 0.1 ? 2 : 0, 100 * scores[entity]);
        else if (!isnan(scores[entity]))
            hg_put_markup(page, "%.3g", scores[entity]);
        hg_put_markup(page, "</td><td class=\"number\">%u</td><td>", papers[entity]);
        hg_put_sparkline(page, trend, "Social density");
        hg_put_markup(page, "</td><td>");
        hg_put_case(report, entity);
        hg_put_markup(page, "</td></tr>\n");
    }
    hg_put_markup(page, "</table>");
}

void
hg_put_candidates(HgDraft *report)
{
    hg_put_markup(&report->page, "<section id=\"candidates\"><h2>Top candidates</h2>\n");
    if (report->question->candidates.count > 0)
        put_table(report);
    else
        explain_absence(report);
    hg_put_markup(&report->page, "</section>\n");
}
