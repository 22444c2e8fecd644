/* Packed numbers and checksummed sections, whole and damaged. */
#include "core/base/hash.h"
#include "core/base/string_set.h"
#include "core/storage/packed.h"
#include "core/storage/store.h"

#include "fixtures.h"

/* In a sample of 20 bits. */
#define MEGABYTE_SECTION 20

static void
packed_numbers_come_back(void **state)
{
    static const uint32_t edges[] = {0,       HG_PACKED_ESCAPE - 1, HG_PACKED_ESCAPE, 0xFFFF,
                                     0x10000, HG_PACKED_LIMIT - 1};
    HgIdVec numbers = {0};
    HgIdVec unpacked = {0};
    HgPackedVec units = {0};
    uint64_t seed = 1;

    hg_append(*state, &numbers, edges, HG_LENGTH(edges));
    for (int i = 0; i < 10000; i++)
        hg_push(*state, &numbers, hg_random_below(&seed, HG_PACKED_LIMIT >> i % 28));
    for (size_t i = 0; i < numbers.count; i++)
    {
        size_t before = units.count;

        hg_pack(*state, &units, numbers.items[i]);
        assert_int_equal(units.count - before, hg_packed_units(numbers.items[i]));
    }
    for (HgPacked packed = {units.items, units.items + units.count}; hg_packed_more(&packed);)
        hg_push(*state, &unpacked, hg_unpack(&packed));
    assert_same_ids(hg_ids(&unpacked), hg_ids(&numbers));
}

static void
a_number_cut_in_half_is_not_read_past_the_end(void **state)
{
    const uint16_t units[] = {HG_PACKED_ESCAPE | 1, 0};
    HgPacked packed = {units, units + 1};

    hg_unpack(&packed);
    assert_ptr_equal(packed.at, packed.end);
}

/* Sections of random bytes, and the segments that they were written to. */
typedef struct Sample
{
    HgArena *arena;
    HgText sections[HG_SECTION_COUNT];
    HgStrings segments;
    size_t bytes_read;
} Sample;

static void
keep_segment(void *argument, uint32_t segment, const char *bytes, size_t length)
{
    Sample *sample = argument;

    assert_in_range(length, 1, HG_MAX_SEGMENT_BYTES);
    assert_int_equal(hg_strings_add(sample->arena, &sample->segments, (HgText){bytes, length}), segment);
}

/* Lengths lie around the powers of two up to 2^bits, where blocks and segments end. */
static Sample
random_sample(HgArena *arena, uint64_t *seed, uint32_t bits)
{
    Sample sample = {.arena = arena};
    HgStore *store = hg_store_create(arena);

    for (HgSection id = 0; id < HG_SECTION_COUNT; id++)
    {
        size_t length = ((size_t) 1 << id % (bits + 1)) - 1 + hg_random_below(seed, 3);
        char *bytes = hg_new(arena, char, length);

        for (size_t i = 0; i < length; i++)
            bytes[i] = (char) hg_random(seed);
        sample.sections[id] = (HgText){bytes, length};
        hg_store_put(store, id, bytes, length);
    }
    hg_store_write(arena, store, keep_segment, &sample);
    return sample;
}

static size_t
segment_size(void *source, uint32_t segment)
{
    return hg_strings_get(&((Sample *) source)->segments, segment).length;
}

static void
read_segment(void *source, uint32_t segment, size_t offset, size_t length, char *out)
{
    Sample *sample = source;

    assert_true(segment < hg_strings_count(&sample->segments));
    assert_true(offset + length <= segment_size(source, segment));
    memcpy(out, hg_strings_get(&sample->segments, segment).bytes + offset, length);
    sample->bytes_read += length;
}

static HgStore *
open_sample(Sample *sample)
{
    return hg_store_open(sample->arena, (HgSegments){.count = hg_strings_count(&sample->segments),
                                                     .size = segment_size,
                                                     .read = read_segment,
                                                     .source = sample});
}

