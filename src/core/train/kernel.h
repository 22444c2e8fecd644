/* One step of skip-gram: a block of input words against its contexts and noise words. */
#ifndef HG_KERNEL_H
#define HG_KERNEL_H

#include "core/math/matrix.h"

/* The input words of a block. */
#define HG_BLOCK_WORDS HG_LINE_FLOATS
/* The outputs of a block are a multiple of this. */
#define HG_TILE_ROWS 8

/* A row of the model, which moves by `rate` times its gradient. A block may hold a row several times. */
typedef struct HgBlockRow
{
    float *vector;
    float rate;
} HgBlockRow;

typedef struct HgBlock
{
    HgBlockRow inputs[HG_BLOCK_WORDS];
    /* Contexts, which the inputs move towards, and then noise. */
    HgBlockRow *outputs;
    size_t output_count;
    size_t context_count;
    /* For each output, the weight of its pair with each input. The step overwrites it. */
    HgMatrix weights;
    /* Scratch: the inputs as they were before the step, and their transpose. */
    HgMatrix copy;
    HgMatrix transposed;
} HgBlock;

typedef void (*HgKernel)(const HgBlock *block);

/* The kernels that this processor can run, fastest first, and then NULL. */
extern const HgKernel *hg_kernels(void);

#endif
