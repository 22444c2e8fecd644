/* A stored ranker whose checksums are right but whose contents are not. */
#include <stdio.h>

#include "core/corpus/derived.h"
#include "core/ingest/build.h"
#include "core/ranker/ranker.h"

#include "fixtures.h"

static void
read_papers(HgBuilder *builder, void *argument)
{
    static const char *const words[] = {"magnon", "phonon", "exciton", "polaron", "soliton"};
    static const char *const metals[] = {"Sr", "Ba", "Ca", "La", "Ti", "Mn", "Fe", "Cr"};
    uint64_t seed = 1;
    char text[100];

    for (int id = 0; id < 200; id++)
    {
        uint64_t bits = hg_random(&seed);

        snprintf(text, sizeof text, "%d", id);
        hg_add_paper(builder, hg_text(text), 2000 + id % 6);
        snprintf(text, sizeof text, "%s and %s in %s%sO3", words[bits % 5], words[(bits >> 32) % 5],
                 metals[bits >> 8 & 3], metals[4 + (bits >> 16 & 3)]);
        hg_add_field(builder, HG_FIELD_TITLE, hg_text(text));
        hg_add_field(builder, HG_FIELD_AUTHOR, hg_text(words[(bits >> 24) % 5]));
    }
}

typedef struct Trial
{
    HgArena *arena;
    HgStore *store;
    bool all_probabilities;
} Trial;

static void
ask(void *argument)
{
    Trial *trial = argument;
    HgCut cut = hg_cut(hg_corpus_open(trial->arena, trial->store), HG_ALL_YEARS);
    HgQuestion question = {.arena = trial->arena,
                           .cut = cut,
                           .options = &(HgOptions){0},
                           .property = hg_property(trial->arena, &cut, hg_text("magnon"))};
    const double *scores = hg_score(&question, &hg_ranker_method);

    trial->all_probabilities = cut.count[HG_ENTITY] > 0;
    for (uint32_t entity = 0; entity < cut.count[HG_ENTITY]; entity++)
        trial->all_probabilities &= scores[entity] >= 0 && scores[entity] <= 1;
}

/* Returns whether the question was refused. If it was not, its answer must be sound. */
static bool
is_refused(HgArena *arena, HgStore *store)
{
    Trial trial = {hg_arena_create(arena), store, false};
    const char *sqlstate = sqlstate_of(ask, &trial);

    hg_arena_destroy(trial.arena);
    assert_string_equal(sqlstate, trial.all_probabilities ? "" : HG_DAMAGED);
    return !trial.all_probabilities;
}

static void
forge_each_section(HgArena *arena, HgStore *papers, const HgDerived *derived)
{
    static const uint32_t forgeries[] = {0, 17, 100000, 0x7F7FFFFF, 0x7FF80000, 0xBF800000, UINT32_MAX};
    HgStore *store = hg_store_find(papers, &derived->label);
    uint64_t seed = 2;

    for (HgSection section = 0; section < derived->label.sections; section++)
    {
        size_t length = hg_store_length(store, section);
        const void *sound = hg_store_read(store, section, 1, 0, length);
        uint32_t *forged = hg_alloc(arena, length, 1);
        int refusals = 0;

        hg_store_put(store, section, forged, length);
        for (size_t i = 0; i < 30 * HG_LENGTH(forgeries); i++)
        {
            memcpy(forged, sound, length);
            forged[hg_random_below(&seed, length / sizeof *forged)] = forgeries[i % HG_LENGTH(forgeries)];
            refusals += is_refused(arena, papers);
        }
        assert_true(refusals > 0);
        hg_store_put(store, section, sound, length - 1);
        assert_true(is_refused(arena, papers));
        hg_store_put(store, section, sound, length);
    }
}

static void
forged_sections_are_refused_or_harmless(void **state)
{
    extern const HgDerived hg_ranker_fit_derived, hg_ranker_statistics_derived;
    HgStore *papers = hg_build(*state, &(HgPaperSource){.read = read_papers}, &(HgOptions){0});

    hg_store_derived(*state, papers);
    assert_false(is_refused(*state, papers));
    forge_each_section(*state, papers, &hg_ranker_fit_derived);
    forge_each_section(*state, papers, &hg_ranker_statistics_derived);
}

int
main(void)
{
    const struct CMUnitTest tests[] = {with_arena(forged_sections_are_refused_or_harmless)};

    return cmocka_run_group_tests(tests, NULL, NULL);
}
