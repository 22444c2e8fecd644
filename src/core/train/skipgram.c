/*
 * The loss is word2vec's. What differs is how its gradient is sampled, so that a step is a matrix product:
 *
 * - A step takes a block of neighbouring words as inputs. A pair counts by the chance that it would lie in
 *   the window, which word2vec shrinks at random.
 * - The block shares its noise words. Each counts for an input in proportion to that input's pairs, so that a
 *   pair meets `negative` noise words' worth of gradient.
 *
 * Threads update the model without locks, as in word2vec.
 */
#include "core/train/skipgram.h"

#include <math.h>
#include <stdatomic.h>

#include "core/base/hash.h"
#include "core/base/threads.h"
#include "core/math/vector.h"
#include "core/train/kernel.h"
#include "core/train/sampler.h"

/* The noise words that a block draws, for each of `negative`. With fewer, analogies suffer. */
#define NOISE_PER_NEGATIVE 4
/* The most that a row's rate times its load may be. A rare word's output is the first to suffer from more. */
#define MAX_OUTPUT_STEP 0.5F
#define MAX_INPUT_STEP 4.0F
#define FIRST_RATE 0.025
/* About this many words make one piece of work. */
#define BATCH_WORDS 4096
/* Rows whose numbers collide here share their limit, which does no harm. */
#define LOAD_SLOTS 4096
/* The batches from which the mean weight of a pair is estimated. */
#define SAMPLED_BATCHES 64
/* No useful vector is this long. */
#define MAX_LENGTH 1e4
/* 2^64 over the golden ratio: its multiples spread evenly. */
#define GOLDEN_STEP 0x9E3779B97F4A7C15U

/* One thread's state. */
typedef struct Learner
{
    /* The words of a batch that were not thinned out, and the sentence of each. */
    HgIdVec words;
    HgIdVec sentences;
    uint64_t noise_state;
    HgBlock block;
    uint32_t *output_words;
    /* For the rows that fill up a block. It stays zero. */
    float *spare_row;
    /* The weight of the pairs of each input. */
    float pairs[HG_BLOCK_WORDS];
    float loads[LOAD_SLOTS];
} Learner;

typedef struct Training
{
    HgArena *arena;
    const HgSentences *sentences;
    const HgSkipgramOptions *options;
    HgWordVectors model;
    HgKernel kernel;
    HgSampler noise;
    size_t noise_count;
    /* A word is kept if 32 random bits are no more than this. */
    uint32_t *keep;
    /* The weight of a pair by distance; index 0 is the farthest to the left that a block can hold. */
    float *window_weights;
    size_t reach;
    double total_words;
    size_t batch_sentences;
    /* Of the part at hand: its sentences, shuffled, and the batches of all parts before it. */
    HgIdVec order;
    size_t earlier_batches;
    Learner *learners;
    /* It sets the rate, so that a thread that was held up does not come back with an early one. */
    atomic_size_t finished_sentences;
} Training;

static size_t
whole_tiles(size_t rows)
{
    return (rows + HG_TILE_ROWS - 1) / HG_TILE_ROWS * HG_TILE_ROWS;
}

static size_t
noise_count(const HgSkipgramOptions *options)
{
    return whole_tiles((size_t) NOISE_PER_NEGATIVE * options->negative);
}

static size_t
most_outputs(const HgSkipgramOptions *options)
{
    return whole_tiles(HG_BLOCK_WORDS + 2 * (size_t) options->window + noise_count(options));
}

size_t
hg_skipgram_bytes(uint32_t vocabulary, const HgSkipgramOptions *options)
{
    size_t learner = sizeof(Learner) + 3 * hg_matrix_bytes(HG_BLOCK_WORDS, options->dimensions) +
                     2 * hg_matrix_bytes(most_outputs(options), HG_BLOCK_WORDS);
    /* A word has an entry in `keep`, a noise weight, and a slot and a place in the sampler's stacks. */
    size_t word = sizeof(uint32_t) + sizeof(double) + sizeof(HgSamplerSlot) + sizeof(uint32_t);

    return 2 * hg_matrix_bytes(vocabulary, options->dimensions) + vocabulary * word +
           options->threads * learner;
}

