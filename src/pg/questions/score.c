/*
 * score, which is called once per row of a join. A statement scores a property for all entities, and caches
 * that. A join that cycles through more properties than fit would evict each just before it is needed, so
 * scores that had to be worked out a second time go to a temporary file instead.
 */
#include "pg/questions/answers.h"

#include <math.h>

#include "storage/fd.h"
#include "utils/wait_event.h"

#include "core/base/string_set.h"
#include "core/search/lookup.h"

enum
{
    ENTITY = 1,
    PROPERTY,
    METHOD,
    BEFORE
};

typedef struct HgpgScoreFile
{
    File file;
    off_t length;
    MemoryContextCallback closing;
} ScoreFile;

static const double unknown_property;

static void
close_file(void *file)
{
    FileClose(((ScoreFile *) file)->file);
}

/* Unlike a spill it has no resource owner, and no buffer that closing could fail to write. */
static ScoreFile *
score_file(HgpgStatement *statement)
{
    if (!statement->score_file)
    {
        ScoreFile *file = MemoryContextAlloc(statement->context, sizeof *file);

        *file = (ScoreFile){OpenTemporaryFile(true), .closing = {.func = close_file, .arg = file}};
        MemoryContextRegisterResetCallback(statement->context, &file->closing);
        statement->score_file = file;
    }
    return statement->score_file;
}

static void
score_property(const HgpgAsk *ask, HgText property, HgpgAnswer *answer)
{
    int bytes = (int) (ask->cut.count[HG_ENTITY] * sizeof(double));
    HgArena *kept = hg_arena_create(ask->call.arena);
    HgQuestion question;
    const double *scores =
        hgpg_question(ask, ask->call.arena, property, &question) ? hg_score(&question, ask->method) : NULL;

    if (!scores || answer->askings++ == 0)
    {
        answer->value = scores ? memcpy(hg_new(kept, char, bytes), scores, bytes) : &unknown_property;
        hgpg_keep_answer(answer, kept);
        return;
    }

    ScoreFile *file = score_file(ask->call.statement);

    if (FileWrite(file->file, (void *) scores, bytes, file->length, PG_WAIT_EXTENSION) != bytes)
        ereport(ERROR, errcode_for_file_access(), errmsg("could not write scores to a temporary file: %m"));
    answer->end_in_file = file->length += bytes;
}

static double
kept_score(const HgpgAsk *ask, const HgpgAnswer *answer, uint32_t entity)
{
    double score;

    if (answer->value)
        return answer->value == &unknown_property ? NAN : ((const double *) answer->value)[entity];
    if (FileRead(ask->call.statement->score_file->file, (void *) &score, sizeof score,
                 answer->end_in_file - (off_t) ((ask->cut.count[HG_ENTITY] - entity) * sizeof score),
                 PG_WAIT_EXTENSION) != sizeof score)
        ereport(ERROR, errcode_for_file_access(), errmsg("could not read scores from a temporary file: %m"));
    return score;
}

static void *
hash_entity_keys(HgArena *arena, const HgCut *cut, const void *key)
{
    HgStringSet *keys = hg_new0(arena, HgStringSet, 1);

    for (uint32_t entity = 0; entity < cut->count[HG_ENTITY]; entity++)
    {
        hg_poll();
        hg_intern(arena, keys, hg_key(cut, HG_ENTITY, entity));
    }
    return keys;
}

/* A long join mostly gives keys, which a hash finds faster than the index. A short one would not repay it. */
static uint32_t
find_entity(const HgpgAsk *ask, HgpgAnswer *answer, HgText spelling)
{
    uint32_t entity = HG_NONE;

    if (++answer->lookups > ask->cut.count[HG_ENTITY] / 8)
        entity = hg_string_set_find(hg_memo(ask->call.arena, &ask->cut, hash_entity_keys, "", 0), spelling);
    return entity != HG_NONE ? entity : hg_find_entity(ask->call.arena, &ask->cut, spelling);
}

/* score(corpus, entity, property, method, before, vectors, options) */
PG_FUNCTION_INFO_V1(hypgen_score);
Datum
hypgen_score(PG_FUNCTION_ARGS)
{
    HgpgAsk ask = hgpg_ask(fcinfo, METHOD, BEFORE, NULL);

    if (PG_ARGISNULL(ENTITY) || PG_ARGISNULL(PROPERTY))
        PG_RETURN_NULL();

    HgText property = hgpg_text(PG_GETARG_DATUM(PROPERTY));
    HgpgAnswer *answer = hgpg_answer(fcinfo, &ask, property);

    if (!answer->value && answer->end_in_file == 0)
        score_property(&ask, property, answer);

    uint32_t entity = find_entity(&ask, answer, hgpg_text(PG_GETARG_DATUM(ENTITY)));
    double score = entity == HG_NONE ? NAN : kept_score(&ask, answer, entity);

    if (isnan(score))
        PG_RETURN_NULL();
    PG_RETURN_FLOAT8(score);
}
