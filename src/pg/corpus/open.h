/* Opens the relation that a question is asked of: stored, live, or the papers themselves. */
#ifndef HGPG_OPEN_H
#define HGPG_OPEN_H

#include "postgres.h"

#include "fmgr.h"

#include "core/corpus/corpus.h"

/* Both are valid until the current memory context is reset. */
typedef struct HgpgCall
{
    HgArena *arena;
    HgCorpus *corpus;
    /* What belongs to this corpus in this statement, and the same for each of its calls. */
    struct HgpgStatement *statement;
} HgpgCall;

/* The corpus is the function's first argument. The calls of one statement share one reading of it. */
extern HgpgCall hgpg_begin(FunctionCallInfo fcinfo);

/* For callers that are not SQL functions. It needs an active snapshot for as long as the corpus is used. */
extern HgpgCall hgpg_open_corpus(Oid relation);

/* Lets a long call evict, at a point where it holds nothing that the corpus or a memo handed out. */
extern void hgpg_make_room(const HgpgCall *call);

/* A zeroed block that lasts as long as the statement, and the arena that it is in. `owner` is any address. */
extern void *hgpg_statement_state(const HgpgCall *call, const void *owner, size_t size, HgArena **arena);

/* The bytes that hypgen.cache_size allows. */
extern size_t hgpg_cache_room(void);

#endif
