/* Kim and Segev's methods on R. Each scores one column at a time, from a model that all columns share. */
#include "core/methods/collaborative.h"

#include <math.h>

#include "core/corpus/derived.h"
#include "core/corpus/links.h"
#include "core/math/neighbors.h"

#define LEAST_FACTOR 1e-6
#define NEIGHBORS 10
/* Columns times packed cells. The search is quadratic, and this much of it adds under a second to a build. */
#define MAX_STORED_SEARCH 0x1p35

static const HgOption neighbors_option = {"neighbors", HG_INTEGER, .fallback = NEIGHBORS, .min = 1,
                                          .max = INT_MAX};
static const HgOption alpha_option = {"alpha", HG_NUMBER, .fallback = 2.4, .min = -1e9, .max = 1e9};
static const HgOption sigma_option = {"sigma", HG_NUMBER, .fallback = 0.01, .min = -1e9, .max = 1e9};
static const HgOption centered_option = {"centered", .type = HG_BOOLEAN};

/* The HgNeighbors of R's columns. */
enum
{
    ITEM_IDS,
    ITEM_COSINES
};

typedef struct Margins
{
    /* By row. */
    double *cells;
    double *means;
    double *popularities;
    /* By column. */
    double *squares;
} Margins;

typedef struct Users
{
    /* Their ids are entities. */
    HgNeighbors neighbors;
    /* By row, over its neighbours: the sum of sim, and of sim times their mean. */
    double *weights;
    double *expected;
} Users;

typedef struct Model
{
    HgParameters parameters;
    uint32_t entity_count;
    HgAxis rows;
    const Margins *margins;
    const Users *users;
    HgPackedLinks links;
    /* Of every column; or, for a single property, of that alone. */
    HgNeighbors items;
    bool single;
    double alpha;
    bool alpha_is_given;
    double sigma;
    bool centered;
} Model;

static void *
make_margins(HgArena *arena, const HgCut *cut, const void *key)
{
    HgPackedLinks links = hg_packed_links(arena, cut, *(const uint32_t *) key);
    uint32_t rows = hg_link_rows(arena, cut).count;
    uint32_t columns = links.keywords.count;
    const HgRowTotals *totals = hg_store_read(links.store, HG_LINK_TOTALS, sizeof *totals, 0, rows);
    const uint64_t *squares = hg_store_read(links.store, HG_LINK_SQUARES, sizeof *squares, 0, columns);
    Margins *margins = hg_boxed(arena, Margins,
                                {hg_new(arena, double, rows), hg_new(arena, double, rows),
                                 hg_new(arena, double, rows), hg_new(arena, double, columns)});

    for (uint32_t row = 0; row < rows; row++)
    {
        margins->cells[row] = (double) totals[row].cells;
        margins->means[row] = hg_ratio((double) totals[row].sum, (double) totals[row].cells);
        margins->popularities[row] = totals[row].sum ? log((double) totals[row].sum) : 0;
    }
    for (uint32_t column = 0; column < columns; column++)
        margins->squares[column] = (double) squares[column];
    return margins;
}

static const Margins *
margins_of(HgArena *scratch, const HgCut *cut, uint32_t min_keyword_papers)
{
    return hg_memo(scratch, cut, make_margins, &min_keyword_papers, sizeof min_keyword_papers);
}

