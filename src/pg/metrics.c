/* The ranking metrics as aggregates. */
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
#define SURPLUS 4
#define SHORTEST_CUT 64

typedef struct State
{
    HgpgCollection list;
    /* 0 before the first row. */
    int64 k;
    /* No lower score can be among the best k. */
    double floor;
} State;

static pg_noinline void
drop_outranked(State *state)
{
    state->floor = hg_drop_outranked(hgpg_arena(CurrentMemoryContext), state->list.items, &state->list.count,
                                     (uint32_t) state->k);
    /* With as much room again, the time stays linear even if ties keep them all. */
    hgpg_collection_room(&state->list, state->list.count, sizeof(HgOutcome));
}

static inline HgOutcome *
extend(State *state, size_t count)
{
    HgpgCollection *list = &state->list;

    if (list->count + count > list->capacity && list->count >= SHORTEST_CUT &&
        list->count / SURPLUS >= (uint64) state->k)
        drop_outranked(state);
    if (list->count + count > MAX_OUTCOMES)
        hg_fail(HG_PAST_LIMIT, "Use smaller groups, or a sample.",
                "a ranking metric cannot take more than %d rows", MAX_OUTCOMES);

    HgOutcome *outcomes = hgpg_collection_room(list, count, sizeof(HgOutcome));

    list->count += count;
    return outcomes;
}

static void
set_k(State *state, int64 k)
{
    if (state->k == k)
        return;
    if (state->k)
        hg_fail(HG_BAD_PARAMETER, "Pass a constant, or group by k.",
                "k must be the same in all rows of a group");
    state->k = k;
    state->floor = -INFINITY;
}

PG_FUNCTION_INFO_V1(hypgen_outcome_add);

/* outcome_add(state, score float8, label bool [, k bigint]) */
Datum
hypgen_outcome_add(PG_FUNCTION_ARGS)
{
    State *state = hgpg_state(fcinfo, State);
    double score = PG_ARGISNULL(1) ? NAN : PG_GETARG_FLOAT8(1);
    int64 k = PG_NARGS() > 3 && !PG_ARGISNULL(3) ? PG_GETARG_INT64(3) : ALL_ROWS;

    if (k < 1)
        hg_fail(HG_BAD_PARAMETER, "Pass NULL to take all rows.", "k must be at least 1, not %lld",
                (long long) k);
    set_k(state, k);
    if (!PG_ARGISNULL(2) && !(score < state->floor))
        *extend(state, 1) = (HgOutcome){score, PG_GETARG_BOOL(2)};
    PG_RETURN_POINTER(state);
}

PG_FUNCTION_INFO_V1(hypgen_outcome_combine);

Datum
hypgen_outcome_combine(PG_FUNCTION_ARGS)
{
    State *state = hgpg_state(fcinfo, State);
    const State *other = PG_ARGISNULL(1) ? NULL : (State *) PG_GETARG_POINTER(1);

    if (other && other->k)
    {
        set_k(state, other->k);
        hgpg_copy_collection(extend(state, other->list.count), &other->list, sizeof(HgOutcome));
    }
    PG_RETURN_POINTER(state);
}

PG_FUNCTION_INFO_V1(hypgen_outcome_serialize);

Datum
hypgen_outcome_serialize(PG_FUNCTION_ARGS)
{
    const State *state = (State *) PG_GETARG_POINTER(0);
    const HgOutcome *outcomes = state->list.items;
    StringInfoData message;

    hgpg_count_state(CurrentMemoryContext, state->list.count * (sizeof(float8) + 1));
    pq_begintypsend(&message);
    pq_sendint64(&message, state->k);
    pq_sendint32(&message, state->list.count);
    for (size_t i = 0; i < state->list.count; i++)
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
    State *state = palloc0(sizeof *state);

    set_k(state, pq_getmsgint64(&message));

    HgOutcome *outcomes = extend(state, pq_getmsgint(&message, 4));

    for (size_t i = 0; i < state->list.count; i++)
    {
        hg_poll();
        outcomes[i].score = pq_getmsgfloat8(&message);
        outcomes[i].label = pq_getmsgbyte(&message);
    }
    PG_RETURN_POINTER(state);
}

static const HgTies *
ties_of(FunctionCallInfo fcinfo)
{
    const State *state = hgpg_state(fcinfo, State);
    HgArena *arena = hgpg_arena(CurrentMemoryContext);

    return hg_boxed(arena, HgTies, hg_ties(arena, state->list.items, state->list.count));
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
    return metric_or_null(fcinfo, hg_auroc(ties_of(fcinfo)));
}

PG_FUNCTION_INFO_V1(hypgen_auroc_se_final);

Datum
hypgen_auroc_se_final(PG_FUNCTION_ARGS)
{
    return metric_or_null(fcinfo, hg_auroc_se(ties_of(fcinfo)));
}

PG_FUNCTION_INFO_V1(hypgen_precision_at_final);

Datum
hypgen_precision_at_final(PG_FUNCTION_ARGS)
{
    return metric_or_null(fcinfo,
                          hg_precision_at(ties_of(fcinfo), Min(hgpg_state(fcinfo, State)->k, MAX_OUTCOMES)));
}

PG_FUNCTION_INFO_V1(hypgen_average_precision_final);

Datum
hypgen_average_precision_final(PG_FUNCTION_ARGS)
{
    return metric_or_null(fcinfo, hg_average_precision(ties_of(fcinfo)));
}
