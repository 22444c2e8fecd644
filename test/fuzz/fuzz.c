#include "fuzz.h"

#include <utf8proc.h>

#include "core/base/hash.h"
#include "core/corpus/derived.h"
#include "core/ingest/build.h"

#define MEMORY_LIMIT ((size_t) 512 << 20)
#define SAMPLE_PAPERS 120

typedef struct Run
{
    HgArena *arena;
    HgText input;
} Run;

static void
run(void *argument)
{
    const Run *call = argument;

    fuzz(call->arena, call->input);
}

int
LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
    Run call = {hg_arena_create(NULL), {(const char *) bytes, length}};
    HgMessage error;

    hg_set_memory_limit(MEMORY_LIMIT);
    /* No input is large enough to need that much. */
    require(hg_try(run, &call, &error) || strcmp(error.sqlstate, HG_NO_MEMORY) != 0);
    hg_arena_destroy(call.arena);
    return 0;
}

bool
is_sql_text(HgText text)
{
    utf8proc_ssize_t length;
    int32_t character;

    for (size_t at = 0; at < text.length; at += length)
    {
        length = utf8proc_iterate((const uint8_t *) text.bytes + at, (utf8proc_ssize_t) (text.length - at),
                                  &character);
        if (character <= 0)
            return false;
    }
    return true;
}

HgText
take_field(HgText *text, char separator)
{
    HgText field = {text->bytes, 0};

    while (field.length < text->length && field.bytes[field.length] != separator)
        field.length++;

    size_t taken = HG_MIN(field.length + 1, text->length);

    *text = (HgText){text->bytes + taken, text->length - taken};
    return field;
}

void
keep_segment(void *argument, uint32_t segment, const char *bytes, size_t length)
{
    const Sink *sink = argument;
    HgBuffer copy = {memcpy(hg_new(sink->arena, char, length), bytes, length), length, length};

    hg_push(sink->arena, sink->segments, copy);
}

Segments *
write_segments(HgArena *arena, const HgStore *store)
{
    Sink sink = {arena, hg_new0(arena, Segments, 1)};

    hg_store_write(arena, store, keep_segment, &sink);
    return sink.segments;
}

static size_t
segment_size(void *source, uint32_t segment)
{
    const Segments *segments = source;

    require(segment < segments->count);
    return segments->items[segment].count;
}

static void
read_segment(void *source, uint32_t segment, size_t offset, size_t length, char *out)
{
    require(offset + length <= segment_size(source, segment));
    memcpy(out, ((const Segments *) source)->items[segment].items + offset, length);
}

HgSegments
segment_reader(Segments *segments)
{
    return (HgSegments){(uint32_t) segments->count, segment_size, read_segment, segments};
}

HgCorpus *
open_segments(HgArena *arena, Segments *segments)
{
    return hg_corpus_open(arena, hg_store_open(arena, segment_reader(segments)));
}

#define PICK(state, texts) (texts)[hg_random_below(state, HG_LENGTH(texts))]

static void
add_sample_papers(HgBuilder *builder, void *argument)
{
    static const char *const materials[] = {"Bi2Te3", "SnTe",   "PbTe",   "SnSe",       "graphene", "silicon",
                                            "SrTiO3", "BaTiO3", "Bi2Se3", "Pb1-xSnxTe", "Co/Cu",    "MoS2",
                                            "GaN",    "ZnO",    "Fe3O4",  "CoSb3",      "MgB2",     "BiTe"};
    static const char *const topics[] = {"thermoelectric", "Thermoelectricity", "spin liquid",
                                         "ferroelectric",  "Seebeck effect",    "superconducting",
                                         "magnetism",      "band gaps"};
    static const char *const names[] = {"A. Ash",     "Ann Ash", "B. Birch",   "C. Cedar",
                                        "D. Douglas", "E. Elm",  "F. Fir",     "G. Gum",
                                        "H. Hazel",   "I. Ivy",  "J. Juniper", "K. Kauri"};
    uint64_t state = 1;
    char text[200];

    for (int paper = 0; paper < SAMPLE_PAPERS; paper++)
    {
        snprintf(text, sizeof text, "%d", paper);
        hg_add_paper(builder, hg_text(text), 2000 + paper / 10);
        snprintf(text, sizeof text, "On the %s of %s", PICK(&state, topics), PICK(&state, materials));
        hg_add_field(builder, HG_FIELD_TITLE, hg_text(text));
        /* Only a word of very many papers is a column of the graph. */
        snprintf(text, sizeof text, "%s %s", PICK(&state, materials), paper % 9 ? "samples measured" : "");
        hg_add_field(builder, HG_FIELD_ABSTRACT, hg_text(text));
        hg_add_field(builder, HG_FIELD_VENUE, hg_text(paper % 3 ? "Letters" : "Reviews"));
        for (int i = paper % 4; i > 0; i--)
            hg_add_field(builder, HG_FIELD_AUTHOR, hg_text(PICK(&state, names)));
        if (paper % 7 == 0)
            hg_add_field(builder, HG_FIELD_KEYWORD, hg_text("Diabetes Mellitus, Type 2"));
        if (paper % 9 == 0)
            hg_add_field(builder, HG_FIELD_ENTITY, hg_text("Metformin"));
        if (paper == SAMPLE_PAPERS / 2)
            hg_add_field(builder, HG_FIELD_ENTITY, hg_text("Silicon"));
    }
}

HgStore *
sample_store(void)
{
    static HgStore *store;
    HgPaperSource source = {.read = add_sample_papers, .numeric_ids = true};

    if (store)
        return store;

    HgArena *arena = hg_arena_create(NULL);

    store = hg_build(arena, &source, &(HgOptions){0});
    hg_store_derived(arena, store);
    return store;
}
