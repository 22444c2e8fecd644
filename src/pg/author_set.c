/* The type author_set: its input and output, its comparisons and its aggregates. */
#include "postgres.h"

#include "access/detoast.h"
#include "utils/builtins.h"
#include "utils/memutils.h"
#include "utils/uuid.h"

#include "core/people/author_set.h"
#include "pg/aggregate.h"
#include "pg/authors.h"
#include "pg/values.h"

#define MAX_MEMORY_YEARS 10000
#define LONG_LIST 16384

/* From here on, the repeats that a union would add cost more than the table that spots them. */
#define WORTH_FILTERING 2048

static HgText
bytes_of(Datum value)
{
    const bytea *bytes = DatumGetByteaPP(value);

    return (HgText){VARDATA_ANY(bytes), VARSIZE_ANY_EXHDR(bytes)};
}

/* The set may point into the value. */
static HgAuthorSet
read_set(Datum value)
{
    HgText bytes = bytes_of(value);

    hgpg_prefetch(bytes.bytes, bytes.length);
    return hg_author_set_read(bytes, HG_DAMAGED);
}

PG_FUNCTION_INFO_V1(hypgen_author_set_in);

/* The text form is that of bytea. */
Datum
hypgen_author_set_in(PG_FUNCTION_ARGS)
{
    const char *input = PG_GETARG_CSTRING(0);

    if (strncmp(input, "\\x", 2) != 0)
        hg_fail(HG_BAD_TEXT, "Make an author_set with hypgen.author_agg.",
                "invalid input syntax for type author_set: \"%.200s\"", input);

    Datum set = DirectFunctionCall1(byteain, CStringGetDatum(input));

    hg_author_set_verify(bytes_of(set), HG_BAD_TEXT);
    return set;
}

PG_FUNCTION_INFO_V1(hypgen_author_set_out);

/* Not byteaout, which follows the setting bytea_output. */
Datum
hypgen_author_set_out(PG_FUNCTION_ARGS)
{
    HgText bytes = bytes_of(PG_GETARG_DATUM(0));
    char *output = palloc0(2 * bytes.length + sizeof "\\x");

    output[0] = '\\';
    output[1] = 'x';
    hex_encode(bytes.bytes, bytes.length, output + 2);
    PG_RETURN_CSTRING(output);
}

PG_FUNCTION_INFO_V1(hypgen_author_set_recv);

Datum
hypgen_author_set_recv(PG_FUNCTION_ARGS)
{
    Datum set = DirectFunctionCall1(bytearecv, PG_GETARG_DATUM(0));

    hg_author_set_verify(bytes_of(set), HG_BAD_BINARY);
    return set;
}

/* The last value of an argument that came from a TOAST table. */
typedef struct Fetched
{
    char pointer[TOAST_POINTER_SIZE];
    struct varlena *value;
} Fetched;

/* A join compares one large stored set with many others, and must not fetch it for each. */
static HgAuthorSet
set_argument(FunctionCallInfo fcinfo, int argument)
{
    struct varlena *given = PG_GETARG_RAW_VARLENA_P(argument);
    FmgrInfo *function = fcinfo->flinfo;

    if (!VARATT_IS_EXTERNAL_ONDISK(given))
        return read_set(PointerGetDatum(given));
    if (!function->fn_extra)
        function->fn_extra = MemoryContextAllocZero(function->fn_mcxt, 2 * sizeof(Fetched));

    Fetched *last = (Fetched *) function->fn_extra + argument;

    if (memcmp(last->pointer, given, TOAST_POINTER_SIZE) != 0)
    {
        MemoryContext outer = MemoryContextSwitchTo(function->fn_mcxt);
        struct varlena *value = detoast_attr(given);

        MemoryContextSwitchTo(outer);
        if (last->value)
            pfree(last->value);
        last->value = value;
        memcpy(last->pointer, given, TOAST_POINTER_SIZE);
    }
    return read_set(PointerGetDatum(last->value));
}

PG_FUNCTION_INFO_V1(hypgen_author_count);

Datum
hypgen_author_count(PG_FUNCTION_ARGS)
{
    Datum set = PG_GETARG_DATUM(0);

    if (!VARATT_IS_EXTERNAL_ONDISK(DatumGetPointer(set)))
        PG_RETURN_INT32((int32) hg_author_set_read(bytes_of(set), HG_DAMAGED).author_count);

    Datum header = PointerGetDatum(DatumGetByteaPSlice(set, 0, HG_AUTHOR_SET_HEADER));

    PG_RETURN_INT32((int32) hg_author_count(bytes_of(header), toast_raw_datum_size(set) - VARHDRSZ));
}

PG_FUNCTION_INFO_V1(hypgen_social_density);

Datum
hypgen_social_density(PG_FUNCTION_ARGS)
{
    HgAuthorSet a = set_argument(fcinfo, 0);
    HgAuthorSet b = set_argument(fcinfo, 1);

    PG_RETURN_FLOAT8(hg_social_density(&a, &b));
}

PG_FUNCTION_INFO_V1(hypgen_jaccard);

Datum
hypgen_jaccard(PG_FUNCTION_ARGS)
{
    HgAuthorSet a = set_argument(fcinfo, 0);
    HgAuthorSet b = set_argument(fcinfo, 1);

    PG_RETURN_FLOAT8(hg_jaccard(&a, &b));
}

PG_FUNCTION_INFO_V1(hypgen_yearwise_sd);

/* yearwise_sd(a author_set, b author_set, before int, memory int) */
Datum
hypgen_yearwise_sd(PG_FUNCTION_ARGS)
{
    HgAuthorSet a = set_argument(fcinfo, 0);
    HgAuthorSet b = set_argument(fcinfo, 1);
    int64 before = PG_GETARG_INT32(2);
    int32 memory = PG_GETARG_INT32(3);

    if (memory < 1 || memory > MAX_MEMORY_YEARS)
        hg_fail(HG_BAD_PARAMETER, NULL, "memory must be between 1 and %d years, not %d", MAX_MEMORY_YEARS,
                memory);
    if (!a.dated || !b.dated)
        hg_fail(HG_BAD_PARAMETER, "Make both sets with hypgen.author_agg(author, year).",
                "yearwise_sd needs author sets with years");

    double *densities = palloc(memory * sizeof *densities);

    for (int32 i = 0; i < memory; i++)
        densities[i] = hg_social_density_in(&a, &b, before - 1 - i);
    return hgpg_number_array(FLOAT8OID, densities, memory);
}

/* Of author_agg and author_union_agg. */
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
    HgAuthorSet set = read_set(value);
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
