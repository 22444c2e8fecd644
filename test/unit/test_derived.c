/* Derived sections are read if they are stored in this version, and are otherwise computed. */
#include "core/corpus/derived.h"

#include "fixtures.h"

static int computations;
static int notices;

static void
count_papers(HgArena *arena, const HgCut *cut, HgParameters parameters, HgStore *store)
{
    uint32_t count = cut->count[HG_PAPER] + parameters.neighbors;

    computations++;
    hg_store_append(store, 0, &count, sizeof count);
}

static const HgDerived counted = {{"counted", 2, 1}, .compute = count_papers};
static const uint32_t stored_count = 99;

static void
hear(const HgMessage *message)
{
    notices += strstr(message->text, "\"counted\"") != NULL;
}

static void
keep_going(void)
{
}

static void
keep_segment(void *files, uint32_t segment, const char *bytes, size_t length)
{
    assert_in_range(segment, 0, 1);
    append_to_file((File *) files + segment, bytes, length);
}

static size_t
segment_size(void *files, uint32_t segment)
{
    return ((File *) files)[segment].bytes.count;
}

static void
read_segment(void *files, uint32_t segment, size_t offset, size_t length, char *out)
{
    read_from_file((File *) files + segment, offset, length, out);
}

/* Three papers, stored with one more section under this label, and with one that no version knows. */
static HgCorpus *
stored_with(HgArena *arena, HgLabel label)
{
    static const HgHost host = {.notify = hear, .poll = keep_going};
    static const HgYear years[] = {{2001, .count[HG_PAPER] = 1}, {2002, .count[HG_PAPER] = 3}};
    static const uint32_t empty_keys[4];
    HgStore *store = hg_store_create(arena);
    File *files = hg_new(arena, File, 2);

    hg_set_host(NULL);
    files[0] = files[1] = (File){.arena = arena};
    hg_store_put(store, HG_YEARS, years, sizeof years);
    hg_store_put(store, HG_PAPER_KEYS, empty_keys, sizeof empty_keys);
    hg_store_put(hg_store_add(store, &label), 0, &stored_count, sizeof stored_count);
    hg_store_put(hg_store_add(store, &(HgLabel){"unknown", 7, 3}), 1, "text", 4);
    hg_store_write(arena, store, keep_segment, files);
    store = hg_store_open(arena, (HgSegments){2, segment_size, read_segment, files});
    hg_set_host(&host);
    computations = notices = 0;
    return hg_corpus_open(arena, store);
}

static uint32_t
count_at(HgCorpus *corpus, int before, const HgDerived *derived, uint32_t neighbors)
{
    HgCut cut = hg_cut(corpus, before);
    HgStore *store = hg_derived_with(corpus->arena, &cut, derived, (HgParameters){.neighbors = neighbors});

    return *(const uint32_t *) hg_store_read(store, 0, sizeof(uint32_t), 0, 1);
}

static void
what_is_stored_serves_only_its_cut_off_and_parameters(void **state)
{
    HgCorpus *corpus = stored_with(*state, counted.label);

    for (int again = 0; again < 2; again++)
    {
        assert_int_equal(count_at(corpus, HG_ALL_YEARS, &counted, 0), stored_count);
        assert_int_equal(count_at(corpus, 2002, &counted, 0), 1);
        assert_int_equal(count_at(corpus, HG_ALL_YEARS, &counted, 10), 13);
    }
    assert_int_equal(computations, 2);
    assert_int_equal(notices, 0);
}

static void
a_missing_or_outdated_section_is_computed_once_with_a_notice(void **state)
{
    static const HgLabel labels[] = {
        {"other", 2, 1}, {"counted", 1, 1}, {"counted", 3, 1}, {"counted", 2, 2}};

    for (size_t i = 0; i < HG_LENGTH(labels); i++)
    {
        HgCorpus *corpus = stored_with(*state, labels[i]);

        assert_int_equal(count_at(corpus, HG_ALL_YEARS, &counted, 0), 3);
        assert_int_equal(count_at(corpus, 2003, &counted, 0), 3);
        assert_int_equal(computations, 1);
        assert_int_equal(notices, 1);
    }
}

static void
what_was_not_worth_storing_draws_no_notice(void **state)
{
    HgDerived derived = {counted.label, count_papers, .is_worth_storing = hg_has_entities};

    assert_int_equal(count_at(stored_with(*state, (HgLabel){"other", 1, 1}), HG_ALL_YEARS, &derived, 0), 3);
    assert_int_equal(notices, 0);
}

static void
all_years_can_serve_every_cut_off(void **state)
{
    HgDerived derived = {counted.label, count_papers, .serves_every_cut = true};

    assert_int_equal(count_at(stored_with(*state, counted.label), 2002, &derived, 0), stored_count);
    assert_int_equal(count_at(stored_with(*state, (HgLabel){"other", 1, 1}), 2002, &derived, 0), 3);
}

static void
open_with_later_years(void *arena)
{
    stored_with(arena, (HgLabel){"years", 99, 1});
}

static void
a_later_version_of_what_was_read_from_the_papers_is_refused(void **state)
{
    assert_string_equal(sqlstate_of(open_with_later_years, *state), HG_NOT_SUPPORTED);
}

int
main(void)
{
    const struct CMUnitTest tests[] = {
        with_arena(what_is_stored_serves_only_its_cut_off_and_parameters),
        with_arena(a_missing_or_outdated_section_is_computed_once_with_a_notice),
        with_arena(what_was_not_worth_storing_draws_no_notice),
        with_arena(all_years_can_serve_every_cut_off),
        with_arena(a_later_version_of_what_was_read_from_the_papers_is_refused),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
