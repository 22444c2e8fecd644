/* Builds a corpus from papers in any order. The result depends on neither that order nor the threads. */
#ifndef HG_BUILD_H
#define HG_BUILD_H

#include "core/base/options.h"
#include "core/storage/store.h"

#define HG_MAX_PAPERS 100000000
#define HG_MAX_PAPER_BYTES ((size_t) 64 << 20)

typedef enum HgField
{
    HG_FIELD_TITLE,
    HG_FIELD_ABSTRACT,
    HG_FIELD_VENUE,
    /* Several items in one text. */
    HG_FIELD_AUTHOR_LIST,
    HG_FIELD_ENTITY_LIST,
    HG_FIELD_KEYWORD_LIST,
    /* One item each. */
    HG_FIELD_AUTHOR,
    HG_FIELD_ENTITY,
    HG_FIELD_KEYWORD,
    /* These two describe the next entity or keyword. */
    HG_FIELD_KIND,
    HG_FIELD_NAME
} HgField;

/* A row of a dictionary. An empty kind is the default one. */
typedef struct HgAlias
{
    HgText entity;
    HgText alias;
    HgText kind;
    bool case_sensitive;
} HgAlias;

typedef struct HgBuilder HgBuilder;

typedef struct HgPaperSource
{
    /* Gives every paper to the builder. It runs on the calling thread. */
    void (*read)(HgBuilder *builder, void *argument);
    void *argument;
    /* Ids are whole numbers, and sort as such. */
    bool numeric_ids;
    /* The user supplies the entities, so the chemistry recogniser is off by default. */
    bool supplies_entities;
    const HgAlias *aliases;
    size_t alias_count;
    /* May be NULL. It must last as long as the store. */
    const HgSpillFile *spill;
} HgPaperSource;

extern const HgOption hg_entities_in_option;
extern const HgOption hg_heterostructures_option;
extern const HgOption hg_author_match_option;

extern HgStore *hg_build(HgArena *arena, const HgPaperSource *source, const HgOptions *options);

#define HG_NO_YEAR (-1)

/* Starts a paper, unless it is to be skipped. */
extern bool hg_add_paper(HgBuilder *builder, HgText id, int year);
/* An HG_FIELD_AUTHOR may go on with a zero byte and the author's ids, with spaces between them. */
extern void hg_add_field(HgBuilder *builder, HgField field, HgText text);

/* Whether a paper that is retracted is to be left out. If so, it is counted. */
extern bool hg_skip_retracted(HgBuilder *builder);

#endif
