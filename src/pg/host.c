#include "pg/host.h"

#include "storage/ipc.h"

#include "core/base/cache.h"

#define MIN_DEFAULT_ROOM ((size_t) 128 << 20)
/* Freed memory that is not worth a system call. */
#define MIN_SLACK ((size_t) 1 << 20)

int hgpg_cache_size;
dlist_head hgpg_statements = DLIST_STATIC_INIT(hgpg_statements);
static size_t largest_corpus;

typedef struct Guard
{
    HgAction cleanup;
    void *argument;
    struct Guard *outer;
} Guard;

static Guard *innermost_guard;

/* A terminated backend skips PG_CATCH, but leaves the stack as it is. */
static void
clean_up_at_exit(int code, Datum unused)
{
    for (; innermost_guard; innermost_guard = innermost_guard->outer)
        innermost_guard->cleanup(innermost_guard->argument);
}

/* PG_ENSURE_ERROR_CLEANUP fails if the body adds an exit callback, as loading an extension may. */
void
hgpg_guard(HgAction body, HgAction cleanup, void *argument)
{
    static bool has_exit_callback;
    Guard self = {cleanup, argument, innermost_guard};

    if (!has_exit_callback)
        before_shmem_exit(clean_up_at_exit, 0);
    has_exit_callback = true;
    innermost_guard = &self;
    PG_TRY();
    {
        body(argument);
    }
    PG_CATCH();
    {
        innermost_guard = self.outer;
        cleanup(argument);
        PG_RE_THROW();
    }
    PG_END_TRY();
    innermost_guard = self.outer;
}

void
hgpg_note_corpus_size(size_t bytes)
{
    largest_corpus = Max(largest_corpus, bytes);
}

/* A question reads a share of its corpus, so under a fixed size a larger one would be read anew each time. */
void
hgpg_trim_if_idle(void)
{
    size_t room = hgpg_cache_size >= 0
                      ? (size_t) hgpg_cache_size << 10
                      : Min(Max(largest_corpus / 4, MIN_DEFAULT_ROOM), hg_memory_limit() / 4);

    if (!dlist_is_empty(&hgpg_statements))
        return;
    hg_cache_trim(room);
    hg_return_memory(Max(room, MIN_SLACK));
}

static void
destroy_arena(void *arena)
{
    /* A later exit callback than ours, such as that for temporary tables, may abort the transaction. */
    if (proc_exit_inprogress)
        clean_up_at_exit(0, 0);
    hg_arena_destroy(arena);
    hgpg_trim_if_idle();
}

HgArena *
hgpg_arena(MemoryContext context)
{
    MemoryContextCallback *callback = MemoryContextAlloc(context, sizeof *callback);

    callback->func = destroy_arena;
    callback->arg = hg_arena_create(NULL);
    MemoryContextRegisterResetCallback(context, callback);
    return callback->arg;
}
