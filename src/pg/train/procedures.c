/*
 * The three training procedures. Each checks its arguments and records a job. If the caller can commit and a
 * worker would then see all that it sees, a worker trains while the caller relays its messages. Otherwise a
 * waiting caller trains by itself, within its transaction.
 */
#include "pg/train/job.h"

#include <limits.h>

#include "access/xact.h"
#include "catalog/namespace.h"
#include "catalog/pg_class.h"
#include "catalog/pg_type.h"
#include "executor/spi.h"
#include "funcapi.h"
#include "miscadmin.h"
#include "nodes/parsenodes.h"
#include "tcop/utility.h"
#include "utils/builtins.h"
#include "utils/guc_tables.h"
#include "utils/lsyscache.h"
#include "utils/snapmgr.h"
#include "utils/syscache.h"

#include "core/base/threads.h"
#include "pg/arguments.h"
#include "pg/train/job_table.h"
#include "pg/train/statement.h"
#include "pg/train/target.h"

#define MAX_DIMENSIONS 2000

/* A procedure's arguments, found by their names in its declaration. */
typedef struct Call
{
    FunctionCallInfo fcinfo;
    char **names;
    Oid *types;
} Call;

static Call
open_call(FunctionCallInfo fcinfo)
{
    HeapTuple procedure = SearchSysCache1(PROCOID, ObjectIdGetDatum(fcinfo->flinfo->fn_oid));
    Call call = {.fcinfo = fcinfo};
    char *modes;

    if (!HeapTupleIsValid(procedure))
        elog(ERROR, "cache lookup failed for function %u", fcinfo->flinfo->fn_oid);
    get_func_arg_info(procedure, &call.types, &call.names, &modes);
    ReleaseSysCache(procedure);
    return call;
}

static int
find_argument(const Call *call, const char *name)
{
    for (int i = 0; i < call->fcinfo->nargs; i++)
        if (strcmp(call->names[i], name) == 0)
            return i;
    elog(ERROR, "the procedure has no argument \"%s\"", name);
}

static bool
is_given(const Call *call, const char *name)
{
    return !call->fcinfo->args[find_argument(call, name)].isnull;
}

static Datum
required(const Call *call, const char *name)
{
    return hgpg_required_arg(call->fcinfo, find_argument(call, name), name);
}

static double
in_range(const char *name, double value, double min, double max)
{
    if (!(value >= min && value <= max))
        ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
                errmsg("%s must be between %.15g and %.15g, not %.15g", name, min, max, value));
    return value;
}

static int
integer(const Call *call, const char *name, int min, int max)
{
    return (int) in_range(name, DatumGetInt32(required(call, name)), min, max);
}

static double
number(const Call *call, const char *name, double max)
{
    return in_range(name, DatumGetFloat8(required(call, name)), 0, max);
}

static void
read_skipgram_arguments(const Call *call, HgRecipe *recipe)
{
    recipe->dimensions = integer(call, "dimensions", 1, MAX_DIMENSIONS);
    recipe->window_size = integer(call, "window_size", 1, 1000);
    recipe->negative = integer(call, "negative", 1, 1000);
    recipe->epochs = integer(call, "epochs", 1, INT_MAX);
    recipe->min_count = integer(call, "min_count", 0, INT_MAX);
    recipe->sample = is_given(call, "sample") ? number(call, "sample", 1) : HG_AUTOMATIC;
    recipe->author_weighting = DatumGetBool(required(call, "author_weighting"));
}

static void
read_walk_arguments(const Call *call, HgpgJob *job)
{
    job->recipe.alpha = number(call, "alpha", 1e15);
    job->recipe.alternate = DatumGetBool(required(call, "alternate"));
    job->recipe.walks = integer(call, "walks", 1, INT_MAX);
    job->recipe.length = integer(call, "length", 2, 10000);
    job->recipe.memory = integer(call, "memory", 1, HG_MAX_YEAR);
    if (!is_given(call, "property"))
        return;

    HgText property = hgpg_text(required(call, "property"));

    in_range("the length of property", (double) property.length, 1, HGPG_MAX_PROPERTY_BYTES);
    memcpy(job->property, property.bytes, property.length);
}

