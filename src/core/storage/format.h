/*
 * What a corpus holds. Everything is little-endian. A change to anything here, once released, needs a new
 * HG_FORMAT_VERSION and a reader for the old one; only adding a section at the end does not, since a missing
 * section reads as empty.
 */
#ifndef HG_FORMAT_H
#define HG_FORMAT_H

#include "core/base/common.h"

#if __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "hypgen needs a little-endian processor"
#endif

#define HG_FORMAT_VERSION 1

/* Papers are numbered in (year, id) order, the rest by first appearance: a cut-off is a prefix of each. */
typedef enum HgNode
{
    HG_ENTITY,
    HG_KEYWORD,
    HG_AUTHOR,
    HG_VENUE,
    /* An author's name as it is spelled on a paper. */
    HG_SIGNATURE,
    HG_PAPER,
    HG_NODE_COUNT
} HgNode;

/* A table of lists or strings is two sections: uint32 starts, one more than its rows, then the items. */
#define HG_TABLE(name) name, name##_ITEMS

typedef enum HgSection
{
    HG_FACTS,
    /* HgYear */
    HG_YEARS,

    /* Strings, in the order of HgNode. */
    HG_TABLE(HG_ENTITY_KEYS),
    HG_TABLE(HG_KEYWORD_KEYS),
    HG_TABLE(HG_AUTHOR_KEYS),
    HG_TABLE(HG_VENUE_KEYS),
    HG_TABLE(HG_SIGNATURE_KEYS),
    HG_TABLE(HG_PAPER_KEYS),

    /* The distinct ids of each paper, as uint32, in the order of HgNode. */
    HG_TABLE(HG_PAPER_ENTITIES),
    HG_TABLE(HG_PAPER_KEYWORDS),
    HG_TABLE(HG_PAPER_AUTHORS),
    HG_TABLE(HG_PAPER_VENUES),
    HG_TABLE(HG_PAPER_SIGNATURES),

    /* Packed. */
    HG_TABLE(HG_PAPER_TOKENS),
    /* Packed: how many papers lie between one and the next. */
    HG_TABLE(HG_ENTITY_PAPERS),
    HG_TABLE(HG_KEYWORD_PAPERS),
    /* Packed: a row of HG_YEARS, then the term's papers up to its end, for each year that has any. */
    HG_TABLE(HG_ENTITY_GROWTH),
    HG_TABLE(HG_KEYWORD_GROWTH),

    /* Bytes: a uint16 row of HG_YEARS, the commonest spelling from then on and a zero, for each change. */
    HG_TABLE(HG_ENTITY_NAMES),
    HG_TABLE(HG_KEYWORD_NAMES),
    HG_TABLE(HG_AUTHOR_NAMES),

    /* uint32: the place of each key in bytewise order. */
    HG_ENTITY_RANKS,
    HG_KEYWORD_RANKS,
    HG_AUTHOR_RANKS,

    HG_TABLE(HG_KIND_NAMES),
    /* HgEntityTraits */
    HG_ENTITY_TRAITS,
    /* uint8: whether it is a stop word or a number. */
    HG_KEYWORD_FILLERS,
    /* uint32 */
    HG_SIGNATURE_AUTHORS,

    /* Sorted strings, each an HgIndexTag and a text, with one HgIndexEntry each. */
    HG_TABLE(HG_INDEX_TEXTS),
    HG_INDEX_ENTRIES,

    /* R, as cells.h describes it. By column: uint32 keywords, uint32 key ranks, uint64 sums of squares. */
    HG_LINK_KEYWORDS,
    HG_LINK_RANKS,
    HG_LINK_SQUARES,
    /* HgRowTotals */
    HG_LINK_TOTALS,
    HG_TABLE(HG_ROW_CELLS),
    HG_TABLE(HG_COLUMN_CELLS),

    /* uint32: HgPeople's person and name, for all years. */
    HG_SIGNATURE_PEOPLE,
    HG_PERSON_NAMES,

    /* The ranker at the default cut-off: an HgFit, then the arrays of an HgSurvey. */
    HG_RANKER_FIT,
    HG_RANKER_ENTITY_ACTIVITY,
    HG_RANKER_WORD_ACTIVITY,
    HG_RANKER_AUTHOR_ACTIVITY,
    HG_RANKER_FEATURES,
    HG_RANKER_NEIGHBORS,
    HG_RANKER_FACTORS,
    HG_TABLE(HG_RANKER_GROUPS),

    /* An HgNeighbors of R's columns, for the default options: uint32 and double. Empty if R is large. */
    HG_ITEM_NEIGHBORS,
    HG_ITEM_COSINES,

    /* HgKindChange */
    HG_KIND_CHANGES,

    /* uint16: the rows and the numbers of HgWords. */
    HG_RANKER_WORDS,
    HG_RANKER_WORD_NUMBERS,

    HG_SECTION_COUNT
} HgSection;

