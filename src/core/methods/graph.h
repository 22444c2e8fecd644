/* Questions about many properties at once: R's columns, or those of the option `properties`. */
#ifndef HG_GRAPH_H
#define HG_GRAPH_H

#include "core/methods/method.h"

extern const HgOption *const hg_graph_options[];

typedef struct HgGraph
{
    /* What the questions share: all but the property and the candidates. */
    HgQuestion question;
    const HgMethod *method;
    /* The properties are numbered in bytewise order. */
    uint32_t property_count;
    /* If they are listed, their texts. Otherwise NULL, and each is one of R's columns. */
    HgText *listed;
    uint32_t *columns;
    /* By column. */
    HgIds keywords;
} HgGraph;

/* It warns about listed properties that are unknown, and leaves them out. */
extern HgGraph hg_graph(const HgQuestion *question, const HgMethod *method);

/* Unless the properties are listed. */
extern uint32_t hg_graph_keyword(const HgGraph *graph, uint32_t property);
extern HgText hg_graph_label(const HgGraph *graph, uint32_t property);
/* The cut-off may be later than the graph's. */
extern HgProperty hg_graph_property(HgArena *arena, const HgGraph *graph, const HgCut *cut,
                                    uint32_t property);

typedef struct HgLink
{
    double score;
    uint32_t entity;
    uint32_t property;
} HgLink;

typedef HG_VEC(HgLink) HgLinkVec;

/*
 * The best k new links, by score, then entity, then property. With an entity other than HG_NONE, only its
 * own, whatever its kind and however many papers it has. Memory grows with k, not with the number of pairs.
 */
extern HgLinkVec hg_best_links(const HgGraph *graph, uint32_t entity, uint32_t k);

/* By entity, what hg_best_links gives for it, from one pass over the properties. */
extern HgLinkVec *hg_best_links_of_each(HgArena *arena, const HgGraph *graph, uint32_t k);
/* About how much memory that takes. */
extern size_t hg_bytes_for_each_entity(const HgGraph *graph, uint32_t k);

#endif
