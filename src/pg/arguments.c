#include "pg/arguments.h"

#include "miscadmin.h"
#include "utils/jsonb.h"
#include "utils/numeric.h"

#include "core/base/best.h"
#include "core/corpus/corpus.h"

Datum
hgpg_required_arg(FunctionCallInfo fcinfo, int index, const char *name)
{
    if (PG_ARGISNULL(index))
        ereport(ERROR, errcode(ERRCODE_NULL_VALUE_NOT_ALLOWED), errmsg("%s must not be NULL", name));
    return PG_GETARG_DATUM(index);
}

static HgText
scalar_text(HgText option, const JsonbValue *value)
{
    if (value->type == jbvString)
        return hgpg_utf8(value->val.string.val, value->val.string.len);
    if (value->type == jbvNumeric)
        return hg_text(numeric_normalize(value->val.numeric));
    if (value->type != jbvBool)
        hg_fail(HG_BAD_PARAMETER, "Use a number, a string, true, false, or an array of strings.",
                "invalid value for option \"%.*s\"", HG_SHOWN(option));
    return hg_text(value->val.boolean ? "true" : "false");
}

static void
read_setting(HgSetting *setting, const JsonbValue *value)
{
    bool is_array = value->type == jbvBinary && JsonContainerIsArray(value->val.binary.data);
    uint32 length = is_array ? JsonContainerSize(value->val.binary.data) : 1;

    if (value->type == jbvNull)
        return;

    HgText *values = palloc(length * sizeof *values);

    for (uint32 i = 0; i < length; i++)
    {
        const JsonbValue *item = is_array ? getIthJsonbValueFromContainer(value->val.binary.data, i) : value;

        CHECK_FOR_INTERRUPTS();
        if (item->type != jbvNull)
            values[setting->count++] = scalar_text(setting->name, item);
    }
    setting->values = values;
}

const HgOptions *
hgpg_options_arg(FunctionCallInfo fcinfo, int index)
{
    HgOptions *options = palloc0(sizeof *options);

    if (PG_ARGISNULL(index))
        return options;

    Jsonb *object = PG_GETARG_JSONB_P(index);

    if (!JB_ROOT_IS_OBJECT(object))
        ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE), errmsg("options must be a JSON object"),
                errhint("Write them as '{\"name\": value}'."));

    HgSetting *settings = palloc0(JB_ROOT_COUNT(object) * sizeof *settings);
    JsonbIterator *iterator = JsonbIteratorInit(&object->root);
    JsonbValue value;

    for (JsonbIteratorToken token; (token = JsonbIteratorNext(&iterator, &value, true)) != WJB_DONE;)
    {
        if (token == WJB_KEY)
            settings[options->count].name = hgpg_utf8(value.val.string.val, value.val.string.len);
        else if (token == WJB_VALUE)
            read_setting(&settings[options->count++], &value);
    }
    options->settings = settings;
    return options;
}

int
hgpg_checked_before(int32 year)
{
    /* Only the lowest int is taken, to mean "all years". */
    return Max(year, HG_ALL_YEARS + 1);
}

int
hgpg_before_arg(FunctionCallInfo fcinfo, int index)
{
    return PG_ARGISNULL(index) ? HG_ALL_YEARS : hgpg_checked_before(PG_GETARG_INT32(index));
}

uint32_t
hgpg_k_arg(FunctionCallInfo fcinfo, int index)
{
    if (PG_ARGISNULL(index))
        return HG_ALL_ROWS;
    if (PG_GETARG_INT32(index) < 0)
        ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
                errmsg("k must not be negative, but is %d", PG_GETARG_INT32(index)),
                errhint("Use NULL for all rows."));
    return PG_GETARG_INT32(index);
}
