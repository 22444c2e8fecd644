/* A corpus says so if its papers were read differently from today's questions. */
#include "core/corpus/corpus.h"
#include "core/words/stem.h"
#include "core/words/tokenizer.h"

#include "fixtures.h"

static HgMessage heard;

static void
hear(const HgMessage *message)
{
    heard = *message;
}

static void
keep_going(void)
{
}

static const char *
warning_of(HgArena *arena, uint32_t version, uint32_t digest)
{
    static const HgHost host = {.notify = hear, .poll = keep_going};
    HgFacts facts = {.tokenizer_version = version, .stemmer_digest = digest};
    HgStore *store = hg_store_create(arena);

    heard = (HgMessage){0};
    hg_store_put(store, HG_FACTS, &facts, sizeof facts);
    hg_set_host(&host);
    hg_corpus_open(arena, store);
    hg_set_host(NULL);
    return heard.text;
}

static void
another_tokeniser_or_stemmer_draws_a_warning(void **state)
{
    uint32_t digest = hg_stemmer_digest(*state);

    assert_string_equal(warning_of(*state, HG_TOKENIZER_VERSION, digest), "");
    assert_non_null(strstr(warning_of(*state, HG_TOKENIZER_VERSION + 1, digest), "tokeniser"));
    assert_non_null(strstr(warning_of(*state, HG_TOKENIZER_VERSION, digest + 1), "libstemmer"));
}

static void
facts_that_were_not_stored_are_0_and_unknown_ones_are_ignored(void **state)
{
    HgFacts facts[2] = {{HG_TOKENIZER_VERSION, hg_stemmer_digest(*state), .since = 1999, .author_match = 1}};
    HgStore *store = hg_store_create(*state);

    hg_store_put(store, HG_FACTS, facts, sizeof facts);
    assert_memory_equal(&hg_corpus_open(*state, store)->facts, facts, sizeof *facts);
    hg_store_put(store, HG_FACTS, facts, offsetof(HgFacts, author_match));
    assert_int_equal(hg_corpus_open(*state, store)->facts.since, 1999);
    assert_int_equal(hg_corpus_open(*state, store)->facts.author_match, 0);
}

int
main(void)
{
    const struct CMUnitTest tests[] = {
        with_arena(another_tokeniser_or_stemmer_draws_a_warning),
        with_arena(facts_that_were_not_stored_are_0_and_unknown_ones_are_ignored)};

    return cmocka_run_group_tests(tests, NULL, NULL);
}
