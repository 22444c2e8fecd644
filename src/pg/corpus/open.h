/* Opens the relation that a question is asked of: stored, live, or the papers themselves. */
#ifndef HGPG_OPEN_H
#define HGPG_OPEN_H

#include "pg/statement.h"

#include "fmgr.h"

#include "core/corpus/corpus.h"

/* It is valid until the SQL function returns. */
typedef struct HgpgCall
{
    HgArena *arena;
    HgCorpus *corpus;
    HgpgStatement *statement;
    /* They tell what the call reads from anything else that this process has opened. */
    uint64_t corpus_serial;
    uint64_t vectors_serial;
    /* The cache's mark after the corpus and the vectors were opened. */
    uint64_t pins;
} HgpgCall;

/* The corpus is the function's first argument. The calls of one statement share one reading of it. */
extern HgpgCall hgpg_begin(FunctionCallInfo fcinfo);

/* For callers that are not SQL functions. It needs an active snapshot for as long as the corpus is used. */
extern HgpgCall hgpg_open_corpus(Oid relation);

/* Lets a long call evict, at a point where it holds nothing that the corpus or a memo handed out. */
extern void hgpg_make_room(const HgpgCall *call);

#endif
