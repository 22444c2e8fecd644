#include "core/train/model.h"

#include "core/base/hash.h"

void
hg_check_memory(size_t bytes)
{
    if (bytes > hg_memory_limit())
        hg_fail(HG_NO_MEMORY, "Raise hypgen.max_memory, or train a smaller model.",
                "training needs about %zu MB of memory, and hypgen.max_memory allows %zu MB",
                (bytes >> 20) + 1, hg_memory_limit() >> 20);
}

int
hg_first_unseen_year(const HgCut *cut)
{
    return cut->years ? HG_MAX(cut->before, cut->corpus->years[cut->years - 1].year + 1) : cut->before;
}

static uint64_t
hash_items(const void *items, size_t count, size_t size, uint64_t seed)
{
    return hg_hash((HgText){items, count * size}, seed);
}

static void *
make_fingerprint(HgArena *arena, const HgCut *cut, const void *key)
{
    uint32_t papers = cut->count[HG_PAPER];
    HgLists entities = hg_paper_lists(cut, HG_ENTITY, hg_all_papers(cut));
    const uint32_t *token_starts =
        hg_store_read(cut->corpus->store, HG_PAPER_TOKENS, sizeof(uint32_t), 0, papers + 1);
    uint64_t *hash = hg_new(arena, uint64_t, 1);

    *hash = hash_items(cut->corpus->years, cut->years, sizeof(HgYear), 0);
    *hash = hash_items(token_starts, papers + 1, sizeof(uint32_t), *hash);
    *hash = hash_items(entities.items, entities.starts[papers], sizeof(uint32_t), *hash);
    return hash;
}

uint64_t
hg_fingerprint(HgArena *scratch, const HgCut *cut)
{
    return cut->years ? *(uint64_t *) hg_memo(scratch, cut, make_fingerprint, NULL, 0) : 0;
}

void
hg_model_add(HgArena *arena, HgModel *model, bool is_entity, HgText term)
{
    hg_strings_add(arena, &model->terms, term);
    hg_push(arena, &model->is_entity, is_entity);
}

uint64_t
hg_model_digest(const HgModel *model)
{
    const HgMatrix *outputs = &model->vectors.output;
    uint64_t digest = 0;

    for (uint32_t term = 0; term < outputs->rows; term++)
        if (model->is_entity.items[term])
            digest += hg_vector_digest(hg_strings_get(&model->terms, term), hg_matrix_row(outputs, term),
                                       outputs->columns);
    return digest;
}

static HgText
model_name(HgArena *arena, HgModelKind kind, HgText property)
{
    static const char *const names[] = {
        [HG_WORD2VEC] = HG_WORD2VEC_MODEL, [HG_DEEPWALK] = HG_DEEPWALK_MODEL, [HG_MF] = HG_MF_MODEL};
    HgBuffer name = {0};

    hg_append(arena, &name, names[kind], strlen(names[kind]));
    if (property.bytes)
    {
        hg_push(arena, &name, ':');
        hg_append(arena, &name, property.bytes, property.length);
    }
    return hg_buffer_text(&name);
}

HgModel *
hg_new_model(HgArena *arena, const HgCut *cut, HgModelKind kind, HgText property)
{
    if (cut->corpus->year_count == 0)
        hg_fail(HG_BAD_PARAMETER, NULL, "the corpus has no papers to train on");
    if (cut->years == 0)
        hg_fail(HG_BAD_PARAMETER, "Choose a later year for before.", "the corpus has no papers before %d",
                cut->before);
    return hg_boxed(arena, HgModel,
                    {.name = model_name(arena, kind, property),
                     .before = hg_first_unseen_year(cut),
                     .provenance = {.papers = hg_fingerprint(arena, cut)}});
}
