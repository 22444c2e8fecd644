#include "core/corpus/links.h"

#include "core/corpus/memo.h"

#define MIN_ENTITY_PAPERS 2

const HgOption hg_min_keyword_papers_option = {"min_keyword_papers", HG_INTEGER,
                                               .fallback = HG_MIN_KEYWORD_PAPERS, .min = 0, .max = INT_MAX};

typedef struct AxisKey
{
    uint32_t years;
    HgNode node;
    uint32_t min_papers;
} AxisKey;

static void *
make_axis(HgArena *arena, const HgCut *cut, const void *argument)
{
    const AxisKey *key = argument;
    const uint32_t *papers = hg_paper_counts(arena, cut, key->node);
    const uint8_t *fillers = key->node == HG_KEYWORD ? hg_fillers(cut) : NULL;
    uint32_t *places = hg_new(arena, uint32_t, cut->count[key->node]);
    HgAxis *axis = hg_new(arena, HgAxis, 1);
    HgIdVec ids = {0};

    hg_reserve(arena, &ids, 1);
    for (uint32_t id = 0; id < cut->count[key->node]; id++)
    {
        bool kept = papers[id] >= key->min_papers && !(fillers && fillers[id]);

        places[id] = kept ? (uint32_t) ids.count : HG_NONE;
        if (kept)
            hg_push(arena, &ids, id);
    }
    *axis = (HgAxis){(uint32_t) ids.count, ids.items, places};
    return axis;
}

HgAxis
hg_link_rows(HgArena *scratch, const HgCut *cut)
{
    AxisKey key = {cut->years, HG_ENTITY, MIN_ENTITY_PAPERS};

    return *(const HgAxis *) hg_memo(scratch, cut, make_axis, &key, sizeof key);
}

HgAxis
hg_link_columns(HgArena *scratch, const HgCut *cut, uint32_t min_keyword_papers)
{
    AxisKey key = {cut->years, HG_KEYWORD, min_keyword_papers + 1};

    return *(const HgAxis *) hg_memo(scratch, cut, make_axis, &key, sizeof key);
}

static void *
make_matrix(HgArena *arena, const HgCut *cut, const void *key)
{
    HgArena *scratch = hg_arena_create(arena);
    HgAxis rows = hg_link_rows(scratch, cut);
    HgAxis columns = hg_link_columns(scratch, cut, ((const uint32_t *) key)[1]);
    HgRange all = hg_all_papers(cut);
    HgLists keywords = hg_paper_lists(cut, HG_KEYWORD, all);
    HgLists papers = hg_invert(scratch, hg_paper_lists(cut, HG_ENTITY, all), all, cut->count[HG_ENTITY]);
    uint32_t words = columns.count / 64 + 1;
    uint32_t *counts = hg_new0(scratch, uint32_t, columns.count + 1);
    uint64_t *touched = hg_new0(scratch, uint64_t, words);
    size_t *starts = hg_new0(arena, size_t, rows.count + 1);
    HgSparse *matrix = hg_new(arena, HgSparse, 1);
    HG_VEC(float) values = {0};
    HgIdVec ids = {0};

    hg_reserve(arena, &ids, 1);
    hg_reserve(arena, &values, 1);
    for (uint32_t row = 0; row < rows.count; row++)
    {
        HgIds own = hg_list(papers, rows.ids[row]);

        for (uint32_t i = 0; i < own.count; i++)
        {
            HgIds beside = hg_list(keywords, own.items[i]);

            hg_poll();
            for (uint32_t at = 0; at < beside.count; at++)
            {
                uint32_t column = HG_MIN(columns.places[beside.items[at]], columns.count);

                counts[column]++;
                touched[column / 64] |= (uint64_t) 1 << column % 64;
            }
        }
        for (uint32_t word = 0; word < words; word++)
            for (; touched[word]; touched[word] &= touched[word] - 1)
            {
                uint32_t column = 64 * word + __builtin_ctzll(touched[word]);

                if (column < columns.count)
                {
                    hg_push(arena, &ids, column);
                    hg_push(arena, &values, (float) counts[column]);
                }
                counts[column] = 0;
            }
        starts[row + 1] = ids.count;
    }
    hg_arena_destroy(scratch);
    *matrix = (HgSparse){rows.count, columns.count, starts, ids.items, values.items};
    return matrix;
}

HgLinks
hg_links(HgArena *scratch, const HgCut *cut, uint32_t min_keyword_papers)
{
    uint32_t key[] = {cut->years, min_keyword_papers};

    return (HgLinks){hg_link_rows(scratch, cut), hg_link_columns(scratch, cut, min_keyword_papers),
                     *(const HgSparse *) hg_memo(scratch, cut, make_matrix, key, sizeof key)};
}

float *
hg_link_column(HgArena *arena, const HgCut *cut, HgIds papers)
{
    HgAxis rows = hg_link_rows(arena, cut);
    HgIds mentions = hg_gather(arena, hg_paper_lists(cut, HG_ENTITY, hg_range_of(papers)), papers);
    float *column = hg_new0(arena, float, rows.count + 1);

    for (uint32_t i = 0; i < mentions.count; i++)
        column[HG_MIN(rows.places[mentions.items[i]], rows.count)]++;
    hg_free((void *) mentions.items);
    return column;
}
