/*
 * What a corpus holds of its papers. Everything is little-endian. What is derived from that is stored beside
 * it: see corpus/derived.h.
 */
#ifndef HG_FORMAT_H
#define HG_FORMAT_H

#include "core/base/common.h"

#if __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "hypgen needs a little-endian processor"
#endif

/* The name and the version of a run of sections. Raise the version when their bytes or meaning change. */
typedef struct HgLabel
{
    char name[32];
    uint32_t version;
    uint32_t sections;
} HgLabel;

typedef HG_VEC(HgLabel) HgLabels;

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

// clang-format off
/*
 * A table of lists or strings is two sections: uint32 starts, one more than its rows, then the items. What a
 * stored corpus lacks reads as empty, so rows can be added anywhere.
 */
#define HG_PAPER_SECTIONS(array, table) \
    array(HG_FACTS, "facts", 1) \
    /* HgYear */ \
    array(HG_YEARS, "years", 1) \
    /* Strings, in the order of HgNode. */ \
    table(HG_ENTITY_KEYS, "entity_keys", 1) \
    table(HG_KEYWORD_KEYS, "keyword_keys", 1) \
    table(HG_AUTHOR_KEYS, "author_keys", 1) \
    table(HG_VENUE_KEYS, "venue_keys", 1) \
    table(HG_SIGNATURE_KEYS, "signature_keys", 1) \
    table(HG_PAPER_KEYS, "paper_keys", 1) \
    /* The distinct ids of each paper, as uint32, in the order of HgNode. */ \
    table(HG_PAPER_ENTITIES, "paper_entities", 1) \
    table(HG_PAPER_KEYWORDS, "paper_keywords", 1) \
    table(HG_PAPER_AUTHORS, "paper_authors", 1) \
    table(HG_PAPER_VENUES, "paper_venues", 1) \
    table(HG_PAPER_SIGNATURES, "paper_signatures", 1) \
    /* Packed. */ \
    table(HG_PAPER_TOKENS, "paper_tokens", 1) \
    /* Bits, lowest first: for each token n zeroes, a one, then in n bits its spelling's number + 1 - 2^n. */ \
    table(HG_PAPER_SPELLINGS, "paper_spellings", 1) \
    /* Folded, by number, each ending in a zero. */ \
    table(HG_KEYWORD_SPELLINGS, "keyword_spellings", 1) \
    /* Packed: how many papers lie between one and the next. Or HG_BITMAP_MARK, then a bit for each paper. */ \
    table(HG_ENTITY_PAPERS, "entity_papers", 1) \
    table(HG_KEYWORD_PAPERS, "keyword_papers", 1) \
    /* Packed: a row of HG_YEARS, then the term's papers up to its end, for each year that has any. */ \
    table(HG_ENTITY_GROWTH, "entity_growth", 1) \
    table(HG_KEYWORD_GROWTH, "keyword_growth", 1) \
    /* Bytes: a uint16 row of HG_YEARS, the commonest spelling from then on and a zero, for each change. */ \
    table(HG_ENTITY_NAMES, "entity_names", 1) \
    table(HG_KEYWORD_NAMES, "keyword_names", 1) \
    table(HG_AUTHOR_NAMES, "author_names", 1) \
    /* uint32: the place of each key in bytewise order. */ \
    array(HG_ENTITY_RANKS, "entity_ranks", 1) \
    array(HG_KEYWORD_RANKS, "keyword_ranks", 1) \
    array(HG_AUTHOR_RANKS, "author_ranks", 1) \
    table(HG_KIND_NAMES, "kind_names", 1) \
    /* HgEntityTraits and HgKindChange */ \
    array(HG_ENTITY_TRAITS, "entity_traits", 1) \
    array(HG_KIND_CHANGES, "kind_changes", 1) \
    /* uint8: whether it is a stop word or a number. */ \
    array(HG_KEYWORD_FILLERS, "keyword_fillers", 1) \
    /* uint32 */ \
    array(HG_SIGNATURE_AUTHORS, "signature_authors", 1) \
    /* Sorted strings, each an HgIndexTag and a text, with one HgIndexEntry each. */ \
    table(HG_INDEX_TEXTS, "index_texts", 1) \
    array(HG_INDEX_ENTRIES, "index_entries", 1)
// clang-format on

#define HG_ARRAY_ID(id, name, version) id,
#define HG_TABLE_IDS(id, name, version) id, id##_ITEMS,

enum
{
    HG_PAPER_SECTIONS(HG_ARRAY_ID, HG_TABLE_IDS) HG_SECTION_COUNT
};

/* One of those; or, in a store of derived sections, a number from 0 on. */
typedef uint32_t HgSection;

/* In a run of tables that is in the order of HgNode. */
static inline HgSection
hg_table_of(HgSection first_table, HgNode node)
{
    return first_table + 2 * node;
}

typedef enum HgEntitiesIn
{
    HG_IN_ALL,
    HG_IN_TITLE,
    HG_IN_ABSTRACT
} HgEntitiesIn;

/* How the corpus was built. Add items at the end: those that a stored corpus lacks read as 0. */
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
    uint32_t include_retracted;
    uint32_t rows_retracted;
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
    /* A dictionary's alias as hg_joined_text gives it. */
    HG_INDEX_JOINED = 'j',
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

static inline bool
hg_is_entity_token(uint32_t token)
{
    return token != HG_BREAK && hg_token_node(token) == HG_ENTITY;
}

#endif
