/*
 * A span of years is prepared once and kept as a memo. Its members (authors or venues) and entities get dense
 * numbers of their own, so that a year's arrays stay in the processor's cache however large the corpus is.
 */
#include "core/methods/overlap.h"

typedef struct SpanKey
{
    HgRange papers;
    HgOver over;
} SpanKey;

/* Papers are counted from the span's first. */
typedef struct Span
{
    uint32_t member_count;
    uint32_t entity_count;
    HgLists paper_members;
    /* From the span's numbers to the corpus's. */
    const uint32_t *entities;
    /* The members around each entity. */
    uint32_t *sizes;
    /* For authors and venues. */
    HgLists member_entities;
    /* For co-authors, whose sets are too large to keep, and are found again when needed. */
    HgLists member_papers;
    HgLists entity_papers;
} Span;

/* Copies the papers' lists with dense numbers, and lists in `originals` what those stand for. */
static HgLists
renumber(HgArena *arena, const HgCut *cut, HgNode node, HgRange papers, HgIdVec *originals)
{
    HgLists lists = hg_paper_lists(cut, node, papers);
    uint32_t first = lists.starts[papers.first];
    uint32_t count = lists.starts[papers.end] - first;
    uint32_t *starts = hg_new(arena, uint32_t, papers.end - papers.first + 1);
    uint32_t *items = hg_new(arena, uint32_t, count);
    uint32_t *numbers = hg_new0(arena, uint32_t, cut->count[node]);
    uint32_t distinct = 0;

    hg_reserve(arena, originals, HG_MIN(count, cut->count[node]) + 1);
    for (uint32_t paper = papers.first; paper <= papers.end; paper++)
        starts[paper - papers.first] = lists.starts[paper] - first;
    for (uint32_t i = 0; i < count; i++)
    {
        uint32_t id = lists.items[first + i];
        uint32_t is_new = numbers[id] == 0;

        originals->items[distinct] = id;
        distinct += is_new;
        numbers[id] += is_new * distinct;
        items[i] = numbers[id] - 1;
    }
    originals->count = distinct;
    hg_free(numbers);
    hg_poll();
    return (HgLists){starts, items};
}

static void
list_member_entities(HgArena *arena, HgArena *scratch, Span *span, HgLists entity_papers)
{
    HgIdSet members = hg_id_set(scratch, span->member_count);
    HgListsWriter entity_members = hg_lists_writer(scratch);

    span->sizes = hg_new(arena, uint32_t, span->entity_count);
    for (uint32_t entity = 0; entity < span->entity_count; entity++)
    {
        HgIds around = hg_union(&members, span->paper_members, hg_list(entity_papers, entity));

        span->sizes[entity] = around.count;
        hg_append(scratch, &entity_members.items, around.items, around.count);
        hg_end_list(scratch, &entity_members);
    }
    span->member_entities = hg_invert(arena, hg_written_lists(&entity_members),
                                      (HgRange){0, span->entity_count}, span->member_count);
}

static void *
prepare_span(HgArena *arena, const HgCut *cut, const void *argument)
{
    const SpanKey *key = argument;
    HgRange papers = {0, key->papers.end - key->papers.first};
    HgArena *scratch = hg_arena_create(arena);
    Span *span = hg_new0(arena, Span, 1);
    HgIdVec members = {0};
    HgIdVec entities = {0};

    hg_reserve(scratch, &members, 0);
    hg_reserve(arena, &entities, 0);
    span->paper_members =
        renumber(arena, cut, key->over == HG_OVER_VENUES ? HG_VENUE : HG_AUTHOR, key->papers, &members);

    HgLists paper_entities = renumber(scratch, cut, HG_ENTITY, key->papers, &entities);

    span->member_count = (uint32_t) members.count;
    span->entity_count = (uint32_t) entities.count;
    span->entities = entities.items;
    if (key->over == HG_OVER_COAUTHORS)
    {
        span->member_papers = hg_invert(arena, span->paper_members, papers, span->member_count);
        span->entity_papers = hg_invert(arena, paper_entities, papers, span->entity_count);
    }
    else
        list_member_entities(arena, scratch, span,
                             hg_invert(scratch, paper_entities, papers, span->entity_count));
    hg_arena_destroy(scratch);
    return span;
}

