/* The papers that the ranker reads at a cut-off, and how much each still counts. */
#ifndef HG_SCENE_H
#define HG_SCENE_H

#include "core/corpus/corpus.h"
#include "core/ranker/lanes.h"

/* Papers younger than this are recent: those of the last two years. */
#define HG_RECENT_AGE 1.5F

typedef struct HgScene
{
    /* Settled, so that everything here depends on its papers alone. */
    HgCut cut;
    /* How much of its last year has passed, judged by the year before. */
    float last_year_share;
    /* By row of the corpus's years. The last year's age is 0 if it is complete. */
    float *year_ages;
    float *year_weights;

    /* The papers that have entities. The arrays and lists below are in their order. */
    HgIds papers;
    float *ages;
    float *weights;
    HgRowLists entities;
    HgRowLists keywords;
    HgRowLists authors;
    /* The sum of the weights. */
    float mass;
    /* The first paper of the corpus that is recent. */
    uint32_t first_recent;
} HgScene;

/* Any thread may use the result, until the SQL call returns. */
extern HgScene hg_scene(HgArena *arena, const HgCut *cut);

/* How many papers with entities the next years are likely to bring. */
extern double hg_expected_papers(const HgScene *scene, int years);

/* A paper with so many entities says little about each, and pairing them with its words would be quadratic.
 */
static inline bool
hg_is_catalogue(const HgScene *scene, uint32_t place)
{
    return hg_row_list(scene->entities, place).count > 256;
}

/* By entity, the places in scene->papers of those that mention it, ascending. */
extern HgLists hg_scene_entity_papers(HgArena *arena, const HgScene *scene);

#endif
