/* Records how each word of each paper is spelt. search/spellings.h reads it. */
#ifndef HG_INGEST_SPELLINGS_H
#define HG_INGEST_SPELLINGS_H

#include "core/ingest/assembly.h"

/* All zeroes but for the arena is a new one. */
typedef struct HgSpellingWriter
{
    HgArena *arena;
    /* Each a keyword's id and a folded spelling, with its number among the keyword's. */
    HgStringSet spellings;
    HgIdVec numbers;
    /* By keyword. */
    HgIdVec counts;
    HgIdVec starts;
    HgBuffer bytes;
    uint64_t pending;
    int pending_bits;
    HgBuffer key;
} HgSpellingWriter;

/* A keyword's spellings are numbered by first appearance. */
extern uint32_t hg_number_spelling(HgSpellingWriter *writer, uint32_t keyword, HgText folded);

extern void hg_flush_spellings(HgSpellingWriter *writer);

/* For the next token of a paper. */
static inline void
hg_write_spelling(HgSpellingWriter *writer, uint32_t number)
{
    int digits = 31 - __builtin_clz(number + 1);

    if (writer->pending_bits + 2 * digits >= 56)
        hg_flush_spellings(writer);
    writer->pending |= (2 * (uint64_t) (number + 1 - (1U << digits)) + 1) << (writer->pending_bits + digits);
    writer->pending_bits += 2 * digits + 1;
}

/* Call it before the first paper too. */
extern void hg_end_spellings_of_paper(HgSpellingWriter *writer);
extern void hg_put_spellings(HgAssembly *assembly, HgSpellingWriter *writer);

#endif
