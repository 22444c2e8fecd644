/* Skip-gram with negative sampling, over sentences of any kind. */
#ifndef HG_SKIPGRAM_H
#define HG_SKIPGRAM_H

#include "core/math/matrix.h"

/* Sentences are read again in each epoch, one part after another. Words are numbered from 0. */
typedef struct HgSentences
{
    size_t count;
    size_t parts;
    uint32_t vocabulary;
    /* How often each word occurs. */
    const uint64_t *frequencies;
    /* Returns how many sentences the part has. */
    size_t (*load)(void *source, size_t part);
    /* Appends the words of a sentence of that part. Several threads call it at once. */
    void (*read)(const void *source, size_t sentence, HgArena *arena, HgIdVec *words);
    void *source;
} HgSentences;

/* How much each pair of words counts. Only ratios matter. */
typedef struct HgPairWeights
{
    /* Multiplies each weight that is not 0 by that of the pair (word, others[i]). */
    void (*apply)(const void *source, uint32_t word, const uint32_t *others, size_t count, float *weights);
    const void *source;
} HgPairWeights;

typedef struct HgSkipgramOptions
{
    uint32_t dimensions;
    uint32_t window;
    uint32_t negative;
    uint32_t epochs;
    /* Words with more than about this share of the text are thinned out; 0 keeps all. */
    double sample;
    /* With one thread, a seed always gives the same vectors. */
    int threads;
    uint64_t seed;
    /* These may be NULL. Progress is counted in words. */
    const HgPairWeights *weights;
    HgProgress progress;
} HgSkipgramOptions;

/* One row for each word. */
typedef struct HgWordVectors
{
    HgMatrix input;
    HgMatrix output;
} HgWordVectors;

/* It fails if the vectors diverge. */
extern HgWordVectors hg_skipgram(HgArena *arena, const HgSentences *sentences,
                                 const HgSkipgramOptions *options);
/* What hg_skipgram allocates. */
extern size_t hg_skipgram_bytes(uint32_t vocabulary, const HgSkipgramOptions *options);

#endif
