#include "core/ingest/spellings.h"

uint32_t
hg_number_spelling(HgSpellingWriter *writer, uint32_t keyword, HgText folded)
{
    writer->key.count = 0;
    hg_append(writer->arena, &writer->key, (const char *) &keyword, sizeof keyword);
    hg_append(writer->arena, &writer->key, folded.bytes, folded.length);
    while (writer->counts.count <= keyword)
        hg_push(writer->arena, &writer->counts, 0);

    uint32_t id = hg_intern(writer->arena, &writer->spellings, hg_buffer_text(&writer->key));

    if (id == writer->numbers.count)
        hg_push(writer->arena, &writer->numbers, writer->counts.items[keyword]++);
    return writer->numbers.items[id];
}

/* The whole bytes. */
void
hg_flush_spellings(HgSpellingWriter *writer)
{
    int whole = writer->pending_bits / 8;

    hg_append(writer->arena, &writer->bytes, (const char *) &writer->pending, whole);
    writer->pending = whole < 8 ? writer->pending >> 8 * whole : 0;
    writer->pending_bits -= 8 * whole;
}

void
hg_end_spellings_of_paper(HgSpellingWriter *writer)
{
    writer->pending_bits = (writer->pending_bits + 7) / 8 * 8;
    hg_flush_spellings(writer);
    hg_push(writer->arena, &writer->starts, hg_checked_offset(writer->bytes.count));
}

void
hg_put_spellings(HgAssembly *assembly, HgSpellingWriter *writer)
{
    HgArena *arena = writer->arena;
    uint32_t *firsts = hg_new0(arena, uint32_t, writer->counts.count + 1);
    HgText *ordered = hg_new(arena, HgText, writer->numbers.count);
    HgStrings rows = {0};

    for (size_t keyword = 0; keyword < writer->counts.count; keyword++)
        firsts[keyword + 1] = firsts[keyword] + writer->counts.items[keyword];
    for (uint32_t id = 0; id < writer->numbers.count; id++)
    {
        HgText key = hg_strings_get(&writer->spellings.strings, id);
        uint32_t keyword;

        memcpy(&keyword, key.bytes, sizeof keyword);
        ordered[firsts[keyword] + writer->numbers.items[id]] =
            (HgText){key.bytes + sizeof keyword, key.length - sizeof keyword};
    }
    for (size_t keyword = 0; keyword < writer->counts.count; keyword++)
    {
        hg_poll();
        writer->key.count = 0;
        for (uint32_t at = firsts[keyword]; at < firsts[keyword + 1]; at++)
        {
            hg_append(arena, &writer->key, ordered[at].bytes, ordered[at].length);
            hg_push(arena, &writer->key, '\0');
        }
        hg_strings_add(arena, &rows, hg_buffer_text(&writer->key));
    }
    hg_put_strings(assembly, HG_KEYWORD_SPELLINGS, &rows);
    hg_put_copy(assembly, HG_PAPER_SPELLINGS, writer->starts.items, writer->starts.count * sizeof(uint32_t));
    hg_put_copy(assembly, HG_PAPER_SPELLINGS_ITEMS, writer->bytes.items, writer->bytes.count);
}