/* How many members the property has, and how many each entity has and shares with it. */
typedef struct Overlap
{
    uint32_t size;
    const uint32_t *sizes;
    uint32_t *shared;
} Overlap;

static Overlap
overlap_directly(HgArena *arena, const Span *span, HgIds papers)
{
    HgIdSet set = hg_id_set(arena, span->member_count);
    HgIds members = hg_union(&set, span->paper_members, papers);
    HgIds entities = hg_gather(arena, span->member_entities, members);

    return (Overlap){members.count, span->sizes, hg_count_ids(arena, entities, span->entity_count)};
}

static HgIds
coauthors(const Span *span, HgIdSet *members, HgIdSet *papers, HgIds written)
{
    HgIds authors = hg_union(members, span->paper_members, written);

    return hg_union(members, span->paper_members, hg_union(papers, span->member_papers, authors));
}

static Overlap
overlap_of_coauthors(HgArena *arena, const Span *span, uint32_t paper_count, HgIds property_papers)
{
    HgIdSet of_property = hg_id_set(arena, span->member_count);
    HgIdSet of_entity = hg_id_set(arena, span->member_count);
    HgIdSet papers = hg_id_set(arena, paper_count);
    uint32_t *sizes = hg_new(arena, uint32_t, span->entity_count);
    Overlap overlap = {coauthors(span, &of_property, &papers, property_papers).count, sizes,
                       hg_new0(arena, uint32_t, span->entity_count)};

    for (uint32_t entity = 0; entity < span->entity_count; entity++)
    {
        HgIds around = coauthors(span, &of_entity, &papers, hg_list(span->entity_papers, entity));

        sizes[entity] = around.count;
        for (uint32_t i = 0; i < around.count; i++)
            overlap.shared[entity] += of_property.has[around.items[i]];
    }
    return overlap;
}

static HG_VECTORISED void
divide(const Overlap *overlap, uint32_t count, HgDenominator denominator, double *restrict densities)
{
    const uint32_t *shared = overlap->shared;
    const uint32_t *sizes = overlap->sizes;
    uint32_t size = overlap->size;
    uint32_t counted_twice = denominator == HG_SIZE_OF_UNION;

    for (size_t i = 0; i < count; i++)
        densities[i] = (double) (int32_t) shared[i] / (int32_t) (sizes[i] + size - counted_twice * shared[i]);
}

void
hg_add_social_density(HgArena *scratch, const HgCut *cut, HgRange span_papers, HgIds property_papers,
                      HgOver over, HgDenominator denominator, double *scores)
{
    HgIds in_span = hg_within(property_papers, span_papers);

    if (in_span.count == 0)
        return;

    SpanKey key = {span_papers, over};
    HgArena *arena = hg_arena_create(scratch);
    /* So that later cut-offs share the memo. */
    HgCut at_end = hg_cut(cut->corpus, hg_paper_year(cut, span_papers.end - 1) + 1);
    const Span *span = hg_memo(arena, &at_end, prepare_span, &key, sizeof key);
    uint32_t *papers = hg_new(arena, uint32_t, in_span.count);
    double *densities = hg_new(arena, double, span->entity_count);

    for (uint32_t i = 0; i < in_span.count; i++)
        papers[i] = in_span.items[i] - span_papers.first;
    in_span.items = papers;

    Overlap overlap = over == HG_OVER_COAUTHORS
                          ? overlap_of_coauthors(arena, span, span_papers.end - span_papers.first, in_span)
                          : overlap_directly(arena, span, in_span);

    if (overlap.size)
    {
        divide(&overlap, span->entity_count, denominator, densities);
        for (uint32_t i = 0; i < span->entity_count; i++)
            scores[span->entities[i]] += densities[i];
    }
    hg_arena_destroy(arena);
}
