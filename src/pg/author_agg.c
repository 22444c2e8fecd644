/* author_agg and author_union_agg. */
#include "pg/author_set.h"

#include "utils/builtins.h"
#include "utils/memutils.h"
#include "utils/uuid.h"

#include "pg/aggregate.h"
#include "pg/authors.h"
#include "pg/host.h"

#define LONG_LIST 16384

/* From here on, the repeats that a union would add cost more than the table that spots them. */
#define WORTH_FILTERING 2048

typedef struct State
{
    /* Members may repeat. Repeats are only removed when a long list is about to grow. */
    HgpgCollection list;
    /* A member came without the year argument. */
    bool undated;
    HgRecentMembers *recent;
} State;

/* Reorders the members, which a window function may then add to. */
static HgText
pack(State *state)
{
    return hg_author_set_pack(hgpg_arena(CurrentMemoryContext), state->list.items, state->list.count,
                              !state->undated);
}

static pg_noinline void
remove_repeats(State *state)
{
    HgAuthorSet set = hg_author_set_read(pack(state), HG_DAMAGED);

    state->list.count = 0;
    /* With as much room again, the next removal is far enough off to keep the time linear. */
    hgpg_collection_room(&state->list, 2 * (size_t) set.hash_count, sizeof(HgMember));
    state->list.count = hg_author_set_unpack(&set, state->list.items, NULL);
}

/* The place for up to `count` more members. The caller raises the list's count. */
static inline HgMember *
room_for(State *state, size_t count, bool dated)
{
    if (state->list.count + count > state->list.capacity && state->list.count >= LONG_LIST)
        remove_repeats(state);
    state->undated |= !dated;
    return hgpg_collection_room(&state->list, count, sizeof(HgMember));
}

static void
add_set(FunctionCallInfo fcinfo, State *state, Datum value)
{
    HgAuthorSet set = hgpg_author_set(value);
    HgMember *room = room_for(state, set.hash_count, set.dated);

    if (!state->recent && state->list.count >= WORTH_FILTERING)
        state->recent = hgpg_new_state(fcinfo, sizeof *state->recent);
    state->list.count += hg_author_set_unpack(&set, room, state->recent);
}

/* For the arguments (state, author [, year]). An empty key is nobody. */
static pg_attribute_always_inline Datum
add_author(FunctionCallInfo fcinfo, HgText key)
{
    State *state = hgpg_state(fcinfo, State);
    bool has_year = PG_NARGS() > 2 && !PG_ARGISNULL(2);
    int64 year = has_year ? PG_GETARG_INT64(2) : HG_UNDATED;

    if (has_year && (year < -PG_INT32_MAX || year > PG_INT32_MAX))
        hg_fail(HG_OUT_OF_RANGE, "Pass the year alone, such as 2014.", "year %lld is out of range",
                (long long) year);
    if (key.length > 0)
    {
        *room_for(state, 1, PG_NARGS() > 2) = hg_member(key, (int32_t) year);
        state->list.count++;
    }
    PG_RETURN_POINTER(state);
}

PG_FUNCTION_INFO_V1(hypgen_author_add_text);

Datum
hypgen_author_add_text(PG_FUNCTION_ARGS)
{
    return add_author(fcinfo, PG_ARGISNULL(1)
                                  ? hg_text("")
                                  : hgpg_author_key(fcinfo, PG_GETARG_DATUM(1), HG_MATCH_INITIAL));
}

PG_FUNCTION_INFO_V1(hypgen_author_add_bigint);

/* An id is the same author as its text form. */
Datum
hypgen_author_add_bigint(PG_FUNCTION_ARGS)
{
    char digits[MAXINT8LEN + 1];

    return add_author(fcinfo, (HgText){digits, PG_ARGISNULL(1) ? 0 : pg_lltoa(PG_GETARG_INT64(1), digits)});
}

PG_FUNCTION_INFO_V1(hypgen_author_add_uuid);

Datum
hypgen_author_add_uuid(PG_FUNCTION_ARGS)
{
    static const uint8 offsets[UUID_LEN] = {0, 2, 4, 6, 9, 11, 14, 16, 19, 21, 24, 26, 28, 30, 32, 34};
    static const char hex[] = "0123456789abcdef";
    char digits[] = "00000000-0000-0000-0000-000000000000";

    if (PG_ARGISNULL(1))
        return add_author(fcinfo, hg_text(""));

    /* The text of uuid_out, which takes longer than all the rest. */
    const unsigned char *bytes = PG_GETARG_UUID_P(1)->data;

#pragma GCC unroll 16
    for (int i = 0; i < UUID_LEN; i++)
    {
        digits[offsets[i]] = hex[bytes[i] >> 4];
        digits[offsets[i] + 1] = hex[bytes[i] & 15];
    }
    return add_author(fcinfo, (HgText){digits, sizeof digits - 1});
}

PG_FUNCTION_INFO_V1(hypgen_author_add_set);

Datum
hypgen_author_add_set(PG_FUNCTION_ARGS)
{
    State *state = hgpg_state(fcinfo, State);

    if (!PG_ARGISNULL(1))
        add_set(fcinfo, state, PG_GETARG_DATUM(1));
    PG_RETURN_POINTER(state);
}

PG_FUNCTION_INFO_V1(hypgen_author_combine);

Datum
hypgen_author_combine(PG_FUNCTION_ARGS)
{
    State *state = hgpg_state(fcinfo, State);
    const State *other = PG_ARGISNULL(1) ? NULL : (State *) PG_GETARG_POINTER(1);

    if (other)
    {
        hgpg_copy_collection(room_for(state, other->list.count, !other->undated), &other->list,
                             sizeof(HgMember));
        state->list.count += other->list.count;
    }
    PG_RETURN_POINTER(state);
}

PG_FUNCTION_INFO_V1(hypgen_author_final);

/* Also the serialisation function. No rows give the empty set. */
Datum
hypgen_author_final(PG_FUNCTION_ARGS)
{
    HgText set = pack(PG_ARGISNULL(0) ? &(State){0} : (State *) PG_GETARG_POINTER(0));

    hg_poll();
    hgpg_count_state(CurrentMemoryContext, set.length);
    PG_RETURN_POINTER(cstring_to_text_with_len(set.bytes, (int) set.length));
}

PG_FUNCTION_INFO_V1(hypgen_author_deserialize);

Datum
hypgen_author_deserialize(PG_FUNCTION_ARGS)
{
    State *state = palloc0(sizeof *state);

    add_set(fcinfo, state, PG_GETARG_DATUM(0));
    PG_RETURN_POINTER(state);
}
