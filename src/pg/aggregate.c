#include "pg/aggregate.h"

#include "lib/ilist.h"
#include "port/pg_bitutils.h"
#include "utils/memutils.h"

#include "pg/host.h"

/* Most groups are small, and there may be millions. */
#define FIRST_CAPACITY 8
#define WORTH_COUNTING 65536
/* What is copied between two looks for a cancel. */
#define COPY_BYTES ((size_t) 1 << 20)

/* The bytes of our states in one of the executor's contexts. It lives there too. */
typedef struct Account
{
    dlist_node node;
    MemoryContext context;
    MemoryContextCallback on_reset;
    size_t uncounted;
    /* An empty block that counts as those bytes. */
    void *proxy;
} Account;

static dlist_head accounts = DLIST_STATIC_INIT(accounts);

static void
close_account(void *account)
{
    dlist_delete(&((Account *) account)->node);
}

static Account *
account_of(MemoryContext context)
{
    dlist_iter each;

    dlist_foreach (each, &accounts)
    {
        if (((Account *) each.cur)->context == context)
            return (Account *) each.cur;
    }

    Account *account = MemoryContextAlloc(context, sizeof *account);

    *account = (Account){.context = context, .on_reset = {.func = close_account, .arg = account}};
    dlist_push_head(&accounts, &account->node);
    MemoryContextRegisterResetCallback(context, &account->on_reset);
    return account;
}

void
hgpg_count_state(MemoryContext context, size_t bytes)
{
    Account *account = account_of(context);

    account->uncounted += bytes;
    if (account->uncounted < WORTH_COUNTING)
        return;
    if (!account->proxy)
        account->proxy = hg_alloc_unfilled(hgpg_arena(context), 0);
    hg_count_filled(account->proxy, (ptrdiff_t) account->uncounted);
    account->uncounted = 0;
}

void *
hgpg_new_state(FunctionCallInfo fcinfo, size_t size)
{
    MemoryContext context;

    if (!AggCheckCallContext(fcinfo, &context))
        elog(ERROR, "part of an aggregate called outside of one");
    hgpg_count_state(context, size);
    return MemoryContextAllocZero(context, size);
}

void
hgpg_grow_collection(HgpgCollection *collection, size_t more, size_t size)
{
    MemoryContext context = GetMemoryChunkContext(collection);
    size_t capacity = pg_nextpower2_64(Max(collection->count + more, FIRST_CAPACITY));

    hgpg_count_state(context, (capacity - collection->capacity) * size);
    collection->items = collection->items ? repalloc_huge(collection->items, capacity * size)
                                          : MemoryContextAllocHuge(context, capacity * size);
    collection->capacity = capacity;
}

void
hgpg_copy_collection(void *room, const HgpgCollection *collection, size_t size)
{
    for (size_t done = 0, bytes = collection->count * size; done < bytes; done += COPY_BYTES)
    {
        hg_poll();
        memcpy((char *) room + done, (char *) collection->items + done, Min(bytes - done, COPY_BYTES));
    }
}
