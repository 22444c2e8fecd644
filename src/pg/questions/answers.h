/* What a statement has worked out for one row of a join, and keeps for the others. */
#ifndef HGPG_ANSWERS_H
#define HGPG_ANSWERS_H

#include "pg/questions/ask.h"

typedef struct HgpgAnswer
{
    /* For the caller to fill. They start at zero. */
    const void *value;
    uint64_t askings;
} HgpgAnswer;

/*
 * The place for an answer that depends on the function, the subject, and the arguments from `method` on. It
 * is valid for this call. Answers are forgotten when together they pass hgpg_room_for_answers.
 */
extern HgpgAnswer *hgpg_answer(FunctionCallInfo fcinfo, const HgpgAsk *ask, HgpgPlaces places,
                               HgText subject);

/* Takes over the arena that holds an answer's value. */
extern void hgpg_keep_answer(const HgpgAsk *ask, HgArena *arena);

static inline size_t
hgpg_room_for_answers(void)
{
    return hg_memory_limit() / 8;
}

#endif
