#include "core/ranker/history.h"

#include <math.h>

#include "core/corpus/years.h"

/* What a paper keeps of its weight each year, up to an age. */
#define DECAY 0.75F
#define OLDEST_AGE 20.0F
/* Papers younger than this are recent: those of the last two years. */
#define RECENT_AGE 1.5F

/* The most that a corpus is expected to grow or shrink in a year, and for how many years. */
#define MAX_GROWTH 1.2
#define YEARS_OF_GROWTH 3
/* That growth is the trend of so many whole years, damped since growth seldom lasts. */
#define YEARS_OF_TREND 5
#define DAMPING 0.6

static void
date_years(HgArena *arena, HgHistory *history)
{
    const HgCut *cut = &history->cut;
    uint32_t last = hg_year_paper_count(cut, cut->before - 1);
    uint32_t previous = hg_year_paper_count(cut, cut->before - 2);
    float share = last < previous ? (float) last / (float) previous : 1;

    history->last_year_share = share;
    history->year_ages = hg_new(arena, float, cut->years);
    history->year_weights = hg_new(arena, float, cut->years);
    for (uint32_t row = 0; row < cut->years; row++)
    {
        int years_back = cut->before - 1 - cut->corpus->years[row].year;
        /* From the middle of the paper's year to half a year before the data ends. */
        float age = years_back > 0 ? (float) (years_back - 1) + share : (share - 1) / 2;

        history->year_ages[row] = fminf(age, OLDEST_AGE);
        history->year_weights[row] = powf(DECAY, history->year_ages[row]);
        if (age >= RECENT_AGE)
            history->first_recent = cut->corpus->years[row].count[HG_PAPER];
    }
}

/* All but what points into the corpus. */
static void *
make_history(HgArena *arena, const HgCut *cut, const void *key)
{
    HgHistory *history = hg_new0(arena, HgHistory, 1);
    HgLists entities = hg_paper_lists(cut, HG_ENTITY, hg_all_papers(cut));
    size_t total = hg_papers_with(cut, HG_ENTITY);
    uint32_t *papers = hg_new(arena, uint32_t, total + 1);
    uint32_t count = 0;

    history->cut = hg_settled_cut(cut);
    date_years(arena, history);
    history->weights = hg_new(arena, float, total + 1);
    history->docs = hg_new(arena, uint32_t, cut->count[HG_PAPER]);
    for (uint32_t row = 0, paper = 0; row < cut->years; row++)
    {
        uint32_t first = count;

        for (uint32_t end = cut->corpus->years[row].count[HG_PAPER]; paper < end; paper++)
        {
            papers[count] = paper;
            history->weights[count] = history->year_weights[row];
            history->docs[paper] = count;
            count += hg_list(entities, paper).count > 0;
        }
        history->mass += (float) (count - first) * history->year_weights[row];
    }
    history->papers = (HgIds){papers, count};
    for (int words = 1; words <= HG_PAPER_WORDS; words++)
        history->per_word[words] = 1 / sqrtf((float) words);
    return history;
}

HgHistory
hg_history(HgArena *arena, const HgCut *cut)
{
    HgHistory history = *(const HgHistory *) hg_memo(arena, cut, make_history, NULL, 0);

    history.entities = hg_paper_lists(cut, HG_ENTITY, hg_all_papers(cut));
    history.authors = hg_paper_lists(cut, HG_AUTHOR, hg_all_papers(cut));
    history.words = hg_words(arena, cut, history.papers.count);
    return history;
}

float
hg_doc_age(const HgHistory *history, uint32_t doc)
{
    return history->year_ages[hg_year_row(history->cut.corpus, history->papers.items[doc])];
}

/* Papers with entities in `years` years that end `back` years before the cut-off, plus one. */
static double
papers_in(const HgHistory *history, int back, int years)
{
    int end = history->cut.before - back;
    HgRange range = hg_papers_in_years(&history->cut, end - years, end);

    return 1.0 + hg_within(history->papers, range).count;
}

double
hg_expected_papers(const HgHistory *history, int years)
{
    int partial = history->cut.before > hg_whole_years_end(&history->cut);
    double rate = papers_in(history, 0, 1 + partial) / (1 + partial * (double) history->last_year_share);
    int span = HG_MIN(YEARS_OF_TREND, history->cut.before - 1 - partial - history->cut.corpus->years[0].year);
    double growth =
        span > 0 ? pow(papers_in(history, partial, 1) / papers_in(history, partial + span, 1), DAMPING / span)
                 : 1;
    double papers = 0;

    growth = fmax(1 / MAX_GROWTH, fmin(growth, MAX_GROWTH));
    for (int year = 1; year <= years; year++)
        papers += rate * pow(growth, HG_MIN(year, YEARS_OF_GROWTH));
    return papers;
}

double
hg_exposure(const HgHistory *history, double docs)
{
    return log((docs + 1) / (history->mass + 1));
}

HgIds
hg_entity_docs(HgArena *arena, const HgHistory *history, uint32_t entity)
{
    HgIdVec papers = {0};
    uint32_t count = 0;

    hg_term_papers(arena, &history->cut, HG_ENTITY, entity, &papers);
    /* Only in a forged corpus does one of them list no entity. */
    for (size_t i = 0; i < papers.count; i++)
        if (hg_list(history->entities, papers.items[i]).count > 0)
            papers.items[count++] = history->docs[papers.items[i]];
    return (HgIds){papers.items, count};
}

HgLists
hg_docs_by_entity(HgArena *arena, const HgHistory *history)
{
    HgLists lists =
        hg_invert(arena, history->entities, hg_all_papers(&history->cut), history->cut.count[HG_ENTITY]);
    uint32_t *items = (uint32_t *) lists.items;

    for (uint32_t at = 0; at < lists.starts[history->cut.count[HG_ENTITY]]; at++)
        items[at] = history->docs[items[at]];
    return lists;
}
