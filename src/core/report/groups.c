/* The report's likely discoverers. One paper's authors rank together, so they are listed as one group. */
#include "core/people/discoverers.h"
#include "core/report/draft.h"
#include "core/search/roles.h"

#define RANKED_PEOPLE 200
#define LISTED_GROUPS 5
#define LISTED_MEMBERS 3

/* Marks all who share a recent paper with the person. Returns the person's papers on the property. */
static HgIds
mark_coauthors(const HgNetwork *network, uint32_t person, bool *marks)
{
    HgIds papers = hg_list(network->papers, person);
    HgIdVec on_property = {0};

    for (uint32_t i = 0; i < papers.count; i++)
    {
        hg_poll();
        hg_set_marks(marks, hg_list(network->bylines, papers.items[i]), true);
        if (network->mentions_property[papers.items[i]])
            hg_push(network->arena, &on_property, papers.items[i]);
    }
    marks[person] = true;
    return hg_ids(&on_property);
}

/* Lists the first of the people with their co-authors, and leaves the others. */
static void
put_group(HgDraft *report, const HgNetwork *network, HgIdVec *people, bool *taken)
{
    HgPage *page = &report->page;
    HgIds papers = hg_papers_about(network->arena, report->cut, &report->question->property,
                                   mark_coauthors(network, people->items[0], taken));
    size_t members = 0;

    hg_put_markup(page, "<li>");
    for (size_t i = 0; i < people->count; i++)
    {
        uint32_t person = people->items[i];

        if (!taken[person])
            people->items[i - members] = person;
        else if (members++ < LISTED_MEMBERS)
        {
            hg_put_markup(page, "%s", members > 1 ? " &middot; " : "");
            hg_put_name(page, hg_key(report->cut, HG_SIGNATURE, network->people->name[person]));
        }
    }
    people->count -= members;
    if (members > LISTED_MEMBERS)
        hg_put_markup(page, " <small>and %zu more</small>", members - LISTED_MEMBERS);
    if (papers.count)
    {
        hg_put_markup(page, "<p>");
        hg_cite(page, &report->citations, papers.items[papers.count - 1], hg_text(""), hg_text(""));
        hg_put_markup(page, "</p>");
    }
    hg_put_markup(page, "</li>\n");
}

void
hg_put_discoverers(HgDraft *report)
{
    const HgQuestion *question = report->question;
    const double *scores = hg_score(question, hg_people_methods[0]);
    HgIds best = hg_best_people(question, hg_people_methods[0], scores, RANKED_PEOPLE);
    HgNetwork network = hg_recent_network(question);
    bool *taken = hg_new0(question->arena, bool, network.people->all.count);
    HgIdVec people = {0};

    hg_append(question->arena, &people, best.items, best.count);
    hg_put_markup(&report->page,
                  "<section id=\"discoverers\"><h2>Likely discoverers</h2>\n<p class=\"note\">%s</p><ol>\n",
                  best.count ? "Those whose recent papers lie closest to it, each with their co-authors."
                             : "No recent paper on it names its authors.");
    for (int group = 0; group < LISTED_GROUPS && people.count; group++)
        put_group(report, &network, &people, taken);
    hg_put_markup(&report->page, "</ol></section>\n");
}