static void
read_mf_arguments(const Call *call, HgRecipe *recipe)
{
    recipe->factors = integer(call, "factors", 1, HG_MAX_FACTORS);
    recipe->iterations = integer(call, "iterations", 1, INT_MAX);
    recipe->regularization =
        is_given(call, "regularization") ? number(call, "regularization", 1e15) : HG_AUTOMATIC;
    recipe->binary_links = DatumGetBool(required(call, "binary_links"));
    recipe->min_keyword_papers = integer(call, "min_keyword_papers", 0, INT_MAX);
}

static HgpgJob
read_job(const Call *call, HgModelKind kind)
{
    HgpgJob job = {.corpus = DatumGetObjectId(required(call, "corpus")),
                   .recipe = {.kind = kind, .before = HG_ALL_YEARS, .threads = hg_threads()},
                   .database = MyDatabaseId,
                   .login = GetAuthenticatedUserId(),
                   .role = GetUserId(),
                   .caller_waits = DatumGetBool(required(call, "wait"))};

    job.recipe.seed = DatumGetInt64(required(call, "seed"));
    if (is_given(call, "before"))
        job.recipe.before = integer(call, "before", -HG_MAX_YEAR, HG_MAX_YEAR + 1);
    if (is_given(call, "threads"))
        job.recipe.threads = Min(integer(call, "threads", 1, INT_MAX), hg_threads());
    if (kind == HG_MF)
        read_mf_arguments(call, &job.recipe);
    else
        read_skipgram_arguments(call, &job.recipe);
    if (kind == HG_DEEPWALK)
        read_walk_arguments(call, &job);
    if (!get_rel_name(job.corpus))
        ereport(ERROR, errcode(ERRCODE_UNDEFINED_TABLE),
                errmsg("relation with OID %u does not exist", job.corpus));
    job.target = hgpg_resolve_target(DatumGetTextPP(required(call, "target")));
    return job;
}

/* The arguments after corpus and target, as jsonb. */
static Datum
describe_arguments(const Call *call)
{
    int count = call->fcinfo->nargs - 2;
    HgpgArgument *arguments = palloc(count * sizeof *arguments);
    StringInfo pairs = makeStringInfo();

    for (int i = 0; i < count; i++)
    {
        const NullableDatum *argument = &call->fcinfo->args[i + 2];

        arguments[i] = (HgpgArgument){call->types[i + 2], argument->value, argument->isnull};
        appendStringInfo(pairs, "%s%s, $%d", i ? ", " : "", quote_literal_cstr(call->names[i + 2]), i + 1);
    }
    hgpg_execute_latest(
        (HgpgSql){psprintf("SELECT pg_catalog.jsonb_build_object(%s)", pairs->data), arguments, count},
        InvalidSnapshot);
    return hgpg_result(1);
}

static bool
uses_temporary_table(const HgpgJob *job)
{
    return get_rel_persistence(job->corpus) == RELPERSISTENCE_TEMP || hgpg_target_is_temporary(&job->target);
}

/* A view or a policy may call functions that read temporary tables, and nothing records that. */
static bool
may_read_temporary_table(const HgpgJob *job)
{
    Oid schema;
    Oid toast_schema;

    GetTempNamespaceState(&schema, &toast_schema);
    return OidIsValid(schema) && get_rel_relkind(job->corpus) != RELKIND_MATVIEW;
}

/* Whether a commit would undo a SET LOCAL, of the role or of anything else. */
static bool
has_local_setting(void)
{
#if PG_VERSION_NUM >= 160000
    int count;
    struct config_generic **settings = get_guc_variables(&count);
#else
    int count = GetNumConfigOptions();
    struct config_generic **settings = get_guc_variables();
#endif

    for (int i = 0; i < count; i++)
        if (settings[i]->stack && settings[i]->stack->state != GUC_SET)
            return true;
    return false;
}

