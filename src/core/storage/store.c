#include "core/storage/store.h"

#include "core/storage/format1.h"

/* Once the spill file is in use, shorter sections are worth moving there too. */
#define SHORTER_BY 64

#define ARRAY_LABEL(id, name, version) {name, version, 1},
#define TABLE_LABEL(id, name, version) {name, version, 2},

static const HgLabel paper_labels[] = {HG_PAPER_SECTIONS(ARRAY_LABEL, TABLE_LABEL)};

typedef struct Section
{
    HgExtent extent;
    /* Of one that is being appended to. */
    size_t capacity;
    /* Whether it is read on demand, into `fetched`. */
    bool is_fetched;
    HgLazyArray fetched;
} Section;

struct HgStore
{
    HgArena *arena;
    HgCacheGroup *cache;
    HgLabel label;
    Section sections[HG_SECTION_COUNT];
    /* The stores of a corpus are a list. The papers' comes first, and alone has the rest of this struct. */
    HgStore *papers;
    HgStore *next;
    HgHeader header;
    const HgSpillFile *spill;
    size_t spill_length;
};

HgStore *
hg_store_create(HgArena *arena)
{
    HgStore *store = hg_new(arena, HgStore, 1);

    *store = (HgStore){arena, hg_cache_group(arena), {"papers", 0, HG_SECTION_COUNT}, .papers = store};
    return store;
}

HgStore *
hg_store_add(HgStore *papers, const HgLabel *label)
{
    HgStore *store = hg_store_create(papers->arena);

    store->label = *label;
    store->papers = papers;
    store->next = papers->next;
    return papers->next = store;
}

HgStore *
hg_store_find(const HgStore *papers, const HgLabel *label)
{
    HgStore *store = papers->next;

    while (store && memcmp(&store->label, label, sizeof *label) != 0)
        store = store->next;
    return store;
}

static HgLabels
read_labels(HgArena *arena, HgHeader *header)
{
    if (header->sections.count == 0)
        hg_damaged("it has no sections");

    HgExtent last = header->sections.items[--header->sections.count];

    last.bytes = hg_new(arena, char, last.length);
    for (size_t block = 0; block < hg_block_count(last.length); block++)
        hg_fetch_blocks(header, &last, block, block + 1);
    return (HgLabels){(HgLabel *) last.bytes, last.length / sizeof(HgLabel), 0};
}

/* Where the sections of a stored label belong. What was read from the papers cannot be computed again. */
static Section *
sections_for(HgStore *papers, const HgLabel *label)
{
    Section *sections = papers->sections;

    for (size_t i = 0; i < HG_LENGTH(paper_labels); sections += paper_labels[i++].sections)
        if (memcmp(label, &paper_labels[i], sizeof *label) == 0)
            return sections;
        else if (memcmp(label->name, paper_labels[i].name, sizeof label->name) == 0)
            hg_fail(HG_NOT_SUPPORTED,
                    "Upgrade hypgen, or build the corpus again with REFRESH MATERIALIZED VIEW.",
                    "the stored corpus has version %u of section \"%s\", but this hypgen reads version %u",
                    label->version, paper_labels[i].name, paper_labels[i].version);
    return label->sections && label->sections <= HG_SECTION_COUNT ? hg_store_add(papers, label)->sections
                                                                  : NULL;
}

HgStore *
hg_store_open(HgArena *arena, HgSegments segments)
{
    HgStore *papers = hg_store_create(arena);
    HgHeader *header = &papers->header;

    *header = hg_read_header(arena, segments);

    HgLabels labels = (header->version == 1 ? hg_format1_labels : read_labels)(arena, header);

    for (size_t i = 0, first = 0;
         i < labels.count && first + labels.items[i].sections <= header->sections.count;
         first += labels.items[i++].sections)
    {
        Section *sections = sections_for(papers, &labels.items[i]);

        for (HgSection id = 0; sections && id < labels.items[i].sections; id++)
            sections[id] = (Section){header->sections.items[first + id], .is_fetched = true};
    }
    hg_free(labels.items);
    return papers;
}

const HgHeader *
hg_store_header(const HgStore *store)
{
    return &store->papers->header;
}

size_t
hg_store_size(const HgStore *store)
{
    return (size_t) store->header.segments.count * HG_MAX_SEGMENT_BYTES;
}

typedef struct Fetch
{
    const HgHeader *header;
    HgExtent extent;
} Fetch;

