/* The ranking metrics against their textbook definitions. */
#include <math.h>

#include "core/base/hash.h"
#include "core/eval/metrics.h"

#include "fixtures.h"

#define MOST_OUTCOMES 7
#define TOP 3

#define assert_close(a, b) assert_true(fabs((a) - (b)) < 1e-12)

/* Sums of the textbook metrics over every order that the scores allow. */
typedef struct Orders
{
    double count;
    double auroc;
    double precision;
    double average_precision;
} Orders;

static void
add_order(Orders *orders, const HgOutcome *ranked, size_t count)
{
    double hits = 0;
    double pairs = 0;
    double precisions = 0;

    for (size_t i = 0; i < count; i++)
    {
        hits += ranked[i].label;
        if (ranked[i].label)
            precisions += hits / (double) (i + 1);
        else
            pairs += hits;
        if (i + 1 == HG_MIN(TOP, count))
            orders->precision += hits / (double) (i + 1);
    }
    orders->auroc += pairs / (hits * ((double) count - hits));
    orders->average_precision += precisions / hits;
    orders->count++;
}

static void
swap(HgOutcome *a, HgOutcome *b)
{
    HgOutcome first = *a;

    *a = *b;
    *b = first;
}

static void
add_orders(Orders *orders, HgOutcome *outcomes, size_t placed, size_t count)
{
    if (placed == count)
        add_order(orders, outcomes, count);
    for (size_t i = placed; i < count; i++)
    {
        swap(&outcomes[placed], &outcomes[i]);
        if (placed == 0 || isnan(outcomes[placed].score) ||
            outcomes[placed - 1].score >= outcomes[placed].score)
            add_orders(orders, outcomes, placed + 1, count);
        swap(&outcomes[placed], &outcomes[i]);
    }
}

static void
ties_count_as_the_mean_over_their_orders(void **state)
{
    static const double scores[] = {NAN, -INFINITY, -0.0, 0.0, 1, INFINITY};
    uint64_t seed = 1;

    for (int trial = 0; trial < 500; trial++)
    {
        HgOutcome outcomes[MOST_OUTCOMES];
        size_t count = 2 + hg_random_below(&seed, MOST_OUTCOMES - 1);
        Orders orders = {0};

        for (size_t i = 0; i < count; i++)
            outcomes[i] = (HgOutcome){PICK(&seed, scores), i < 2 ? i : hg_random_below(&seed, 2)};

        HgTies ties = hg_ties(*state, outcomes, count);

        add_orders(&orders, outcomes, 0, count);
        assert_close(hg_auroc(&ties), orders.auroc / orders.count);
        assert_close(hg_precision_at(&ties, TOP), orders.precision / orders.count);
        assert_close(hg_average_precision(&ties), orders.average_precision / orders.count);
    }
}

static void
standard_error_is_delongs(void **state)
{
    /* The positives beat 1 and 1/2 of the negatives, which lose to 1/2, 3/4 and 1 of the positives. */
    const HgOutcome outcomes[] = {{4, true}, {3, false}, {2, true}, {2, false}, {1, false}};
    HgTies ties = hg_ties(*state, outcomes, HG_LENGTH(outcomes));

    assert_close(hg_auroc(&ties), 0.75);
    assert_close(hg_auroc_se(&ties), sqrt(0.125 / 2 + 0.0625 / 3));
}

static void
metrics_need_their_classes(void **state)
{
    const HgOutcome outcomes[] = {{2, true}, {3, true}, {1, false}};
    HgTies none = hg_ties(*state, outcomes, 0);
    HgTies positives = hg_ties(*state, outcomes, 2);
    HgTies one_negative = hg_ties(*state, outcomes, 3);

    assert_true(isnan(hg_precision_at(&none, 5)));
    assert_true(isnan(hg_precision_at(&positives, 0)));
    assert_close(hg_precision_at(&positives, SIZE_MAX), 1);
    assert_true(isnan(hg_auroc(&positives)));
    assert_true(isnan(hg_average_precision(&positives)));
    assert_true(isnan(hg_auroc_se(&one_negative)));
}

int
main(void)
{
    const struct CMUnitTest tests[] = {
        with_arena(ties_count_as_the_mean_over_their_orders),
        with_arena(standard_error_is_delongs),
        with_arena(metrics_need_their_classes),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