static void
prepare_words(Training *training)
{
    const HgSentences *sentences = training->sentences;
    double *noise = hg_new(training->arena, double, sentences->vocabulary);

    for (uint32_t word = 0; word < sentences->vocabulary; word++)
        training->total_words += (double) sentences->frequencies[word];
    training->keep = hg_new(training->arena, uint32_t, sentences->vocabulary);
    for (uint32_t word = 0; word < sentences->vocabulary; word++)
    {
        double frequency = (double) sentences->frequencies[word];
        double ratio = training->options->sample * training->total_words / frequency;

        noise[word] = pow(frequency, 0.75);
        training->keep[word] = (uint32_t) (UINT32_MAX * (ratio > 0 ? fmin(1, sqrt(ratio) + ratio) : 1));
    }
    training->noise = hg_sampler(training->arena, noise, sentences->vocabulary);
    training->noise_count = noise_count(training->options);
    hg_free(noise);
}

static void
prepare_window(Training *training)
{
    size_t window = training->options->window;

    training->reach = window + HG_BLOCK_WORDS;
    training->window_weights = hg_new0(training->arena, float, 2 * training->reach + 1);
    for (size_t distance = 1; distance <= window; distance++)
        training->window_weights[training->reach - distance] =
            training->window_weights[training->reach + distance] =
                (float) (window + 1 - distance) / (float) window;
}

/* Returns the number of its batches. */
static size_t
load_part(Training *training, size_t part)
{
    size_t count = training->sentences->load(training->sentences->source, part);
    uint64_t state = training->options->seed + part;
    HgIdVec *order = &training->order;

    order->count = 0;
    for (uint32_t i = 0; i < count; i++)
    {
        uint32_t other = hg_random_below(&state, i + 1);

        hg_push(training->arena, order, i);
        order->items[i] = order->items[other];
        order->items[other] = i;
    }
    return (count + training->batch_sentences - 1) / training->batch_sentences;
}

static void
prepare_learner(const Training *training, Learner *learner)
{
    HgArena *arena = training->arena;
    uint32_t dimensions = training->options->dimensions;
    uint32_t outputs = (uint32_t) most_outputs(training->options);

    learner->block.outputs = hg_new(arena, HgBlockRow, outputs);
    learner->block.weights = hg_matrix(arena, outputs, HG_BLOCK_WORDS);
    learner->block.copy = hg_matrix(arena, HG_BLOCK_WORDS, dimensions);
    learner->block.transposed = hg_matrix(arena, dimensions, HG_BLOCK_WORDS);
    learner->output_words = hg_new(arena, uint32_t, outputs);
    learner->spare_row = hg_matrix(arena, 1, dimensions).cells;
}

/* A block's worth of padding follows the words, in a sentence of its own. Returns the sentences read. */
static size_t
read_batch(const Training *training, Learner *learner, size_t batch)
{
    const HgSentences *sentences = training->sentences;
    size_t first = batch * training->batch_sentences;
    size_t end = HG_MIN(first + training->batch_sentences, training->order.count);
    size_t number = training->earlier_batches + batch;
    uint64_t state = XXH3_64bits_withSeed(&number, sizeof number, training->options->seed);
    HgIdVec *words = &learner->words;

    words->count = learner->sentences.count = 0;
    for (size_t s = first; s < end; s++)
    {
        size_t kept = words->count;

        sentences->read(sentences->source, training->order.items[s], training->arena, words);
        hg_reserve(training->arena, &learner->sentences, words->count - kept + HG_BLOCK_WORDS);
        for (size_t i = kept; i < words->count; i++)
        {
            uint32_t word = words->items[i];

            words->items[kept] = word;
            learner->sentences.items[kept] = (uint32_t) s;
            kept += (uint32_t) hg_random(&state) <= training->keep[word];
        }
        words->count = learner->sentences.count = kept;
    }
    hg_reserve(training->arena, words, HG_BLOCK_WORDS);
    for (size_t i = words->count; i < words->count + HG_BLOCK_WORDS; i++)
        words->items[i] = learner->sentences.items[i] = HG_NONE;
    return end - first;
}

