#include "core/ingest/names.h"

#include "core/base/sort.h"

uint32_t
hg_spelling(HgNames *names, uint32_t owner, HgText text)
{
    char owned[sizeof owner + HG_MAX_TERM_BYTES];
    size_t length = HG_MIN(text.length, HG_MAX_TERM_BYTES);

    memcpy(owned, &owner, sizeof owner);
    memcpy(owned + sizeof owner, text.bytes, length);

    uint32_t id = hg_intern(names->arena, &names->texts, (HgText){owned, sizeof owner + length});

    if (id == names->spellings.count)
        hg_push(names->arena, &names->spellings, (HgSpelling){.owner = owner});
    if (owner == names->leaders.count)
    {
        hg_push(names->arena, &names->leaders, id);
        hg_push(names->arena, &names->recorded, HG_NONE);
    }
    return id;
}

static HgText
spelling_text(const HgNames *names, uint32_t id)
{
    HgText owned = hg_strings_get(&names->texts.strings, id);

    return (HgText){owned.bytes + sizeof(uint32_t), owned.length - sizeof(uint32_t)};
}

static bool
leads(const HgNames *names, uint32_t a, uint32_t b)
{
    uint32_t a_papers = names->spellings.items[a].papers;
    uint32_t b_papers = names->spellings.items[b].papers;

    return a_papers != b_papers ? a_papers > b_papers
                                : hg_text_compare(spelling_text(names, a), spelling_text(names, b)) < 0;
}

void
hg_end_year_of_names(HgNames *names, const HgAssembly *assembly, uint32_t year_row)
{
    HgIds used = hg_ids(&names->used_this_year);

    for (uint32_t i = 0; i < used.count; i++)
    {
        uint32_t *leader = &names->leaders.items[names->spellings.items[used.items[i]].owner];

        if (*leader != used.items[i] && leads(names, used.items[i], *leader))
            *leader = used.items[i];
    }
    for (uint32_t i = 0; i < used.count; i++)
    {
        uint32_t owner = names->spellings.items[used.items[i]].owner;
        uint32_t leader = names->leaders.items[owner];

        if (names->recorded.items[owner] != leader)
            hg_push(names->arena, &names->changes, (HgNameChange){leader, (uint16_t) year_row});
        names->recorded.items[owner] = leader;
    }
    names->used_this_year.count = 0;
    names->first_paper_of_year = hg_papers_of_row(assembly, year_row).end;
}

void
hg_put_names(HgAssembly *assembly, HgNode node, const HgNames *names)
{
    HgKeyed *by_owner = hg_new(names->arena, HgKeyed, names->changes.count);
    HgStrings table = {0};
    HgBuffer row = {0};

    for (uint32_t i = 0; i < names->changes.count; i++)
        by_owner[i] = (HgKeyed){names->spellings.items[names->changes.items[i].spelling].owner, i};
    hg_sort_keyed(names->arena, by_owner, names->changes.count);
    for (size_t owner = 0, at = 0; owner < names->leaders.count; owner++)
    {
        hg_poll();
        for (row.count = 0; at < names->changes.count && by_owner[at].key == owner; at++)
        {
            const HgNameChange *change = &names->changes.items[by_owner[at].id];
            HgText text = spelling_text(names, change->spelling);

            hg_append(names->arena, &row, (const char *) &change->year_row, sizeof change->year_row);
            hg_append(names->arena, &row, text.bytes, text.length);
            hg_push(names->arena, &row, '\0');
        }
        hg_strings_add(names->arena, &table, hg_buffer_text(&row));
    }
    hg_put_strings(assembly, hg_table_of(HG_ENTITY_NAMES, node), &table);
}
