/*
 * A corpus as it stood at a cut-off. Reading only through an HgCut keeps the time-machine rule: nothing
 * here returns anything about a later paper.
 *
 * Every id that is handed out is below the cut-off's count of its kind, even if the corpus is forged. That
 * one list agrees with another, or has no repeats, is not checked: memory safety must not depend on it.
 * Results that point into the corpus are valid until the SQL call returns.
 */
#ifndef HG_CORPUS_H
#define HG_CORPUS_H

#include <limits.h>

#include "core/base/lists.h"
#include "core/storage/packed.h"
#include "core/storage/store.h"

typedef struct HgCorpus
{
    HgArena *arena;
    HgStore *store;
    HgFacts facts;
    const HgYear *years;
    uint32_t year_count;
    /* See years.h. */
    int default_before;
    /* For each year, a bit for each HgNode whose lists have been checked. */
    uint8_t *checked;
    bool asked_for_refresh;
    HgCacheGroup *memos;
} HgCorpus;

/* For a corpus that another version stored. */
#define HG_REFRESH_HINT "Build it again, for example with REFRESH MATERIALIZED VIEW."

extern HgCorpus *hg_corpus_open(HgArena *arena, HgStore *store);

/* As `before`: all papers, with those after the default cut-off counted in its last year. */
#define HG_ALL_YEARS INT_MIN
/* The default memory: a year that comes this long after the last would be alone in its window. */
#define HG_LONG_PAUSE 5

typedef struct HgCut
{
    HgCorpus *corpus;
    /* t */
    int before;
    /* How many rows of corpus->years, and of each node, lie before it. */
    uint32_t years;
    uint32_t count[HG_NODE_COUNT];
} HgCut;

extern HgCut hg_cut(HgCorpus *corpus, int before);

/* The default cut-off of a corpus that holds only this one's papers. */
extern HgCut hg_settled_cut(const HgCut *cut);

/*
 * Makes a result in the arena, and frees what else it takes from there. The result must depend on the papers
 * and the key alone, and must not point into the corpus or another memo: those are evicted separately.
 */
typedef void *(*HgMemoMaker)(HgArena *arena, const HgCut *cut, const void *key);

/*
 * The result of make, which is cached for this cut-off's papers and this key. The key is compared as bytes:
 * leave no padding in it. Main thread only.
 */
extern void *hg_memo(HgArena *scratch, const HgCut *cut, HgMemoMaker make, const void *key, size_t key_size);

/* The papers of the years from `first` up to, but not including, `end`. */
extern HgRange hg_papers_in_years(const HgCut *cut, int first, int end);

static inline uint32_t
hg_year_paper_count(const HgCut *cut, int year)
{
    HgRange papers = hg_papers_in_years(cut, year, year + 1);

    return papers.end - papers.first;
}

static inline HgRange
hg_recent_papers(const HgCut *cut, int years)
{
    return hg_papers_in_years(cut, cut->before - years, cut->before);
}

static inline HgRange
hg_all_papers(const HgCut *cut)
{
    return (HgRange){0, cut->count[HG_PAPER]};
}

/* The row of corpus->years that holds the paper, and its year as given. */
extern uint32_t hg_year_row(const HgCorpus *corpus, uint32_t paper);
extern int hg_paper_year(const HgCut *cut, uint32_t paper);

/*
 * The entities, authors, venues or signatures of the papers in the range, indexed by paper. The keywords are
 * those beside entities: a paper with no entity has none here, and fillers are left out.
 */
extern HgLists hg_paper_lists(const HgCut *cut, HgNode node, HgRange papers);

/* One of those lists, without reading the rest of its year. */
extern HgIds hg_paper_list(const HgCut *cut, HgNode node, uint32_t paper);

/* How many of those lists are not empty. */
extern uint32_t hg_papers_with(const HgCut *cut, HgNode node);

/* The papers that mention an entity or a keyword, ascending. They replace what `papers` held. */
extern HgIds hg_term_papers(HgArena *arena, const HgCut *cut, HgNode node, uint32_t id, HgIdVec *papers);

/* n(x) of every entity or keyword. */
extern const uint32_t *hg_paper_counts(HgArena *scratch, const HgCut *cut, HgNode node);

/* A paper's tokens in order. Replaces what `tokens` held. Any thread may call it after hg_load_tokens. */
extern void hg_paper_tokens(HgArena *arena, const HgCut *cut, uint32_t paper, HgIdVec *tokens);
extern void hg_load_tokens(const HgCut *cut, HgRange papers);
/* Frees the tokens that were read from a stored corpus. */
extern void hg_forget_tokens(const HgCut *cut);

/* The key of a term, an author or a venue; a signature's text; a paper's id. */
extern HgText hg_key(const HgCut *cut, HgNode node, uint32_t id);

/* Of an entity, a keyword or an author: the spelling with the most papers, the bytewise first of equals. */
extern HgText hg_name(const HgCut *cut, HgNode node, uint32_t id);

/* For entities, keywords and authors: numbers that sort as their keys do. Only compare them. */
extern const uint32_t *hg_key_ranks(const HgCut *cut, HgNode node);

/* Neither kind nor family is checked: compare them with their bounds before using them as an index. */
extern const HgEntityTraits *hg_entity_traits(const HgCut *cut);
/* The kinds at the cut-off, likewise unchecked. */
extern uint32_t *hg_entity_kinds(HgArena *arena, const HgCut *cut);
extern uint32_t hg_kind_count(const HgCorpus *corpus);
extern HgText hg_kind_name(const HgCorpus *corpus, uint32_t kind);

/* Non-zero for the keywords that are stop words or numbers. */
extern const uint8_t *hg_fillers(const HgCut *cut);

extern uint32_t hg_signature_author(const HgCut *cut, uint32_t signature);

/* A row of any table of strings. */
extern HgText hg_stored_text(const HgCorpus *corpus, HgSection table, uint32_t row);

#endif
