/* What a full cache gives up, and that it gives way before an allocation fails. */
#include "core/base/threads.h"
#include "core/corpus/corpus.h"

#include "fixtures.h"

static int makings;

static void *
make_bytes(HgArena *arena, const HgCut *cut, const void *key)
{
    makings++;
    return hg_new(arena, char, *(const size_t *) key);
}

/* Begins a call. Returns whether the memo of this size had to be made. */
static bool
is_made(HgCorpus *corpus, size_t size)
{
    int before = makings;

    hg_cache_release(0);
    hg_memo(corpus->arena, &(HgCut){.corpus = corpus}, make_bytes, &size, sizeof size);
    return makings > before;
}

static HgCorpus
empty_corpus(HgArena *arena)
{
    return (HgCorpus){.arena = arena, .memos = hg_cache_group(arena)};
}

static void
trim_between_calls(size_t room)
{
    hg_cache_release(0);
    hg_cache_trim(room);
}

static void
the_least_recently_used_goes_first(void **state)
{
    HgCorpus corpus = empty_corpus(*state);
    size_t before = hg_memory_in_use();

    assert_true(is_made(&corpus, 100));
    assert_true(is_made(&corpus, 600000));
    assert_true(is_made(&corpus, 700000));
    assert_false(is_made(&corpus, 600000));
    trim_between_calls(1000000);
    assert_false(is_made(&corpus, 100));
    assert_false(is_made(&corpus, 600000));
    assert_true(is_made(&corpus, 700000));
    trim_between_calls(0);
    assert_int_equal(hg_memory_in_use(), before);
}

static void
what_cannot_fit_does_not_flush_the_rest(void **state)
{
    HgCorpus corpus = empty_corpus(*state);

    assert_true(is_made(&corpus, 600000));
    assert_true(is_made(&corpus, 1100000));
    trim_between_calls(1000000);
    assert_false(is_made(&corpus, 600000));
    assert_true(is_made(&corpus, 1100000));
}

static void *
make_from_another(HgArena *arena, const HgCut *cut, const void *key)
{
    hg_memo(arena, cut, make_bytes, &(size_t){500000}, sizeof(size_t));
    return hg_new(arena, char, 700000);
}

static void
an_ingredient_is_not_pinned_by_what_was_made_of_it(void **state)
{
    HgCorpus corpus = empty_corpus(*state);
    size_t before = hg_memory_in_use();

    hg_memo(*state, &(HgCut){.corpus = &corpus}, make_from_another, "", 0);
    hg_cache_trim(0);
    assert_in_range(hg_memory_in_use() - before, 700000, 710000);
}

static void
entries_go_with_their_owner(void **state)
{
    size_t before = hg_memory_in_use();
    HgCorpus corpus = empty_corpus(hg_arena_create(*state));

    is_made(&corpus, 1000);
    is_made(&corpus, 2000);
    hg_arena_destroy(corpus.arena);
    assert_int_equal(hg_memory_in_use(), before);
}

static void
allocate_on_worker(void *arena, int worker)
{
    if (worker == 1)
        hg_free(hg_new(arena, char, 500000));
}

static void
allocate_on_another_thread(void *arena)
{
    hg_run_workers(2, allocate_on_worker, arena);
}

static void
only_what_is_not_pinned_gives_way(void **state)
{
    HgCorpus corpus = empty_corpus(*state);
    size_t limit = hg_memory_limit();

    hg_set_memory_limit(hg_memory_in_use() + 1000000);
    assert_true(is_made(&corpus, 700000));
    assert_string_equal(sqlstate_of(allocate_on_another_thread, *state), HG_NO_MEMORY);
    assert_true(is_made(&corpus, 200000));
    assert_string_equal(sqlstate_of(allocate_on_another_thread, *state), "");
    assert_false(is_made(&corpus, 200000));
    assert_true(is_made(&corpus, 700000));
    hg_set_memory_limit(limit);
}

int
main(void)
{
    const struct CMUnitTest tests[] = {
        with_arena(the_least_recently_used_goes_first), with_arena(what_cannot_fit_does_not_flush_the_rest),
        with_arena(an_ingredient_is_not_pinned_by_what_was_made_of_it),
        with_arena(entries_go_with_their_owner), with_arena(only_what_is_not_pinned_gives_way)};

    return cmocka_run_group_tests(tests, NULL, NULL);
}