static void *
make_users(HgArena *arena, const HgCut *cut, const void *key)
{
    const HgParameters *parameters = key;
    HgArena *scratch = hg_arena_create(arena);
    HgPackedLinks links = hg_packed_links(scratch, cut, parameters->min_keyword_papers);
    HgAxis rows = hg_link_rows(scratch, cut);
    HgSparse matrix = hg_unpack_rows(scratch, &links, rows);
    const double *means = margins_of(scratch, cut, parameters->min_keyword_papers)->means;
    const uint32_t *key_ranks = hg_key_ranks(cut, HG_ENTITY);
    uint32_t *ranks = hg_new(scratch, uint32_t, rows.count);
    Users *users = hg_new(arena, Users, 1);

    for (uint32_t row = 0; row < rows.count; row++)
        ranks[row] = key_ranks[rows.ids[row]];
    *users = (Users){hg_all_neighbors(arena, &matrix, ranks, parameters->neighbors),
                     hg_new0(arena, double, rows.count), hg_new0(arena, double, rows.count)};
    for (uint32_t row = 0; row < rows.count; row++)
    {
        HgNeighbors nearest = hg_neighbors_at(&users->neighbors, row);

        for (uint32_t i = 0; i < nearest.width; i++)
        {
            users->weights[row] += nearest.cosines[i];
            users->expected[row] += nearest.cosines[i] * means[nearest.ids[i]];
            nearest.ids[i] = rows.ids[nearest.ids[i]];
        }
    }
    hg_arena_destroy(scratch);
    return users;
}

static const uint32_t *
column_ranks(const HgPackedLinks *links)
{
    return hg_store_read(links->store, HG_LINK_RANKS, sizeof(uint32_t), 0, links->keywords.count);
}

static void
find_items(HgArena *arena, const HgCut *cut, HgParameters parameters, HgStore *store)
{
    HgArena *scratch = hg_arena_create(arena);
    HgPackedLinks links = hg_packed_links(scratch, cut, parameters.min_keyword_papers);
    HgSparse matrix = hg_unpack_columns(scratch, &links, hg_link_rows(scratch, cut));
    HgNeighbors items = hg_all_neighbors(arena, &matrix, column_ranks(&links), parameters.neighbors);
    size_t count = (size_t) matrix.rows * items.width;

    hg_store_put(store, ITEM_IDS, items.ids, count * sizeof *items.ids);
    hg_store_put(store, ITEM_COSINES, items.cosines, count * sizeof *items.cosines);
    hg_arena_destroy(scratch);
}

static bool
items_are_quick(HgArena *scratch, const HgCut *all)
{
    HgPackedLinks links = hg_packed_links(scratch, all, HG_MIN_KEYWORD_PAPERS);
    size_t units = hg_store_length(links.store, HG_COLUMN_CELLS_ITEMS) / sizeof(uint16_t);

    return units && links.keywords.count * (double) units <= MAX_STORED_SEARCH;
}

const HgDerived hg_item_neighbors_derived = {
    {"item_neighbors", 1, 2},
    find_items,
    {.min_keyword_papers = HG_MIN_KEYWORD_PAPERS, .neighbors = NEIGHBORS},
    .is_worth_storing = items_are_quick};

static Model *
model_of(const HgQuestion *question, int min_keyword_papers)
{
    return hg_boxed(question->arena, Model,
                    {.parameters = {.min_keyword_papers = min_keyword_papers,
                                    .neighbors = hg_option_int(question->options, &neighbors_option)},
                     .entity_count = question->cut.count[HG_ENTITY],
                     .rows = hg_link_rows(question->arena, &question->cut),
                     .margins = margins_of(question->arena, &question->cut, min_keyword_papers)});
}

static Model *
plain_model(const HgQuestion *question)
{
    return model_of(question, hg_option_int(question->options, &hg_min_keyword_papers_option));
}

static const void *
prepare_attachment(const HgQuestion *question, bool single)
{
    return plain_model(question);
}

static const void *
prepare_users(const HgQuestion *question, bool single)
{
    Model *model = plain_model(question);

    model->users =
        hg_memo(question->arena, &question->cut, make_users, &model->parameters, sizeof model->parameters);
    model->alpha = hg_option_number(question->options, &alpha_option);
    model->alpha_is_given = hg_option_texts(question->options, &alpha_option) != NULL;
    return model;
}

