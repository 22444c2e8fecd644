/* Numbers the papers in (year, id) order. */
#include <stdlib.h>

#include "core/base/sort.h"
#include "core/ingest/assembly.h"

static void
check_unique(const HgStrings *ids, const uint32_t *order)
{
    for (uint32_t i = 1; i < hg_strings_count(ids); i++)
    {
        HgText id = hg_strings_get(ids, order[i]);

        if (hg_text_equal(id, hg_strings_get(ids, order[i - 1])))
            hg_fail(HG_DUPLICATE,
                    "Give each paper one row, for example with SELECT DISTINCT ON (id) in a view.",
                    "paper id \"%.*s\" appears more than once", HG_SHOWN(id));
    }
}

static uint64_t
numeric_key(HgText id)
{
    char digits[24] = {0};

    memcpy(digits, id.bytes, HG_MIN(id.length, sizeof digits - 1));
    return (uint64_t) strtoll(digits, NULL, 10) ^ (UINT64_C(1) << 63);
}

/* Each item's key is its year, and its id its place in the input. */
static HgKeyed *
sort_papers(HgArena *scratch, const HgIntake *intake, bool numeric_ids)
{
    size_t count = intake->years.count;
    uint32_t *by_id = hg_strings_order(scratch, &intake->ids);
    HgKeyed *order = hg_new(scratch, HgKeyed, count);

    check_unique(&intake->ids, by_id);
    for (size_t i = 0; i < count; i++)
        order[i] = (HgKeyed){numeric_ids ? numeric_key(hg_strings_get(&intake->ids, by_id[i])) : 0, by_id[i]};
    hg_sort_keyed(scratch, order, count);
    for (size_t i = 0; i < count; i++)
        order[i].key = intake->years.items[order[i].id];
    hg_sort_keyed(scratch, order, count);
    return order;
}

static void
place_read_papers(HgAssembly *assembly, const uint32_t *paper_of_input)
{
    assembly->papers = hg_new(assembly->scratch, HgOrderedPaper, assembly->paper_count);
    for (int i = 0; i < assembly->intake.reading_count; i++)
    {
        const HgReading *reading = &assembly->intake.readings[i];

        for (size_t at = 0; at < reading->papers.count; at++)
            assembly->papers[paper_of_input[reading->papers.items[at].paper]] =
                (HgOrderedPaper){i, reading->papers.items[at]};
    }
}

void
hg_order_papers(HgAssembly *assembly, bool numeric_ids)
{
    const HgIntake *intake = &assembly->intake;
    HgArena *scratch = hg_arena_create(assembly->scratch);
    HgKeyed *order = sort_papers(scratch, intake, numeric_ids);
    uint32_t *paper_of_input = hg_new(scratch, uint32_t, intake->years.count);
    HG_VEC(HgYear) years = {0};
    HgStrings ids = {0};

    assembly->paper_count = (uint32_t) intake->years.count;
    for (uint32_t paper = 0; paper < assembly->paper_count; paper++)
    {
        hg_poll();
        paper_of_input[order[paper].id] = paper;
        hg_strings_add(scratch, &ids, hg_strings_get(&intake->ids, order[paper].id));
        if (paper == 0 || order[paper].key != order[paper - 1].key)
            hg_push(assembly->arena, &years, (HgYear){.year = intake->years.items[order[paper].id]});
        years.items[years.count - 1].count[HG_PAPER] = paper + 1;
    }
    assembly->years = years.items;
    assembly->year_count = (uint32_t) years.count;
    hg_store_put(assembly->store, HG_YEARS, years.items, years.count * sizeof *years.items);
    hg_put_strings(assembly, HG_PAPER_KEYS, &ids);
    place_read_papers(assembly, paper_of_input);
    hg_arena_destroy(scratch);
}
