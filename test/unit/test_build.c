/* A stored corpus has the same bytes however it was built. */
#include <stdio.h>

#include "core/base/hash.h"
#include "core/base/threads.h"
#include "core/corpus/derived.h"
#include "core/ingest/build.h"

#include "fixtures.h"

static void
append_segment(void *file, uint32_t segment, const char *bytes, size_t length)
{
    append_to_file(file, bytes, length);
}

static void
draw_papers(HgBuilder *builder, void *argument)
{
    uint64_t state = 7;
    char text[100];

    for (int paper = 0; paper < 6000; paper++)
    {
        uint32_t draws[5];

        for (size_t i = 0; i < HG_LENGTH(draws); i++)
            draws[i] = hg_random_below(&state, 30);
        snprintf(text, sizeof text, "%d", paper);
        hg_add_paper(builder, hg_text(text), 2000 + (int) draws[0] / 3);
        snprintf(text, sizeof text, "Topic%c of word%c in Bi%uSe%u", 'a' + draws[1] % 26, 'a' + draws[2] % 26,
                 2 + draws[3], 2 + draws[4]);
        hg_add_field(builder, HG_FIELD_TITLE, hg_text(text));
        snprintf(text, sizeof text, "%u", hg_random_below(&state, 500));
        hg_add_field(builder, HG_FIELD_AUTHOR, hg_text(text));
        /* Every other paper lists the start of its title, which the rest are then searched for. */
        snprintf(text, sizeof text, "%copic%c of word%c", "Tt"[draws[3] % 2], 'a' + draws[1] % 26,
                 'a' + draws[2] % 26);
        if (paper % 2)
            hg_add_field(builder, HG_FIELD_ENTITY, hg_text(text));
    }
}

static HgText
stored_bytes(HgArena *arena, int threads, const HgSpillFile *spill)
{
    File segments = {.arena = arena};

    hg_set_threads(threads);

    HgStore *store = hg_build(arena, &(HgPaperSource){.read = draw_papers, .spill = spill}, &(HgOptions){0});

    hg_store_derived(arena, store);
    hg_store_write(arena, store, append_segment, &segments);
    return hg_buffer_text(&segments.bytes);
}

static void
neither_threads_nor_a_spill_change_a_byte(void **state)
{
    HgArena *arena = hg_arena_create(NULL);
    File file = {.arena = arena};
    HgSpillFile spill = {append_to_file, read_from_file, &file, .min_length = 1};
    HgText plain = stored_bytes(arena, 1, NULL);

    assert_true(hg_text_equal(plain, stored_bytes(arena, 3, NULL)));
    assert_true(hg_text_equal(plain, stored_bytes(arena, 3, &spill)));
    assert_true(file.bytes.count > 100000);
    hg_arena_destroy(arena);
}

int
main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(neither_threads_nor_a_spill_change_a_byte)};

    return cmocka_run_group_tests(tests, NULL, NULL);
}
