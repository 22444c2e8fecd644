#include "core/corpus/years.h"

#include <math.h>

/* A partial year has under this share of the papers of the year before. */
#define PARTIAL_YEAR 0.75
/* The year of the export, and papers dated ahead of print. */
#define MOST_PARTIAL_YEARS 2
/* A field's first papers may be decades apart, but a mistyped century is further off. */
#define SUSPECT_HEAD_START 50

void
hg_warn_of_stray_years(const HgCut *all)
{
    const HgYear *years = all->corpus->years;

    if (all->years > 1 && years[1].year - years[0].year >= SUSPECT_HEAD_START &&
        years[0].count[HG_PAPER] < all->count[HG_PAPER] / 2)
        hg_notify(HG_WARNING, "If the year is mistyped, correct it. The paper counts before every cut-off.",
                  "the paper \"%.*s\" is dated %d, and the first after it %d",
                  HG_SHOWN(hg_key(all, HG_PAPER, 0)), years[0].year, years[1].year);
    for (uint32_t row = 1; row < all->years; row++)
    {
        bool is_straggler = years[row].year >= all->before;
        bool is_alone = row > 1 && all->count[HG_PAPER] - years[row - 1].count[HG_PAPER] == 1;

        if (years[row].year - years[row - 1].year < HG_LONG_PAUSE || !(is_straggler || is_alone))
            continue;
        hg_notify(HG_WARNING,
                  is_straggler ? "If the year is mistyped, correct it. It does not move the default cut-off."
                               : "If the year is mistyped, correct it. It moves the default cut-off.",
                  "the paper \"%.*s\" is dated %d, and the last before it %d",
                  HG_SHOWN(hg_key(all, HG_PAPER, years[row - 1].count[HG_PAPER])), years[row].year,
                  years[row - 1].year);
        return;
    }
}

/* The second condition allows for chance, in a corpus with few papers a year. */
static bool
is_partial(const HgCut *cut, int year)
{
    double papers = hg_year_paper_count(cut, year);
    double earlier = hg_year_paper_count(cut, year - 1);

    return papers < PARTIAL_YEAR * earlier && earlier - papers > 2 * sqrt(earlier + papers);
}

int
hg_whole_years_end(const HgCut *cut)
{
    HgCut settled = hg_settled_cut(cut);
    int end = settled.before;

    while (end > settled.before - MOST_PARTIAL_YEARS && is_partial(&settled, end - 1))
        end--;
    return end;
}
