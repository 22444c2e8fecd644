#include "core/report/report.h"

#include "core/people/discoverers.h"
#include "core/ranker/ranker.h"
#include "core/report/charts.h"
#include "core/report/sections.h"

#define CHARTED_YEARS 40
#define LISTED_PEOPLE 8
/* Below this share of the papers, the entities are probably not those that the user has in mind. */
#define FEW_WITH_ENTITIES 0.1

static const char style[] =
    ":root{color-scheme:light dark;--ink:#1d2430;--soft:#5b6675;--line:#dde2e9;--paper:#fff;--card:#f5f7fa;"
    "--accent:#1f66c1;--other:#9aa6b5}\n"
    "@media screen and (prefers-color-scheme:dark){:root{--ink:#e4e8ee;--soft:#9ba7b6;--line:#323a46;"
    "--paper:#14181e;--card:#1d232c;--accent:#6aa9f5;--other:#667281}}\n"
    "body{font:14px/1.45 system-ui,sans-serif;color:var(--ink);background:var(--paper);max-width:1120px;"
    "margin:0 auto;padding:20px 24px;overflow-wrap:anywhere}\n"
    "h1{font-size:26px;margin:0}h2{font-size:16px;margin:0 0 4px}p{margin:4px 0 10px}\n"
    "sub{font-size:.75em;line-height:0}small,.note,footer,dt,summary{color:var(--soft);font-size:12px}\n"
    ".caveat{border-left:3px solid var(--accent);padding-left:10px}\n"
    ".cards{display:grid;grid-template-columns:repeat(auto-fit,minmax(280px,1fr));gap:14px;margin:16px 0 "
    "20px}\n"
    ".cards section{background:var(--card);border-radius:8px;padding:12px 16px}\n"
    "table{border-collapse:collapse;width:100%}td,th{text-align:left;vertical-align:top}\n"
    "th{color:var(--soft);font-size:12px;font-weight:400}th,.number{white-space:nowrap}\n"
    ".number{text-align:right;font-variant-numeric:tabular-nums;padding-left:8px}\n"
    ".bar{width:35%;padding-left:8px;vertical-align:middle}\n"
    ".bar div{height:10px;border-radius:2px;background:var(--other)}.own .bar div{background:var(--accent)}\n"
    ".bar div{print-color-adjust:exact}\n"
    "#candidates tr{break-inside:avoid}\n"
    "#candidates td,#candidates th{padding:7px 10px;border-bottom:1px solid var(--line)}\n"
    "@media(max-width:700px){#candidates tr{display:flex;flex-wrap:wrap;align-items:baseline}"
    "#candidates th,#candidates td:not(:last-child){border:0}#candidates td:last-child{width:100%}"
    "#candidates th:first-child{width:1em}#candidates th:last-child{display:none}"
    "#candidates tr>:nth-child(2){flex:1;min-width:5em}}\n"
    ".entity{font-size:16px;font-weight:600;min-width:9em;max-width:16em}\n"
    "dl{display:grid;grid-template-columns:max-content 1fr;gap:0 "
    "10px;align-items:baseline;margin:0}dd{margin:0}\n"
    "summary{cursor:pointer}ul{font-size:12px;margin:4px 0;padding-left:18px}footer{margin-top:16px}\n"
    "polyline{fill:none;stroke:var(--accent);stroke-width:1.5;stroke-linejoin:round}\n"
    "rect,circle{fill:var(--accent)}text{fill:var(--soft);font-size:11px}.bars{width:100%;overflow:visible}"
    "\n";

void
hg_put_entity(HgPage *page, const HgCut *cut, uint32_t entity)
{
    hg_put_markup(page, "<bdi title=\"");
    hg_put_text(page, hg_key(cut, HG_ENTITY, entity));
    hg_put_markup(page, "\">");
    if (hg_entity_traits(cut)[entity].kind == HG_KIND_COMPOUND)
        hg_put_formula(page, hg_name(cut, HG_ENTITY, entity));
    else
        hg_put_text(page, hg_name(cut, HG_ENTITY, entity));
    hg_put_markup(page, "</bdi>");
}

/* The two usual ways in which a first export disappoints. */
static void
put_shortcomings(HgReport *report)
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
put_opening(HgReport *report)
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
                  style);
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

static uint32_t
papers_in_year(const HgCut *cut, int year)
{
    HgRange papers = hg_papers_in_years(cut, year, year + 1);

    return papers.end - papers.first;
}

static void
put_discoveries(HgReport *report)
{
    HgArena *arena = report->question->arena;
    const HgCut *cut = report->cut;
    HgDiscoveries discoveries = hg_discoveries(arena, cut, &report->question->property);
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
    hg_put_markup(&report->page, " shared a paper with it, by the year of the first.");
    if (papers_in_year(cut, report->last_year) < 0.75 * papers_in_year(cut, report->last_year - 1))
        hg_put_markup(&report->page, " The papers of %d look incomplete.", report->last_year);
    hg_put_markup(&report->page, "</p>\n");
    hg_put_bar_chart(&report->page, (HgSeries){first_year, report->last_year - first_year + 1, counts},
                     "Discoveries per year");
    hg_put_markup(&report->page, "</section>\n");
}

static void
put_discoverers(HgReport *report)
{
    HgPage *page = &report->page;
    const double *scores = hg_score_people(report->question, hg_people_methods[0], HG_NONE);
    HgIds best = hg_best_people(report->question, hg_people_methods[0], scores, LISTED_PEOPLE);
    const uint32_t *names = hg_people(report->question->arena, report->cut)->name;

    hg_put_markup(
        page, "<section id=\"discoverers\"><h2>Likely discoverers</h2>\n<p class=\"note\">%s</p><table>\n",
        best.count ? "Those whose recent papers lie closest to it."
                   : "No recent paper on it names its authors.");
    for (uint32_t i = 0; i < best.count; i++)
    {
        hg_put_markup(page, "<tr class=\"own\"><td>");
        hg_put_text(page, hg_key(report->cut, HG_SIGNATURE, names[best.items[i]]));
        hg_put_markup(page,
                      "</td><td class=\"bar\" title=\"%.3g\"><div style=\"width:%.0f%%\"></div></td></tr>\n",
                      scores[best.items[i]], 100 * scores[best.items[i]] / scores[best.items[0]]);
    }
    hg_put_markup(page, "</table></section>\n");
}

HgText
hg_report(const HgQuestion *question, const HgMethod *method, uint32_t k)
{
    const HgCut *cut = &question->cut;
    HgReport report = {.page.arena = question->arena,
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
    put_discoverers(&report);
    hg_put_markup(&report.page, "</div>\n");
    hg_put_candidates(&report);
    hg_put_markup(&report.page,
                  "</main><footer>Made by hypgen with the method <code>%s</code>.</footer></body></html>\n",
                  method->name);
    return hg_buffer_text(&report.page.html);
}