/* Whether the caller can commit unharmed, and a worker would then see all that the caller sees. */
static bool
can_hand_over(const HgpgJob *job, bool atomic)
{
    return !atomic && !IsSubTransaction() && !TransactionIdIsValid(GetTopTransactionIdIfAny()) &&
           !has_local_setting() && !uses_temporary_table(job) && !may_read_temporary_table(job);
}

static void
start_in_background(dsm_segment *segment)
{
    const HgpgJob *job = dsm_segment_address(segment);

    bool started = hgpg_start_worker(segment) != NULL;

    if (job->connecting)
        ereport(ERROR, errcode(ERRCODE_OBJECT_NOT_IN_PREREQUISITE_STATE),
                errmsg("the background worker could not connect with your role and settings"),
                errhint("Commit a new role first, or use wait => true. The server's log gives the cause."));
    if (!started)
        ereport(ERROR, errcode(ERRCODE_CONFIGURATION_LIMIT_EXCEEDED),
                errmsg("no background worker is free for the job"),
                errhint("Wait for another job to end, use wait => true, or raise hypgen.max_jobs and "
                        "max_worker_processes."));
    ereport(NOTICE,
            errmsg("job %lld runs in the background once this transaction commits", (long long) job->id),
            errhint("Follow it in hypgen.jobs, or with hypgen.wait()."));
}

static Datum
train(FunctionCallInfo fcinfo, HgModelKind kind)
{
    const char *procedure = get_func_name(fcinfo->flinfo->fn_oid);
    bool atomic =
        !fcinfo->context || !IsA(fcinfo->context, CallContext) || ((CallContext *) fcinfo->context)->atomic;

    PreventCommandDuringRecovery(procedure);
    PreventCommandIfReadOnly(procedure);

    Call call = open_call(fcinfo);
    HgpgJob request = read_job(&call, kind);
    bool hand_over = can_hand_over(&request, atomic);

    if (!request.caller_waits && uses_temporary_table(&request))
        ereport(ERROR, errcode(ERRCODE_FEATURE_NOT_SUPPORTED),
                errmsg("a background job cannot use a temporary table"), errhint("Use wait => true."));
    SPI_connect_ext(atomic ? 0 : SPI_OPT_NONATOMIC);
    PushActiveSnapshot(GetTransactionSnapshot());

    dsm_segment *segment = hgpg_job_segment(&request);
    HgpgJob *job = dsm_segment_address(segment);

    job->id = hgpg_insert_job(job, dsm_segment_handle(segment), procedure, describe_arguments(&call));
    hgpg_set_latest_job(job);

    HgpgWorker *worker = job->caller_waits && hand_over ? hgpg_start_worker(segment) : NULL;

    if (!job->caller_waits)
        start_in_background(segment);
    else if (!worker)
        hgpg_run_job(job);
    PopActiveSnapshot();
    if (worker)
        hgpg_commit_and_follow(worker);
    else
        dsm_detach(segment);
    SPI_finish();
    PG_RETURN_VOID();
}

PG_FUNCTION_INFO_V1(hypgen_train_word2vec);
Datum
hypgen_train_word2vec(PG_FUNCTION_ARGS)
{
    return train(fcinfo, HG_WORD2VEC);
}

PG_FUNCTION_INFO_V1(hypgen_train_deepwalk);
Datum
hypgen_train_deepwalk(PG_FUNCTION_ARGS)
{
    return train(fcinfo, HG_DEEPWALK);
}

PG_FUNCTION_INFO_V1(hypgen_train_mf);
Datum
hypgen_train_mf(PG_FUNCTION_ARGS)
{
    return train(fcinfo, HG_MF);
}
