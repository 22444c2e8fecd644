/*
 * A forged corpus. The input is a list of edits to the sections of a sound one, which is then stored with
 * valid checksums, in either format, so that the damage reaches the code behind them.
 */
#include "fuzz.h"

#include "core/base/hash.h"
#include "core/storage/format1.h"

#define QUESTIONS 6
/* Where the header's version and checksum lie. The checksum covers all that follows it. */
#define VERSION_AT 4
#define CHECKSUM_AT 8
#define FORMAT1_SECTIONS 75

typedef enum Change
{
    SET_BYTE,
    SET_HALF,
    SET_WORD,
    SET_SMALL_WORD,
    ADD_TO_WORD,
    FILL_WITH_WORD,
    CUT_SHORT,
    CHANGE_COUNT
} Change;

typedef struct Edit
{
    /* The one past the last stands for the header. */
    uint8_t section;
    uint8_t change;
    uint16_t place;
    uint32_t value;
} Edit;

static void
apply(const Edit *edit, HgBuffer *bytes)
{
    Change change = edit->change % CHANGE_COUNT;
    size_t width = change == SET_BYTE || change == CUT_SHORT ? 1 : change == SET_HALF ? 2 : 4;
    uint32_t value = change == SET_SMALL_WORD || change == FILL_WITH_WORD ? edit->value % 128 : edit->value;

    if (bytes->count < width)
        return;

    size_t at = edit->place % (bytes->count / width) * width;
    size_t end = change == FILL_WITH_WORD ? bytes->count : at + width;

    if (change == ADD_TO_WORD)
    {
        memcpy(&value, bytes->items + at, width);
        value += (uint32_t) (int8_t) edit->value;
    }
    if (change == CUT_SHORT)
        bytes->count = at;
    else
        for (; at + width <= end; at += width)
            memcpy(bytes->items + at, &value, width);
}

static void
apply_all(HgText input, size_t section, size_t sections, HgBuffer *bytes)
{
    Edit edit;

    for (size_t at = sizeof(uint64_t); at + sizeof edit <= input.length; at += sizeof edit)
    {
        memcpy(&edit, input.bytes + at, sizeof edit);
        if (edit.section % (sections + 1) == section)
            apply(&edit, bytes);
    }
}

/* All its sections, in memory. The last holds the labels. */
static HgHeader
read_sample(HgArena *arena)
{
    HgHeader sample = hg_read_header(arena, segment_reader(write_segments(arena, sample_store())));

    for (size_t i = 0; i < sample.sections.count; i++)
    {
        HgExtent *section = &sample.sections.items[i];

        /* An empty section cannot be forged. */
        require(section->length > 0);
        section->bytes = hg_new(arena, char, section->length);
        for (size_t block = 0; block < hg_block_count(section->length); block++)
            hg_fetch_blocks(&sample, section, block, block + 1);
    }
    return sample;
}

/* Moves each section to where the reader of format 1 looks for it. */
static void
arrange_as_format1(HgArena *arena, HgHeader *sample)
{
    const HgExtent *last = &sample->sections.items[sample->sections.count - 1];
    const HgLabel *labels = (const HgLabel *) last->bytes;
    HgExtent *arranged = hg_new0(arena, HgExtent, FORMAT1_SECTIONS);
    HgHeader old = {0};

    for (size_t number = 0; number < FORMAT1_SECTIONS; number++)
        hg_push(arena, &old.sections, (HgExtent){.length = 1, .number = number});

    HgLabels wanted = hg_format1_labels(arena, &old);

    for (size_t i = 0, to = 0; i < wanted.count; to += wanted.items[i++].sections)
        for (size_t at = 0, from = 0; at < last->length / sizeof *labels; from += labels[at++].sections)
            if (memcmp(&labels[at], &wanted.items[i], sizeof *labels) == 0)
                for (size_t id = 0; id < labels[at].sections; id++)
                    arranged[old.sections.items[to + id].number] = sample->sections.items[from + id];
    sample->sections.items = arranged;
    sample->sections.count = FORMAT1_SECTIONS;
}

static Segments *
forge(HgArena *arena, HgText input)
{
    uint32_t version = input.length && input.bytes[0] % 4 == 1 ? 1 : HG_FORMAT_VERSION;
    HgHeader sample = read_sample(arena);

    if (version == 1)
        arrange_as_format1(arena, &sample);

    size_t count = sample.sections.count;

    for (size_t i = 0; i < count; i++)
    {
        HgExtent *section = &sample.sections.items[i];
        HgBuffer bytes = {section->bytes, section->length, 0};

        apply_all(input, i, count, &bytes);
        section->length = bytes.count;
    }

    Sink sink = {arena, hg_new0(arena, Segments, 1)};

    hg_write_segments(arena, sample.sections.items, count, keep_segment, &sink);

    HgBuffer *header = &sink.segments->items[0];
    size_t covered = CHECKSUM_AT + sizeof(uint64_t);

    memcpy(header->items + VERSION_AT, &version, sizeof version);
    apply_all(input, count, count, header);
    if (header->count >= covered)
        memcpy(header->items + CHECKSUM_AT,
               &(uint64_t){hg_hash((HgText){header->items + covered, header->count - covered}, version - 1)},
               sizeof(uint64_t));
    return sink.segments;
}

typedef struct Asked
{
    HgArena *arena;
    Segments *segments;
    HgCorpus *corpus;
    uint64_t state;
} Asked;

static void
ask_next(void *argument)
{
    static const char *const properties[] = {"thermoelectric",
                                             "spin liquid | Seebeck",
                                             "thermo*",
                                             "SnTe",
                                             "diabetes mellitus, type 2",
                                             "metformin",
                                             "ferroelectrik",
                                             "of",
                                             "\"thermoelectric\"",
                                             "spin & !\"spin liquid\"",
                                             "thermoelectric -SnTe"};
    Asked *asked = argument;
    const char *property = properties[hg_random_below(&asked->state, HG_LENGTH(properties))];

    if (!asked->corpus)
        asked->corpus = open_segments(asked->arena, asked->segments);
    ask(asked->arena, asked->corpus, hg_text(property), hg_random(&asked->state));
}

void
fuzz(HgArena *arena, HgText input)
{
    Asked asked = {arena, forge(arena, input), NULL, 0};
    bool is_forged = input.length >= sizeof asked.state + sizeof(Edit);
    HgMessage error;

    memcpy(&asked.state, input.bytes, HG_MIN(input.length, sizeof asked.state));
    /* A connection keeps a corpus that has failed, and asks it again. */
    for (int i = 0; i < QUESTIONS; i++)
        if (!hg_try(ask_next, &asked, &error))
            require(strcmp(error.sqlstate, HG_NO_MEMORY) != 0 &&
                    (is_forged || (asked.corpus && strcmp(error.sqlstate, HG_DAMAGED) != 0)));
}
