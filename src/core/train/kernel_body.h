/*
 * The skip-gram step as three small matrix products. kernel.c includes this once for each instruction set,
 * after defining NAME(x), TARGET, LANES, TILE_WIDTH and MULTIPLY_ADD(vector, vector, vector).
 *
 * Each product multiplies a vector by one number at a time, so none needs a sum across lanes, and a tile's
 * sums stay in registers.
 */

#define Floats NAME(Floats)
#define Masks NAME(Masks)
#define sigmoid NAME(sigmoid)
#define score_tile NAME(score_tile)
#define move_part NAME(move_part)
#define move_tile NAME(move_tile)

#define VECTORS_PER_BLOCK (HG_BLOCK_WORDS / LANES)

typedef float Floats __attribute__((vector_size(LANES * sizeof(float)), may_alias));
typedef int32_t Masks __attribute__((vector_size(LANES * sizeof(float))));

/* Subtracting zero is exact, so this compiles to a broadcast. */
#define SPREAD(number) ((number) - (Floats){0})

/* 1 / (1 + e^-x), with e^|x| as the 16th power of a short series: within 0.0003 everywhere. */
static inline TARGET Floats
sigmoid(Floats x)
{
    Floats y = (Floats) ((Masks) x & INT32_MAX) * (1.0F / 16);
    Floats power = 1 + y * (1 + y * (0.5F + y * (1.0F / 6)));

#pragma GCC unroll 16
    for (int i = 0; i < 4; i++)
        power *= power;

    Floats below = 1 / (1 + power);
    Masks positive = x > 0;

    return (Floats) (((Masks) (1 - below) & positive) | ((Masks) below & ~positive));
}

/* Turns the weights of a tile of outputs into gradients. It fetches the next tile meanwhile. */
static inline TARGET void
score_tile(const HgBlock *block, size_t first, size_t part)
{
    const HgBlockRow *rows = block->outputs + first;
    const HgBlockRow *next = first + HG_TILE_ROWS < block->output_count ? rows + HG_TILE_ROWS : rows;
    const Floats *inputs = (const Floats *) block->transposed.cells + part;
    Floats *weights = (Floats *) hg_matrix_row(&block->weights, first) + part;
    Floats sums[HG_TILE_ROWS] = {{0}};

    for (size_t d = 0; d < block->copy.columns; d++)
    {
        __builtin_prefetch(next[d % HG_TILE_ROWS].vector + d, 1);
#pragma GCC unroll 16
        for (size_t r = 0; r < HG_TILE_ROWS; r++)
            sums[r] = MULTIPLY_ADD(SPREAD(rows[r].vector[d]), inputs[d * VECTORS_PER_BLOCK], sums[r]);
    }
#pragma GCC unroll 16
    for (size_t r = 0; r < HG_TILE_ROWS; r++)
        weights[r * VECTORS_PER_BLOCK] *= (float) (first + r < block->context_count) - sigmoid(sums[r]);
}

/*
 * Moves `width` vectors, from `offset` on, of each row r of a tile: by the sum over k of source k times
 * gradients[r * across + k * down].
 */
HG_SPECIALISED TARGET void
move_part(const HgBlockRow *rows, const HgBlockRow *sources, size_t source_count, const float *gradients,
          size_t across, size_t down, size_t offset, size_t width)
{
    Floats sums[HG_TILE_ROWS][TILE_WIDTH] = {{{0}}};

    for (size_t k = 0; k < source_count; k++)
    {
        const Floats *source = (const Floats *) sources[k].vector + offset;

#pragma GCC unroll 16
        for (size_t r = 0; r < HG_TILE_ROWS; r++)
#pragma GCC unroll 16
            for (size_t v = 0; v < width; v++)
                sums[r][v] = MULTIPLY_ADD(SPREAD(gradients[r * across + k * down]), source[v], sums[r][v]);
    }
#pragma GCC unroll 16
    for (size_t r = 0; r < HG_TILE_ROWS; r++)
    {
        Floats *row = (Floats *) rows[r].vector + offset;
        Floats rate = SPREAD(rows[r].rate);

#pragma GCC unroll 16
        for (size_t v = 0; v < width; v++)
            row[v] = MULTIPLY_ADD(rate, sums[r][v], row[v]);
    }
}

HG_SPECIALISED TARGET void
move_tile(const HgBlockRow *rows, const HgBlockRow *sources, size_t source_count, const float *gradients,
          size_t across, size_t down, size_t dimensions)
{
    size_t vectors = (dimensions + LANES - 1) / LANES;
    size_t offset = 0;

    for (; offset + TILE_WIDTH <= vectors; offset += TILE_WIDTH)
        move_part(rows, sources, source_count, gradients, across, down, offset, TILE_WIDTH);
    for (; offset < vectors; offset++)
        move_part(rows, sources, source_count, gradients, across, down, offset, 1);
}

static TARGET void
NAME(step)(const HgBlock *block)
{
    size_t dimensions = block->copy.columns;
    const float *gradients = block->weights.cells;
    const float *copy = block->copy.cells;
    float *restrict transposed = block->transposed.cells;
    size_t stride = block->copy.stride;
    HgBlockRow old_inputs[HG_BLOCK_WORDS];

    for (size_t i = 0; i < HG_BLOCK_WORDS; i++)
    {
        old_inputs[i].vector = hg_matrix_row(&block->copy, i);
        memcpy(old_inputs[i].vector, block->inputs[i].vector, stride * sizeof(float));
    }
    for (size_t d = 0; d < dimensions; d++)
#pragma GCC unroll 16
        for (size_t i = 0; i < HG_BLOCK_WORDS; i++)
            transposed[d * HG_BLOCK_WORDS + i] = copy[i * stride + d];

    for (size_t first = 0; first < block->output_count; first += HG_TILE_ROWS)
        for (size_t part = 0; part < VECTORS_PER_BLOCK; part++)
            score_tile(block, first, part);
    for (size_t first = 0; first < HG_BLOCK_WORDS; first += HG_TILE_ROWS)
        move_tile(block->inputs + first, block->outputs, block->output_count, gradients + first, 1,
                  HG_BLOCK_WORDS, dimensions);
    for (size_t first = 0; first < block->output_count; first += HG_TILE_ROWS)
        move_tile(block->outputs + first, old_inputs, HG_BLOCK_WORDS, gradients + first * HG_BLOCK_WORDS,
                  HG_BLOCK_WORDS, 1, dimensions);
}

#undef Floats
#undef Masks
#undef sigmoid
#undef score_tile
#undef move_part
#undef move_tile
#undef VECTORS_PER_BLOCK
#undef SPREAD
#undef NAME
#undef TARGET
#undef LANES
#undef TILE_WIDTH
#undef MULTIPLY_ADD