/* In a run of tables that is in the order of HgNode. */
static inline HgSection
hg_table_of(HgSection first_table, HgNode node)
{
    return (HgSection) (first_table + 2 * node);
}

typedef enum HgEntitiesIn
{
    HG_IN_ALL,
    HG_IN_TITLE,
    HG_IN_ABSTRACT
} HgEntitiesIn;

/* How the corpus was built. */
typedef struct HgFacts
{
    uint32_t tokenizer_version;
    uint32_t stemmer_digest;
    uint32_t since;
    uint32_t entities_in;
    uint32_t whole_heterostructures;
    uint32_t author_match;
    uint32_t keywords_per_paper;
    uint32_t rows_without_year;
    uint32_t rows_before_since;
    uint32_t dictionary_aliases;
    /* Papers that the chemistry recogniser read, and the first that it did not, or HG_NONE. */
    uint32_t recognised_papers;
    uint32_t first_plain_paper;
} HgFacts;

#define HG_MAX_YEAR 9999

/* A year that has papers. */
typedef struct HgYear
{
    int32_t year;
    /* How many of each node there are by its end. */
    uint32_t count[HG_NODE_COUNT];
} HgYear;

typedef struct HgEntityTraits
{
    /* A row of HG_KIND_NAMES, as of the entity's first paper. */
    uint32_t kind : 31;
    uint32_t nonstoichiometric : 1;
    /* The first formula with the same elements; for any other entity, itself. */
    uint32_t family;
} HgEntityTraits;

/* A recognised material takes the user's kind from the first paper that lists it. */
typedef struct HgKindChange
{
    uint32_t entity;
    uint32_t paper;
    uint32_t kind;
} HgKindChange;

/* Of a row of R. */
typedef struct HgRowTotals
{
    uint64_t cells;
    uint64_t sum;
} HgRowTotals;

/* The kinds that every corpus has. Users' own follow. */
enum
{
    HG_KIND_COMPOUND,
    HG_KIND_ELEMENT,
    HG_KIND_NAMED
};

typedef enum HgIndexTag
{
    /* A folded name of an entity that the user supplied. */
    HG_INDEX_ALIAS = 'a',
    HG_INDEX_ENTITY = 'e',
    HG_INDEX_KEYWORD = 'k',
    /* A keyword that some paper lists whole. */
    HG_INDEX_LISTED = 'l',
    /* A folded spelling of any term. */
    HG_INDEX_SPELLING = 's'
} HgIndexTag;

typedef struct HgIndexEntry
{
    uint32_t token;
    uint32_t first_paper;
    /* Of a spelling, over all years. */
    uint32_t papers;
} HgIndexEntry;

/* A token is an entity or a keyword in a paper's text, or the break that ends a field or a listed term. */
#define HG_BREAK 0

static inline uint32_t
hg_token(HgNode node, uint32_t id)
{
    return 1 + 2 * id + node;
}

static inline HgNode
hg_token_node(uint32_t token)
{
    return (HgNode) ((token - 1) % 2);
}

static inline uint32_t
hg_token_id(uint32_t token)
{
    return (token - 1) / 2;
}

#endif
