#include "postgres.h"

#include "pg/shelf.h"

#include "miscadmin.h"
#include "storage/buffile.h"
#include "utils/resowner.h"

#define MIN_SHELVED_BYTES ((size_t) 64 << 20)

typedef struct Shelf
{
    HgShelf base;
    MemoryContext context;
    ResourceOwner owner;
    BufFile *file;
    size_t length;
    size_t position;
} Shelf;

/* The first use may be in a subtransaction that the shelf outlives. */
static void
create_file(Shelf *shelf)
{
    MemoryContext context = MemoryContextSwitchTo(shelf->context);
    ResourceOwner owner = CurrentResourceOwner;

    CurrentResourceOwner = shelf->owner;
    shelf->file = BufFileCreateTemp(false);
    CurrentResourceOwner = owner;
    MemoryContextSwitchTo(context);
}

static void
seek(Shelf *shelf, size_t offset)
{
    /* Seeking to the start of a block may write the buffer out. */
    if (offset == shelf->position)
        return;
    if (BufFileSeekBlock(shelf->file, (long) (offset / BLCKSZ)) != 0 ||
        BufFileSeek(shelf->file, 0, (off_t) (offset % BLCKSZ), SEEK_CUR) != 0)
        ereport(ERROR, errcode(ERRCODE_IO_ERROR), errmsg("could not seek in a temporary file"));
}

static void
append_to_shelf(void *argument, const char *bytes, size_t length)
{
    Shelf *shelf = argument;

    if (!shelf->file)
        create_file(shelf);
    seek(shelf, shelf->length);
    for (size_t done = 0; done < length; done += BLCKSZ)
    {
        CHECK_FOR_INTERRUPTS();
        BufFileWrite(shelf->file, (void *) (bytes + done), Min(length - done, BLCKSZ));
    }
    shelf->position = shelf->length += length;
}

static void
read_from_shelf(void *argument, size_t offset, size_t length, char *out)
{
    Shelf *shelf = argument;

    seek(shelf, offset);
    if (BufFileRead(shelf->file, out, length) != length)
        ereport(ERROR, errcode(ERRCODE_IO_ERROR), errmsg("could not read from a temporary file"));
    shelf->position = offset + length;
}

HgShelf *
hgpg_open_shelf(void)
{
    Shelf *shelf = palloc(sizeof *shelf);

    *shelf = (Shelf){{append_to_shelf, read_from_shelf, shelf, MIN_SHELVED_BYTES},
                     .context = CurrentMemoryContext,
                     .owner = CurrentResourceOwner};
    return &shelf->base;
}

void
hgpg_close_shelf(HgShelf *shelf)
{
    BufFile *file = ((Shelf *) shelf->file)->file;

    if (file)
        BufFileClose(file);
}
