/* score, which is called once per row of a join. A statement scores each property once, for all entities. */
#include "pg/questions/ask.h"

#include <math.h>

#include "core/base/string_set.h"
#include "core/corpus/lookup.h"

typedef struct Answers
{
    /* Holds all the rest, and is emptied when it grows too large. */
    HgArena *arena;
    size_t bytes;
    /* Each the arguments other than the entity. */
    HgStringSet questions;
    /* By question, then entity; NULL for an unknown property. */
    HG_VEC(double *) scores;
} Answers;

enum
{
    ENTITY = 1,
    PROPERTY,
    METHOD,
    BEFORE,
    VECTORS,
    OPTIONS
};

static HgText
question_key(FunctionCallInfo fcinfo, const HgpgAsk *ask, HgText property)
{
    HgArena *arena = ask->call.arena;
    const struct varlena *options = PG_ARGISNULL(OPTIONS) ? NULL : PG_GETARG_VARLENA_PP(OPTIONS);
    const uint64_t fixed[] = {(uintptr_t) ask->method, (uint64_t) hgpg_before_arg(fcinfo, BEFORE),
                              PG_ARGISNULL(VECTORS) ? InvalidOid : PG_GETARG_OID(VECTORS), property.length};
    HgBuffer key = {0};

    hg_append(arena, &key, (const char *) fixed, sizeof fixed);
    hg_append(arena, &key, property.bytes, property.length);
    if (options)
        hg_append(arena, &key, VARDATA_ANY(options), VARSIZE_ANY_EXHDR(options));
    return hg_buffer_text(&key);
}

static const double *
property_scores(const HgpgAsk *ask, HgText key, HgText property)
{
    static const char owner;
    HgArena *statement;
    Answers *answers = hgpg_statement_state(&ask->call, &owner, sizeof *answers, &statement);
    uint32_t known = hg_string_set_find(&answers->questions, key);
    size_t count = ask->cut.count[HG_ENTITY];
    double *scores = NULL;
    HgQuestion question;

    if (known != HG_NONE)
        return answers->scores.items[known];
    if (hgpg_question(ask, ask->call.arena, property, &question))
        scores = hg_score(&question, ask->method);
    if (!answers->arena || answers->bytes > hg_memory_limit() / 8)
    {
        hg_arena_destroy(answers->arena);
        *answers = (Answers){0};
        answers->arena = hg_arena_create(statement);
    }
    if (scores)
        scores = memcpy(hg_new(answers->arena, double, count), scores, count * sizeof *scores);
    hg_reserve(answers->arena, &answers->scores, 1);
    hg_intern(answers->arena, &answers->questions, key);
    answers->scores.items[answers->scores.count++] = scores;
    answers->bytes += key.length + count * sizeof *scores;
    return scores;
}

/* score(corpus, entity, property, method, before, vectors, options) */
PG_FUNCTION_INFO_V1(hypgen_score);
Datum
hypgen_score(PG_FUNCTION_ARGS)
{
    HgpgAsk ask = hgpg_ask(fcinfo, hgpg_places_from(METHOD));

    if (PG_ARGISNULL(ENTITY) || PG_ARGISNULL(PROPERTY))
        PG_RETURN_NULL();

    HgText property = hgpg_text(PG_GETARG_DATUM(PROPERTY));
    const double *scores = property_scores(&ask, question_key(fcinfo, &ask, property), property);
    uint32_t entity = hg_find_entity(ask.call.arena, &ask.cut, hgpg_text(PG_GETARG_DATUM(ENTITY)));

    if (!scores || entity == HG_NONE || isnan(scores[entity]))
        PG_RETURN_NULL();
    PG_RETURN_FLOAT8(scores[entity]);
}
