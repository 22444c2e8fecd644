/*
 * Papers are taken in batches. One sparse product sums the vectors of each paper's distinct terms, and each
 * sum then joins the running mean of every author of that paper.
 */
#include "core/train/centroids.h"

#include "core/base/threads.h"
#include "core/train/token_text.h"

/* The papers whose sums are held at once. */
#define BATCH_PAPERS 2048

/* The inputs of the terms that count. */
typedef struct WordSpace
{
    HgMatrix vectors;
    /* The row of each token, or HG_NONE. */
    uint32_t *rows;
    /* For each row, one more than the last paper that held it. */
    uint32_t *seen;
} WordSpace;

static WordSpace
word_space(HgArena *arena, HgStoredModel *model, const HgCut *cut)
{
    const HgVectorRows *inputs[] = {[HG_ENTITY] = hg_all_vectors(arena, model, HG_ENTITY_INPUTS),
                                    [HG_KEYWORD] = hg_all_vectors(arena, model, HG_KEYWORD_INPUTS)};
    const uint8_t *fillers = hg_fillers(cut);
    WordSpace space = {.rows = hg_new(arena, uint32_t, hg_token_count(cut))};
    HG_VEC(const float *) found = {0};

    memset(space.rows, 0xFF, hg_token_count(cut) * sizeof *space.rows);
    for (HgNode node = HG_ENTITY; node <= HG_KEYWORD; node++)
        for (uint32_t id = 0; id < cut->count[node]; id++)
        {
            uint32_t row = hg_string_set_find(&inputs[node]->terms, hg_key(cut, node, id));

            hg_poll();
            if (row == HG_NONE || (node == HG_KEYWORD && fillers[id]))
                continue;
            space.rows[hg_token(node, id)] = (uint32_t) found.count;
            hg_push(arena, &found, hg_vector_at(model, inputs[node], row));
        }
    space.vectors = hg_matrix(arena, (uint32_t) found.count, model->dimensions);
    space.seen = hg_new0(arena, uint32_t, found.count);
    for (size_t row = 0; row < found.count; row++)
        memcpy(hg_matrix_row(&space.vectors, row), found.items[row], model->dimensions * sizeof(float));
    return space;
}

/* The distinct rows of each paper. */
static HgSparse
papers_by_terms(HgArena *arena, const HgCut *cut, const WordSpace *space, HgRange papers)
{
    size_t *starts = hg_new0(arena, size_t, papers.end - papers.first + 1);
    HgIdVec tokens = {0};
    HgIdVec rows = {0};

    for (uint32_t paper = papers.first; paper < papers.end; paper++)
    {
        hg_poll();
        hg_paper_tokens(arena, cut, paper, &tokens);
        for (size_t i = 0; i < tokens.count; i++)
        {
            uint32_t row = space->rows[tokens.items[i]];

            if (row == HG_NONE || space->seen[row] == paper + 1)
                continue;
            space->seen[row] = paper + 1;
            hg_push(arena, &rows, row);
        }
        starts[paper - papers.first + 1] = rows.count;
    }
    return (HgSparse){papers.end - papers.first, space->vectors.rows, starts, rows.items, NULL};
}

/* A running mean, which unlike a sum of floats keeps its precision over thousands of papers. */
static HG_VECTORISED void
add_to_mean(float *restrict mean, double *weight, const float *sum, double count, size_t length)
{
    *weight += count;
    for (size_t d = 0; d < length; d++)
        mean[d] = (float) (mean[d] + (sum[d] - count * mean[d]) * (1 / *weight));
}

HgCentroids
hg_centroids(HgArena *arena, HgStoredModel *model, const HgCut *cut, HgRange papers, HgLists people,
             uint32_t person_count)
{
    HgArena *scratch = hg_arena_create(arena);
    WordSpace space = word_space(scratch, model, cut);
    HgMatrix sums = hg_matrix(scratch, BATCH_PAPERS, model->dimensions);
    HgMatrix centroids = hg_matrix(arena, person_count, model->dimensions);
    double *weights = hg_new0(arena, double, person_count);

    hg_load_tokens(cut, papers);
    for (uint32_t first = papers.first; first < papers.end; first += BATCH_PAPERS)
    {
        HgArena *batch = hg_arena_create(scratch);
        HgSparse terms =
            papers_by_terms(batch, cut, &space, (HgRange){first, HG_MIN(first + BATCH_PAPERS, papers.end)});

        hg_sparse_multiply(&terms, &space.vectors, &sums, hg_threads());
        for (uint32_t row = 0; row < terms.rows; row++)
        {
            HgIds writers = hg_list(people, first + row);
            size_t count = terms.starts[row + 1] - terms.starts[row];

            hg_poll();
            for (uint32_t i = 0; i < writers.count && count > 0; i++)
                add_to_mean(hg_matrix_row(&centroids, writers.items[i]), &weights[writers.items[i]],
                            hg_matrix_row(&sums, row), (double) count, centroids.columns);
        }
        hg_arena_destroy(batch);
    }
    hg_arena_destroy(scratch);
    return (HgCentroids){centroids, weights};
}
