/* Writes tables and the lookup index into the store. */
#include "core/ingest/assembly.h"

void
hg_put_copy(HgAssembly *assembly, HgSection section, const void *bytes, size_t length)
{
    hg_store_put(assembly->store, section, hg_text_copy(assembly->arena, (HgText){bytes, length}).bytes,
                 length);
}

void
hg_put_strings(HgAssembly *assembly, HgSection table, const HgStrings *strings)
{
    HgIdVec starts = {0};

    hg_push(assembly->arena, &starts, 0);
    hg_append(assembly->arena, &starts, strings->ends.items, strings->ends.count);
    hg_store_put(assembly->store, table, starts.items, starts.count * sizeof *starts.items);
    hg_put_copy(assembly, table + 1, strings->bytes.items, strings->bytes.count);
}

void
hg_put_keys(HgAssembly *assembly, HgNode node, const HgStrings *keys)
{
    uint32_t count = hg_strings_count(keys);
    uint32_t *order = hg_strings_order(assembly->scratch, keys);
    uint32_t *ranks = hg_new(assembly->arena, uint32_t, count);

    for (uint32_t rank = 0; rank < count; rank++)
        ranks[order[rank]] = rank;
    hg_free(order);
    hg_store_put(assembly->store, HG_ENTITY_RANKS + node, ranks, count * sizeof *ranks);
    hg_put_strings(assembly, hg_table_of(HG_ENTITY_KEYS, node), keys);
}

void
hg_put_lists(HgAssembly *assembly, HgSection table, const HgListsWriter *lists)
{
    hg_store_put(assembly->store, table, lists->starts.items, lists->starts.count * sizeof(uint32_t));
    hg_store_put(assembly->store, table + 1, lists->items.items, lists->items.count * sizeof(uint32_t));
}

#define DRAFT_SUFFIX_BYTES (1 + sizeof(uint32_t))

uint32_t
hg_draft_index(HgAssembly *assembly, HgIndexTag tag, HgText text, uint32_t token, uint32_t paper)
{
    HgIndexDraft *index = &assembly->index;
    uint32_t big_endian = __builtin_bswap32(token);

    index->buffer.count = 0;
    hg_push(assembly->scratch, &index->buffer, (char) tag);
    hg_append(assembly->scratch, &index->buffer, text.bytes, text.length);
    hg_push(assembly->scratch, &index->buffer, '\0');
    hg_append(assembly->scratch, &index->buffer, (const char *) &big_endian, sizeof big_endian);

    uint32_t entry = hg_intern(assembly->scratch, &index->texts, hg_buffer_text(&index->buffer));

    if (entry == index->entries.count)
        hg_push(assembly->scratch, &index->entries, (HgIndexEntry){token, paper, 0});
    return entry;
}

void
hg_sort_index(HgAssembly *assembly)
{
    const HgIndexDraft *index = &assembly->index;
    HgArena *scratch = hg_arena_create(assembly->scratch);
    uint32_t *order = hg_strings_order(scratch, &index->texts.strings);
    HgIndexEntry *entries = hg_new(assembly->arena, HgIndexEntry, index->entries.count);
    HgStrings texts = {0};

    for (size_t i = 0; i < index->entries.count; i++)
    {
        HgText text = hg_strings_get(&index->texts.strings, order[i]);

        hg_poll();
        hg_strings_add(scratch, &texts, (HgText){text.bytes, text.length - DRAFT_SUFFIX_BYTES});
        entries[i] = index->entries.items[order[i]];
    }
    hg_put_strings(assembly, HG_INDEX_TEXTS, &texts);
    hg_store_put(assembly->store, HG_INDEX_ENTRIES, entries, index->entries.count * sizeof *entries);
    hg_arena_destroy(scratch);
}
