/*
 * Every statement first scans the relation under its own snapshot and rights, and uses a cached corpus only
 * if that was opened from the very same values. So a refresh, a rollback, a revoked grant or a row policy
 * needs no invalidation.
 */
#include "pg/corpus/open.h"

#include "core/base/hash.h"
#include "pg/arguments.h"
#include "pg/corpus/segments.h"
#include "pg/corpus/sources.h"
#include "pg/host.h"

typedef struct Contents
{
    HgCorpus *corpus;
    /* NULL if it was built from papers. */
    HgpgSegments *segments;
} Contents;

static HgpgOpened *
open_stored(HgArena *arena, Contents *contents, const HgpgRelation *relation, HgCacheGroup *statement)
{
    HgpgSegments *segments = contents->segments = hgpg_scan_segments(arena, relation);
    const uint64_t words[] = {HGPG_CORPUS, relation->id, hg_hash(hg_buffer_text(&segments->values), 0)};
    HgText name = {(const char *) words, sizeof words};
    HgpgOpened *opened = hg_cache_find(hgpg_connection_cache(), name);

    if (opened && hgpg_same_segments(((const Contents *) opened->contents)->segments, segments))
    {
        hg_arena_destroy(arena);
        return opened;
    }
    contents->corpus = hg_corpus_open(arena, hg_store_open(arena, hgpg_segment_reader(segments)));
    hgpg_note_corpus_size(hg_store_size(contents->corpus->store));
    opened = hgpg_keep_opened(arena, contents, opened ? NULL : &name, statement);
    opened->is_perishable = segments->has_pointers;
    return opened;
}

static HgpgOpened *
open_relation(HgArena *scratch, Oid id, HgCacheGroup *statement)
{
    HgpgRelation relation = hgpg_relation(id);
    HgArena *arena = hg_arena_create(scratch);
    Contents *contents = hg_new0(arena, Contents, 1);

    if (hgpg_holds_segments(&relation))
        return open_stored(arena, contents, &relation, statement);
    contents->corpus =
        hg_corpus_open(arena, hgpg_build(arena, (HgpgSources){.papers = id}, &(HgOptions){0}, NULL));
    return hgpg_keep_opened(arena, contents, NULL, statement);
}

HgpgCall
hgpg_open_corpus(Oid relation)
{
    /* Unless it waits in a scan, the last call has returned. */
    hg_cache_release(hgpg_outer_pins());

    HgpgStatement *statement = hgpg_statement();
    HgArena *arena = hgpg_arena(CurrentMemoryContext);
    const HgpgOpened *opened = hgpg_open(arena, statement, HGPG_CORPUS, relation, open_relation);
    HgpgCall call = {arena, ((const Contents *) opened->contents)->corpus, statement, opened->serial,
                     .pins = hg_cache_mark()};

    hgpg_make_room(&call);
    return call;
}

HgpgCall
hgpg_begin(FunctionCallInfo fcinfo)
{
    return hgpg_open_corpus(DatumGetObjectId(hgpg_required_arg(fcinfo, 0, "corpus")));
}

void
hgpg_make_room(const HgpgCall *call)
{
    hgpg_release(call->pins);
}
