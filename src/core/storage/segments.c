#include "core/storage/segments.h"

#include <stdarg.h>
#include <stdio.h>

#include "core/base/hash.h"

#define STORED_BLOCK_BYTES (HG_BLOCK_BYTES + sizeof(uint64_t))
#define MAX_SECTIONS 4096

typedef struct SegmentHead
{
    char magic[4];
    uint32_t version;
} SegmentHead;

#define PAYLOAD_BYTES (HG_MAX_SEGMENT_BYTES - sizeof(SegmentHead))

static const SegmentHead current_head = {{'H', 'G', 'C', 'S'}, HG_FORMAT_VERSION};

/* Only the lengths of the sections that exist are stored. */
typedef struct StoredHeader
{
    SegmentHead head;
    /* Of all that follows it, and of the version. */
    uint64_t checksum;
    uint64_t digest;
    uint64_t lengths[MAX_SECTIONS];
} StoredHeader;

void
hg_damaged(const char *format, ...)
{
    char fault[200];
    va_list arguments;

    va_start(arguments, format);
    vsnprintf(fault, sizeof fault, format, arguments);
    va_end(arguments);
    hg_fail(HG_DAMAGED, "Build it again from the papers, for example with REFRESH MATERIALIZED VIEW.",
            "the stored corpus is damaged: %s", fault);
}

void
hg_check_segment(const char *bytes, size_t length)
{
    SegmentHead head;

    if (length < sizeof head || length > HG_MAX_SEGMENT_BYTES ||
        memcmp(bytes, current_head.magic, sizeof head.magic) != 0)
        hg_damaged("a value is not a segment made by hypgen.corpus");
    memcpy(&head, bytes, sizeof head);
    if (head.version == 0 || head.version > HG_FORMAT_VERSION)
        hg_fail(HG_NOT_SUPPORTED, "Upgrade hypgen, or build the corpus again with REFRESH MATERIALIZED VIEW.",
                "the stored corpus has format version %u, but this hypgen reads versions 1 to %d",
                head.version, HG_FORMAT_VERSION);
}

static size_t
block_length(const HgExtent *section, size_t block)
{
    return HG_MIN(HG_BLOCK_BYTES, section->length - block * HG_BLOCK_BYTES);
}

static uint64_t
block_checksum(uint64_t digest, size_t number, size_t block, HgText bytes)
{
    return hg_hash(bytes, 0) +
           hg_random(&(uint64_t){digest + block * 256 + number % 256 + (number >> 8 << 48)});
}

static uint64_t
header_checksum(const StoredHeader *header, size_t size)
{
    size_t start = offsetof(StoredHeader, digest);

    return hg_hash((HgText){(const char *) header + start, size - start}, header->head.version - 1);
}

static void
check_segment_sizes(HgSegments segments, size_t total)
{
    size_t needed = 1 + (total + PAYLOAD_BYTES - 1) / PAYLOAD_BYTES;

    if (segments.count != needed)
        hg_damaged("it has %u segments instead of %zu", segments.count, needed);
    for (uint32_t i = 1; i < needed; i++)
        if (segments.size(segments.source, i) !=
            sizeof(SegmentHead) + HG_MIN(PAYLOAD_BYTES, total - (i - 1) * PAYLOAD_BYTES))
            hg_damaged("segment %u has the wrong length", i);
}

HgHeader
hg_read_header(HgArena *arena, HgSegments segments)
{
    if (segments.count == 0)
        hg_damaged("it has no rows");

    StoredHeader stored;
    size_t size = segments.size(segments.source, 0);
    size_t total = 0;

    segments.read(segments.source, 0, 0, HG_MIN(size, sizeof stored), (char *) &stored);
    hg_check_segment((const char *) &stored, size);
    if (size < offsetof(StoredHeader, lengths) || size > sizeof stored ||
        stored.checksum != header_checksum(&stored, size))
        hg_damaged("segment 0 fails its checksum");

    HgHeader header = {segments, stored.head.version, stored.digest, {0}};

    for (size_t number = 0; number < (size - offsetof(StoredHeader, lengths)) / sizeof(uint64_t); number++)
    {
        size_t length = stored.lengths[number];

        if (length > (size_t) segments.count * PAYLOAD_BYTES)
            hg_damaged("it has %u segments, which is too few", segments.count);
        hg_push(arena, &header.sections, (HgExtent){.length = length, .offset = total, .number = number});
        total += length + hg_block_count(length) * sizeof(uint64_t);
    }
    check_segment_sizes(segments, total);
    return header;
}

