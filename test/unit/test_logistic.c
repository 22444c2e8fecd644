/* Logistic regression against the gradient of its loss. */
#include "core/base/hash.h"
#include "core/math/logistic.h"

#include "fixtures.h"

typedef enum Labels
{
    NOISY,
    SEPARABLE,
    ALL_FALSE,
    LABEL_KINDS
} Labels;

/* The last two columns are equal, which only the penalty makes solvable. */
static HgExamples
random_examples(HgArena *arena, uint64_t *seed, size_t count, Labels kind, double scale)
{
    size_t width = 2 + hg_random_below(seed, 8);
    double *features = hg_new(arena, double, (count * width));
    bool *labels = hg_new(arena, bool, count);

    for (size_t row = 0; row < count; row++)
    {
        double *x = features + row * width;
        double noise = kind == NOISY ? scale * hg_unit_interval(hg_random(seed)) : 0;

        for (size_t i = 0; i + 1 < width; i++)
            x[i] = scale * pow(2 * hg_unit_interval(hg_random(seed)) - 0.8, 3);
        x[width - 1] = x[width - 2];
        labels[row] = kind != ALL_FALSE && x[0] > noise;
    }
    return (HgExamples){.count = count, .width = width, .features = features, .labels = labels};
}

/* The loss is strictly convex, so this makes them its only minimum. */
static void
assert_gradient_vanishes(const HgExamples *examples, double penalty, const double *weights)
{
    for (size_t i = 0; i < examples->width; i++)
    {
        double slope = penalty * weights[i];
        double size = fabs(slope);

        for (size_t row = 0; row < examples->count; row++)
        {
            const double *x = examples->features + row * examples->width;
            double logit = 0;

            for (size_t j = 0; j < examples->width; j++)
                logit += weights[j] * x[j];

            double part = ((1 + tanh(logit / 2)) / 2 - examples->labels[row]) * x[i];

            slope += part;
            size += fabs(part);
        }
        assert_true(fabs(slope) <= 1e-6 * size + 1e-12);
    }
}

static void
the_weights_minimise_the_penalised_loss(void **state)
{
    static const size_t counts[] = {0, 1, 5, 255, 256, 257, 2000};
    static const double sizes[] = {1e-3, 1, 100};
    uint64_t seed = 1;

    for (size_t count = 0; count < HG_LENGTH(counts); count++)
    {
        for (size_t trial = 0; trial < 9 * LABEL_KINDS; trial++)
        {
            HgExamples examples = random_examples(*state, &seed, counts[count], trial / 9, sizes[trial % 3]);
            double penalty = sizes[trial / 3 % 3];

            assert_gradient_vanishes(&examples, penalty, hg_fit_logistic(*state, &examples, penalty));
        }
    }
}

static void
the_sigmoid_saturates_without_nan(void **state)
{
    assert_true(hg_sigmoid(-1e6) == 0 && hg_sigmoid(0) == 0.5 && hg_sigmoid(1e6) == 1);
}

int
main(void)
{
    const struct CMUnitTest tests[] = {
        with_arena(the_weights_minimise_the_penalised_loss),
        with_arena(the_sigmoid_saturates_without_nan),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
