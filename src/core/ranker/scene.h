/* The papers that the ranker reads at a cut-off, and how much each still counts. */
#ifndef HG_SCENE_H
#define HG_SCENE_H

#include "core/ranker/words.h"

typedef struct HgScene
{
    /* Settled, so that everything here depends on its papers alone. */
    HgCut cut;
    /* How much of its last year has passed, judged by the year before. */
    float last_year_share;
    /* By row of the corpus's years. The last year's age is 0 if it is complete. */
    float *year_ages;
    float *year_weights;

    /* The papers that have entities. A paper's place is its index here, and in `weights` and `words`. */
    HgIds papers;
    float *weights;
    HgWords words;
    /* By paper: how many earlier ones have entities. */
    uint32_t *places;
    HgLists entities;
    HgLists authors;
    /* By a paper's number of words: 1 over its root. */
    float per_word[HG_PAPER_WORDS + 1];
    /* The sum of the weights. */
    float mass;
    /* The first paper of the corpus that is recent. */
    uint32_t first_recent;
} HgScene;

/* Any thread may use the result, until the SQL call returns. */
extern HgScene hg_scene(HgArena *arena, const HgCut *cut);

/* How many papers with entities the next years are likely to bring. */
extern double hg_expected_papers(const HgScene *scene, int years);

extern float hg_scene_age(const HgScene *scene, uint32_t place);

static inline bool
hg_is_recent(const HgScene *scene, uint32_t place)
{
    return scene->papers.items[place] >= scene->first_recent;
}

static inline HgIds
hg_scene_entities(const HgScene *scene, uint32_t place)
{
    return hg_list(scene->entities, scene->papers.items[place]);
}

static inline HgIds
hg_scene_authors(const HgScene *scene, uint32_t place)
{
    return hg_list(scene->authors, scene->papers.items[place]);
}

/* Such a paper says little about each entity, and pairing them with each other would be quadratic. */
static inline bool
hg_is_catalogue(const HgScene *scene, uint32_t place)
{
    return hg_scene_entities(scene, place).count > 256;
}

/* The ranker knows keywords only as its words. */
static inline uint32_t
hg_scene_count(const HgScene *scene, HgNode node)
{
    return node == HG_KEYWORD ? scene->words.count : scene->cut.count[node];
}

/* A paper's entities, or its words. The result may point into `room`. */
static inline HgIds
hg_scene_terms(const HgScene *scene, HgNode node, uint32_t place, uint32_t room[HG_PAPER_WORDS])
{
    return node == HG_KEYWORD ? hg_word_list(&scene->words, place, room) : hg_scene_entities(scene, place);
}

/* The places of the papers that mention the entity, ascending. */
extern HgIds hg_scene_places(HgArena *arena, const HgScene *scene, uint32_t entity);
/* The same for every entity. */
extern HgLists hg_scene_entity_papers(HgArena *arena, const HgScene *scene);

#endif
