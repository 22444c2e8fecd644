#include "core/eval/metrics.h"

#include <math.h>

#include "core/base/best.h"
#include "core/base/sort.h"

double
hg_drop_outranked(HgArena *scratch, HgOutcome *outcomes, size_t *count, uint32_t k)
{
    HgBest best = hg_best_in(hg_new(scratch, HgEntry, k), k);
    size_t kept = 0;

    for (size_t i = 0; i < *count; i++)
        if (hg_may_enter(&best, outcomes[i].score))
        {
            hg_poll();
            hg_offer(&best, outcomes[i].score, i);
        }
    for (size_t i = 0; i < *count; i++)
    {
        outcomes[kept] = outcomes[i];
        kept += hg_may_enter(&best, outcomes[kept].score);
    }
    hg_free(best.entries);
    *count = kept;
    return best.floor;
}

HgTies
hg_ties(HgArena *arena, const HgOutcome *outcomes, size_t count)
{
    HgKeyed *ranked = hg_new(arena, HgKeyed, count);
    HgTies ties = {.size = count};
    size_t distinct = 0;

    for (size_t i = 0; i < count; i++)
    {
        hg_poll_at(i);
        ranked[i] = (HgKeyed){hg_descending_key(outcomes[i].score), outcomes[i].label};
    }
    hg_sort_keyed(arena, ranked, count);
    for (size_t i = 0; i < count; i++)
        distinct += i == 0 || ranked[i].key != ranked[i - 1].key;
    ties.groups = hg_new0(arena, HgTie, distinct);
    for (size_t i = 0; i < count; i++)
    {
        hg_poll_at(i);
        ties.count += i == 0 || ranked[i].key != ranked[i - 1].key;
        ties.groups[ties.count - 1].size++;
        ties.groups[ties.count - 1].positives += ranked[i].id;
        ties.positives += ranked[i].id;
    }
    hg_free(ranked);
    hg_poll();
    return ties;
}

static bool
has_of_each_class(const HgTies *ties, size_t least)
{
    return ties->positives >= least && ties->size - ties->positives >= least;
}

double
hg_auroc(const HgTies *ties)
{
    double positives_above = 0;
    double ordered_pairs = 0;

    if (!has_of_each_class(ties, 1))
        return NAN;
    for (const HgTie *tie = ties->groups; tie < ties->groups + ties->count; tie++)
    {
        ordered_pairs +=
            (double) (tie->size - tie->positives) * (positives_above + (double) tie->positives / 2);
        positives_above += (double) tie->positives;
    }
    return ordered_pairs / (positives_above * (double) (ties->size - ties->positives));
}

/* Each outcome has its own AUROC against the other class. The error comes from their spread in each class. */
double
hg_auroc_se(const HgTies *ties)
{
    double auroc = hg_auroc(ties);
    double positives = (double) ties->positives;
    double negatives = (double) (ties->size - ties->positives);
    double positives_above = 0;
    double negatives_below = negatives;
    double positive_squares = 0;
    double negative_squares = 0;

    hg_poll();
    if (!has_of_each_class(ties, 2))
        return NAN;
    for (const HgTie *tie = ties->groups; tie < ties->groups + ties->count; tie++)
    {
        double tied_positives = (double) tie->positives;
        double tied_negatives = (double) (tie->size - tie->positives);
        double positive_gap = (negatives_below - tied_negatives / 2) / negatives - auroc;
        double negative_gap = (positives_above + tied_positives / 2) / positives - auroc;

        positive_squares += tied_positives * positive_gap * positive_gap;
        negative_squares += tied_negatives * negative_gap * negative_gap;
        positives_above += tied_positives;
        negatives_below -= tied_negatives;
    }
    return sqrt(positive_squares / (positives * (positives - 1)) +
                negative_squares / (negatives * (negatives - 1)));
}

double
hg_precision_at(const HgTies *ties, size_t k)
{
    size_t places = HG_MIN(k, ties->size);
    double hits = 0;

    if (places == 0)
        return NAN;
    for (size_t i = 0, left = places; left > 0; i++)
    {
        HgTie tie = ties->groups[i];
        size_t taken = HG_MIN(left, tie.size);

        hits += (double) tie.positives * (double) taken / (double) tie.size;
        left -= taken;
    }
    return hits / (double) places;
}

/* The expected sum of the precisions at a group's positives, given how many outcomes and hits precede it. */
static double
precision_sum(HgTie tie, size_t above, size_t hits_above)
{
    /* Given a positive at one place of the group, the chance of one at any other. */
    double other_positive = tie.size > 1 ? (double) (tie.positives - 1) / (double) (tie.size - 1) : 0;
    double sum = 0;

    for (size_t place = 0; place < tie.size; place++)
        sum += ((double) (hits_above + 1) + (double) place * other_positive) / (double) (above + place + 1);
    return sum * (double) tie.positives / (double) tie.size;
}

double
hg_average_precision(const HgTies *ties)
{
    size_t above = 0;
    size_t hits_above = 0;
    double sum = 0;

    if (!has_of_each_class(ties, 1))
        return NAN;
    for (const HgTie *tie = ties->groups; tie < ties->groups + ties->count; tie++)
    {
        hg_poll_at((size_t) (tie - ties->groups));
        if (tie->positives > 0)
            sum += precision_sum(*tie, above, hits_above);
        above += tie->size;
        hits_above += tie->positives;
    }
    return sum / (double) ties->positives;
}
