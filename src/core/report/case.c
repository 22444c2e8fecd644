/* The case for one candidate: what may be known already, the reasons, the evidence, and its papers. */
#include "core/evidence/evidence.h"
#include "core/ranker/ranker.h"
#include "core/report/draft.h"

#define ITEMS_PER_KIND 3
#define REASONS 3

static void
put_item(HgDraft *report, const HgEvidence *row)
{
    if (row->kind == HG_SIMILAR_ENTITY)
        hg_put_entity(&report->page, report->cut, row->id);
    else
        hg_put_name(&report->page, row->name);
}

/* The newest of the papers, unless this case has cited it. */
static void
cite_newest(HgDraft *report, size_t first_citation, HgIds papers, HgText name, HgText other_name)
{
    if (papers.count == 0)
        return;
    for (size_t i = first_citation; i < report->citations.count; i++)
        if (report->citations.items[i].paper == papers.items[papers.count - 1])
            return;
    hg_put_markup(&report->page, "<p>");
    hg_cite(&report->page, &report->citations, papers.items[papers.count - 1],
            hg_text_copy(report->page.arena, name), hg_text_copy(report->page.arena, other_name));
    hg_put_markup(&report->page, "</p>");
}

static void
put_reasons(HgDraft *report, const HgQuestion *question, uint32_t entity)
{
    HgRankerPart parts[HG_RANKER_PARTS];
    uint32_t count = 0;

    hg_ranker_parts(question, entity, parts);
    for (uint32_t i = 0; i < HG_RANKER_PARTS && count < REASONS; i++)
        if (parts[i].reason)
            hg_put_markup(&report->page, "%s%s", count++ ? "; " : "<dt>Why</dt><dd class=\"why\">",
                          parts[i].reason);
    hg_put_markup(&report->page, "%s", count ? ".</dd>" : "");
}

static void
put_summary(HgDraft *report, HgEvidenceList evidence)
{
    static const char *const labels[] = {
        [HG_BRIDGING_AUTHOR] = "People", [HG_LINKING_TERM] = "Terms", [HG_SIMILAR_ENTITY] = "Like"};

    for (size_t i = 0; i < evidence.count; i++)
    {
        const HgEvidence *row = &evidence.items[i];

        if (i > 0 && row->kind == row[-1].kind)
            hg_put_markup(&report->page, " &middot; ");
        else
            hg_put_markup(&report->page, "%s<dt>%s</dt><dd>", i ? "</dd>" : "", labels[row->kind]);
        put_item(report, row);
    }
    hg_put_markup(&report->page, "%s", evidence.count ? "</dd>" : "");
}

void
hg_put_case(HgDraft *report, uint32_t entity)
{
    HgPage *page = &report->page;
    HgQuestion question = *report->question;
    HgText name = hg_name(report->cut, HG_ENTITY, entity);
    size_t first_citation = report->citations.count;

    question.arena = hg_arena_create(question.arena);

    HgEvidenceList evidence = hg_evidence(&question, entity, ITEMS_PER_KIND);

    hg_put_markup(page, "<dl>");
    for (; evidence.count && evidence.items->kind == HG_NEAR_LINK; evidence.items++, evidence.count--)
    {
        hg_put_markup(page, "<dt>Known?</dt><dd class=\"near\">It has a paper that says <b>");
        put_item(report, evidence.items);
        hg_put_markup(page, "</b>.");
        cite_newest(report, first_citation, evidence.items->entity_papers, name, evidence.items->name);
        hg_put_markup(page, "</dd>");
    }
    if (hg_is_learnt(report->method))
        put_reasons(report, &question, entity);
    put_summary(report, evidence);
    hg_put_markup(page, "</dl>%s", evidence.count ? "<details><summary>Papers</summary><ul>\n" : "");
    for (size_t i = 0; i < evidence.count; i++)
    {
        const HgEvidence *row = &evidence.items[i];
        HgText item = row->kind == HG_BRIDGING_AUTHOR ? hg_text("") : row->name;

        hg_put_markup(page, "<li><b>");
        put_item(report, row);
        hg_put_markup(page, "</b>");
        cite_newest(report, first_citation, row->entity_papers, name, item);
        cite_newest(report, first_citation, row->property_papers, question.property.text, item);
        hg_put_markup(page, "</li>\n");
    }
    hg_put_markup(page, "%s", evidence.count ? "</ul></details>" : "");
    hg_arena_destroy(question.arena);
}
