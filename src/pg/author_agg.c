/*
 * author_agg and author_union_agg. The state is a plain list of members, whose setting is true once one of
 * them came without the year argument. Repeats are only removed when a long list is about to grow.
 */
#include "pg/author_set.h"

#include "utils/builtins.h"
#include "utils/uuid.h"

#include "pg/aggregate.h"
#include "pg/authors.h"
#include "pg/host.h"

#define LONG_LIST 16384

/* Reorders the members, which a window function may then add to. */
static HgText
pack(HgpgCollection *state)
{
    return hg_author_set_pack(hgpg_arena(CurrentMemoryContext), state->items, state->count, !state->setting);
}

static void
remove_repeats(HgpgCollection *state)
{
    HgAuthorSet set = hg_author_set_read(pack(state), HG_DAMAGED);

    state->count = 0;
    /* With as much room again, the next removal is far enough off to keep the time linear. */
    hg_author_set_unpack(&set, hgpg_collection_room(state, 2 * (size_t) set.hash_count, sizeof(HgMember)));
    state->count = set.hash_count;
}

/* The place for `count` more members, which the caller fills. */
static HgMember *
extend(HgpgCollection *state, size_t count, bool dated)
{
    if (state->count + count > state->capacity && state->count >= LONG_LIST)
        remove_repeats(state);

    HgMember *members = hgpg_collection_room(state, count, sizeof(HgMember));

    state->count += count;
    state->setting |= !dated;
    return members;
}

static void
add_set(HgpgCollection *state, Datum value)
{
    HgAuthorSet set = hgpg_author_set(value);

    hg_author_set_unpack(&set, extend(state, set.hash_count, set.dated));
}

/* For the arguments (state, author [, year]). An empty key is nobody. */
static Datum
add_author(FunctionCallInfo fcinfo, HgText key)
{
    HgpgCollection *state = hgpg_collection(fcinfo);
    bool has_year = PG_NARGS() > 2 && !PG_ARGISNULL(2);
    int64 year = has_year ? PG_GETARG_INT64(2) : HG_NO_YEAR;

    if (has_year && (year < -PG_INT32_MAX || year > PG_INT32_MAX))
        hg_fail(HG_OUT_OF_RANGE, "Pass the year alone, such as 2014.", "year %lld is out of range",
                (long long) year);
    if (key.length > 0)
        *extend(state, 1, PG_NARGS() > 2) = hg_member(key, (int32_t) year);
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
    static const int groups[] = {4, 2, 2, 2, 6};
    char digits[2 * UUID_LEN + lengthof(groups)];
    size_t length = 0;

    if (PG_ARGISNULL(1))
        return add_author(fcinfo, hg_text(""));

    /* The text of uuid_out, which takes longer than all the rest. */
    const char *bytes = (const char *) PG_GETARG_UUID_P(1)->data;

    for (size_t i = 0; i < lengthof(groups); bytes += groups[i++])
    {
        length += hex_encode(bytes, groups[i], digits + length);
        digits[length++] = '-';
    }
    return add_author(fcinfo, (HgText){digits, length - 1});
}

PG_FUNCTION_INFO_V1(hypgen_author_add_set);

Datum
hypgen_author_add_set(PG_FUNCTION_ARGS)
{
    HgpgCollection *state = hgpg_collection(fcinfo);

    if (!PG_ARGISNULL(1))
        add_set(state, PG_GETARG_DATUM(1));
    PG_RETURN_POINTER(state);
}

PG_FUNCTION_INFO_V1(hypgen_author_combine);

Datum
hypgen_author_combine(PG_FUNCTION_ARGS)
{
    HgpgCollection *state = hgpg_collection(fcinfo);
    const HgpgCollection *other = PG_ARGISNULL(1) ? NULL : (HgpgCollection *) PG_GETARG_POINTER(1);

    if (other)
        memcpy(extend(state, other->count, !other->setting), other->items, other->count * sizeof(HgMember));
    PG_RETURN_POINTER(state);
}

PG_FUNCTION_INFO_V1(hypgen_author_final);

/* Also the serialisation function. No rows give the empty set. */
Datum
hypgen_author_final(PG_FUNCTION_ARGS)
{
    HgText set = pack(PG_ARGISNULL(0) ? hgpg_new_collection() : (HgpgCollection *) PG_GETARG_POINTER(0));

    PG_RETURN_POINTER(cstring_to_text_with_len(set.bytes, (int) set.length));
}

PG_FUNCTION_INFO_V1(hypgen_author_deserialize);

Datum
hypgen_author_deserialize(PG_FUNCTION_ARGS)
{
    HgpgCollection *state = hgpg_new_collection();

    add_set(state, PG_GETARG_DATUM(0));
    PG_RETURN_POINTER(state);
}
