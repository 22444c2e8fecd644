/*
 * An entity's profile is the words and entities of its latest papers, weighted as by tf-idf. The matrix of
 * profiles is factorised twice: with its weights, to find neighbours by cosine, as in latent semantic
 * analysis; and as zeroes and ones, to tell which further terms an entity is likely to meet.
 */
#include "core/ranker/profiles.h"

#include <math.h>

#include "core/base/sort.h"
#include "core/base/threads.h"
#include "core/math/als.h"
#include "core/math/blas.h"
#include "core/math/vector.h"

/* A profile is made of an entity's latest papers, and of the terms that are in use. */
#define PROFILE_PAPERS 64
#define MIN_TERM_ACTIVITY 2.5F
/* Only the most active fifth of the entities can be neighbours, within these bounds. */
#define MIN_ANCHORS 512
#define MAX_ANCHORS 4096

#define MAX_FACTORS 48
#define ENTITIES_PER_FACTOR 6
#define ITERATIONS 3
/* How fast a neighbour's weight falls with its cosine. */
#define SHARPNESS 12
#define ROWS_PER_BLOCK 64

#define LINK_ITERATIONS 4
#define LINK_REGULARIZATION 10

/* Rows are entities, and columns the words and entities beside them. */
typedef struct Profiles
{
    HgArena *arena;
    const HgHistory *history;
    /* By node, then id; HG_NONE for a rare term. */
    uint32_t *columns[HG_KEYWORD + 1];
    HG_VEC(float) rarities;
    /* By column, for the row being made. */
    float *sums;
    HgIdVec ids;
    HG_VEC(float) values;
} Profiles;

static void
number_columns(Profiles *profiles, const float *activities, HgNode node)
{
    uint32_t count = hg_term_count(profiles->history, node);

    profiles->columns[node] = hg_new(profiles->arena, uint32_t, count);
    for (uint32_t id = 0; id < count; id++)
    {
        float activity = activities[id];
        float rarity = activity > MIN_TERM_ACTIVITY ? logf(profiles->history->mass / activity) : 0;

        profiles->columns[node][id] = rarity > 0 ? (uint32_t) profiles->rarities.count : HG_NONE;
        if (rarity > 0)
            hg_push(profiles->arena, &profiles->rarities, rarity);
    }
}

static void
add_terms(Profiles *profiles, HgNode node, HgIds terms, float weight)
{
    for (uint32_t at = 0; at < terms.count; at++)
    {
        uint32_t column = profiles->columns[node][terms.items[at]];

        if (column == HG_NONE)
            continue;
        if (profiles->sums[column] == 0)
            hg_push(profiles->arena, &profiles->ids, column);
        profiles->sums[column] += weight;
    }
}

/* A row of unit length. */
static void
add_profile(Profiles *profiles, HgIds papers)
{
    const HgHistory *history = profiles->history;
    size_t first = profiles->ids.count;
    uint32_t room[HG_PAPER_WORDS];
    float squares = 0;

    for (uint32_t at = papers.count - HG_MIN(papers.count, PROFILE_PAPERS); at < papers.count; at++)
    {
        uint32_t paper = papers.items[at];

        hg_poll();
        if (hg_is_catalogue(history, paper))
            continue;
        for (HgNode node = HG_ENTITY; node <= HG_KEYWORD; node++)
            add_terms(profiles, node, hg_doc_terms(history, node, paper, room), history->weights[paper]);
    }
    for (size_t at = first; at < profiles->ids.count; at++)
    {
        uint32_t column = profiles->ids.items[at];
        float value = sqrtf(profiles->sums[column]) * profiles->rarities.items[column];

        hg_push(profiles->arena, &profiles->values, value);
        squares += value * value;
        profiles->sums[column] = 0;
    }
    for (size_t at = first; at < profiles->ids.count; at++)
        profiles->values.items[at] /= sqrtf(squares);
}

static HgSparse
make_profiles(HgArena *arena, const HgHistory *history, const float *const *activity)
{
    uint32_t count = history->cut.count[HG_ENTITY];
    HgLists entity_papers = hg_docs_by_entity(arena, history);
    size_t *starts = hg_new0(arena, size_t, (size_t) count + 1);
    Profiles profiles = {.arena = arena, .history = history};

    number_columns(&profiles, activity[HG_KEYWORD], HG_KEYWORD);
    number_columns(&profiles, activity[HG_ENTITY], HG_ENTITY);
    profiles.sums = hg_new0(arena, float, profiles.rarities.count);
    for (uint32_t entity = 0; entity < count; entity++)
    {
        add_profile(&profiles, hg_list(entity_papers, entity));
        starts[entity + 1] = profiles.ids.count;
    }
    return (HgSparse){count, (uint32_t) profiles.rarities.count, starts, profiles.ids.items,
                      profiles.values.items};
}

typedef struct Search
{
    /* A row of one times a row of the other is a cosine. */
    HgMatrix entities;
    HgMatrix anchors;
    uint32_t *anchor_entities;
    /* ROWS_PER_BLOCK rows for each worker. */
    HgMatrix cosines;
    HgProfile *results;
} Search;

/*
 * With profiles V close to P Q', (V Q) P' holds the products of the profiles with their noise removed. This
 * scales its diagonal to 1.
 */
static void
normalize(const HgMatrix *projections, const HgMatrix *factors)
{
    for (uint32_t row = 0; row < factors->rows; row++)
    {
        float *left = hg_matrix_row(projections, row);
        float *right = hg_matrix_row(factors, row);
        double square = hg_dot(left, right, factors->columns);
        float scale = square > 1e-12 ? (float) (1 / sqrt(square)) : 0;

        for (uint32_t i = 0; i < factors->columns; i++)
        {
            left[i] *= scale;
            right[i] *= scale;
        }
    }
}

