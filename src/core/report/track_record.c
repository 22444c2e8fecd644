/* The report's backtest: the same question, asked a few years before the last whole year ends. */
#include <math.h>

#include "core/base/best.h"
#include "core/corpus/years.h"
#include "core/eval/backtest.h"
#include "core/ranker/ranker.h"
#include "core/report/draft.h"
#include "core/train/vectors.h"

/* Unless k is smaller: precision over a longer list tends to that of chance. */
#define TESTED_ROWS 50
#define LISTED_HITS 6

typedef struct Contender
{
    const char *name;
    double precision;
    double auroc;
} Contender;

static Contender
contender(const char *name, const HgQuestion *past, const HgFuture *future, const double *scores, uint32_t k)
{
    HgEvaluation evaluation =
        hg_evaluate(past->arena, future, past->candidates, scores, future->first_papers, k);

    return (Contender){name, evaluation.precision_at_k, evaluation.auroc};
}

static void
put_contenders(HgPage *page, const Contender *contenders, size_t count)
{
    double best = 0;

    for (size_t i = 0; i < count; i++)
        best = HG_MAX(best, contenders[i].precision);
    hg_put_markup(page, "<table><tr><th></th><th></th><th class=\"number\">came true</th>"
                        "<th class=\"number\">AUROC</th></tr>\n");
    for (size_t i = 0; i < count; i++)
    {
        hg_put_markup(page,
                      "<tr%s><td>%s</td><td class=\"bar\"><div style=\"width:%.0f%%\"></div></td>"
                      "<td class=\"number\">%.1f%%</td><td class=\"number\">",
                      i == 0 ? " class=\"own\"" : "", contenders[i].name,
                      best > 0 ? 100 * contenders[i].precision / best : 0, 100 * contenders[i].precision);
        if (!isnan(contenders[i].auroc))
            hg_put_markup(page, "%.2f", contenders[i].auroc);
        hg_put_markup(page, "</td></tr>\n");
    }
    hg_put_markup(page, "</table>\n");
}

static void
put_hits(HgPage *page, const HgQuestion *past, const HgFuture *future, const double *scores, uint32_t k)
{
    HgIds best = hg_best(past->arena, past->candidates, scores, hg_key_ranks(&past->cut, HG_ENTITY), k);
    uint32_t listed = 0;

    for (uint32_t i = 0; i < best.count && listed < LISTED_HITS; i++)
        if (future->first_papers[best.items[i]] != HG_NONE)
        {
            hg_put_markup(page, "%s", listed++ ? ", " : "<p><small>Foreseen, among others:</small> ");
            hg_put_entity(page, &past->cut, best.items[i]);
        }
    if (listed)
        hg_put_markup(page, "</p>\n");
}

static void
put_results(HgDraft *report, const HgQuestion *past, int horizon)
{
    HgFuture future = hg_future(past, horizon);
    uint32_t k = HG_MIN(report->k ? HG_MIN(report->k, TESTED_ROWS) : TESTED_ROWS, past->candidates.count);
    const double *scores = hg_score(past, report->method);
    HgQuestion plain = *past;

    /* The method's `memory` is not the baseline's. */
    plain.options = &(HgOptions){0};

    const double *popularity = hg_score(&plain, hg_find_method(hg_methods, hg_text("popularity")));
    const double *ties = hg_new0(past->arena, double, past->cut.count[HG_ENTITY]);
    Contender contenders[4] = {contender(report->method->name, past, &future, scores, k)};
    size_t count = 1;

    if (report->method == &hg_surprise_method)
        contenders[count++] =
            contender(hg_ranker_method.name, past, &future, hg_score(past, &hg_ranker_method), k);
    contenders[count++] = contender("popularity", past, &future, popularity, k);
    contenders[count++] = contender("chance", past, &future, ties, k);
    hg_put_markup(
        &report->page,
        "<p class=\"note\">Given only the papers before %d, how many of the top %u were studied with it by "
        "%d?</p>\n",
        past->cut.before, k, past->cut.before + horizon - 1);
    put_contenders(&report->page, contenders, count);
    put_hits(&report->page, past, &future, scores, k);
}

/* What was missing at the past cut-off, or NULL. */
static const char *
obstacle(const HgMethod *method, const HgQuestion *past)
{
    if (past->property.papers.count == 0)
        return "papers on it";
    if (past->candidates.count == 0)
        return "candidates";
    if (method->model &&
        !hg_find_model(past->arena, past->vectors, &past->cut, method->model, &past->property))
        return "vectors trained on papers";
    return NULL;
}

void
hg_put_track_record(HgDraft *report)
{
    const HgQuestion *question = report->question;
    HgArena *arena = hg_arena_create(question->arena);
    int end = hg_whole_years_end(&question->cut);
    /* The test may not take more years than it leaves to learn from. */
    int horizon = HG_MAX(1, HG_MIN(report->horizon, (end - report->first_year) / 2));
    HgCut cut = hg_cut(question->cut.corpus, end - horizon);
    HgQuestion past =
        hg_question(arena, &cut, question->options, hg_property(arena, &cut, question->property.text));

    past.vectors = question->vectors;

    const char *missing = obstacle(report->method, &past);

    hg_put_markup(&report->page, "<section id=\"backtest\"><h2>Would it have worked?</h2>\n");
    if (missing)
        hg_put_markup(
            &report->page,
            "<p class=\"note\">It cannot be tested against popularity and chance: there are no %s from "
            "before %d.</p>\n",
            missing, cut.before);
    else
        put_results(report, &past, horizon);
    hg_put_markup(&report->page, "</section>\n");
    hg_arena_destroy(arena);
}
