#include "core/report/report.h"

#include "core/corpus/years.h"
#include "core/eval/backtest.h"
#include "core/ranker/ranker.h"
#include "core/report/charts.h"
#include "core/report/draft.h"

#define CHARTED_YEARS 40
/* Below this share of the papers, the entities are probably not those that the user has in mind. */
#define FEW_WITH_ENTITIES 0.1

/* The two usual ways in which a first export disappoints. */
static void
put_shortcomings(HgDraft *report)
{
    HgPage *page = &report->page;
    uint32_t papers = report->cut->count[HG_PAPER];
    uint32_t with_entities = hg_papers_with(report->cut, HG_ENTITY);

    if (with_entities < FEW_WITH_ENTITIES * papers)
    {
        hg_put_markup(page, "<p class=\"caveat\"><b>Entities were found in ");
        hg_put_count(page, with_entities, "paper", "papers");
        hg_put_markup(page,
                      " only.</b> hypgen recognises materials in the text. To predict drugs or anything "
                      "else, list them in the column <code>entities</code>, or give "
                      "<code>hypgen.corpus</code> terms or a dictionary.</p>\n");
    }
    if (report->question->property.papers.count > papers / 2)
        hg_put_markup(page,
                      "<p class=\"caveat\"><b>Most of these papers mention the property.</b> Candidates "
                      "come from the papers that do not, so load the wider field, not just a search for "
                      "the property.</p>\n");
}

static void
put_opening(HgDraft *report)
{
    HgPage *page = &report->page;
    const HgProperty *property = &report->question->property;

    /* The policy is a second line of defence, behind the escaping. */
    hg_put_markup(page, "<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">\n"
                        "<meta http-equiv=\"Content-Security-Policy\" "
                        "content=\"default-src 'none'; style-src 'unsafe-inline'\">\n"
                        "<meta name=\"viewport\" content=\"width=device-width,initial-scale=1\">\n<title>");
    hg_put_text(page, property->text);
    hg_put_markup(page,
                  ": what will be studied next</title>\n<style>\n%s</style></head><body>\n<header><h1><bdi>",
                  hg_report_style);
    hg_put_text(page, property->text);
    hg_put_markup(page, "</bdi>: what will be studied next</h1>\n<p class=\"note\">Mentioned in ");
    hg_put_number(page, property->papers.count);
    hg_put_markup(page, " of ");
    hg_put_count(page, report->cut->count[HG_PAPER], "paper", "papers");
    hg_put_markup(
        page,
        ", from %d to %d.</p>\n<p class=\"caveat\"><b>A score predicts study, not truth.</b> It says what "
        "is likely to appear in a paper with this property, not what has the property.</p>\n",
        report->first_year, report->last_year);
    put_shortcomings(report);
    hg_put_markup(page, "</header>\n");
}

static void
put_discoveries(HgDraft *report)
{
    HgArena *arena = report->question->arena;
    const HgCut *cut = report->cut;
    HgLinkRule rule = hg_option_int(report->question->options, &hg_links_option);
    HgDiscoveries discoveries = hg_discoveries(arena, cut, &report->question->property, rule);
    int first_mention =
        HG_MIN(hg_paper_year(cut, report->question->property.papers.items[0]), report->last_year);
    int first_year = HG_MAX(first_mention, report->last_year - CHARTED_YEARS + 1);
    double *counts = hg_new0(arena, double, CHARTED_YEARS);

    for (size_t i = 0; i < discoveries.count; i++)
    {
        int year = HG_MIN(hg_paper_year(cut, discoveries.items[i].paper), report->last_year);

        if (year >= first_year)
            counts[year - first_year]++;
    }
    hg_put_markup(&report->page,
                  "<section id=\"discoveries\"><h2>Discoveries per year</h2>\n<p class=\"note\">");
    hg_put_count(&report->page, (uint32_t) discoveries.count, "entity has", "entities have");
    hg_put_markup(&report->page, " %s it, by the year of the first.",
                  rule == HG_ANY_LINKS ? "shared a paper with" : "been the subject of a paper about");
    if (hg_whole_years_end(cut) < hg_settled_cut(cut).before)
        hg_put_markup(&report->page, " The papers of %d look incomplete.", hg_whole_years_end(cut));
    hg_put_markup(&report->page, "</p>\n");
    hg_put_bar_chart(&report->page, (HgSeries){first_year, report->last_year - first_year + 1, counts},
                     "Discoveries per year");
    hg_put_markup(&report->page, "</section>\n");
}

HgText
hg_report(const HgQuestion *question, const HgMethod *method, uint32_t k, const HgPaperTexts *papers)
{
    const HgCut *cut = &question->cut;
    HgDraft report = {.page.arena = question->arena,
                      .question = question,
                      .cut = cut,
                      .method = method,
                      .k = k,
                      .horizon = hg_option_int(question->options, &hg_horizon_option),
                      .first_year = hg_paper_year(cut, 0),
                      .last_year = HG_MIN(cut->before - 1, hg_paper_year(cut, cut->count[HG_PAPER] - 1))};

    put_opening(&report);
    hg_put_markup(&report.page, "<main><div class=\"cards\">\n");
    hg_put_track_record(&report);
    put_discoveries(&report);
    hg_put_markup(&report.page, "</div>\n");
    hg_put_candidates(&report);
    hg_put_discoverers(&report);
    hg_put_markup(&report.page,
                  "</main><footer>Made by hypgen with the method <code>%s</code>.</footer></body></html>\n",
                  method->name);
    return hg_cited_page(&report.page, &report.citations, cut, papers);
}