static void
read_joined(HgSegments segments, size_t offset, size_t length, char *out)
{
    size_t done = 0;

    do
    {
        size_t within = (offset + done) % PAYLOAD_BYTES;
        size_t part = HG_MIN(length - done, PAYLOAD_BYTES - within);

        segments.read(segments.source, (uint32_t) (1 + (offset + done) / PAYLOAD_BYTES),
                      sizeof(SegmentHead) + within, part, out + done);
        done += part;
    } while (done < length);
}

void
hg_fetch_blocks(const HgHeader *header, const HgExtent *section, size_t first, size_t end)
{
    char stored[HG_BLOCKS_PER_FETCH * STORED_BLOCK_BYTES];
    size_t start = first * HG_BLOCK_BYTES;
    size_t bytes = HG_MIN(end * HG_BLOCK_BYTES, section->length) - start;
    size_t offset = section->offset + first * STORED_BLOCK_BYTES;

    if (section->spill)
    {
        section->spill->read(section->spill->file, section->offset + start, bytes, section->bytes + start);
        return;
    }
    read_joined(header->segments, offset, bytes + (end - first) * sizeof(uint64_t), stored);
    for (size_t block = first; block < end; block++)
    {
        size_t at = (block - first) * STORED_BLOCK_BYTES;
        size_t length = block_length(section, block);
        uint64_t checksum;

        memcpy(section->bytes + block * HG_BLOCK_BYTES, stored + at, length);
        memcpy(&checksum, stored + at + length, sizeof checksum);
        if (checksum != block_checksum(header->digest, section->number, block, (HgText){stored + at, length}))
            hg_damaged("segment %zu fails its checksum", 1 + (offset + at) / PAYLOAD_BYTES);
    }
}

typedef struct Writer
{
    HgSegmentSink sink;
    void *argument;
    StoredHeader header;
    char spilled_block[HG_BLOCK_BYTES];
    uint32_t segment;
    size_t length;
    char bytes[HG_MAX_SEGMENT_BYTES];
} Writer;

static HgText
block_bytes(Writer *writer, const HgExtent *section, size_t block)
{
    size_t start = block * HG_BLOCK_BYTES;
    size_t length = block_length(section, block);

    hg_poll();
    if (section->spill)
        section->spill->read(section->spill->file, section->offset + start, length, writer->spilled_block);
    return (HgText){section->spill ? writer->spilled_block : section->bytes + start, length};
}

static void
write_header(Writer *writer, const HgExtent *sections, size_t count)
{
    StoredHeader *header = &writer->header;
    size_t size = offsetof(StoredHeader, lengths) + count * sizeof(uint64_t);

    header->head = current_head;
    for (size_t number = 0; number < count; number++)
    {
        header->lengths[number] = sections[number].length;
        for (size_t block = 0; block < hg_block_count(sections[number].length); block++)
            header->digest =
                block_checksum(header->digest, number, block, block_bytes(writer, &sections[number], block));
    }
    header->checksum = header_checksum(header, size);
    writer->sink(writer->argument, writer->segment++, (const char *) header, size);
}

static void
flush_segment(Writer *writer)
{
    if (writer->length > sizeof current_head)
        writer->sink(writer->argument, writer->segment++, writer->bytes, writer->length);
    writer->length = sizeof current_head;
}

static void
write_joined(Writer *writer, const void *bytes, size_t length)
{
    for (size_t done = 0, part; done < length; done += part)
    {
        part = HG_MIN(length - done, sizeof writer->bytes - writer->length);
        memcpy(writer->bytes + writer->length, (const char *) bytes + done, part);
        writer->length += part;
        if (writer->length == sizeof writer->bytes)
            flush_segment(writer);
    }
}

void
hg_write_segments(HgArena *scratch, const HgExtent *sections, size_t count, HgSegmentSink sink,
                  void *argument)
{
    Writer *writer = hg_new0(scratch, Writer, 1);

    writer->sink = sink;
    writer->argument = argument;
    write_header(writer, sections, count);
    write_joined(writer, &current_head, sizeof current_head);
    for (size_t number = 0; number < count; number++)
        for (size_t block = 0; block < hg_block_count(sections[number].length); block++)
        {
            HgText bytes = block_bytes(writer, &sections[number], block);
            uint64_t checksum = block_checksum(writer->header.digest, number, block, bytes);

            write_joined(writer, bytes.bytes, bytes.length);
            write_joined(writer, &checksum, sizeof checksum);
        }
    flush_segment(writer);
    hg_free(writer);
}
