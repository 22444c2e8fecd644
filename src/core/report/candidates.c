/* The report's table of predictions, each with its trend and its evidence. */
#include <math.h>

#include "core/evidence/evidence.h"
#include "core/methods/candidates.h"
#include "core/methods/ranking.h"
#include "core/methods/social_density.h"
#include "core/ranker/fit.h"
#include "core/ranker/ranker.h"
#include "core/report/charts.h"
#include "core/report/sections.h"

#define TREND_YEARS 10
#define ITEMS_PER_KIND 4

static const char *const kind_labels[] = {[HG_NEAR_LINK] = "Known as",
                                          [HG_BRIDGING_AUTHOR] = "People",
                                          [HG_LINKING_TERM] = "Terms",
                                          [HG_SIMILAR_ENTITY] = "Like"};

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
put_item(HgReport *report, const HgEvidence *row)
{
    if (row->kind == HG_SIMILAR_ENTITY)
    {
        hg_put_entity(&report->page, report->cut, row->id);
        return;
    }
    hg_put_markup(&report->page, "<bdi>");
    hg_put_text(&report->page, row->name);
    hg_put_markup(&report->page, "</bdi>");
}

static void
put_paper_ids(HgReport *report, const char *label, HgIds papers)
{
    for (uint32_t i = 0; i < papers.count; i++)
    {
        hg_put_markup(&report->page, "%s", i ? ", " : label);
        hg_put_text(&report->page, hg_key(report->cut, HG_PAPER, papers.items[i]));
    }
}

static void
put_sources(HgReport *report, const HgEvidenceList *evidence)
{
    hg_put_markup(&report->page, "<details><summary>Papers</summary><ul>\n");
    for (size_t i = 0; i < evidence->count; i++)
    {
        const HgEvidence *row = &evidence->items[i];

        hg_put_markup(&report->page, "<li><b>");
        put_item(report, row);
        hg_put_markup(&report->page, "</b>");
        put_paper_ids(report, " <small>candidate's side:</small> ", row->entity_papers);
        put_paper_ids(report, " <small>property's side:</small> ", row->property_papers);
        hg_put_markup(&report->page, "</li>\n");
    }
    hg_put_markup(&report->page, "</ul></details>");
}

static void
put_evidence(HgReport *report, uint32_t entity)
{
    HgQuestion question = *report->question;

    question.arena = hg_arena_create(question.arena);

    HgEvidenceList evidence = hg_evidence(&question, entity, ITEMS_PER_KIND);

    for (size_t i = 0; i < evidence.count; i++)
    {
        const HgEvidence *row = &evidence.items[i];

        if (i > 0 && row->kind == row[-1].kind)
            hg_put_markup(&report->page, " &middot; ");
        else
            hg_put_markup(&report->page, "%s<dt>%s</dt><dd>", i ? "</dd>" : "<dl>", kind_labels[row->kind]);
        put_item(report, row);
    }
    hg_put_markup(&report->page, "%s", evidence.count ? "</dd></dl>\n" : "<small>None found.</small>");
    if (evidence.count)
        put_sources(report, &evidence);
    hg_arena_destroy(question.arena);
}

static void
explain_probabilities(HgReport *report)
{
    hg_put_markup(&report->page, ", by the chance of sharing a paper with the property within ");
    hg_put_count(&report->page, report->horizon, "year", "years");
    if (hg_fit(report->question->arena, report->cut)->discoveries == 0)
        hg_put_markup(&report->page,
                      ". <b>The chances are only rough</b>: the history is too short to learn from");
}

static void
put_heading(HgReport *report, uint32_t shown, HgSeries span)
{
    HgPage *page = &report->page;

    hg_put_markup(page, "<p class=\"note\">The best %u of ", shown);
    hg_put_count(page, report->question->candidates.count, "candidate", "candidates");
    if (report->method == &hg_ranker_method)
        explain_probabilities(report);
    hg_put_markup(
        page,
        ". The line is social density, the overlap of its authors with the property's, in each year from %d "
        "to %d, scaled to its own peak. <i>People</i> recently wrote on both, <i>terms</i> go with both, and "
        "it is written about <i>like</i> entities that are already linked.</p>\n"
        "<table><tr><th></th><th>Candidate</th><th class=\"number\">Score</th>"
        "<th class=\"number\">Papers</th><th>Social density</th><th>Evidence</th></tr>\n",
        span.first_year, report->last_year);
}

static void
explain_absence(HgReport *report)
{
    hg_put_markup(&report->page, "<p>There is no candidate among ");
    hg_put_count(&report->page, report->cut->count[HG_ENTITY], "entity", "entities");
    hg_put_markup(&report->page,
                  ". A candidate has shared no paper with the property yet, and passes the options, of which "
                  "<code>min_papers</code> is %d. Load more papers, or loosen the options.</p>",
                  hg_option_int(report->question->options, &hg_min_papers_option));
}

static void
put_table(HgReport *report)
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
    put_heading(report, best.count, trend);
    for (uint32_t i = 0; i < best.count; i++, trend.values += years)
    {
        uint32_t entity = best.items[i];

        hg_put_markup(page, "<tr><td class=\"number\">%u</td><td class=\"entity\">", i + 1);
        hg_put_entity(page, report->cut, entity);
        hg_put_markup(page, "</td><td class=\"number\">");
        if (report->method == &hg_ranker_method)
            hg_put_markup(page, "%.*f%%", scores[entity] < 0.1 ? 2 : 0, 100 * scores[entity]);
        else if (!isnan(scores[entity]))
            hg_put_markup(page, "%.3g", scores[entity]);
        hg_put_markup(page, "</td><td class=\"number\">%u</td><td>", papers[entity]);
        hg_put_sparkline(page, trend, "Social density");
        hg_put_markup(page, "</td><td>");
        put_evidence(report, entity);
        hg_put_markup(page, "</td></tr>\n");
    }
    hg_put_markup(page, "</table>");
}

void
hg_put_candidates(HgReport *report)
{
    hg_put_markup(&report->page, "<section id=\"candidates\"><h2>Top candidates</h2>\n");
    if (report->question->candidates.count > 0)
        put_table(report);
    else
        explain_absence(report);
    hg_put_markup(&report->page, "</section>\n");
}
