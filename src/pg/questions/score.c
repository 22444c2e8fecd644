/* score, which is called once per row of a join. A statement scores each property once, for all entities. */
#include "pg/questions/answers.h"

#include <math.h>

#include "core/search/lookup.h"

enum
{
    ENTITY = 1,
    PROPERTY,
    METHOD
};

static const double unknown_property;

static void
score_property(const HgpgAsk *ask, HgText property, HgpgAnswer *answer)
{
    size_t bytes = ask->cut.count[HG_ENTITY] * sizeof(double);
    HgArena *kept = hg_arena_create(ask->call.arena);
    HgQuestion question;

    answer->value = hgpg_question(ask, ask->call.arena, property, &question)
                        ? memcpy(hg_new(kept, char, bytes), hg_score(&question, ask->method), bytes)
                        : &unknown_property;
    hgpg_keep_answer(answer, kept);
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
    HgpgAnswer *answer = hgpg_answer(fcinfo, &ask, hgpg_places_from(METHOD), property);

    if (!answer->value)
        score_property(&ask, property, answer);

    uint32_t entity = hg_find_entity(ask.call.arena, &ask.cut, hgpg_text(PG_GETARG_DATUM(ENTITY)));
    double score =
        entity == HG_NONE || answer->value == &unknown_property ? NAN : ((const double *) answer->value)[entity];

    if (isnan(score))
        PG_RETURN_NULL();
    PG_RETURN_FLOAT8(score);
}