static void
fetch_blocks(void *argument, char *bytes, size_t first, size_t end)
{
    Fetch *fetch = argument;

    fetch->extent.bytes = bytes;
    hg_fetch_blocks(fetch->header, &fetch->extent, first, end);
}

const void *
hg_store_read(HgStore *store, HgSection id, size_t size, size_t first, size_t count)
{
    static const max_align_t nothing;
    Section *section = &store->sections[id];

    if ((first + count) * size > section->extent.length)
        hg_damaged("a reference points past the end of section %u of its %s", id, store->label.name);
    if (section->extent.length == 0)
        return &nothing;
    if (!section->is_fetched)
        return section->extent.bytes + first * size;
    if (!hg_lazy_has(&section->fetched, first * size, (first + count) * size))
        hg_lazy_read(&section->fetched,
                     &(HgLazySource){store->cache, section->extent.length, fetch_blocks,
                                     &(Fetch){hg_store_header(store), section->extent}},
                     first * size, (first + count) * size);
    return section->fetched.bytes + first * size;
}

const void *
hg_store_rows(HgStore *store, HgSection table, size_t size, HgRange rows, size_t *count)
{
    const uint32_t *starts =
        hg_store_read(store, table, sizeof *starts, rows.first, (size_t) rows.end - rows.first + 1);
    uint32_t end = starts[rows.end - rows.first];

    if (end < starts[0])
        hg_damaged("a list of section %u of its %s ends before it starts", table, store->label.name);
    *count = end - starts[0];
    return hg_store_read(store, table + 1, size, starts[0], *count);
}

size_t
hg_store_length(const HgStore *store, HgSection id)
{
    return store->sections[id].extent.length;
}

void
hg_store_evict(HgStore *store, HgSection id)
{
    if (hg_cache_use(&store->sections[id].fetched.cached))
        hg_arena_destroy(store->sections[id].fetched.cached.arena);
}

void
hg_store_put(HgStore *store, HgSection id, const void *bytes, size_t length)
{
    store->sections[id] = (Section){.extent = {.bytes = (char *) bytes, .length = length}};
}

void
hg_store_use_spill(HgStore *papers, const HgSpillFile *spill)
{
    papers->spill = spill;
}

static void
extend_spill(HgStore *papers, const char *bytes, size_t length)
{
    papers->spill->append(papers->spill->file, bytes, length);
    papers->spill_length += length;
}

void
hg_store_spill(HgStore *store, HgSection id)
{
    HgStore *papers = store->papers;
    HgExtent *extent = &store->sections[id].extent;

    if (!papers->spill ||
        extent->length < papers->spill->min_length / (papers->spill_length ? SHORTER_BY : 1))
        return;
    if (!extent->spill)
    {
        extent->offset = papers->spill_length;
        extend_spill(papers, extent->bytes, extent->length);
        hg_free(extent->bytes);
        extent->spill = papers->spill;
        store->sections[id].is_fetched = true;
    }
    hg_store_evict(store, id);
}

void
hg_store_spill_all(HgStore *papers)
{
    for (HgStore *store = papers; store; store = store->next)
        for (HgSection id = store == papers ? HG_YEARS + 1 : 0; id < store->label.sections; id++)
            hg_store_spill(store, id);
}

void
hg_store_append(HgStore *store, HgSection id, const void *bytes, size_t length)
{
    Section *section = &store->sections[id];
    HgExtent *extent = &section->extent;

    if (extent->spill)
        extend_spill(store->papers, bytes, length);
    else if (length > 0)
    {
        if (extent->length + length > section->capacity)
            extent->bytes =
                hg_grow(store->arena, extent->bytes, &section->capacity, extent->length + length, 1);
        memcpy(extent->bytes + extent->length, bytes, length);
    }
    extent->length += length;
    hg_store_spill(store, id);
}

void
hg_store_write(HgArena *scratch, const HgStore *papers, HgSegmentSink sink, void *argument)
{
    HG_VEC(HgExtent) sections = {0};
    HgLabels labels = {0};

    hg_append(scratch, &labels, paper_labels, HG_LENGTH(paper_labels));
    for (const HgStore *store = papers; store; store = store->next)
    {
        if (store != papers)
            hg_push(scratch, &labels, store->label);
        for (HgSection id = 0; id < store->label.sections; id++)
            hg_push(scratch, &sections, store->sections[id].extent);
    }
    hg_push(scratch, &sections, (HgExtent){(char *) labels.items, .length = labels.count * sizeof(HgLabel)});
    hg_write_segments(scratch, sections.items, sections.count, sink, argument);
}
