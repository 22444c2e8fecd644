#include "pg/questions/answers.h"

#include "core/base/string_set.h"

typedef struct Answers
{
    /* Holds all the rest. */
    HgArena *arena;
    size_t bytes;
    HgStringSet questions;
    /* By question. */
    HG_VEC(HgpgAnswer) list;
} Answers;

static Answers *
answers_of(const HgpgAsk *ask, HgArena **statement)
{
    static const char owner;

    return hgpg_statement_state(&ask->call, &owner, sizeof(Answers), statement);
}

static HgText
question_key(FunctionCallInfo fcinfo, const HgpgAsk *ask, HgpgPlaces places, HgText subject)
{
    HgArena *arena = ask->call.arena;
    const struct varlena *options =
        PG_ARGISNULL(places.options) ? NULL : PG_GETARG_VARLENA_PP(places.options);
    const uint64_t fixed[] = {
        fcinfo->flinfo->fn_oid, (uintptr_t) ask->method, (uint64_t) hgpg_before_arg(fcinfo, places.before),
        PG_ARGISNULL(places.vectors) ? InvalidOid : PG_GETARG_OID(places.vectors), subject.length};
    HgBuffer key = {0};

    hg_append(arena, &key, (const char *) fixed, sizeof fixed);
    hg_append(arena, &key, subject.bytes, subject.length);
    if (options)
        hg_append(arena, &key, VARDATA_ANY(options), VARSIZE_ANY_EXHDR(options));
    return hg_buffer_text(&key);
}

HgpgAnswer *
hgpg_answer(FunctionCallInfo fcinfo, const HgpgAsk *ask, HgpgPlaces places, HgText subject)
{
    HgArena *statement;
    Answers *answers = answers_of(ask, &statement);
    HgText key = question_key(fcinfo, ask, places, subject);
    uint32_t known = hg_string_set_find(&answers->questions, key);

    if (known != HG_NONE)
        return &answers->list.items[known];
    if (!answers->arena || answers->bytes > hgpg_room_for_answers())
    {
        hg_arena_destroy(answers->arena);
        *answers = (Answers){0};
        answers->arena = hg_arena_create(statement);
    }
    hg_reserve(answers->arena, &answers->list, 1);
    hg_intern(answers->arena, &answers->questions, key);
    answers->bytes += key.length + sizeof(HgpgAnswer);
    answers->list.items[answers->list.count] = (HgpgAnswer){0};
    return &answers->list.items[answers->list.count++];
}

void
hgpg_keep_answer(const HgpgAsk *ask, HgArena *arena)
{
    HgArena *statement;
    Answers *answers = answers_of(ask, &statement);

    answers->bytes += hg_arena_size(arena);
    hg_arena_move(arena, answers->arena);
}
