/* What the libFuzzer targets share. An error from the core is a fine outcome; a broken promise is not. */
#ifndef FUZZ_H
#define FUZZ_H

#include <stdio.h>
#include <stdlib.h>

#include "core/corpus/corpus.h"

/* Each target defines it. */
extern void fuzz(HgArena *arena, HgText input);

#define require(condition)                                                                                   \
    ((condition) ? (void) 0                                                                                  \
                 : (fprintf(stderr, "%s:%d: not so: %s\n", __FILE__, __LINE__, #condition), abort()))

/* Whether a database could hold it: UTF-8 without a zero byte. */
extern bool is_sql_text(HgText text);

/* Takes what comes before the first separator off the text. */
extern HgText take_field(HgText *text, char separator);

/* Stored segments in memory. */
typedef HG_VEC(HgBuffer) Segments;

typedef struct Sink
{
    HgArena *arena;
    Segments *segments;
} Sink;

extern void keep_segment(void *argument, uint32_t segment, const char *bytes, size_t length);
extern HgSegments segment_reader(Segments *segments);
extern Segments *write_segments(HgArena *arena, const HgStore *store);
extern HgCorpus *open_segments(HgArena *arena, Segments *segments);

/* A small literature that has every kind of field. It is built once, and never freed. */
extern HgStore *sample_store(void);

/* Puts one of the core's questions, picked by `choice`, and reads every text that its answer refers to. */
extern void ask(HgArena *arena, HgCorpus *corpus, HgText property, uint64_t choice);

#endif
