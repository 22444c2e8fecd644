#include "core/storage/store.h"

#include <stdarg.h>
#include <stdio.h>

#include "core/base/hash.h"

#define BLOCK_BYTES ((size_t) 8192)
#define STORED_BLOCK_BYTES (BLOCK_BYTES + sizeof(uint64_t))
/* How many blocks are fetched at once: few enough to stay in the processor's cache. */
#define BLOCKS_PER_FETCH 12
#define MAX_SECTIONS 256
/* Once the spill file is in use, shorter sections are worth moving there too. */
#define SHORTER_BY 64

typedef struct SegmentHead
{
    char magic[4];
    uint32_t version;
} SegmentHead;

#define PAYLOAD_BYTES (HG_MAX_SEGMENT_BYTES - sizeof(SegmentHead))

static const SegmentHead current_head = {{'H', 'G', 'C', 'S'}, HG_FORMAT_VERSION};

/* Only the lengths of the sections that exist are stored. */
typedef struct Header
{
    SegmentHead head;
    /* Of all that follows it. */
    uint64_t checksum;
    uint64_t digest;
    uint64_t lengths[MAX_SECTIONS];
} Header;

typedef struct Section
{
    char *bytes;
    size_t length;
    /* Where it starts in the joined segments, or on the spill file. */
    size_t offset;
    /* Of one that is being appended to. */
    size_t capacity;
    bool is_spilled;
    /* Whether it is read on demand. The bytes, and all below, then hold only while it is cached. */
    bool is_fetched;
    HgCached cached;
    size_t missing_blocks;
    /* A flag for each block. */
    bool *present;
} Section;

struct HgStore
{
    HgArena *arena;
    HgSegments segments;
    const HgSpillFile *spill;
    size_t spill_length;
    uint64_t digest;
    HgCacheGroup *cache;
    Section sections[HG_SECTION_COUNT];
};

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
    if (head.version != HG_FORMAT_VERSION)
        hg_fail(HG_NOT_SUPPORTED, "Upgrade hypgen, or build the corpus again with REFRESH MATERIALIZED VIEW.",
                "the stored corpus has format version %u, but this hypgen reads version %d", head.version,
                HG_FORMAT_VERSION);
}

static size_t
block_count(size_t length)
{
    return (length + BLOCK_BYTES - 1) / BLOCK_BYTES;
}

static size_t
block_length(const Section *section, size_t block)
{
    return HG_MIN(BLOCK_BYTES, section->length - block * BLOCK_BYTES);
}

static uint64_t
block_checksum(uint64_t digest, HgSection id, size_t block, HgText bytes)
{
    return hg_hash(bytes, 0) + hg_random(&(uint64_t){digest + block * MAX_SECTIONS + id});
}

static uint64_t
header_checksum(const Header *header, size_t size)
{
    return hg_hash(
        (HgText){(const char *) header + offsetof(Header, digest), size - offsetof(Header, digest)}, 0);
}

HgStore *
hg_store_create(HgArena *arena)
{
    HgStore *store = hg_new0(arena, HgStore, 1);

    store->arena = arena;
    store->cache = hg_cache_group(arena);
    return store;
}

void
hg_store_put(HgStore *store, HgSection section, const void *bytes, size_t length)
{
    store->sections[section] = (Section){.bytes = (char *) bytes, .length = length};
}

