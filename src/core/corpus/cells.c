#include "core/corpus/cells.h"

#include "core/base/sort.h"
#include "core/corpus/memo.h"

bool
hg_links_are_stored(const HgCut *cut, uint32_t min_keyword_papers)
{
    return cut->years == cut->corpus->year_count && min_keyword_papers == HG_MIN_KEYWORD_PAPERS &&
           hg_store_length(cut->corpus->store, HG_COLUMN_CELLS) > 0;
}

typedef struct LinksKey
{
    uint32_t years;
    uint32_t min_keyword_papers;
} LinksKey;

static HG_VECTORISED bool
ascends_below(HgIds ids, uint32_t end)
{
    uint32_t faults = ids.count && ids.items[ids.count - 1] >= end;

    for (size_t i = 1; i < ids.count; i++)
        faults |= ids.items[i - 1] >= ids.items[i];
    return !faults;
}

static void *
count_links(HgArena *arena, const HgCut *cut, const void *key)
{
    HgStore *store = hg_store_create(arena);

    hg_count_links(arena, cut, ((const LinksKey *) key)->min_keyword_papers, store);
    return store;
}

HgPackedLinks
hg_packed_links(HgArena *scratch, const HgCut *cut, uint32_t min_keyword_papers)
{
    LinksKey key = {cut->years, min_keyword_papers};
    HgStore *store = hg_links_are_stored(cut, min_keyword_papers)
                         ? cut->corpus->store
                         : hg_memo(scratch, cut, count_links, &key, sizeof key);
    uint32_t count = (uint32_t) (hg_store_length(store, HG_LINK_KEYWORDS) / sizeof(uint32_t));
    HgIds keywords = {hg_store_read(store, HG_LINK_KEYWORDS, sizeof(uint32_t), 0, count), count};

    if (!ascends_below(keywords, cut->count[HG_KEYWORD]))
        hg_damaged("a link has an unknown keyword");
    return (HgPackedLinks){store, cut->count[HG_ENTITY], keywords};
}

uint32_t
hg_column_of(const HgPackedLinks *links, uint32_t keyword)
{
    uint32_t column = hg_lower_bound(links->keywords, keyword);

    return column < links->keywords.count && links->keywords.items[column] == keyword ? column : HG_NONE;
}

static HG_VECTORISED uint64_t
last_place(HgCells cells)
{
    uint64_t place = 0;

    for (const uint16_t *unit = cells.at; unit < cells.end; unit++)
        place += hg_unit_step(*unit);
    return place;
}

static HgCells
read_line(HgStore *store, HgSection table, uint32_t line, uint32_t places)
{
    const uint32_t *starts = hg_store_read(store, table, sizeof *starts, line, 2);
    /* A line that ends before it starts is too long to be read. */
    uint32_t length = starts[1] - starts[0];
    const uint16_t *units = hg_store_read(store, table + 1, sizeof *units, starts[0], length);
    HgCells cells = {units, units + length};

    if (length && last_place(cells) >= places)
        hg_damaged("a list of section %d is out of range", table);
    return cells;
}

HgCells
hg_entity_cells(const HgPackedLinks *links, uint32_t entity)
{
    return read_line(links->store, HG_ENTITY_CELLS, entity, links->keywords.count);
}

HgCells
hg_column_cells(const HgPackedLinks *links, uint32_t column)
{
    return read_line(links->store, HG_COLUMN_CELLS, column, links->entity_count);
}

static void
load_table(HgStore *store, HgSection table)
{
    for (HgSection section = table; section <= table + 1; section++)
        hg_store_read(store, section, 1, 0, hg_store_length(store, section));
}

void
hg_load_columns(const HgPackedLinks *links)
{
    load_table(links->store, HG_COLUMN_CELLS);
}

void
hg_add_cells(HgCells cells, double weight, double *sums)
{
    for (; cells.at < cells.end; cells.at++)
    {
        sums += hg_unit_step(*cells.at);
        *sums += weight * hg_unit_count(*cells.at);
    }
}

void
hg_spread_cells(HgArena *arena, HgCells cells, uint32_t *counts, HgIdVec *places)
{
    size_t listed = 0;

    places->count = 0;
    hg_reserve(arena, places, (size_t) (cells.end - cells.at));
    for (uint32_t place = 0; cells.at < cells.end; cells.at++)
    {
        place += hg_unit_step(*cells.at);
        places->items[listed] = place;
        listed += (counts[place] == 0) & (hg_unit_count(*cells.at) > 0);
        counts[place] += hg_unit_count(*cells.at);
    }
    places->count = listed;
}

/* A matrix being unpacked. Its arrays have room for a cell for each unit. */
typedef struct Unpacked
{
    size_t *starts;
    uint32_t *ids;
    float *values;
    size_t capacity;
} Unpacked;

static Unpacked
begin_unpacking(HgArena *arena, HgStore *store, HgSection table, uint32_t lines)
{
    size_t units = hg_store_length(store, table + 1) / sizeof(uint16_t);

    load_table(store, table);
    return (Unpacked){hg_new0(arena, size_t, (size_t) lines + 1), hg_new(arena, uint32_t, units + 1),
                      hg_new(arena, float, units + 1), units};
}

/* `renamed` gives each place its id, or HG_NONE to leave it out. NULL keeps the places. */
static inline void
unpack_line(const Unpacked *out, uint32_t line, HgCells cells, const uint32_t *renamed)
{
    size_t end = out->starts[line];
    uint32_t count = 0;

    hg_poll();
    if (end + (size_t) (cells.end - cells.at) > out->capacity)
        hg_damaged("its lists of links overlap");
    for (uint32_t place = 0; cells.at < cells.end; cells.at++)
    {
        place += hg_unit_step(*cells.at);
        count += hg_unit_count(*cells.at);
        if (cells.at + 1 < cells.end && cells.at[1] <= HG_MAX_UNIT_COUNT)
            continue;

        uint32_t id = renamed ? renamed[place] : place;

        out->ids[end] = id;
        out->values[end] = (float) count;
        end += (id != HG_NONE) & (count > 0);
        count = 0;
    }
    out->starts[line + 1] = end;
}

HgSparse
hg_unpack_rows(HgArena *arena, const HgPackedLinks *links, HgAxis rows)
{
    Unpacked out = begin_unpacking(arena, links->store, HG_ENTITY_CELLS, rows.count);

    for (uint32_t row = 0; row < rows.count; row++)
        unpack_line(&out, row, hg_entity_cells(links, rows.ids[row]), NULL);
    return (HgSparse){rows.count, links->keywords.count, out.starts, out.ids, out.values};
}

HgSparse
hg_unpack_columns(HgArena *arena, const HgPackedLinks *links, HgAxis rows)
{
    Unpacked out = begin_unpacking(arena, links->store, HG_COLUMN_CELLS, links->keywords.count);

    for (uint32_t column = 0; column < links->keywords.count; column++)
        unpack_line(&out, column, hg_column_cells(links, column), rows.places);
    return (HgSparse){links->keywords.count, rows.count, out.starts, out.ids, out.values};
}