/* Adds an output whose weights are in place. Its rate is its load until limit_rates has run. */
static inline void
add_output(const Training *training, Learner *learner, uint32_t word, float load)
{
    HgBlock *block = &learner->block;

    learner->output_words[block->output_count] = word;
    block->outputs[block->output_count++] = (HgBlockRow){hg_matrix_row(&training->model.output, word), load};
}

/* Starts the block whose first input is word `start` of the batch. Returns the weight of all its pairs. */
static HG_VECTORISED float
add_contexts(const Training *training, Learner *learner, size_t start)
{
    const HgPairWeights *weighting = training->options->weights;
    const uint32_t *sentences = learner->sentences.items;
    size_t window = training->options->window;
    size_t end = HG_MIN(start + HG_BLOCK_WORDS + window, learner->words.count);
    float total = 0;

    learner->block.output_count = 0;
    memset(learner->pairs, 0, sizeof learner->pairs);
    for (size_t position = start - HG_MIN(start, window); position < end; position++)
    {
        const float *window_weights = training->window_weights + (training->reach + start - position);
        float *restrict weights = hg_matrix_row(&learner->block.weights, learner->block.output_count);
        float load = 0;

        for (size_t i = 0; i < HG_BLOCK_WORDS; i++)
            weights[i] = window_weights[i] * (float) (sentences[start + i] == sentences[position]);
        if (weighting)
            weighting->apply(weighting->source, learner->words.items[position], learner->words.items + start,
                             HG_BLOCK_WORDS, weights);
        for (size_t i = 0; i < HG_BLOCK_WORDS; i++)
        {
            learner->pairs[i] += weights[i];
            load += weights[i];
        }
        if (load != 0)
            add_output(training, learner, learner->words.items[position], load);
        total += load;
    }
    learner->block.context_count = learner->block.output_count;
    return total;
}

/* It draws a few more if that fills the last tile. */
static HG_VECTORISED void
add_noise(const Training *training, Learner *learner, float pairs)
{
    HgBlock *block = &learner->block;
    size_t end = whole_tiles(block->context_count + training->noise_count);
    float share = (float) training->options->negative / (float) (end - block->context_count);

    while (block->output_count < end)
    {
        float *restrict weights = hg_matrix_row(&block->weights, block->output_count);

        for (size_t i = 0; i < HG_BLOCK_WORDS; i++)
            weights[i] = learner->pairs[i] * share;
        /* Evenly spread draws give each word its due much sooner than independent ones. */
        learner->noise_state += GOLDEN_STEP;
        add_output(training, learner, hg_sample(&training->noise, learner->noise_state), pairs * share);
    }
}

static void
add_inputs(const Training *training, Learner *learner, const uint32_t *words)
{
    for (size_t i = 0; i < HG_BLOCK_WORDS; i++)
        learner->block.inputs[i] = (HgBlockRow){
            words[i] == HG_NONE ? learner->spare_row : hg_matrix_row(&training->model.input, words[i]),
            learner->pairs[i] * (float) (1 + training->options->negative)};
}

/*
 * Replaces each row's load, the weight of its pairs, with its rate. A block's gradients are all taken before
 * any is applied, so a noise word, or a word that fills much of the block, would overshoot at the first rate.
 */
static void
limit_rates(float *loads, HgBlockRow *rows, const uint32_t *words, size_t count, float rate, float max_step)
{
    for (size_t i = 0; i < count; i++)
        loads[words[i] % LOAD_SLOTS] += rows[i].rate;
    for (size_t i = 0; i < count; i++)
    {
        float load = loads[words[i] % LOAD_SLOTS];

        rows[i].rate = rate * load > max_step ? max_step / load : rate;
    }
    for (size_t i = 0; i < count; i++)
        loads[words[i] % LOAD_SLOTS] = 0;
}

static void
learn_block(const Training *training, Learner *learner, size_t start, float rate)
{
    HgBlock *block = &learner->block;
    const uint32_t *words = learner->words.items + start;
    float pairs = add_contexts(training, learner, start);

    if (pairs == 0)
        return;
    add_noise(training, learner, pairs);
    add_inputs(training, learner, words);
    limit_rates(learner->loads, block->inputs, words, HG_BLOCK_WORDS, rate, MAX_INPUT_STEP);
    limit_rates(learner->loads, block->outputs, learner->output_words, block->output_count, rate,
                MAX_OUTPUT_STEP);
    training->kernel(block);
}

