#include <stdio.h>

#include "core/corpus/people.h"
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
hg_find_method(const HgMethod *const *methods, HgText name)
{
    char names[HG_NAMES_BYTES] = "";
    char hint[1024];

    for (size_t i = 0; methods[i]; i++)
        if (hg_is_name(hg_trim(name), methods[i]->name))
            return methods[i];
    for (size_t i = 0; methods[i]; i++)
        hg_list_name(names, hg_text(methods[i]->name));
    snprintf(hint, sizeof hint, "Valid methods%s are: %s.", methods == hg_methods ? "" : " for people",
             names);
    hg_fail(HG_BAD_PARAMETER, hint, "unknown method \"%.*s\"", HG_SHOWN(name));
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
                        .candidates = hg_unlinked(arena, &eligible, shared),
                        .entity = HG_NONE};
}

double *
hg_score(const HgQuestion *question, const HgMethod *method)
{
    const HgCut *cut = &question->cut;
    uint32_t count = method->of_people ? hg_people(question->arena, cut)->all.count : cut->count[HG_ENTITY];
    double *scores = hg_new0(question->arena, double, count);
    HgQuestion own = *question;

    own.arena = hg_arena_create(question->arena);
    if (method->score)
        method->score(&own, scores);
    else if (method->score_column)
        method->score_column(method->prepare_columns(&own, true),
                             &(HgColumn){HG_NONE, own.shared.counts, own.candidates, hg_wanted(&own)},
                             scores);
    else if (count > 0)
        method->score_batch(method->prepare_batches(&own, 1, &(int){1}), 0,
                            &(HgBatch){1, {own.property}, {hg_wanted(&own)}, {scores}});
    hg_arena_destroy(own.arena);
    return scores;
}
