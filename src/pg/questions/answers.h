/* What a statement has worked out for one row of a join, and keeps for the others. */
#ifndef HGPG_ANSWERS_H
#define HGPG_ANSWERS_H

#include "pg/questions/ask.h"

typedef struct HgpgAnswer
{
    /* Pinned; NULL if none was kept, or it has been evicted. */
    const void *value;
    /* For the caller to use. They start at zero, and outlast the value. */
    uint64_t askings;
    uint64_t lookups;
    off_t end_in_file;
    /* Its key is this number. */
    uint32_t id;
    HgCacheGroup *group;
} HgpgAnswer;

/*
 * The record of an answer that depends on the function, the subject, the corpus as this call sees it, and the
 * arguments from `method` on. It is valid until the next such call.
 */
extern HgpgAnswer *hgpg_answer(FunctionCallInfo fcinfo, const HgpgAsk *ask, HgText subject);

/* Takes over the arena that holds answer->value. */
extern void hgpg_keep_answer(const HgpgAnswer *answer, HgArena *arena);

static inline size_t
hgpg_room_for_answers(void)
{
    return hg_memory_limit() / 8;
}

#endif
