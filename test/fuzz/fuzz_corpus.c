/*
 * A forged corpus. The input is a list of edits to the sections of a sound one, which is then stored with
 * valid checksums, so that the damage reaches the code behind them.
 */
#include "fuzz.h"

#include "core/base/hash.h"

#define QUESTIONS 6
/* Where the header's checksum lies. It covers all that follows it. */
#define CHECKSUM_AT 8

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
    /* HG_SECTION_COUNT stands for the header. */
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
apply_all(HgText input, int section, HgBuffer *bytes)
{
    Edit edit;

    for (size_t at = sizeof(uint64_t); at + sizeof edit <= input.length; at += sizeof edit)
    {
        memcpy(&edit, input.bytes + at, sizeof edit);
        if (edit.section % (HG_SECTION_COUNT + 1) == section)
            apply(&edit, bytes);
    }
}

static Segments *
forge(HgArena *arena, HgText input)
{
    HgStore *store = hg_store_create(arena);

    for (HgSection section = 0; section < HG_SECTION_COUNT; section++)
    {
        size_t length = hg_store_length(sample_store(), section);
        HgBuffer bytes = {0};

        hg_append(arena, &bytes, hg_store_read(sample_store(), section, 1, 0, length), length);
        apply_all(input, section, &bytes);
        hg_store_put(store, section, bytes.items, bytes.count);
    }

    Segments *segments = write_segments(arena, store);
    HgBuffer *header = &segments->items[0];
    size_t covered = CHECKSUM_AT + sizeof(uint64_t);

    apply_all(input, HG_SECTION_COUNT, header);
    if (header->count >= covered)
        memcpy(header->items + CHECKSUM_AT,
               &(uint64_t){hg_hash((HgText){header->items + covered, header->count - covered}, 0)},
               sizeof(uint64_t));
    return segments;
}

typedef struct Asked
{
    HgArena *arena;
    HgCorpus *corpus;
    uint64_t state;
} Asked;

static void
ask_next(void *argument)
{
    static const char *const properties[] = {
        "thermoelectric", "spin liquid | Seebeck", "thermo*", "SnTe", "diabetes mellitus, type 2",
        "metformin",      "ferroelectrik",         "of"};
    Asked *asked = argument;
    const char *property = properties[hg_random_below(&asked->state, HG_LENGTH(properties))];

    ask(asked->arena, asked->corpus, hg_text(property), hg_random(&asked->state));
}

void
fuzz(HgArena *arena, HgText input)
{
    Asked asked = {arena, open_segments(arena, forge(arena, input)), 0};
    HgMessage error;

    memcpy(&asked.state, input.bytes, HG_MIN(input.length, sizeof asked.state));
    /* A connection keeps a corpus that has failed, and asks it again. */
    for (int i = 0; i < QUESTIONS; i++)
        require(hg_try(ask_next, &asked, &error) || strcmp(error.sqlstate, HG_NO_MEMORY) != 0);
}