static void
learn_batch(void *shared, int worker, size_t batch, size_t end)
{
    Training *training = shared;
    const HgSkipgramOptions *options = training->options;
    Learner *learner = &training->learners[worker];
    double all = (double) training->sentences->count * options->epochs;
    double work = training->total_words * options->epochs;
    size_t sentences = read_batch(training, learner, batch);

    if (worker == 0 && options->progress)
        options->progress((double) training->finished_sentences / all * work, work);
    for (size_t start = 0; start < learner->words.count; start += HG_BLOCK_WORDS)
    {
        double done = (double) training->finished_sentences +
                      (double) (sentences * start) / (double) learner->words.count;

        hg_poll();
        learn_block(training, learner, start, (float) (FIRST_RATE * (1 - done / all)));
    }
    training->finished_sentences += sentences;
}

/* The weight of the pairs of some batches. */
static double
sampled_weight(const Training *training, size_t batches)
{
    Learner *learner = &training->learners[0];
    double total = 0;

    for (size_t batch = 0; batch < HG_MIN(SAMPLED_BATCHES, batches); batch++)
    {
        read_batch(training, learner, batch);
        for (size_t start = 0; start < learner->words.count; start += HG_BLOCK_WORDS)
        {
            hg_poll();
            total += add_contexts(training, learner, start);
        }
    }
    return total;
}

/* Scales the pairs' weights to a mean of 1, so that the learning rate keeps its meaning. */
static void
normalize_weights(Training *training)
{
    size_t batches = load_part(training, 0);
    HgSkipgramOptions plain_options = *training->options;
    Training plain = *training;

    plain_options.weights = NULL;
    plain.options = &plain_options;

    double weighted = sampled_weight(training, batches);
    float scale = weighted > 0 ? (float) (sampled_weight(&plain, batches) / weighted) : 1;

    for (size_t i = 0; i <= 2 * training->reach; i++)
        training->window_weights[i] *= scale;
}

/* Outputs start at zero, and stay there if no pair is ever drawn. */
static void
check_learned(const HgMatrix *vectors)
{
    double total = 0;

    for (uint32_t word = 0; word < vectors->rows; word++)
    {
        const float *vector = hg_matrix_row(vectors, word);
        double square = hg_dot(vector, vector, vectors->columns);

        hg_poll();
        if (!(square < MAX_LENGTH * MAX_LENGTH))
            hg_fail(HG_OUT_OF_RANGE, "Lower window_size or negative, or raise min_count.",
                    "training diverged");
        total += square;
    }
    if (total == 0)
        hg_fail(HG_BAD_PARAMETER, "Raise sample, or turn author_weighting off.",
                "no pair of words was left to learn from");
}

HgWordVectors
hg_skipgram(HgArena *arena, const HgSentences *sentences, const HgSkipgramOptions *options)
{
    Training training = {.sentences = sentences, .options = options, .kernel = hg_kernels()[0]};
    uint64_t state = options->seed;

    training.model.input = hg_matrix(arena, sentences->vocabulary, options->dimensions);
    training.model.output = hg_matrix(arena, sentences->vocabulary, options->dimensions);
    hg_matrix_randomize(&training.model.input, 0.5F / sqrtf((float) options->dimensions), hg_random(&state));

    training.arena = hg_arena_create(arena);
    prepare_words(&training);
    prepare_window(&training);
    training.batch_sentences = (size_t) ceil(BATCH_WORDS * (double) sentences->count / training.total_words);
    training.learners = hg_new0(training.arena, Learner, options->threads);
    for (int worker = 0; worker < options->threads; worker++)
    {
        prepare_learner(&training, &training.learners[worker]);
        training.learners[worker].noise_state = hg_random(&state);
    }
    if (options->weights)
        normalize_weights(&training);
    for (size_t turn = 0; turn < options->epochs * sentences->parts; turn++)
    {
        size_t batches = load_part(&training, turn % sentences->parts);

        hg_parallel_for(options->threads, batches, 1, learn_batch, &training);
        training.earlier_batches += batches;
    }
    hg_arena_destroy(training.arena);
    check_learned(&training.model.input);
    check_learned(&training.model.output);
    return training.model;
}
