#include <stdio.h>

#include "core/methods/candidates.h"

// clang-format off
#define METHODS(row) \
    row(ranker) \
    row(surprise) \
    row(random) \
    row(popularity) \
    row(preferential_attachment) \
    row(user_cf) \
    row(user_mp) \
    row(item_cf) \
    row(item_mp) \
    row(sd) \
    row(ysd) \
    row(ysd_random) \
    row(ysd_classifier) \
    row(transition) \
    row(mf) \
    row(mfmp) \
    row(embedding) \
    row(embedding_sd) \
    row(author_metric) \
    row(deepwalk) \
    row(alien) \
    /* Each row names a hg_..._method. */
// clang-format on

#define DECLARE(name) extern const HgMethod hg_##name##_method;
#define REFER(name) &hg_##name##_method,

METHODS(DECLARE)

const HgMethod *const hg_methods[] = {METHODS(REFER) NULL};

const HgOption hg_memory_option = {"memory", HG_INTEGER, .fallback = 5, .min = 1, .max = 1000};
const HgOption hg_seed_option = {"seed", HG_INTEGER, .min = -0x1p53, .max = 0x1p53};

const HgMethod *
hg_find_method(HgArena *scratch, HgText name)
{
    HgBuffer names = {0};
    char hint[1024];

    for (const HgMethod *const *method = hg_methods; *method; method++)
        if (hg_is_name(hg_trim(name), (*method)->name))
            return *method;
    for (const HgMethod *const *method = hg_methods; *method; method++)
        hg_list_name(scratch, &names, hg_text((*method)->name));
    snprintf(hint, sizeof hint, "Valid methods are: %s.", names.items);
    hg_fail(HG_BAD_PARAMETER, hint, "unknown method \"%.*s\"", HG_SHOWN(name));
}

void
hg_check_method_options(HgArena *scratch, const HgOptions *options, const HgMethod *const *methods,
                        size_t count)
{
    HgOptionList *lists = hg_new(scratch, HgOptionList, count + 1);

    for (size_t i = 0; i < count; i++)
        lists[i] = methods[i]->options;
    lists[count] = hg_candidate_options;
    hg_check_options(scratch, options, lists, count + 1);
}

HgQuestion
hg_question(HgArena *arena, const HgCut *cut, const HgOptions *options, HgProperty property)
{
    HgEligible eligible = hg_eligible(arena, cut, options);
    HgShared shared = hg_shared_with(arena, cut, &property);

    return (HgQuestion){.arena = arena,
                        .cut = *cut,
                        .options = options,
                        .property = property,
                        .shared = shared,
                        .candidates = hg_unlinked(arena, &eligible, shared)};
}

double *
hg_score(const HgQuestion *question, const HgMethod *method)
{
    double *scores = hg_new0(question->arena, double, question->cut.count[HG_ENTITY]);
    HgQuestion with_scratch = *question;

    with_scratch.arena = hg_arena_create(question->arena);
    method->score(&with_scratch, scores);
    hg_arena_destroy(with_scratch.arena);
    return scores;
}
