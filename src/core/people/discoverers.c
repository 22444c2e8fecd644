#include "core/people/discoverers.h"

#include <math.h>

#include "core/base/best.h"
#include "core/math/vector.h"
#include "core/people/reach.h"
#include "core/train/centroids.h"
#include "core/train/model.h"
#include "core/train/vectors.h"

HgNetwork
hg_recent_network(const HgQuestion *question)
{
    HgRange window = hg_recent_papers(&question->cut, hg_option_int(question->options, &hg_memory_option));

    return hg_network(question->arena, &question->cut, window, question->property.papers);
}

static void
score_transition(const HgQuestion *question, double *scores)
{
    HgNetwork network = hg_recent_network(question);
    uint32_t count = network.people->all.count;

    memcpy(scores, hg_reach(&network, question->property.papers), count * sizeof *scores);
    if (question->entity == HG_NONE)
        return;

    const double *from_entity =
        hg_reach(&network, hg_entity_papers(question->arena, &question->cut, question->entity));

    for (uint32_t person = 0; person < count; person++)
        scores[person] *= from_entity[person];
}

static void
count_papers(const HgQuestion *question, HgRange range, double *scores)
{
    HgArena *arena = question->arena;
    const HgCut *cut = &question->cut;
    uint32_t count = hg_people(arena, cut)->all.count;
    HgLists bylines = hg_bylines(arena, cut, range);

    hg_add_to_each(hg_gather(arena, bylines, hg_within(question->property.papers, range)), 1, scores);
    if (question->entity == HG_NONE)
        return;

    HgIds papers = hg_within(hg_entity_papers(arena, cut, question->entity), range);
    const uint32_t *on_entity = hg_count_ids(arena, hg_gather(arena, bylines, papers), count);

    for (uint32_t person = 0; person < count; person++)
        scores[person] *= on_entity[person];
}

static void
score_ysd(const HgQuestion *question, double *scores)
{
    int memory = hg_option_int(question->options, &hg_memory_option);

    count_papers(question, hg_recent_papers(&question->cut, memory), scores);
}

static void
score_popularity(const HgQuestion *question, double *scores)
{
    count_papers(question, hg_all_papers(&question->cut), scores);
}

typedef struct CentroidsRequest
{
    /* The key of the memo: digests of the vectors as this statement has read them. */
    uint64_t key[2];
    HgStoredModel *model;
} CentroidsRequest;

static void *
make_centroids(HgArena *arena, const HgCut *cut, const void *request)
{
    HgRange all = hg_all_papers(cut);

    return hg_boxed(arena, HgCentroids,
                    hg_centroids(arena, ((const CentroidsRequest *) request)->model, cut, all,
                                 hg_bylines(arena, cut, all), hg_people(arena, cut)->all.count));
}

/* Adds a share of each person's cosine with the vector, which may be NULL. */
static void
add_cosines(const HgCentroids *centroids, const float *vector, double share, double *scores)
{
    for (uint32_t person = 0; person < centroids->vectors.rows; person++)
    {
        hg_poll();
        scores[person] += vector && centroids->weights[person] > 0
                              ? share * hg_cosine(hg_matrix_row(&centroids->vectors, person), vector,
                                                  centroids->vectors.columns)
                              : NAN;
    }
}

static void
score_embedding(const HgQuestion *question, double *scores)
{
    HgArena *arena = question->arena;
    const HgCut *cut = &question->cut;
    HgStoredModel *model =
        hg_use_model(arena, question->vectors, cut, HG_WORD2VEC_MODEL, &question->property);
    CentroidsRequest request = {{hg_all_vectors(arena, model, HG_ENTITY_INPUTS)->digest,
                                 hg_all_vectors(arena, model, HG_KEYWORD_INPUTS)->digest},
                                model};
    const HgCentroids *centroids = hg_memo(arena, cut, make_centroids, &request, sizeof request.key);
    double share = question->entity == HG_NONE ? 1 : 0.5;

    add_cosines(centroids, hg_property_vector(arena, question->vectors, model, cut, &question->property),
                share, scores);
    if (question->entity != HG_NONE)
        add_cosines(centroids,
                    hg_find_vector(arena, model, HG_ENTITY_INPUTS, hg_key(cut, HG_ENTITY, question->entity)),
                    share, scores);
}

static const HgMethod transition = {"transition", .options = HG_OPTIONS(&hg_memory_option),
                                    .score = score_transition, .of_people = true};
static const HgMethod ysd = {"ysd", .options = HG_OPTIONS(&hg_memory_option), .score = score_ysd,
                             .of_people = true};
static const HgMethod embedding = {"embedding", .score = score_embedding, .model = HG_WORD2VEC_MODEL,
                                   .of_people = true};
static const HgMethod popularity = {"popularity", .score = score_popularity, .of_people = true};

const HgMethod *const hg_people_methods[] = {&transition, &ysd, &embedding, &popularity, NULL};

HgIds
hg_best_people(const HgQuestion *question, const HgMethod *method, const double *scores, uint32_t k)
{
    HgIds all = hg_people(question->arena, &question->cut)->all;
    uint32_t *found = hg_new(question->arena, uint32_t, all.count);
    uint32_t count = 0;

    for (uint32_t person = 0; person < all.count; person++)
    {
        found[count] = person;
        count += method->model ? !isnan(scores[person]) : scores[person] > 0;
    }
    return hg_best(question->arena, (HgIds){found, count}, scores, all.items, k);
}
