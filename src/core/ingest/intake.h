/* Takes papers from the source on the calling thread, and shares them out among the readers. */
#ifndef HG_INTAKE_H
#define HG_INTAKE_H

#include "core/ingest/reader.h"
#include "core/storage/store.h"

#define HG_MAX_PAPERS 100000000
#define HG_MAX_PAPER_BYTES ((size_t) 64 << 20)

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

typedef struct HgIntake
{
    /* In the order of the input. */
    HgStrings ids;
    HG_VEC(int16_t) years;
    HgReading *readings;
    int reading_count;
} HgIntake;

/* Skips papers before facts->since, and counts what it skips there. */
extern HgIntake hg_take_papers(HgArena *arena, const HgPaperSource *source, const HgReaderOptions *options,
                               HgFacts *facts);

/* Starts a paper, unless it is to be skipped. */
extern bool hg_add_paper(HgBuilder *builder, HgText id, int year);
/* An HG_FIELD_AUTHOR may go on with a zero byte and the author's ids, with spaces between them. */
extern void hg_add_field(HgBuilder *builder, HgField field, HgText text);

/* Whether a paper that is retracted is to be left out. If so, it is counted. */
extern bool hg_skip_retracted(HgBuilder *builder);

#endif
