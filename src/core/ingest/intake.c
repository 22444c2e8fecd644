#include "core/ingest/intake.h"

#include <pthread.h>
#include <time.h>

#include "core/base/threads.h"

#define BATCH_BYTES ((size_t) 96 << 10)
#define BATCHES_PER_THREAD 3

struct HgBuilder
{
    HgArena *arena;
    HgArena *scratch;
    HgIntake intake;
    const HgPaperSource *source;
    HgFacts *facts;
    HgReader *readers[HG_MAX_THREADS];

    HgBuffer batch;
    HgFieldHead head;
    size_t paper_bytes;

    /* Guards what follows it. */
    pthread_mutex_t lock;
    pthread_cond_t changed;
    HgBuffer waiting[HG_MAX_THREADS * BATCHES_PER_THREAD];
    int waiting_count;
    bool finished;
};

/* With no room left in the queue, the calling thread reads the batch itself. */
static void
submit_batch(HgBuilder *builder)
{
    pthread_mutex_lock(&builder->lock);

    bool queued = builder->waiting_count < (builder->intake.reading_count - 1) * BATCHES_PER_THREAD;

    if (queued)
    {
        builder->waiting[builder->waiting_count++] = builder->batch;
        builder->batch = (HgBuffer){0};
        pthread_cond_signal(&builder->changed);
    }
    pthread_mutex_unlock(&builder->lock);
    if (!queued)
        hg_read_batch(builder->readers[0], hg_buffer_text(&builder->batch));
    builder->batch.count = 0;
}

/* Returns false once there will be no more. The batch is empty if none came soon enough to keep polling. */
static bool
take_batch(HgBuilder *builder, HgBuffer *batch)
{
    struct timespec deadline;

    clock_gettime(CLOCK_REALTIME, &deadline);
    deadline.tv_nsec += 20000000;
    deadline.tv_sec += deadline.tv_nsec / 1000000000;
    deadline.tv_nsec %= 1000000000;

    pthread_mutex_lock(&builder->lock);
    if (builder->waiting_count == 0 && !builder->finished)
        pthread_cond_timedwait(&builder->changed, &builder->lock, &deadline);

    bool more = builder->waiting_count > 0 || !builder->finished;

    *batch = builder->waiting_count ? builder->waiting[--builder->waiting_count] : (HgBuffer){0};
    pthread_mutex_unlock(&builder->lock);
    return more;
}

static void
feed_readers(HgBuilder *builder)
{
    builder->source->read(builder, builder->source->argument);
    submit_batch(builder);
    pthread_mutex_lock(&builder->lock);
    builder->finished = true;
    pthread_cond_broadcast(&builder->changed);
    pthread_mutex_unlock(&builder->lock);
}

static void
work(void *shared, int worker)
{
    HgBuilder *builder = shared;
    HgBuffer batch;

    if (worker == 0)
        feed_readers(builder);
    while (take_batch(builder, &batch))
    {
        hg_poll();
        hg_read_batch(builder->readers[worker], hg_buffer_text(&batch));
        hg_free(batch.items);
    }
}

HgIntake
hg_take_papers(HgArena *arena, const HgPaperSource *source, const HgReaderOptions *options, HgFacts *facts)
{
    int threads = hg_threads();
    HgBuilder builder = {.arena = arena,
                         .scratch = hg_arena_create(arena),
                         .intake = {.readings = hg_new0(arena, HgReading, threads), .reading_count = threads},
                         .source = source,
                         .facts = facts,
                         .lock = PTHREAD_MUTEX_INITIALIZER,
                         .changed = PTHREAD_COND_INITIALIZER};

    for (int i = 0; i < threads; i++)
        builder.readers[i] = hg_reader_create(arena, builder.scratch, &builder.intake.readings[i], options);
    hg_run_workers(threads, work, &builder);
    hg_arena_destroy(builder.scratch);
    return builder.intake;
}

bool
hg_add_paper(HgBuilder *builder, HgText id, int year)
{
    HgIntake *intake = &builder->intake;

    if (year == HG_NO_YEAR)
    {
        builder->facts->rows_without_year++;
        return false;
    }
    if (year < 0 || year > HG_MAX_YEAR)
        hg_fail(HG_BAD_DATE, "Correct it, or set it to NULL to skip the paper.",
                "year %d of paper \"%.*s\" is out of range", year, HG_SHOWN(id));
    if (year < (int) builder->facts->since)
    {
        builder->facts->rows_before_since++;
        return false;
    }
    if (intake->years.count == HG_MAX_PAPERS)
        hg_fail(HG_PAST_LIMIT, "Use fewer papers.", "a corpus holds at most %d papers", HG_MAX_PAPERS);
    if (builder->batch.count >= BATCH_BYTES)
        submit_batch(builder);
    builder->head.paper = hg_strings_add(builder->arena, &intake->ids, id);
    builder->paper_bytes = 0;
    hg_push(builder->arena, &intake->years, (int16_t) year);
    /* So that a paper with no fields reaches a reader too. */
    hg_add_field(builder, HG_FIELD_TITLE, hg_text(""));
    return true;
}

void
hg_add_field(HgBuilder *builder, HgField field, HgText text)
{
    builder->paper_bytes += text.length;
    if (builder->paper_bytes > HG_MAX_PAPER_BYTES)
        hg_fail(
            HG_PAST_LIMIT, "Shorten it, or leave it out with a view.", "paper \"%.*s\" is larger than %zu MB",
            HG_SHOWN(hg_strings_get(&builder->intake.ids, builder->head.paper)), HG_MAX_PAPER_BYTES >> 20);
    builder->head.field = field;
    builder->head.length = (uint32_t) text.length;
    if (builder->batch.capacity == 0)
        hg_reserve(builder->scratch, &builder->batch, BATCH_BYTES + BATCH_BYTES / 4);
    hg_append(builder->scratch, &builder->batch, (const char *) &builder->head, sizeof builder->head);
    hg_append(builder->scratch, &builder->batch, text.bytes, text.length);
}

bool
hg_skip_retracted(HgBuilder *builder)
{
    builder->facts->rows_retracted += !builder->facts->include_retracted;
    return !builder->facts->include_retracted;
}
