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

/* By entity; NULL for an unknown property. */
static const double *
property_scores(const HgpgAsk *ask, HgText property)
{
    size_t count = ask->cut.count[HG_ENTITY];
    HgQuestion question;

    if (!hgpg_question(ask, ask->call.arena, property, &question))
        return NULL;

    HgArena *kept = hg_arena_create(ask->call.arena);
    const double *scores =
        memcpy(hg_new(kept, double, count), hg_score(&question, ask->method), count * sizeof *scores);

    hgpg_keep_answer(ask, kept);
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
    HgpgAnswer *answer = hgpg_answer(fcinfo, &ask, hgpg_places_from(METHOD), property);

    if (answer->askings == 0)
        answer->value = property_scores(&ask, property);
    answer->askings++;

    const double *scores = answer->value;
    uint32_t entity = hg_find_entity(ask.call.arena, &ask.cut, hgpg_text(PG_GETARG_DATUM(ENTITY)));

    if (!scores || entity == HG_NONE || isnan(scores[entity]))
        PG_RETURN_NULL();
    PG_RETURN_FLOAT8(scores[entity]);
}
