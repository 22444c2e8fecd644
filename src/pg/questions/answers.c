#include "pg/questions/answers.h"

#include "lib/stringinfo.h"

#include "core/base/string_set.h"

/* One entry of the cache, apart from the values. */
typedef struct Answers
{
    HgArena *arena;
    HgCacheGroup *values;
    HgStringSet questions;
    /* By question. */
    HG_VEC(HgpgAnswer) list;
} Answers;

static Answers *
answers_of(const HgpgCall *call)
{
    HgText key = {(const char *) &(uint32){HGPG_ANSWERS}, sizeof(uint32)};
    Answers *answers = hg_cache_find(call->statement->cache, key);

    if (answers)
        return answers;

    HgArena *arena = hg_arena_create(call->arena);

    answers = hg_boxed(arena, Answers, {arena, .values = hg_cache_group(arena)});
    return hg_cache_keep(call->statement->cache, key, arena, answers);
}

static HgText
question_key(FunctionCallInfo fcinfo, const HgpgAsk *ask, HgText subject)
{
    const struct varlena *options =
        PG_ARGISNULL(PG_NARGS() - 1) ? NULL : PG_GETARG_VARLENA_PP(PG_NARGS() - 1);
    const uint64_t fixed[] = {
        fcinfo->flinfo->fn_oid,  (uintptr_t) ask->method,  (uint64_t) ask->cut.before << 32 | ask->cut.years,
        ask->call.corpus_serial, ask->call.vectors_serial, subject.length};
    StringInfoData key;

    initStringInfo(&key);
    appendBinaryStringInfo(&key, (const char *) fixed, sizeof fixed);
    appendBinaryStringInfo(&key, subject.bytes, (int) subject.length);
    if (options)
        appendBinaryStringInfo(&key, VARDATA_ANY(options), (int) VARSIZE_ANY_EXHDR(options));
    return (HgText){key.data, key.len};
}

static HgText
value_key(const HgpgAnswer *answer)
{
    return (HgText){(const char *) &answer->id, sizeof answer->id};
}

HgpgAnswer *
hgpg_answer(FunctionCallInfo fcinfo, const HgpgAsk *ask, HgText subject)
{
    Answers *answers = answers_of(&ask->call);

    hg_reserve(answers->arena, &answers->list, 1);

    uint32_t id = hg_intern(answers->arena, &answers->questions, question_key(fcinfo, ask, subject));
    HgpgAnswer *answer = &answers->list.items[id];

    if (id == answers->list.count)
        hg_push(answers->arena, &answers->list, (HgpgAnswer){.id = id, .group = answers->values});
    answer->value = hg_cache_find(answer->group, value_key(answer));
    return answer;
}

void
hgpg_keep_answer(const HgpgAnswer *answer, HgArena *arena)
{
    hg_cache_keep(answer->group, value_key(answer), arena, (void *) answer->value);
}
