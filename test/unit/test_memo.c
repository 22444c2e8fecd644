/* How much a cache holds, and which memos a full one gives up. */
#include "core/corpus/memo.h"

#include "fixtures.h"

static int makings;

static void *
make_bytes(HgArena *arena, const HgCut *cut, const void *key)
{
    makings++;
    return hg_new(arena, char, *(const size_t *) key);
}

/* Returns whether the memo of this size had to be made. */
static bool
is_made(HgArena *arena, HgCorpus *corpus, size_t size)
{
    static uint64_t clock;
    int before = makings;

    hg_corpus_set_clock(corpus, ++clock);
    hg_memo(arena, &(HgCut){.corpus = corpus}, make_bytes, &size, sizeof size);
    return makings > before;
}

static void
the_stalest_large_memo_goes_first(void **state)
{
    HgCorpus corpus = {.arena = *state, .store = hg_store_create(*state), .memos = hg_memos_create(*state)};

    assert_true(is_made(*state, &corpus, 100));
    assert_true(is_made(*state, &corpus, 600000));
    assert_true(is_made(*state, &corpus, 700000));
    hg_corpus_trim(&corpus, 1000000);
    assert_false(is_made(*state, &corpus, 100));
    assert_false(is_made(*state, &corpus, 700000));
    assert_true(is_made(*state, &corpus, 600000));
    hg_corpus_trim(&corpus, 0);
    assert_int_equal(hg_corpus_cached_bytes(&corpus), 0);
}

static void
what_cannot_fit_does_not_flush_the_rest(void **state)
{
    HgCorpus corpus = {.arena = *state, .store = hg_store_create(*state), .memos = hg_memos_create(*state)};

    assert_true(is_made(*state, &corpus, 600000));
    assert_true(is_made(*state, &corpus, 1100000));
    hg_corpus_trim(&corpus, 1000000);
    assert_false(is_made(*state, &corpus, 600000));
    assert_true(is_made(*state, &corpus, 1100000));
}

static void *
make_from_another(HgArena *arena, const HgCut *cut, const void *key)
{
    hg_memo(arena, cut, make_bytes, &(size_t){500000}, sizeof(size_t));
    return make_bytes(arena, cut, key);
}

static void
an_ingredient_goes_before_what_was_made_of_it(void **state)
{
    HgCorpus corpus = {.arena = *state, .store = hg_store_create(*state), .memos = hg_memos_create(*state)};

    hg_corpus_set_clock(&corpus, 1);
    hg_memo(*state, &(HgCut){.corpus = &corpus}, make_from_another, &(size_t){700000}, sizeof(size_t));
    hg_corpus_trim(&corpus, 1000000);
    assert_true(hg_corpus_cached_bytes(&corpus) > 700000);
}

static void
the_default_room_is_a_quarter_of_a_large_corpus(void **state)
{
    const size_t mb = 1 << 20;
    size_t limit = hg_memory_limit();

    hg_set_memory_limit(4096 * mb);
    assert_int_equal(hg_default_cache_room(0), 128 * mb);
    assert_int_equal(hg_default_cache_room(500 * mb), 128 * mb);
    assert_int_equal(hg_default_cache_room(2000 * mb), 500 * mb);
    assert_int_equal(hg_default_cache_room(14000 * mb), 1024 * mb);
    hg_set_memory_limit(200 * mb);
    assert_int_equal(hg_default_cache_room(0), 50 * mb);
    assert_int_equal(hg_default_cache_room(2000 * mb), 50 * mb);
    hg_set_memory_limit(limit);
}

int
main(void)
{
    const struct CMUnitTest tests[] = {with_arena(the_stalest_large_memo_goes_first),
                                       with_arena(what_cannot_fit_does_not_flush_the_rest),
                                       with_arena(an_ingredient_goes_before_what_was_made_of_it),
                                       with_arena(the_default_room_is_a_quarter_of_a_large_corpus)};

    return cmocka_run_group_tests(tests, NULL, NULL);
}
