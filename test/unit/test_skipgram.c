/* Skip-gram against the optimum of its loss, and the parts that it is made of. */
#include <math.h>

#include "core/base/hash.h"
#include "core/math/vector.h"
#include "core/train/kernel.h"
#include "core/train/sampler.h"
#include "core/train/sketches.h"
#include "core/train/skipgram.h"

#include "fixtures.h"

#define OUTPUTS 24
#define CONTEXTS 10
#define SENTENCES 6000
#define SENTENCE_WORDS 11

static HgArena *arena;

static HgMatrix
random_matrix(uint32_t rows, uint32_t columns, uint64_t seed)
{
    HgMatrix matrix = hg_matrix(arena, rows, columns);

    hg_matrix_randomize(&matrix, 1, seed);
    return matrix;
}

/* The block names rows more than once, as text does. */
static void
check_kernel(HgKernel kernel, uint32_t dimensions)
{
    HgWordVectors old = {random_matrix(12, dimensions, 1), random_matrix(20, dimensions, 2)};
    HgWordVectors expected = {random_matrix(12, dimensions, 1), random_matrix(20, dimensions, 2)};
    HgWordVectors model = {random_matrix(12, dimensions, 1), random_matrix(20, dimensions, 2)};
    HgBlock block = {.outputs = (HgBlockRow[OUTPUTS]){{0}},
                     .output_count = OUTPUTS,
                     .context_count = CONTEXTS,
                     .weights = random_matrix(OUTPUTS, HG_BLOCK_WORDS, 3),
                     .copy = hg_matrix(arena, HG_BLOCK_WORDS, dimensions),
                     .transposed = hg_matrix(arena, dimensions, HG_BLOCK_WORDS)};

    for (size_t o = 0; o < OUTPUTS; o++)
        for (size_t i = 0; i < HG_BLOCK_WORDS; i++)
        {
            const float *input = hg_matrix_row(&old.input, i % 12);
            const float *output = hg_matrix_row(&old.output, o % 20);
            float error = (float) ((o < CONTEXTS) - 1 / (1 + exp(-hg_dot(input, output, dimensions))));
            float gradient = hg_matrix_row(&block.weights, o)[i] * error;

            block.inputs[i] = (HgBlockRow){hg_matrix_row(&model.input, i % 12), 0.01F * (float) i};
            block.outputs[o] = (HgBlockRow){hg_matrix_row(&model.output, o % 20), 0.01F * (float) o};
            for (size_t d = 0; d < dimensions; d++)
            {
                hg_matrix_row(&expected.input, i % 12)[d] += block.inputs[i].rate * gradient * output[d];
                hg_matrix_row(&expected.output, o % 20)[d] += block.outputs[o].rate * gradient * input[d];
            }
        }
    kernel(&block);
    for (size_t c = 0; c < 12 * model.input.stride; c++)
        assert_true(fabsf(model.input.cells[c] - expected.input.cells[c]) < 1e-3);
    for (size_t c = 0; c < 20 * model.output.stride; c++)
        assert_true(fabsf(model.output.cells[c] - expected.output.cells[c]) < 1e-3);
}

static void
every_kernel_follows_the_gradient(void **state)
{
    static const uint32_t dimensions[] = {1, 3, 16, 17, 48, 200};

    for (const HgKernel *kernel = hg_kernels(); *kernel; kernel++)
        for (size_t i = 0; i < HG_LENGTH(dimensions); i++)
            check_kernel(*kernel, dimensions[i]);
}

static void
sampler_draws_by_weight(void **state)
{
    const double shares[] = {0.5, 0, 0.01, 0.29, 0.2};
    HgSampler sampler = hg_sampler(arena, (double[]){50, 0, 1, 29, 20}, 5);
    double drawn[5] = {0};

    for (uint64_t i = 0; i < 1 << 16; i++)
        drawn[hg_sample(&sampler, i << 48)] += 0x1p-16;
    for (size_t i = 0; i < 5; i++)
        assert_true(fabs(drawn[i] - shares[i]) < 1e-4);
}

/* Of the sets 0 .. a - 1 and a - shared .. a - shared + b - 1. */
static double
estimated_jaccard(uint32_t a, uint32_t b, uint32_t shared)
{
    uint32_t *items = hg_new(arena, uint32_t, a + b);
    HgLists lists = {(uint32_t[]){0, a, a + b}, items};
    HgSketch sketches[2];
    float weight = 1;

    for (uint32_t i = 0; i < a + b; i++)
        items[i] = i < a ? i : i - shared;
    hg_sketch(&sketches[0], lists, (HgIds){(uint32_t[]){0, 0}, 2});
    hg_sketch(&sketches[1], lists, (HgIds){(uint32_t[]){1}, 1});
    hg_apply_jaccard(sketches, 0, (uint32_t[]){1}, 1, &weight);
    return weight;
}