/* One property's neighbours need only the rows that it is linked to. */
static HgNeighbors
neighbors_of_property(const HgQuestion *question, const Model *model)
{
    const HgPackedLinks *links = &model->links;
    HgPoints columns = {links->keywords.count, model->margins->squares, column_ranks(links)};
    HgPackedLinks by_row =
        hg_packed_rows(question->arena, &question->cut, model->parameters.min_keyword_papers);
    double *products = hg_column_products(question->arena, &by_row, model->rows, question->shared.counts);
    HgIds tokens = question->property.tokens;
    uint64_t square = 0;

    for (uint32_t row = 0; row < model->rows.count; row++)
    {
        uint64_t count = question->shared.counts[model->rows.ids[row]];

        square += count * count;
    }
    for (uint32_t i = 0; i < tokens.count; i++)
    {
        uint32_t own = hg_index_of(links->keywords, hg_token_id(tokens.items[i]));

        if (hg_token_node(tokens.items[i]) == HG_KEYWORD && own != HG_NONE)
            products[own] = 0;
    }
    return hg_neighbors_of(question->arena, &columns, products, (double) square, model->parameters.neighbors);
}

static HgNeighbors
read_items(const Model *model, HgStore *store, size_t first, size_t count)
{
    uint32_t width = HG_MIN(model->parameters.neighbors, model->links.keywords.count);

    return (HgNeighbors){width,
                         (uint32_t *) hg_store_read(store, ITEM_IDS, width * sizeof(uint32_t), first, count),
                         (double *) hg_store_read(store, ITEM_COSINES, width * sizeof(double), first, count)};
}

static HgNeighbors
items_of(const HgQuestion *question, const Model *model)
{
    const HgDerived *derived = &hg_item_neighbors_derived;

    if (!model->single)
        return read_items(model, hg_derived_with(question->arena, &question->cut, derived, model->parameters),
                          0, model->links.keywords.count);

    HgStore *stored = hg_stored(&question->cut, derived, model->parameters);
    uint32_t column = stored ? hg_index_of(model->links.keywords, question->property.keyword) : HG_NONE;

    return column == HG_NONE ? neighbors_of_property(question, model) : read_items(model, stored, column, 1);
}

static const void *
prepare_items(const HgQuestion *question, bool single)
{
    Model *model = plain_model(question);

    model->links = hg_packed_links(question->arena, &question->cut, model->parameters.min_keyword_papers);
    model->sigma = hg_option_number(question->options, &sigma_option);
    model->centered = hg_option_int(question->options, &centered_option);
    model->single = single;
    model->items = items_of(question, model);
    return model;
}

static HG_VECTORISED uint32_t
linked_rows(const Model *model, const uint32_t *shared)
{
    uint32_t count = 0;

    for (size_t entity = 0; entity < model->entity_count; entity++)
        count += (shared[entity] > 0) & (model->rows.index_of[entity] != HG_NONE);
    return count;
}

static void
preferential_attachment(const void *prepared, const HgColumn *column, double *scores)
{
    const Model *model = prepared;
    double cells = linked_rows(model, column->shared);

    for (uint32_t i = 0; i < column->wanted.count; i++)
    {
        uint32_t entity = column->wanted.items[i];
        uint32_t row = model->rows.index_of[entity];

        scores[entity] = row == HG_NONE ? NAN : model->margins->cells[row] * cells;
    }
}

static inline double
score_of_user(const Model *model, const uint32_t *shared, uint32_t row, bool with_itself)
{
    const Users *users = model->users;
    HgNeighbors nearest = hg_neighbors_at(&users->neighbors, row);
    double mean = model->margins->means[row];
    /* An empty row is similar to nothing, not even itself. */
    double own = with_itself && mean > 0;
    double sum = 0;

    for (uint32_t i = 0; i < nearest.width; i++)
        sum += nearest.cosines[i] * shared[nearest.ids[i]];
    return mean + hg_ratio(sum - users->expected[row] + own * (shared[model->rows.ids[row]] - mean),
                           users->weights[row] + own);
}

static void
score_by_users(const Model *model, const uint32_t *shared, HgIds entities, bool with_itself, double *scores)
{
    for (uint32_t i = 0; i < entities.count; i++)
    {
        uint32_t row = model->rows.index_of[entities.items[i]];

        scores[entities.items[i]] = row == HG_NONE ? NAN : score_of_user(model, shared, row, with_itself);
    }
}

