/* Takes papers from the source on the calling thread, and shares them out among the readers. */
#ifndef HG_INTAKE_H
#define HG_INTAKE_H

#include "core/ingest/reader.h"

typedef struct HgInputPaper
{
    int16_t year;
} HgInputPaper;

typedef struct HgIntake
{
    /* In the order of the input. */
    HgStrings ids;
    HG_VEC(HgInputPaper) papers;
    HgReading *readings;
    int reading_count;
} HgIntake;

/* Skips papers before facts->since, and counts what it skips there. */
extern HgIntake hg_take_papers(HgArena *arena, const HgPaperSource *source, const HgReaderOptions *options,
                               HgFacts *facts);

#endif
