#include "pg/corpus/bylines.h"

#include "catalog/pg_type.h"
#include "utils/array.h"

#include "core/ingest/fields.h"
#include "core/names/authors.h"
#include "pg/corpus/papers_query.h"
#include "pg/host.h"
#include "pg/values.h"

typedef void (*Splitter)(HgArena *arena, HgStrings *items, HgText text);

/* Reads a column of text, or the array that follows it. A NULL item keeps its place, as an empty one. */
static HgStrings
items_of(HgArena *arena, const Datum *values, const bool *nulls, HgpgPaperColumn text, Splitter split)
{
    HgStrings items = {0};
    Datum *elements;
    bool *missing;
    int count = 0;

    if (!nulls[text])
        split(arena, &items, hgpg_text(values[text]));
    else if (!nulls[text + 1])
        deconstruct_array(DatumGetArrayTypeP(values[text + 1]), TEXTOID, -1, false, TYPALIGN_INT, &elements,
                          &missing, &count);
    for (int i = 0; i < count; i++)
        hg_strings_add(arena, &items, missing[i] ? hg_text("") : hgpg_text(elements[i]));
    return items;
}

bool
hgpg_add_authors_with_ids(HgBuilder *builder, const Datum *values, const bool *nulls)
{
    if (nulls[HGPG_AUTHOR_IDS_TEXT] && nulls[HGPG_AUTHOR_IDS_LIST])
        return false;

    HgArena *arena = hgpg_arena(CurrentMemoryContext);
    HgStrings names = items_of(arena, values, nulls, HGPG_AUTHORS_TEXT, hg_split_authors);
    HgStrings ids = items_of(arena, values, nulls, HGPG_AUTHOR_IDS_TEXT, hg_split_terms);
    HgBuffer signer = {0};

    if (hg_strings_count(&names) != hg_strings_count(&ids))
        return false;
    for (uint32_t i = 0; i < hg_strings_count(&names); i++, signer.count = 0)
    {
        HgText name = hg_strings_get(&names, i);
        HgText id = hg_strings_get(&ids, i);

        hg_append(arena, &signer, name.bytes, name.length);
        if (id.length)
            hg_push(arena, &signer, '\0');
        hg_append(arena, &signer, id.bytes, id.length);
        hg_add_field(builder, HG_FIELD_AUTHOR, hg_buffer_text(&signer));
    }
    return true;
}