static void
weigh_by_popularity(const Model *model, HgIds entities, double shift, double *scores)
{
    for (uint32_t i = 0; i < entities.count; i++)
    {
        uint32_t row = model->rows.index_of[entities.items[i]];
        double *score = &scores[entities.items[i]];

        /* Adding 0 turns -0 into 0. */
        *score = row == HG_NONE ? NAN : (*score + shift) * model->margins->popularities[row] + 0.0;
    }
}

void
hg_weigh_by_popularity(const HgQuestion *question, int min_keyword_papers, double *scores)
{
    weigh_by_popularity(model_of(question, min_keyword_papers), hg_wanted(question), 0, scores);
}

static void
user_cf(const void *prepared, const HgColumn *column, double *scores)
{
    score_by_users(prepared, column->shared, column->wanted, false, scores);
}

static void
user_mp(const void *prepared, const HgColumn *column, double *scores)
{
    const Model *model = prepared;
    HgIds shifted = model->alpha_is_given ? (HgIds){0} : column->candidates;
    double alpha = model->alpha;

    score_by_users(model, column->shared, column->wanted, true, scores);
    if (shifted.items != column->wanted.items)
        score_by_users(model, column->shared, shifted, true, scores);
    for (uint32_t i = 0; i < shifted.count; i++)
        if (LEAST_FACTOR - scores[shifted.items[i]] > alpha)
            alpha = LEAST_FACTOR - scores[shifted.items[i]];
    weigh_by_popularity(model, column->wanted, alpha, scores);
}

static void
score_by_items(const Model *model, const HgColumn *column, bool with_itself, bool centered, double *scores)
{
    HgNeighbors nearest = hg_neighbors_at(&model->items, model->single ? 0 : column->index);
    double own = with_itself && linked_rows(model, column->shared) > 0;
    double weight = own;

    for (uint32_t i = 0; i < nearest.width && nearest.cosines[i] > 0; i++)
    {
        hg_poll();
        hg_add_cells(hg_column_cells(&model->links, nearest.ids[i]), nearest.cosines[i], scores);
        weight += nearest.cosines[i];
    }
    for (uint32_t i = 0; i < column->wanted.count; i++)
    {
        uint32_t entity = column->wanted.items[i];
        uint32_t row = model->rows.index_of[entity];

        if (row == HG_NONE)
            scores[entity] = NAN;
        else if (weight > 0)
            scores[entity] = (scores[entity] + own * column->shared[entity]) / weight -
                             centered * model->margins->means[row];
    }
}

static void
item_cf(const void *prepared, const HgColumn *column, double *scores)
{
    score_by_items(prepared, column, false, false, scores);
}

static void
item_mp(const void *prepared, const HgColumn *column, double *scores)
{
    const Model *model = prepared;

    score_by_items(model, column, true, model->centered, scores);
    weigh_by_popularity(model, column->wanted, model->sigma, scores);
}

const HgMethod hg_preferential_attachment_method = {
    "preferential_attachment", "baseline", HG_OPTIONS(&hg_min_keyword_papers_option),
    .prepare_columns = prepare_attachment, .score_column = preferential_attachment};
const HgMethod hg_user_cf_method = {"user_cf", HG_KIM_SEGEV,
                                    HG_OPTIONS(&neighbors_option, &hg_min_keyword_papers_option),
                                    .prepare_columns = prepare_users, .score_column = user_cf};
const HgMethod hg_user_mp_method = {
    "user_mp", HG_KIM_SEGEV, HG_OPTIONS(&neighbors_option, &alpha_option, &hg_min_keyword_papers_option),
    .prepare_columns = prepare_users, .score_column = user_mp};
const HgMethod hg_item_cf_method = {"item_cf", HG_KIM_SEGEV,
                                    HG_OPTIONS(&neighbors_option, &hg_min_keyword_papers_option),
                                    .prepare_columns = prepare_items, .score_column = item_cf};
const HgMethod hg_item_mp_method = {
    "item_mp", HG_KIM_SEGEV,
    HG_OPTIONS(&neighbors_option, &sigma_option, &centered_option, &hg_min_keyword_papers_option),
    .prepare_columns = prepare_items, .score_column = item_mp};