static void
choose_anchors(HgArena *arena, Search *search, const HgMatrix *vectors, const float *activity)
{
    HgKeyed *order = hg_new(arena, HgKeyed, vectors->rows);
    uint32_t wanted = HG_MAX(MIN_ANCHORS, HG_MIN(vectors->rows / 5, MAX_ANCHORS));

    for (uint32_t entity = 0; entity < vectors->rows; entity++)
        order[entity] = (HgKeyed){hg_descending_key(activity[entity]), entity};
    hg_sort_keyed(arena, order, vectors->rows);
    search->anchors = hg_matrix(arena, HG_MIN(wanted, vectors->rows), vectors->columns);
    search->anchor_entities = hg_new(arena, uint32_t, search->anchors.rows);
    for (uint32_t i = 0; i < search->anchors.rows; i++)
    {
        search->anchor_entities[i] = order[i].id;
        memcpy(hg_matrix_row(&search->anchors, i), hg_matrix_row(vectors, order[i].id),
               vectors->columns * sizeof(float));
    }
}

static inline bool
any_above(const float *line, float least)
{
    int above = 0;

    for (int i = 0; i < HG_LINE_FLOATS; i++)
        above |= line[i] > least;
    return above;
}

static void
insert_neighbor(HgNeighbor *nearest, HgNeighbor neighbor)
{
    int i = HG_NEIGHBORS - 1;

    for (; i > 0 && nearest[i - 1].weight < neighbor.weight; i--)
        nearest[i] = nearest[i - 1];
    nearest[i] = neighbor;
}

static HG_VECTORISED void
keep_nearest(const Search *search, uint32_t entity, const float *cosines)
{
    HgNeighbor *nearest = search->results[entity].neighbors;
    const float *least = &nearest[HG_NEIGHBORS - 1].weight;

    for (uint32_t line = 0; line < search->anchors.rows; line += HG_LINE_FLOATS)
    {
        if (!any_above(cosines + line, *least))
            continue;
        for (uint32_t i = line; i < HG_MIN(line + HG_LINE_FLOATS, search->anchors.rows); i++)
            if (cosines[i] > *least && search->anchor_entities[i] != entity)
                insert_neighbor(nearest, (HgNeighbor){search->anchor_entities[i], cosines[i]});
    }
    for (int i = 0; i < HG_NEIGHBORS && nearest[i].weight > 0; i++)
        nearest[i].weight = expf(SHARPNESS * (fminf(nearest[i].weight, 1) - 1));
}

static void
search_block(void *shared, int worker, size_t first, size_t end)
{
    const Search *search = shared;
    float *cosines = hg_matrix_row(&search->cosines, (size_t) worker * ROWS_PER_BLOCK);

    hg_row_products(end - first, search->anchors.rows, search->anchors.columns,
                    hg_matrix_row(&search->entities, first), search->entities.stride, search->anchors.cells,
                    search->anchors.stride, cosines, search->cosines.stride);
    for (size_t entity = first; entity < end; entity++)
        keep_nearest(search, (uint32_t) entity, cosines + (entity - first) * search->cosines.stride);
}

static void
find_neighbors(HgArena *arena, const HgSparse *profiles, const float *activity, int threads,
               HgProfile *results)
{
    HgArena *scratch = hg_arena_create(arena);
    uint32_t width = HG_MIN(MAX_FACTORS, 1 + profiles->rows / ENTITIES_PER_FACTOR);
    HgFactors factors =
        hg_als(scratch, profiles,
               &(HgAlsOptions){
                   .factors = width, .iterations = ITERATIONS, .regularization = 1e-3, .threads = threads});
    Search search = {.entities = hg_matrix(scratch, profiles->rows, width), .results = results};

    hg_sparse_multiply(profiles, &factors.columns, &search.entities, threads);
    normalize(&search.entities, &factors.rows);
    choose_anchors(scratch, &search, &factors.rows, activity);
    search.cosines = hg_matrix(scratch, threads * ROWS_PER_BLOCK, search.anchors.rows);
    hg_parallel_for(threads, profiles->rows, ROWS_PER_BLOCK, search_block, &search);
    hg_arena_destroy(scratch);
}

/* Only whether an entity has met a term counts here, as it does for a discovery. */
static void
factorize_links(HgArena *arena, HgSparse links, int threads, HgProfile *by_entity)
{
    links.values = NULL;

    HgFactors factors = hg_als(arena, &links,
                               &(HgAlsOptions){.factors = HG_LINK_FACTORS,
                                               .iterations = LINK_ITERATIONS,
                                               .regularization = LINK_REGULARIZATION,
                                               .threads = threads});

    for (uint32_t entity = 0; entity < links.rows; entity++)
    {
        memcpy(by_entity[entity].own, hg_matrix_row(&factors.rows, entity), sizeof by_entity->own);
        memcpy(by_entity[entity].vote, hg_matrix_row(&factors.solver, entity), sizeof by_entity->vote);
    }
}

HgProfile *
hg_profiles(HgArena *arena, const HgHistory *history, const float *const *activity)
{
    uint32_t count = history->cut.count[HG_ENTITY];
    HgProfile *results = hg_new0(arena, HgProfile, count);
    HgArena *scratch = hg_arena_create(arena);
    HgSparse profiles = make_profiles(scratch, history, activity);
    int threads = HG_MIN(hg_threads(), 1 + (int) (count / ROWS_PER_BLOCK / 4));

    if (profiles.starts[count] > 0)
    {
        hg_blas_load();
        find_neighbors(scratch, &profiles, activity[HG_ENTITY], threads, results);
        factorize_links(scratch, profiles, threads, results);
    }
    hg_arena_destroy(scratch);
    return results;
}
