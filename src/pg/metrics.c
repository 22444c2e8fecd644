/* The ranking metrics as aggregates. The state is a list of outcomes, whose setting is precision_at's k. */
#include "postgres.h"

#include <math.h>

#include "libpq/pqformat.h"

#include "core/eval/metrics.h"
#include "pg/aggregate.h"
#include "pg/host.h"

/* A state must fit in one value to pass between parallel workers. */
#define MAX_OUTCOMES 100000000

#define ALL_ROWS PG_INT64_MAX

/* precision_at needs only the best k outcomes. It drops the others when a list this much longer must grow. */
#define SURPLUS 64

static void
drop_outranked(HgpgCollection *state)
{
    state->count = hg_drop_outranked(hgpg_arena(CurrentMemoryContext), state->items, state->count,
                                     (uint32_t) state->setting);
    /* With as much room again, the time stays linear even if ties keep them all. */
    hgpg_collection_room(state, state->count, sizeof(HgOutcome));
}

static HgOutcome *
extend(HgpgCollection *state, size_t count)
{
    if (state->count + count > state->capacity && state->count / SURPLUS >= (uint64) state->setting)
        drop_outranked(state);
    if (state->count + count > MAX_OUTCOMES)
        hg_fail(HG_PAST_LIMIT, "Use smaller groups, or a sample.",
                "a ranking metric cannot take more than %d rows", MAX_OUTCOMES);

    HgOutcome *outcomes = hgpg_collection_room(state, count, sizeof(HgOutcome));

    state->count += count;
    return outcomes;
}

static void
set_k(HgpgCollection *state, int64 k)
{
    if (state->setting && state->setting != k)
        hg_fail(HG_BAD_PARAMETER, "Pass a constant, or group by k.",
                "k must be the same in all rows of a group");
    state->setting = k;
}

PG_FUNCTION_INFO_V1(hypgen_outcome_add);

/* outcome_add(state, score float8, label bool [, k bigint]) */
Datum
hypgen_outcome_add(PG_FUNCTION_ARGS)
{
    HgpgCollection *state = hgpg_collection(fcinfo);
    int64 k = PG_NARGS() > 3 && !PG_ARGISNULL(3) ? PG_GETARG_INT64(3) : ALL_ROWS;

    if (k < 1)
        hg_fail(HG_BAD_PARAMETER, "Pass NULL to take all rows.", "k must be at least 1, not %lld",
                (long long) k);
    set_k(state, k);
    if (!PG_ARGISNULL(2))
        *extend(state, 1) = (HgOutcome){PG_ARGISNULL(1) ? NAN : PG_GETARG_FLOAT8(1), PG_GETARG_BOOL(2)};
    PG_RETURN_POINTER(state);
}

PG_FUNCTION_INFO_V1(hypgen_outcome_combine);

Datum
hypgen_outcome_combine(PG_FUNCTION_ARGS)
{
    HgpgCollection *state = hgpg_collection(fcinfo);
    const HgpgCollection *other = PG_ARGISNULL(1) ? NULL : (HgpgCollection *) PG_GETARG_POINTER(1);

    if (other && other->setting)
    {
        set_k(state, other->setting);
        memcpy(extend(state, other->count), other->items, other->count * sizeof(HgOutcome));
    }
    PG_RETURN_POINTER(state);
}

PG_FUNCTION_INFO_V1(hypgen_outcome_serialize);

Datum
hypgen_outcome_serialize(PG_FUNCTION_ARGS)
{
    const HgpgCollection *state = (HgpgCollection *) PG_GETARG_POINTER(0);
    const HgOutcome *outcomes = state->items;
    StringInfoData message;

    pq_begintypsend(&message);
    pq_sendint64(&message, state->setting);
    pq_sendint32(&message, state->count);
    for (size_t i = 0; i < state->count; i++)
    {
        hg_poll();
        pq_sendfloat8(&message, outcomes[i].score);
        pq_sendbyte(&message, outcomes[i].label);
    }
    PG_RETURN_BYTEA_P(pq_endtypsend(&message));
}

PG_FUNCTION_INFO_V1(hypgen_outcome_deserialize);

Datum
hypgen_outcome_deserialize(PG_FUNCTION_ARGS)
{
    bytea *bytes = PG_GETARG_BYTEA_PP(0);
    StringInfoData message = {.data = VARDATA_ANY(bytes), .len = (int) VARSIZE_ANY_EXHDR(bytes)};
    HgpgCollection *state = hgpg_new_collection();

    state->setting = pq_getmsgint64(&message);

    HgOutcome *outcomes = extend(state, pq_getmsgint(&message, 4));

    for (size_t i = 0; i < state->count; i++)
    {
        hg_poll();
        outcomes[i].score = pq_getmsgfloat8(&message);
        outcomes[i].label = pq_getmsgbyte(&message);
    }
    PG_RETURN_POINTER(state);
}

static HgTies
ties_of(FunctionCallInfo fcinfo)
{
    const HgpgCollection *state = hgpg_collection(fcinfo);

    return hg_ties(hgpg_arena(CurrentMemoryContext), state->items, state->count);
}

static Datum
metric_or_null(FunctionCallInfo fcinfo, double metric)
{
    fcinfo->isnull = isnan(metric);
    PG_RETURN_FLOAT8(metric);
}

PG_FUNCTION_INFO_V1(hypgen_auroc_final);

Datum
hypgen_auroc_final(PG_FUNCTION_ARGS)
{
    HgTies ties = ties_of(fcinfo);

    return metric_or_null(fcinfo, hg_auroc(&ties));
}

PG_FUNCTION_INFO_V1(hypgen_auroc_se_final);

Datum
hypgen_auroc_se_final(PG_FUNCTION_ARGS)
{
    HgTies ties = ties_of(fcinfo);

    return metric_or_null(fcinfo, hg_auroc_se(&ties));
}

PG_FUNCTION_INFO_V1(hypgen_precision_at_final);

Datum
hypgen_precision_at_final(PG_FUNCTION_ARGS)
{
    HgTies ties = ties_of(fcinfo);

    return metric_or_null(fcinfo,
                          hg_precision_at(&ties, Min((uint64) hgpg_collection(fcinfo)->setting, ties.size)));
}

PG_FUNCTION_INFO_V1(hypgen_average_precision_final);

Datum
hypgen_average_precision_final(PG_FUNCTION_ARGS)
{
    HgTies ties = ties_of(fcinfo);

    return metric_or_null(fcinfo, hg_average_precision(&ties));
}
