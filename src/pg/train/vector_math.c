/* dot, cosine and centroid. */
#include "pg/train/vector_math.h"

#include <math.h>

#include "core/math/vector.h"
#include "pg/aggregate.h"
#include "pg/values.h"

static const float *
elements_of(Datum array, uint32_t *length)
{
    ArrayType *vector = DatumGetArrayTypeP(array);

    hgpg_prefetch(vector, VARSIZE(vector));
    if (ARR_NDIM(vector) > 1)
        ereport(ERROR, errcode(ERRCODE_ARRAY_SUBSCRIPT_ERROR),
                errmsg("a vector must be a flat array, not one of %d dimensions", ARR_NDIM(vector)));
    if (ARR_HASNULL(vector) && array_contains_nulls(vector))
        ereport(ERROR, errcode(ERRCODE_NULL_VALUE_NOT_ALLOWED), errmsg("a vector cannot hold NULL"));
    *length = ARR_NDIM(vector) ? ARR_DIMS(vector)[0] : 0;
    return (const float *) ARR_DATA_PTR(vector);
}

static void
require_finite(bool is_finite)
{
    if (!is_finite)
        ereport(ERROR, errcode(ERRCODE_DATA_EXCEPTION), errmsg("a vector cannot hold NaN or infinity"));
}

const float *
hgpg_floats(Datum array, uint32_t *length)
{
    const float *vector = elements_of(array, length);

    require_finite(hg_all_finite(vector, *length));
    return vector;
}

static void
check_lengths(uint32_t a, uint32_t b)
{
    if (a != b)
        ereport(ERROR, errcode(ERRCODE_DATA_EXCEPTION),
                errmsg("vectors have different lengths: %u and %u", a, b));
}

typedef struct Pair
{
    const float *a;
    const float *b;
    uint32_t length;
    double product;
} Pair;

static Pair
pair_of(FunctionCallInfo fcinfo)
{
    Pair pair;
    uint32_t b_length;

    pair.a = elements_of(PG_GETARG_DATUM(0), &pair.length);
    pair.b = elements_of(PG_GETARG_DATUM(1), &b_length);
    check_lengths(pair.length, b_length);
    pair.product = hg_dot(pair.a, pair.b, pair.length);
    /* Products of finite floats cannot overflow a double, and nothing times NaN or infinity is finite. */
    require_finite(isfinite(pair.product));
    return pair;
}

PG_FUNCTION_INFO_V1(hypgen_dot);
Datum
hypgen_dot(PG_FUNCTION_ARGS)
{
    PG_RETURN_FLOAT8(pair_of(fcinfo).product);
}

PG_FUNCTION_INFO_V1(hypgen_cosine);
Datum
hypgen_cosine(PG_FUNCTION_ARGS)
{
    Pair pair = pair_of(fcinfo);

    PG_RETURN_FLOAT8(
        hg_cosine_of(pair.product, hg_dot(pair.a, pair.a, pair.length), hg_dot(pair.b, pair.b, pair.length)));
}

/* The state of centroid is a float8[]: empty, or the total weight and then the weighted sums. */
typedef struct Sums
{
    ArrayType *array;
    double *items;
    uint32_t count;
} Sums;

static Sums
sums_of(ArrayType *array)
{
    if (ARR_NDIM(array) > 1 || ARR_HASNULL(array))
        ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE), errmsg("this is no state of centroid"));
    return (Sums){array, (double *) ARR_DATA_PTR(array), ARR_NDIM(array) ? ARR_DIMS(array)[0] : 0};
}

/* Only an aggregate may change its argument in place. */
static Sums
sums_to_change(FunctionCallInfo fcinfo, uint32_t length)
{
    MemoryContext states;
    bool in_aggregate = AggCheckCallContext(fcinfo, &states);
    Sums sums = sums_of(in_aggregate ? PG_GETARG_ARRAYTYPE_P(0) : PG_GETARG_ARRAYTYPE_P_COPY(0));

    if (sums.count == 0)
    {
        if (in_aggregate)
            hgpg_count_state(states, (length + 1) * sizeof(double));
        sums = sums_of(hgpg_new_array(FLOAT8OID, length + 1, (length + 1) * sizeof(double)));
    }
    check_lengths(sums.count - 1, length);
    return sums;
}

PG_FUNCTION_INFO_V1(hypgen_centroid_add);
Datum
hypgen_centroid_add(PG_FUNCTION_ARGS)
{
    uint32_t length;
    const float *vector = hgpg_floats(PG_GETARG_DATUM(1), &length);
    double weight = PG_NARGS() > 2 ? PG_GETARG_FLOAT8(2) : 1;
    Sums sums = sums_to_change(fcinfo, length);

    if (!(weight >= 0) || isinf(weight))
        ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
                errmsg("a weight must be finite and not negative, not %g", weight));
    sums.items[0] += weight;
    hg_add_scaled(sums.items + 1, vector, weight, length);
    PG_RETURN_ARRAYTYPE_P(sums.array);
}

PG_FUNCTION_INFO_V1(hypgen_centroid_combine);
Datum
hypgen_centroid_combine(PG_FUNCTION_ARGS)
{
    Sums other = sums_of(PG_GETARG_ARRAYTYPE_P(1));

    if (other.count == 0)
        return PG_GETARG_DATUM(0);

    Sums sums = sums_to_change(fcinfo, other.count - 1);

    for (uint32_t i = 0; i < sums.count; i++)
        sums.items[i] += other.items[i];
    PG_RETURN_ARRAYTYPE_P(sums.array);
}

PG_FUNCTION_INFO_V1(hypgen_centroid_final);
Datum
hypgen_centroid_final(PG_FUNCTION_ARGS)
{
    Sums sums = sums_of(PG_GETARG_ARRAYTYPE_P(0));

    if (sums.count == 0 || sums.items[0] == 0)
        PG_RETURN_NULL();

    ArrayType *result = hgpg_new_array(FLOAT4OID, sums.count - 1, (sums.count - 1) * sizeof(float));
    float *means = (float *) ARR_DATA_PTR(result);

    for (uint32_t i = 1; i < sums.count; i++)
        means[i - 1] = (float) (sums.items[i] / sums.items[0]);
    if (isinf(sums.items[0]) || !hg_all_finite(means, sums.count - 1))
        ereport(ERROR, errcode(ERRCODE_NUMERIC_VALUE_OUT_OF_RANGE),
                errmsg("the weighted sum of the vectors overflows"), errhint("Scale the weights down."));
    PG_RETURN_ARRAYTYPE_P(result);
}
