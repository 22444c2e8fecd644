#include "core/corpus/axes.h"

#define MIN_ENTITY_PAPERS 2

const HgOption hg_min_keyword_papers_option = {"min_keyword_papers", HG_INTEGER,
                                               .fallback = HG_MIN_KEYWORD_PAPERS, .min = 0, .max = INT_MAX};

typedef struct AxisKey
{
    HgNode node;
    uint32_t min_papers;
} AxisKey;

static void *
make_axis(HgArena *arena, const HgCut *cut, const void *argument)
{
    const AxisKey *key = argument;
    const uint32_t *papers = hg_paper_counts(arena, cut, key->node);
    const uint8_t *fillers = key->node == HG_KEYWORD ? hg_fillers(cut) : NULL;
    uint32_t *index_of = hg_new(arena, uint32_t, cut->count[key->node]);
    HgIdVec ids = {0};

    hg_reserve(arena, &ids, 1);
    for (uint32_t id = 0; id < cut->count[key->node]; id++)
    {
        bool kept = papers[id] >= key->min_papers && !(fillers && fillers[id]);

        index_of[id] = kept ? (uint32_t) ids.count : HG_NONE;
        if (kept)
            hg_push(arena, &ids, id);
    }
    return hg_boxed(arena, HgAxis, {(uint32_t) ids.count, ids.items, index_of});
}

HgAxis
hg_link_rows(HgArena *scratch, const HgCut *cut)
{
    AxisKey key = {HG_ENTITY, MIN_ENTITY_PAPERS};

    return *(const HgAxis *) hg_memo(scratch, cut, make_axis, &key, sizeof key);
}

HgAxis
hg_link_columns(HgArena *scratch, const HgCut *cut, uint32_t min_keyword_papers)
{
    AxisKey key = {HG_KEYWORD, min_keyword_papers + 1};

    return *(const HgAxis *) hg_memo(scratch, cut, make_axis, &key, sizeof key);
}
