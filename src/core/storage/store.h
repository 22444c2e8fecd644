/*
 * The sections of a corpus, as bytes: in memory when it has just been built, or else read on demand. One
 * store holds what was read from the papers, and leads to a further store for each run of derived sections.
 * The last stored section labels all the others, so a reader finds what it knows and passes over the rest.
 */
#ifndef HG_STORE_H
#define HG_STORE_H

#include "core/base/cache.h"
#include "core/base/lists.h"
#include "core/storage/format.h"
#include "core/storage/segments.h"

typedef struct HgStore HgStore;

extern HgStore *hg_store_open(HgArena *arena, HgSegments segments);
/* Of its segments. All zeroes if it was built here. */
extern const HgHeader *hg_store_header(const HgStore *store);
/* Of its segments, roughly; 0 if it was built here. */
extern size_t hg_store_size(const HgStore *store);

/* The derived sections of this very name and version, or NULL. */
extern HgStore *hg_store_find(const HgStore *papers, const HgLabel *label);

/*
 * `count` items of `size` bytes from item `first` on. They lie at their place in an array of the whole
 * section, and stay there until the section is evicted. Other threads may only ask for what this call has
 * read already.
 */
extern const void *hg_store_read(HgStore *store, HgSection id, size_t size, size_t first, size_t count);
/* The items of some rows of a table, and how many there are. */
extern const void *hg_store_rows(HgStore *store, HgSection table, size_t size, HgRange rows, size_t *count);
extern size_t hg_store_length(const HgStore *store, HgSection id);

/* Frees what has been read of it, if that can be read again. */
extern void hg_store_evict(HgStore *store, HgSection id);

extern HgStore *hg_store_create(HgArena *arena);
/* An empty store of derived sections, which is written with the papers'. */
extern HgStore *hg_store_add(HgStore *papers, const HgLabel *label);
/* The bytes must live as long as the store. Threads may put different sections at once. */
extern void hg_store_put(HgStore *store, HgSection id, const void *bytes, size_t length);

/* So that a large corpus need not be in memory all at once while it is built. */
extern void hg_store_use_spill(HgStore *papers, const HgSpillFile *spill);

/*
 * Moves a finished section to the spill file, if there is one, from where it is read on demand like a stored
 * one. Its bytes must be a block of their own, which is freed, as is what has been read back. Main thread
 * only.
 */
extern void hg_store_spill(HgStore *store, HgSection id);
/* All but the facts and the years, and the derived sections too. */
extern void hg_store_spill_all(HgStore *papers);

/* Writes a section piece by piece, and spills it once it is long. Nothing else may be spilled meanwhile. */
extern void hg_store_append(HgStore *store, HgSection id, const void *bytes, size_t length);

/* Emits the segments of a store that was built here, in order. */
extern void hg_store_write(HgArena *scratch, const HgStore *papers, HgSegmentSink sink, void *argument);

#endif
