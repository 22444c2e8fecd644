#include "core/train/vector_table.h"

#include "core/base/hash.h"
#include "core/math/vector.h"

/* After this many queries for single terms, reading the whole part is likely to be cheaper. */
#define MOST_SOUGHT 200

uint64_t
hg_vector_digest(HgText term, const float *vector, uint32_t length)
{
    return hg_hash((HgText){(const char *) vector, length * sizeof *vector}, hg_hash(term, 0));
}

void
hg_pin_model(HgStoredModel *model)
{
    if (hg_cache_use(&model->cached))
        return;
    *model = (HgStoredModel){.table = model->table, .name = model->name, .before = model->before};
    hg_cache_put(model->table->cache, &model->cached, hg_cache_arena(model->table->cache));
}

static void
check_vector(const HgStoredModel *model, const HgVectorRows *rows, HgText term, uint32_t length)
{
    if (length == 0)
        hg_fail(HG_BAD_DATA, "Use NULL for a vector that is missing.", "the vector of \"%.*s\" is empty",
                HG_SHOWN(term));
    if (model->dimensions && length != model->dimensions)
        hg_fail(HG_BAD_DATA, "All vectors of one model and before must have the same length.",
                "vectors have different lengths: %u for \"%.*s\", and %u for others", length, HG_SHOWN(term),
                model->dimensions);
    if (hg_string_set_find(&rows->terms, term) != HG_NONE)
        hg_fail(HG_DUPLICATE, "Give the table PRIMARY KEY (model, before, is_entity, term).",
                "\"%.*s\" has more than one row in model \"%.*s\"", HG_SHOWN(term), HG_SHOWN(model->name));
}

void
hg_add_vector(HgStoredModel *model, HgVectorRows *rows, HgText term, const float *vector, uint32_t length)
{
    check_vector(model, rows, term, length);
    /* Whatever may fail comes first, since the rows outlive an error. */
    hg_reserve(rows->arena, &rows->cells, length);
    hg_reserve(rows->arena, &rows->squares, 1);
    hg_intern(rows->arena, &rows->terms, term);
    hg_append(rows->arena, &rows->cells, vector, length);
    hg_push(rows->arena, &rows->squares, hg_dot(vector, vector, length));
    rows->digest += hg_vector_digest(term, vector, length);
    rows->terms_hash = hg_hash(term, rows->terms_hash);
    model->dimensions = length;
}

const HgVectorRows *
hg_all_vectors(HgArena *scratch, HgStoredModel *model, HgVectorPart part)
{
    HgVectorTable *table = model->table;

    if (!model->parts[part].complete)
    {
        HgVectorRows rows = {.arena = hg_arena_create(scratch), .complete = true};

        table->read_rows(model, part, NULL, &rows);
        if (part == HG_ENTITY_OUTPUTS)
            table->read_provenance(model, rows.digest);
        hg_arena_move(rows.arena, model->cached.arena);
        model->parts[part] = rows;
    }
    return &model->parts[part];
}

const float *
hg_find_vector(HgArena *scratch, HgStoredModel *model, HgVectorPart part, HgText term)
{
    HgVectorRows *rows = &model->parts[part];

    if (hg_strings_count(&rows->sought.strings) >= MOST_SOUGHT)
        hg_all_vectors(scratch, model, part);
    if (!rows->complete && hg_string_set_find(&rows->sought, term) == HG_NONE &&
        hg_string_set_find(&rows->terms, term) == HG_NONE)
    {
        rows->arena = model->cached.arena;
        model->table->read_rows(model, part, &term, rows);
        hg_intern(rows->arena, &rows->sought, term);
    }

    uint32_t row = hg_string_set_find(&rows->terms, term);

    return row == HG_NONE ? NULL : hg_vector_at(model, rows, row);
}
