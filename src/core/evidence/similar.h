/* Entities that are written about in the same words. */
#ifndef HG_SIMILAR_H
#define HG_SIMILAR_H

#include "core/corpus/corpus.h"

/* Of some papers, those that have an entity. */
typedef struct HgKeywordProfile
{
    /* By keyword: how many of them mention it. */
    const uint32_t *counts;
    uint32_t papers;
} HgKeywordProfile;

extern HgKeywordProfile hg_keyword_profile(HgArena *arena, const HgCut *cut, HgIds papers);

/*
 * Sets each entity's cosine with the profile, over the keywords that each has unusually often. Returns
 * those of the entities that have two papers or more and a cosine above 0.
 */
extern HgIds hg_similar_entities(HgArena *arena, const HgCut *cut, HgKeywordProfile profile, HgIds entities,
                                 double *cosines);

#endif