static void
sketches_estimate_jaccard(void **state)
{
    static const uint32_t cases[][3] = {{40, 40, 40},       {40, 40, 20},          {300, 100, 50},
                                        {5000, 5000, 500},  {90000, 90000, 60000}, {200000, 20000, 20000},
                                        {100000, 100000, 0}};

    for (size_t i = 0; i < HG_LENGTH(cases); i++)
    {
        const uint32_t *sizes = cases[i];
        double exact = (double) sizes[2] / (sizes[0] + sizes[1] - sizes[2]);
        double standard_error = sqrt(exact * (1 - exact) / HG_SKETCH_BINS);

        assert_true(fabs(estimated_jaccard(sizes[0], sizes[1], sizes[2]) - exact) <
                    3 * standard_error + 0.02);
    }
    assert_in_range(estimated_jaccard(100000, 10, 10) * 1e6, 30, 130);
    assert_true(estimated_jaccard(0, 10, 0) == 0);
}

/* A sentence draws on the words of one topic: the even ones or the odd ones. */
static size_t
load_all(void *source, size_t part)
{
    return SENTENCES;
}

static void
read_topic(const void *vocabulary, size_t sentence, HgArena *words_arena, HgIdVec *words)
{
    uint64_t state = sentence;

    for (int i = 0; i < SENTENCE_WORDS; i++)
        hg_push(words_arena, words,
                (uint32_t) (sentence % 2) + 2 * hg_random_below(&state, *(const uint32_t *) vocabulary / 2));
}

static HgWordVectors
learn_topics(uint32_t vocabulary, HgSkipgramOptions options)
{
    uint64_t *frequencies = hg_new(arena, uint64_t, vocabulary);

    for (uint32_t word = 0; word < vocabulary; word++)
        frequencies[word] = SENTENCES * SENTENCE_WORDS / vocabulary;
    return hg_skipgram(
        arena, &(HgSentences){SENTENCES, 1, vocabulary, frequencies, load_all, read_topic, &vocabulary},
        &options);
}

static const HgSkipgramOptions usual = {
    .dimensions = 20, .window = 5, .negative = 5, .epochs = 4, .threads = 1};

static double
product(const HgWordVectors *model, uint32_t input, uint32_t output)
{
    return hg_dot(hg_matrix_row(&model->input, input), hg_matrix_row(&model->output, output),
                  model->input.columns);
}

/* The loss is least where a product is ln(P(context | word) / (negative * P(context))). */
static void
reaches_the_optimum_of_the_loss(void **state)
{
    HgSkipgramOptions options = usual;

    for (uint32_t vocabulary = 2; vocabulary <= 32; vocabulary *= 4)
        for (options.threads = 1; options.threads <= 2; options.threads++)
        {
            HgWordVectors model = learn_topics(vocabulary, options);
            /* A thread that was held up may apply one stale step at the very end. */
            double tolerance = options.threads == 1 ? 0.3 : 2.5;

            for (uint32_t a = 0; a < vocabulary; a++)
                for (uint32_t b = 0; b < vocabulary; b++)
                    assert_true(a % 2 == b % 2
                                    ? fabs(product(&model, a, b) - log(2.0 / options.negative)) < tolerance
                                    : product(&model, a, b) < -4);
        }
}

static void
stays_finite_under_extreme_settings(void **state)
{
    HgWordVectors model = learn_topics(
        2, (HgSkipgramOptions){.dimensions = 1, .window = 1000, .negative = 1000, .epochs = 1, .threads = 1});

    assert_true(fabs(product(&model, 0, 0)) < 30);
}

static void
one_seed_gives_one_result(void **state)
{
    HgSkipgramOptions options = usual;
    HgWordVectors first = learn_topics(8, options);

    assert_memory_equal(first.output.cells, learn_topics(8, options).output.cells, hg_matrix_bytes(8, 20));
    options.seed++;
    assert_memory_not_equal(first.output.cells, learn_topics(8, options).output.cells,
                            hg_matrix_bytes(8, 20));
}

/* Pairs of a word with itself count 4 times as much as others. */
static void
favor_repeats(const void *scale, uint32_t word, const uint32_t *others, size_t count, float *weights)
{
    for (size_t i = 0; i < count; i++)
        weights[i] *= *(const float *) scale * (float) (others[i] == word ? 4 : 1);
}

static void
weights_count_by_their_ratios(void **state)
{
    HgSkipgramOptions options = usual;

    options.weights = &(HgPairWeights){favor_repeats, &(float){1e-6F}};

    HgWordVectors model = learn_topics(8, options);

    assert_true(fabs(product(&model, 0, 0) - product(&model, 0, 2) - log(4)) < 0.3);
}

static void
learn_with_nan(void *argument)
{
    HgSkipgramOptions options = usual;

    options.weights = &(HgPairWeights){favor_repeats, &(float){INFINITY}};
    learn_topics(8, options);
}

static void
divergence_is_an_error(void **state)
{
    HgMessage error;

    assert_false(hg_try(learn_with_nan, NULL, &error));
    assert_string_equal(error.text, "training diverged");
}

int
main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kernel_follows_the_gradient),
        cmocka_unit_test(sampler_draws_by_weight),
        cmocka_unit_test(sketches_estimate_jaccard),
        cmocka_unit_test(reaches_the_optimum_of_the_loss),
        cmocka_unit_test(stays_finite_under_extreme_settings),
        cmocka_unit_test(one_seed_gives_one_result),
        cmocka_unit_test(weights_count_by_their_ratios),
        cmocka_unit_test(divergence_is_an_error),
    };

    arena = hg_arena_create(NULL);

    int failures = cmocka_run_group_tests(tests, NULL, NULL);

    hg_arena_destroy(arena);
    return failures;
}
