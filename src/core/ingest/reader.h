/*
 * The first stage of a build. Each thread has a reader, which turns papers into numbers of its own; the later
 * stages put the papers in order and renumber.
 */
#ifndef HG_READER_H
#define HG_READER_H

#include "core/base/lists.h"
#include "core/ingest/dictionary.h"
#include "core/ingest/fields.h"
#include "core/storage/format.h"
#include "core/storage/packed.h"

/* One field of a paper, as it waits for a reader. Its text follows it. */
typedef struct HgFieldHead
{
    /* Counted in the order of the input. */
    uint32_t paper;
    uint32_t length;
    HgField field;
} HgFieldHead;

typedef struct HgReadPaper
{
    uint32_t paper;
    /* Among the reader's venues, or HG_NONE. */
    uint32_t venue;
    /* Places in the reader's text, entities and signers. */
    HgRange text;
    HgRange entities;
    HgRange signers;
} HgReadPaper;

/* What a reader has made. */
typedef struct HgReading
{
    HG_VEC(HgReadPaper) papers;
    HgStringSet forms;
    /* Codes: 1 + a form, or HG_BREAK, which follows the title, the abstract and each listed term. */
    HgPackedVec text;
    /* The codes of the listed entities again. */
    HgIdVec entities;
    HgStringSet signatures;
    HgIdVec signers;
    HgStringSet venues;
    /* Lists of terms given as text: all, those of several items, and those of one that holds a comma. */
    size_t lists;
    size_t split_lists;
    size_t comma_lists;
} HgReading;

typedef struct HgReaderOptions
{
    HgEntitiesIn entities_in;
    bool materials;
    bool whole_heterostructures;
    const HgDictionary *dictionary;
} HgReaderOptions;

typedef struct HgReader HgReader;

/* The reading is made in `arena`; the reader itself lives in `scratch`. */
extern HgReader *hg_reader_create(HgArena *arena, HgArena *scratch, HgReading *reading,
                                  const HgReaderOptions *options);

/* A batch holds all the fields of some papers. */
extern void hg_read_batch(HgReader *reader, HgText batch);

#endif
