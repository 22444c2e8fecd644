#include "core/evidence/similar.h"

#include <math.h>

#include "core/corpus/links.h"
#include "core/math/vector.h"

/* Keywords describe an entity if they are in more than one paper of this many, up to R's own threshold. */
#define PAPERS_PER_KEYWORD 1000
/* Only what passes this many times a keyword's usual count tells, or all famous entities would be alike. */
#define USUAL_TIMES 2
/* Added to a keyword's share of the papers, so that rare ones do not decide alone. */
#define RARE_SHARE 0.003

HgKeywordProfile
hg_keyword_profile(HgArena *arena, const HgCut *cut, HgIds papers)
{
    uint32_t *counts = hg_new0(arena, uint32_t, cut->count[HG_KEYWORD]);
    uint32_t counted = 0;

    for (uint32_t i = 0; i < papers.count; i++)
    {
        HgIds keywords = hg_paper_list(cut, HG_KEYWORD, papers.items[i]);

        hg_poll();
        counted += hg_paper_list(cut, HG_ENTITY, papers.items[i]).count > 0;
        for (uint32_t at = 0; at < keywords.count; at++)
            counts[keywords.items[at]]++;
    }
    return (HgKeywordProfile){counts, counted};
}

/* Without a branch, which the processor would guess wrong half the time. */
static double
positive_part(double number)
{
    return (number + fabs(number)) / 2;
}

/* A column of R. */
typedef struct Column
{
    /* The count that is taken off for each paper. */
    double usual;
    double squared_weight;
    /* Times the profile's excess. */
    double of_profile;
} Column;

static const Column *
weigh_columns(HgArena *arena, const HgCut *cut, HgKeywordProfile profile, HgIds keywords,
              double *squared_norm)
{
    const uint32_t *papers = hg_paper_counts(arena, cut, HG_KEYWORD);
    Column *columns = hg_new(arena, Column, keywords.count);

    for (uint32_t i = 0; i < keywords.count; i++)
    {
        double share = (double) papers[keywords.items[i]] / cut->count[HG_PAPER];
        double excess =
            positive_part(profile.counts[keywords.items[i]] - USUAL_TIMES * share * profile.papers);

        columns[i] = (Column){USUAL_TIMES * share, 1 / (share + RARE_SHARE), excess / (share + RARE_SHARE)};
        *squared_norm += columns[i].of_profile * excess;
    }
    return columns;
}

HgIds
hg_similar_entities(HgArena *arena, const HgCut *cut, HgKeywordProfile profile, HgIds entities,
                    double *cosines)
{
    HgPackedLinks links =
        hg_packed_rows(arena, cut, HG_MIN(HG_MIN_KEYWORD_PAPERS, cut->count[HG_PAPER] / PAPERS_PER_KEYWORD));
    HgAxis rows = hg_link_rows(arena, cut);
    const uint32_t *papers = hg_paper_counts(arena, cut, HG_ENTITY);
    double own_norm = 0;
    const Column *columns = weigh_columns(arena, cut, profile, links.keywords, &own_norm);
    uint32_t *counts = hg_new0(arena, uint32_t, links.keywords.count + 1);
    HgIdVec filled = {0};
    HgIdVec similar = {0};

    for (uint32_t at = 0; at < entities.count; at++)
    {
        uint32_t entity = entities.items[at];
        double product = 0;
        double norm = 0;

        if (rows.index_of[entity] == HG_NONE)
            continue;
        hg_poll();
        hg_spread_row(arena, &links, rows.index_of[entity], counts, &filled);
        for (size_t i = 0; i < filled.count; i++)
        {
            Column column = columns[filled.items[i]];
            double excess = positive_part(counts[filled.items[i]] - column.usual * papers[entity]);

            product += column.of_profile * excess;
            norm += column.squared_weight * excess * excess;
            counts[filled.items[i]] = 0;
        }
        cosines[entity] = hg_cosine_of(product, own_norm, norm);
        if (cosines[entity] > 0)
            hg_push(arena, &similar, entity);
    }
    return hg_ids(&similar);
}
