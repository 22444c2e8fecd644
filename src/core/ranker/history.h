/*
 * The papers that the ranker reads at a cut-off, and how much each still counts. Those with entities are its
 * documents, and are numbered without gaps.
 */
#ifndef HG_HISTORY_H
#define HG_HISTORY_H

#include "core/ranker/words.h"

typedef struct HgHistory
{
    /* Settled, so that everything here depends on its papers alone. */
    HgCut cut;
    /* How much of its last year has passed, judged by the year before. */
    float last_year_share;
    /* By row of the corpus's years. The last year's age is 0 if it is complete. */
    float *year_ages;
    float *year_weights;

    /* By document. */
    HgIds papers;
    float *weights;
    HgWords words;
    /* By paper: how many earlier ones are documents. */
    uint32_t *docs;
    HgLists entities;
    HgLists authors;
    /* By a paper's number of words: 1 over its root. */
    float per_word[HG_PAPER_WORDS + 1];
    /* The sum of the weights. */
    float mass;
    /* The first paper of the corpus that is recent. */
    uint32_t first_recent;
} HgHistory;

/* Any thread may use the result, until the SQL call returns. */
extern HgHistory hg_history(HgArena *arena, const HgCut *cut);

/* How many papers with entities the next years are likely to bring. */
extern double hg_expected_papers(const HgHistory *history, int years);

/* What is added to the log-odds for a span of time that brings this many documents. */
extern double hg_exposure(const HgHistory *history, double docs);

extern float hg_doc_age(const HgHistory *history, uint32_t doc);

static inline bool
hg_is_recent(const HgHistory *history, uint32_t doc)
{
    return history->papers.items[doc] >= history->first_recent;
}

static inline HgIds
hg_doc_entities(const HgHistory *history, uint32_t doc)
{
    return hg_list(history->entities, history->papers.items[doc]);
}

static inline HgIds
hg_doc_authors(const HgHistory *history, uint32_t doc)
{
    return hg_list(history->authors, history->papers.items[doc]);
}

/* Such a paper says little about each entity, and pairing them with each other would be quadratic. */
static inline bool
hg_is_catalogue(const HgHistory *history, uint32_t doc)
{
    return hg_doc_entities(history, doc).count > 256;
}

/* The ranker knows keywords only as its words. */
static inline uint32_t
hg_term_count(const HgHistory *history, HgNode node)
{
    return node == HG_KEYWORD ? history->words.count : history->cut.count[node];
}

/* A paper's entities, or its words. The result may point into `room`. */
static inline HgIds
hg_doc_terms(const HgHistory *history, HgNode node, uint32_t doc, uint32_t room[HG_PAPER_WORDS])
{
    return node == HG_KEYWORD ? hg_word_list(&history->words, doc, room) : hg_doc_entities(history, doc);
}

/* The documents that mention the entity, ascending. */
extern HgIds hg_entity_docs(HgArena *arena, const HgHistory *history, uint32_t entity);
/* The same for every entity. */
extern HgLists hg_docs_by_entity(HgArena *arena, const HgHistory *history);

#endif
