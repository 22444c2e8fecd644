/*
 * The sections of a corpus, as bytes: all in memory when it has just been built, or read from its segments
 * on demand.
 *
 * Segment 0 is the header: a digest of the whole and each section's length. The other segments, joined, hold
 * the sections in blocks, each followed by a checksum that also covers the digest and its place.
 */
#ifndef HG_STORE_H
#define HG_STORE_H

#include "core/base/cache.h"
#include "core/base/spill.h"
#include "core/storage/format.h"

#define HG_MAX_SEGMENT_BYTES (1 << 20)

typedef struct HgStore HgStore;

typedef struct HgSegments
{
    uint32_t count;
    size_t (*size)(void *source, uint32_t segment);
    /* Is only asked for bytes within the size. */
    void (*read)(void *source, uint32_t segment, size_t offset, size_t length, char *out);
    void *source;
} HgSegments;

extern HgStore *hg_store_open(HgArena *arena, HgSegments segments);

/*
 * `count` items of `size` bytes from item `first` on. They lie at their place in an array of the whole
 * section, and stay there until the section is evicted. Other threads may only ask for what this call has
 * read already.
 */
extern const void *hg_store_read(HgStore *store, HgSection id, size_t size, size_t first, size_t count);
extern size_t hg_store_length(const HgStore *store, HgSection section);

/* Of its segments, roughly; 0 if it was built here. */
extern size_t hg_store_size(const HgStore *store);

/* Frees what has been read of it, if that can be read again. */
extern void hg_store_evict(HgStore *store, HgSection id);

extern HgStore *hg_store_create(HgArena *arena);
/* The bytes must live as long as the store. Threads may put different sections at once. */
extern void hg_store_put(HgStore *store, HgSection section, const void *bytes, size_t length);

/* So that a large corpus need not be in memory all at once while it is built. */
extern void hg_store_use_spill(HgStore *store, const HgSpillFile *spill);

/*
 * Moves a finished section to the spill file, if there is one, from where it is read on demand like a stored one.
 * Its bytes must be a block of their own, which is freed, as is what has been read back. Main thread only.
 */
extern void hg_store_spill(HgStore *store, HgSection id);
/* All but the facts and the years. */
extern void hg_store_spill_all(HgStore *store);

/* Writes a section piece by piece, on the spill file once it is long. Nothing else may be spilled meanwhile. */
extern void hg_store_append(HgStore *store, HgSection id, const void *bytes, size_t length);

/* Emits the segments of a store that was built here, in order. */
typedef void (*HgSegmentSink)(void *argument, uint32_t segment, const char *bytes, size_t length);
extern void hg_store_write(HgArena *scratch, const HgStore *store, HgSegmentSink sink, void *argument);

/* Fails unless the bytes begin as a segment of a version that this library reads. */
extern void hg_check_segment(const char *bytes, size_t length);

extern _Noreturn void hg_damaged(const char *format, ...) __attribute__((format(printf, 1, 2)));

#endif
