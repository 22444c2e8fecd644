#include "postgres.h"

#include "pg/spill.h"

#include "miscadmin.h"
#include "storage/buffile.h"
#include "utils/resowner.h"

#define MIN_SPILLED_BYTES ((size_t) 64 << 20)

typedef struct Spill
{
    HgSpillFile base;
    MemoryContext context;
    ResourceOwner owner;
    BufFile *file;
    size_t length;
    size_t position;
} Spill;

/* The first use may be in a subtransaction that the spill file outlives. */
static void
create_file(Spill *spill)
{
    MemoryContext context = MemoryContextSwitchTo(spill->context);
    ResourceOwner owner = CurrentResourceOwner;

    CurrentResourceOwner = spill->owner;
    spill->file = BufFileCreateTemp(false);
    CurrentResourceOwner = owner;
    MemoryContextSwitchTo(context);
}

static void
seek(Spill *spill, size_t offset)
{
    /* Seeking to the start of a block may write the buffer out. */
    if (offset == spill->position)
        return;
    if (BufFileSeekBlock(spill->file, (long) (offset / BLCKSZ)) != 0 ||
        BufFileSeek(spill->file, 0, (off_t) (offset % BLCKSZ), SEEK_CUR) != 0)
        ereport(ERROR, errcode(ERRCODE_IO_ERROR), errmsg("could not seek in a temporary file"));
}

static void
append_to_spill(void *argument, const char *bytes, size_t length)
{
    Spill *spill = argument;

    if (!spill->file)
        create_file(spill);
    seek(spill, spill->length);
    for (size_t done = 0; done < length; done += BLCKSZ)
    {
        CHECK_FOR_INTERRUPTS();
        BufFileWrite(spill->file, (void *) (bytes + done), Min(length - done, BLCKSZ));
    }
    spill->position = spill->length += length;
}

static void
read_from_spill(void *argument, size_t offset, size_t length, char *out)
{
    Spill *spill = argument;

    seek(spill, offset);
    if (BufFileRead(spill->file, out, length) != length)
        ereport(ERROR, errcode(ERRCODE_IO_ERROR), errmsg("could not read from a temporary file"));
    spill->position = offset + length;
}

HgSpillFile *
hgpg_open_spill(void)
{
    Spill *spill = palloc(sizeof *spill);

    *spill = (Spill){{append_to_spill, read_from_spill, spill, MIN_SPILLED_BYTES},
                     .context = CurrentMemoryContext,
                     .owner = CurrentResourceOwner};
    return &spill->base;
}

void
hgpg_close_spill(HgSpillFile *spill)
{
    BufFile *file = ((Spill *) spill->file)->file;

    if (file)
        BufFileClose(file);
}
