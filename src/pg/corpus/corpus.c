/* hypgen.corpus, which builds a corpus and returns it as rows. */
#include "pg/corpus/sources.h"

#include "storage/buffile.h"
#include "utils/builtins.h"

#include "core/methods/collaborative.h"
#include "core/ranker/ranker.h"
#include "pg/arguments.h"
#include "pg/host.h"

#define MIN_SHELVED_BYTES ((size_t) 64 << 20)

typedef struct Shelf
{
    HgShelf base;
    /* Made on first use. */
    BufFile *file;
    size_t length;
    size_t position;
} Shelf;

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
        shelf->file = BufFileCreateTemp(false);
    seek(shelf, shelf->length);
    BufFileWrite(shelf->file, (void *) bytes, length);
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

static void
put_segment(void *rows, uint32_t segment, const char *bytes, size_t length)
{
    text *value = cstring_to_text_with_len(bytes, (int) length);

    hgpg_put_int(rows, (int32) segment);
    hgpg_put(rows, PointerGetDatum(value));
    pfree(value);
}

static Oid
optional_relation(FunctionCallInfo fcinfo, int index)
{
    return PG_ARGISNULL(index) ? InvalidOid : PG_GETARG_OID(index);
}

/* corpus(papers, authorships, terms, dictionary, options) */
PG_FUNCTION_INFO_V1(hypgen_corpus);
Datum
hypgen_corpus(PG_FUNCTION_ARGS)
{
    HgpgRows *rows = hgpg_rows(fcinfo);
    HgArena *arena = hg_arena_create(hgpg_arena(CurrentMemoryContext));
    HgpgSources sources = {DatumGetObjectId(hgpg_required_arg(fcinfo, 0, "papers")),
                           optional_relation(fcinfo, 1), optional_relation(fcinfo, 2),
                           optional_relation(fcinfo, 3)};
    Shelf shelf = {{append_to_shelf, read_from_shelf, &shelf, MIN_SHELVED_BYTES}, NULL, 0, 0};
    HgStore *store = hgpg_build(arena, sources, hgpg_options_arg(fcinfo, 4), &shelf.base);

    hg_store_ranker(arena, store);
    hg_store_items(arena, store);
    hg_store_write(arena, store, put_segment, rows);
    hg_arena_destroy(arena);
    if (shelf.file)
        BufFileClose(shelf.file);
    return (Datum) 0;
}