static void
any_slice_reads_as_it_was_written(void **state)
{
    uint64_t seed = 2;
    Sample sample = random_sample(*state, &seed, 21);
    HgStore *store = open_sample(&sample);

    for (int trial = 0; trial < 2000; trial++)
    {
        HgSection id = hg_random_below(&seed, HG_SECTION_COUNT);
        HgText section = sample.sections[id];
        uint32_t first = hg_random_below(&seed, section.length + 1);
        uint32_t count = hg_random_below(&seed, section.length - first + 1);

        assert_int_equal(hg_store_length(store, id), section.length);
        assert_true(memcmp(hg_store_read(store, id, 1, first, count), section.bytes + first, count) == 0);
        id = hg_random_below(&seed, HG_SECTION_COUNT);
        hg_store_evict(store, id);
    }
}

static void
a_small_slice_costs_little_and_only_once(void **state)
{
    uint64_t seed = 3;
    Sample sample = random_sample(*state, &seed, 21);
    HgStore *store = open_sample(&sample);

    hg_store_read(store, 21, 4, 300000, 10);
    assert_in_range(sample.bytes_read, 40, 100000);
    sample.bytes_read = 0;
    hg_store_read(store, 21, 4, 300002, 5);
    assert_int_equal(sample.bytes_read, 0);
}

static void
read_everything(void *argument)
{
    Sample sample = *(Sample *) argument;
    HgStore *store = open_sample(&sample);

    for (HgSection id = 0; id < HG_SECTION_COUNT; id++)
        hg_store_read(store, id, 1, 0, sample.sections[id].length);
}

static void
every_flipped_bit_is_noticed(void **state)
{
    uint64_t seed = 4;
    Sample sample = random_sample(*state, &seed, 6);
    size_t header = segment_size(&sample, 0);

    assert_string_equal(sqlstate_of(read_everything, &sample), "");
    for (size_t at = 0; at < sample.segments.bytes.count; at++)
    {
        char *byte = &sample.segments.bytes.items[at];
        char original = *byte;
        /* The header alone says what format the rest has, so their magic and version are not read. */
        bool is_unread = at >= header && at < header + 8;

        sample.arena = hg_arena_create(*state);
        *byte = (char) (original ^ 1 << hg_random_below(&seed, 8));
        if (!is_unread)
            assert_string_equal(sqlstate_of(read_everything, &sample),
                                at / 4 == 1 ? HG_NOT_SUPPORTED : HG_DAMAGED);
        *byte = original;
        hg_arena_destroy(sample.arena);
    }
}

static void
read_past_the_end(void *sample)
{
    hg_store_read(open_sample(sample), 6, 1, 1, ((Sample *) sample)->sections[6].length);
}

static void
a_read_past_a_section_is_refused(void **state)
{
    uint64_t seed = 5;
    Sample sample = random_sample(*state, &seed, 6);

    assert_string_equal(sqlstate_of(read_past_the_end, &sample), HG_DAMAGED);
}

static void
read_megabyte(void *store)
{
    hg_store_read(store, MEGABYTE_SECTION, 1, 0, hg_store_length(store, MEGABYTE_SECTION));
}

static void
only_what_was_read_counts_as_memory(void **state)
{
    uint64_t seed = 1;
    Sample sample = random_sample(*state, &seed, MEGABYTE_SECTION);
    HgStore *store = open_sample(&sample);
    size_t before = hg_memory_in_use();
    size_t limit = hg_memory_limit();

    hg_set_memory_limit(before + 500000);
    hg_store_read(store, MEGABYTE_SECTION, 1, 100000, 10);
    assert_in_range(hg_memory_in_use() - before, 8192, 10000);
    assert_string_equal(sqlstate_of(read_megabyte, store), HG_NO_MEMORY);
    hg_set_memory_limit(limit);
    read_megabyte(store);
    assert_in_range(hg_memory_in_use() - before, 1 << 20, (1 << 20) + 10000);
    hg_store_evict(store, MEGABYTE_SECTION);
    assert_int_equal(hg_memory_in_use(), before);
}

int
main(void)
{
    const struct CMUnitTest tests[] = {
        with_arena(packed_numbers_come_back),
        with_arena(a_number_cut_in_half_is_not_read_past_the_end),
        with_arena(any_slice_reads_as_it_was_written),
        with_arena(a_small_slice_costs_little_and_only_once),
        with_arena(only_what_was_read_counts_as_memory),
        with_arena(every_flipped_bit_is_noticed),
        with_arena(a_read_past_a_section_is_refused),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