static void
read_header(HgSegments segments, Header *header)
{
    if (segments.count == 0)
        hg_damaged("it has no rows");

    size_t size = segments.size(segments.source, 0);

    segments.read(segments.source, 0, 0, HG_MIN(size, sizeof *header), (char *) header);
    hg_check_segment((const char *) header, size);
    if (size < offsetof(Header, lengths) || size > sizeof *header ||
        header->checksum != header_checksum(header, size))
        hg_damaged("segment 0 fails its checksum");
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

HgStore *
hg_store_open(HgArena *arena, HgSegments segments)
{
    HgStore *store = hg_store_create(arena);
    Header header = {0};
    size_t total = 0;

    read_header(segments, &header);
    store->segments = segments;
    store->digest = header.digest;
    for (size_t id = 0; id < MAX_SECTIONS; id++)
    {
        size_t length = header.lengths[id];

        if (length > (size_t) segments.count * PAYLOAD_BYTES)
            hg_damaged("it has %u segments, which is too few", segments.count);
        if (id < HG_SECTION_COUNT)
            store->sections[id] = (Section){.length = length, .offset = total, .is_fetched = true};
        total += length + block_count(length) * sizeof(uint64_t);
    }
    check_segment_sizes(segments, total);
    return store;
}

static void
read_joined(HgStore *store, size_t offset, size_t length, char *out)
{
    size_t done = 0;

    do
    {
        size_t within = (offset + done) % PAYLOAD_BYTES;
        size_t part = HG_MIN(length - done, PAYLOAD_BYTES - within);

        store->segments.read(store->segments.source, (uint32_t) (1 + (offset + done) / PAYLOAD_BYTES),
                             sizeof(SegmentHead) + within, part, out + done);
        done += part;
    } while (done < length);
}

static void
fetch_blocks(HgStore *store, HgSection id, size_t first, size_t end)
{
    Section *section = &store->sections[id];
    char stored[BLOCKS_PER_FETCH * STORED_BLOCK_BYTES];
    size_t offset = section->offset + first * STORED_BLOCK_BYTES;

    read_joined(store, offset,
                (end - first) * STORED_BLOCK_BYTES - (BLOCK_BYTES - block_length(section, end - 1)), stored);
    for (size_t block = first; block < end; block++)
    {
        size_t at = (block - first) * STORED_BLOCK_BYTES;
        size_t length = block_length(section, block);
        uint64_t checksum;

        memcpy(section->bytes + block * BLOCK_BYTES, stored + at, length);
        memcpy(&checksum, stored + at + length, sizeof checksum);
        if (checksum != block_checksum(store->digest, id, block, (HgText){stored + at, length}))
            hg_damaged("segment %zu fails its checksum", 1 + (offset + at) / PAYLOAD_BYTES);
    }
}

static void
unspill_block(const HgStore *store, const Section *section, size_t block, char *out)
{
    store->spill->read(store->spill->file, section->offset + block * BLOCK_BYTES,
                       block_length(section, block), out);
}

static void
unspill_blocks(HgStore *store, HgSection id, size_t first, size_t end)
{
    Section *section = &store->sections[id];

    for (size_t block = first; block < end; block++)
        unspill_block(store, section, block, section->bytes + block * BLOCK_BYTES);
}

static void
fetch_missing(HgStore *store, HgSection id, size_t first_byte, size_t end_byte)
{
    Section *section = &store->sections[id];
    size_t end = block_count(end_byte);

    for (size_t block = first_byte / BLOCK_BYTES; block < end; block++)
    {
        size_t run_end = block;

        while (run_end < HG_MIN(end, block + BLOCKS_PER_FETCH) && !section->present[run_end])
            run_end++;
        if (run_end == block)
            continue;
        hg_poll();
        hg_count_filled(section->bytes,
                        (block_count(section->length) - section->missing_blocks + run_end - block) *
                            BLOCK_BYTES);
        (section->is_spilled ? unspill_blocks : fetch_blocks)(store, id, block, run_end);
        memset(section->present + block, true, run_end - block);
        section->missing_blocks -= run_end - block;
    }
}

static void
cache_section(HgStore *store, Section *section)
{
    HgArena *arena = hg_arena_create(store->arena);

    section->missing_blocks = block_count(section->length);
    section->present = hg_new0(arena, bool, section->missing_blocks);
    section->bytes = hg_alloc_unfilled(arena, section->length);
    hg_cache_put(store->cache, &section->cached, arena);
}

const void *
hg_store_read(HgStore *store, HgSection id, size_t size, size_t first, size_t count)
{
    static const max_align_t nothing;
    Section *section = &store->sections[id];

    if ((first + count) * size > section->length)
        hg_damaged("a reference points past the end of section %d", id);
    if (section->length == 0)
        return &nothing;
    if (section->is_fetched && !hg_cache_use(&section->cached))
        cache_section(store, section);
    if (section->missing_blocks)
        fetch_missing(store, id, first * size, (first + count) * size);
    return section->bytes + first * size;
}

size_t
hg_store_length(const HgStore *store, HgSection section)
{
    return store->sections[section].length;
}

size_t
hg_store_size(const HgStore *store)
{
    return (size_t) store->segments.count * HG_MAX_SEGMENT_BYTES;
}

void
hg_store_evict(HgStore *store, HgSection id)
{
    if (hg_cache_use(&store->sections[id].cached))
        hg_arena_destroy(store->sections[id].cached.arena);
}

void
hg_store_use_spill(HgStore *store, const HgSpillFile *spill)
{
    store->spill = spill;
}

static void
extend_spill(HgStore *store, const char *bytes, size_t length)
{
    store->spill->append(store->spill->file, bytes, length);
    store->spill_length += length;
}

void
hg_store_spill(HgStore *store, HgSection id)
{
    Section *section = &store->sections[id];

    if (!store->spill || section->length < store->spill->min_length / (store->spill_length ? SHORTER_BY : 1))
        return;
    if (!section->is_spilled)
    {
        section->offset = store->spill_length;
        extend_spill(store, section->bytes, section->length);
        hg_free(section->bytes);
        section->is_spilled = section->is_fetched = true;
    }
    hg_store_evict(store, id);
}

void
hg_store_spill_all(HgStore *store)
{
    for (HgSection id = HG_YEARS + 1; id < HG_SECTION_COUNT; id++)
        hg_store_spill(store, id);
}

void
hg_store_append(HgStore *store, HgSection id, const void *bytes, size_t length)
{
    Section *section = &store->sections[id];

    if (section->is_spilled)
        extend_spill(store, bytes, length);
    else if (length > 0)
    {
        if (section->length + length > section->capacity)
            section->bytes =
                hg_grow(store->arena, section->bytes, &section->capacity, section->length + length, 1);
        memcpy(section->bytes + section->length, bytes, length);
    }
    section->length += length;
    hg_store_spill(store, id);
}

/* The result may point into `room`. */
static HgText
block_bytes(const HgStore *store, HgSection id, size_t block, char room[BLOCK_BYTES])
{
    const Section *section = &store->sections[id];

    hg_poll();
    if (section->is_spilled)
        unspill_block(store, section, block, room);
    return (HgText){section->is_spilled ? room : section->bytes + block * BLOCK_BYTES,
                    block_length(section, block)};
}

static uint64_t
digest_of(const HgStore *store)
{
    char room[BLOCK_BYTES];
    uint64_t digest = 0;

    for (HgSection id = 0; id < HG_SECTION_COUNT; id++)
        for (size_t block = 0; block < block_count(store->sections[id].length); block++)
            digest = block_checksum(digest, id, block, block_bytes(store, id, block, room));
    return digest;
}

typedef struct Writer
{
    HgSegmentSink sink;
    void *argument;
    uint32_t segment;
    size_t length;
    char bytes[HG_MAX_SEGMENT_BYTES];
} Writer;

static void
flush_segment(Writer *writer)
{
    hg_poll();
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

static void
write_section(Writer *writer, const HgStore *store, HgSection id, uint64_t digest)
{
    char room[BLOCK_BYTES];

    for (size_t block = 0; block < block_count(store->sections[id].length); block++)
    {
        HgText bytes = block_bytes(store, id, block, room);
        uint64_t checksum = block_checksum(digest, id, block, bytes);

        write_joined(writer, bytes.bytes, bytes.length);
        write_joined(writer, &checksum, sizeof checksum);
    }
}

void
hg_store_write(HgArena *scratch, const HgStore *store, HgSegmentSink sink, void *argument)
{
    Header header = {.head = current_head, .digest = digest_of(store)};
    size_t header_size = offsetof(Header, lengths) + HG_SECTION_COUNT * sizeof(uint64_t);
    Writer *writer = hg_new(scratch, Writer, 1);

    for (int id = 0; id < HG_SECTION_COUNT; id++)
        header.lengths[id] = store->sections[id].length;
    header.checksum = header_checksum(&header, header_size);
    sink(argument, 0, (const char *) &header, header_size);

    writer->sink = sink;
    writer->argument = argument;
    writer->segment = 1;
    writer->length = 0;
    write_joined(writer, &current_head, sizeof current_head);
    for (HgSection id = 0; id < HG_SECTION_COUNT; id++)
        write_section(writer, store, id, header.digest);
    flush_segment(writer);
    hg_free(writer);
}
