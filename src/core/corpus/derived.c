#include "core/corpus/derived.h"

// clang-format off
/* Each comes after those that it is computed from. */
#define DERIVED(row) \
    row(links) \
    row(link_rows) \
    row(people) \
    row(roles) \
    row(ranker_words) \
    row(ranker_statistics) \
    row(ranker_fit) \
    row(item_neighbors)
// clang-format on

#define DECLARE(name) extern const HgDerived hg_##name##_derived;
#define ADDRESS(name) &hg_##name##_derived,

DERIVED(DECLARE)

static const HgDerived *const registry[] = {DERIVED(ADDRESS)};

/* The key of a memo. */
typedef struct __attribute__((packed)) Request
{
    const HgDerived *derived;
    HgParameters parameters;
} Request;

bool
hg_has_entities(HgArena *scratch, const HgCut *all)
{
    return all->count[HG_ENTITY] > 0;
}

static bool
is_default(const HgCut *cut, const HgDerived *derived, HgParameters parameters)
{
    return (derived->serves_every_cut || cut->years == cut->corpus->year_count) &&
           memcmp(&parameters, &derived->defaults, sizeof parameters) == 0;
}

static bool
is_worth_storing(HgArena *scratch, const HgCut *all, const HgDerived *derived)
{
    return !derived->is_worth_storing || derived->is_worth_storing(scratch, all);
}

HgStore *
hg_stored(const HgCut *cut, const HgDerived *derived, HgParameters parameters)
{
    return is_default(cut, derived, parameters) ? hg_store_find(cut->corpus->store, &derived->label) : NULL;
}

static void *
compute(HgArena *arena, const HgCut *cut, const void *key)
{
    Request request = *(const Request *) key;
    HgCorpus *corpus = cut->corpus;
    HgStore *store = hg_store_create(arena);

    if (hg_store_header(corpus->store)->version && !corpus->asked_for_refresh &&
        is_default(cut, request.derived, request.parameters) && is_worth_storing(arena, cut, request.derived))
    {
        corpus->asked_for_refresh = true;
        hg_notify(HG_NOTICE, HG_REFRESH_HINT,
                  "the corpus was stored by another version of hypgen, so each connection must compute its "
                  "section \"%s\"",
                  request.derived->label.name);
    }
    request.derived->compute(arena, cut, request.parameters, store);
    return store;
}

HgStore *
hg_derived_with(HgArena *scratch, const HgCut *cut, const HgDerived *derived, HgParameters parameters)
{
    HgStore *stored = hg_stored(cut, derived, parameters);
    HgCut from = derived->serves_every_cut ? hg_cut(cut->corpus, HG_ALL_YEARS) : *cut;
    Request request = {derived, parameters};

    return stored ? stored : hg_memo(scratch, &from, compute, &request, sizeof request);
}

void
hg_store_derived(HgArena *scratch, HgStore *papers)
{
    for (size_t i = 0; i < HG_LENGTH(registry); i++)
    {
        /* Each opens the corpus anew, so that what it cached is freed before the next begins. */
        const HgDerived *derived = registry[i];
        HgArena *arena = hg_arena_create(scratch);
        HgCut all = hg_cut(hg_corpus_open(arena, papers), HG_ALL_YEARS);

        if (is_worth_storing(arena, &all, derived))
        {
            HgStore *computed = hg_derived(arena, &all, derived);
            HgStore *kept = hg_store_add(papers, &derived->label);

            for (HgSection id = 0; id < derived->label.sections; id++)
            {
                size_t length = hg_store_length(computed, id);

                hg_store_append(kept, id, hg_store_read(computed, id, 1, 0, length), length);
            }
        }
        hg_arena_destroy(arena);
        hg_store_spill_all(papers);
    }
}
