/*
 * Numbered sections of bytes, as rows that PostgreSQL can store. Segment 0 is the header: a digest of the
 * whole and each section's length. The other segments, joined, hold the sections in blocks, each followed by
 * a checksum that also covers the digest and the block's position. So a question can fetch and check just the
 * blocks that it needs, and a segment of another corpus is noticed.
 */
#ifndef HG_SEGMENTS_H
#define HG_SEGMENTS_H

#include "core/base/lazy_array.h"
#include "core/base/spill.h"

#define HG_FORMAT_VERSION 2
#define HG_MAX_SEGMENT_BYTES (1 << 20)

typedef struct HgSegments
{
    uint32_t count;
    size_t (*size)(void *source, uint32_t segment);
    /* Is only asked for bytes within the size. */
    void (*read)(void *source, uint32_t segment, size_t offset, size_t length, char *out);
    void *source;
} HgSegments;

/* Where a section is: at an offset in a spill file, or in the joined segments under a number, or in memory.
 */
typedef struct HgExtent
{
    char *bytes;
    size_t length;
    const HgSpillFile *spill;
    size_t offset;
    size_t number;
} HgExtent;

typedef struct HgHeader
{
    HgSegments segments;
    uint32_t version;
    uint64_t digest;
    HG_VEC(HgExtent) sections;
} HgHeader;

extern HgHeader hg_read_header(HgArena *arena, HgSegments segments);
/* Fills in at most HG_BLOCKS_PER_FETCH blocks of the section's bytes. */
extern void hg_fetch_blocks(const HgHeader *header, const HgExtent *section, size_t first, size_t end);

typedef void (*HgSegmentSink)(void *argument, uint32_t segment, const char *bytes, size_t length);
extern void hg_write_segments(HgArena *scratch, const HgExtent *sections, size_t count, HgSegmentSink sink,
                              void *argument);

/* Fails unless the bytes begin as a segment of a version that this library reads. */
extern void hg_check_segment(const char *bytes, size_t length);

extern _Noreturn void hg_damaged(const char *format, ...) __attribute__((format(printf, 1, 2)));

#endif
