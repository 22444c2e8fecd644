#include "core/corpus/links.h"

#include "core/corpus/derived.h"

/* A line being written, whose indexes must ascend. */
typedef struct Line
{
    HgPackedVec units;
    uint32_t index;
} Line;

typedef struct Counter
{
    HgArena *scratch;
    HgAxis rows;
    HgAxis columns;
    HgLists paper_keywords;
    /* Of the entity at hand: its count by keyword, and the keywords that have one. */
    uint32_t *counts;
    HgIdVec touched;
    Line *column_lines;
    HgRowTotals *totals;
    uint64_t *squares;
} Counter;

static inline void
add_unit(HgArena *arena, Line *line, uint32_t step, uint32_t count)
{
    hg_push(arena, &line->units, (uint16_t) (step << HG_COUNT_BITS | count));
}

static inline void
add_cell(HgArena *arena, Line *line, uint32_t index, uint32_t count)
{
    const uint32_t longest = (1U << HG_STEP_BITS) - 1;
    uint32_t step = index - line->index;

    for (uint32_t stride; step > longest; step -= stride << HG_STEP_BITS)
    {
        stride = HG_MIN(step >> HG_STEP_BITS, longest);
        add_unit(arena, line, stride, 0);
    }
    for (; count > HG_MAX_UNIT_COUNT; count -= HG_MAX_UNIT_COUNT, step = 0)
        add_unit(arena, line, step, HG_MAX_UNIT_COUNT);
    add_unit(arena, line, step, count);
    line->index = index;
}

static void
count_keywords(Counter *counter, HgIds papers)
{
    size_t touched = 0;

    for (uint32_t i = 0; i < papers.count; i++)
    {
        HgIds keywords = hg_list(counter->paper_keywords, papers.items[i]);

        hg_poll();
        for (uint32_t at = 0; at < keywords.count; at++)
        {
            counter->touched.items[touched] = keywords.items[at];
            touched += counter->counts[keywords.items[at]]++ == 0;
        }
    }
    counter->touched.count = touched;
}

static void
record_entity(Counter *counter, uint32_t entity)
{
    uint32_t row = counter->rows.index_of[entity];

    for (size_t i = 0; i < counter->touched.count; i++)
    {
        uint32_t keyword = counter->touched.items[i];
        uint32_t column = counter->columns.index_of[keyword];
        uint32_t count = counter->counts[keyword];

        counter->counts[keyword] = 0;
        if (column == HG_NONE)
            continue;
        add_cell(counter->scratch, &counter->column_lines[column], entity, count);
        if (row == HG_NONE)
            continue;
        counter->totals[row].cells++;
        counter->totals[row].sum += count;
        counter->squares[column] += (uint64_t) count * count;
    }
}

static void
put_lines(HgArena *arena, HgStore *store, HgSection table, const Line *lines, uint32_t count)
{
    uint32_t *starts = hg_new0(arena, uint32_t, (size_t) count + 1);

    for (uint32_t line = 0; line < count; line++)
        starts[line + 1] = hg_checked_offset(starts[line] + lines[line].units.count);

    uint16_t *units = hg_new(arena, uint16_t, starts[count]);

    for (uint32_t line = 0; line < count; line++)
        if (lines[line].units.count)
            memcpy(units + starts[line], lines[line].units.items, lines[line].units.count * sizeof *units);
    hg_store_put(store, table, starts, ((size_t) count + 1) * sizeof *starts);
    hg_store_put(store, table + 1, units, starts[count] * sizeof *units);
}

static void
put_columns(HgArena *arena, const HgCut *cut, HgStore *store, HgAxis columns)
{
    const uint32_t *key_ranks = hg_key_ranks(cut, HG_KEYWORD);
    uint32_t *keywords = hg_new(arena, uint32_t, columns.count);
    uint32_t *ranks = hg_new(arena, uint32_t, columns.count);

    for (uint32_t column = 0; column < columns.count; column++)
    {
        keywords[column] = columns.ids[column];
        ranks[column] = key_ranks[columns.ids[column]];
    }
    hg_store_put(store, HG_LINK_KEYWORDS, keywords, columns.count * sizeof *keywords);
    hg_store_put(store, HG_LINK_RANKS, ranks, columns.count * sizeof *ranks);
}

static void
count_links(HgArena *arena, const HgCut *cut, HgParameters parameters, HgStore *store)
{
    HgArena *scratch = hg_arena_create(arena);
    uint32_t entities = cut->count[HG_ENTITY];
    HgRange all = hg_all_papers(cut);
    HgLists papers = hg_invert(scratch, hg_paper_lists(cut, HG_ENTITY, all), all, entities);
    Counter counter = {.scratch = scratch,
                       .rows = hg_link_rows(scratch, cut),
                       .columns = hg_link_columns(scratch, cut, parameters.min_keyword_papers),
                       .paper_keywords = hg_paper_lists(cut, HG_KEYWORD, all),
                       .counts = hg_new0(scratch, uint32_t, cut->count[HG_KEYWORD])};
    uint32_t columns = counter.columns.count;

    counter.column_lines = hg_new0(scratch, Line, columns);
    counter.totals = hg_new0(arena, HgRowTotals, counter.rows.count);
    counter.squares = hg_new0(arena, uint64_t, columns);
    hg_reserve(scratch, &counter.touched, cut->count[HG_KEYWORD]);
    for (uint32_t entity = 0; entity < entities; entity++)
    {
        count_keywords(&counter, hg_list(papers, entity));
        record_entity(&counter, entity);
    }
    hg_store_spill(cut->corpus->store, HG_PAPER_KEYWORDS_ITEMS);
    put_columns(arena, cut, store, counter.columns);
    hg_store_put(store, HG_LINK_SQUARES, counter.squares, columns * sizeof *counter.squares);
    hg_store_put(store, HG_LINK_TOTALS, counter.totals, counter.rows.count * sizeof *counter.totals);
    put_lines(arena, store, HG_COLUMN_CELLS, counter.column_lines, columns);
    hg_arena_destroy(scratch);
}

const HgDerived hg_links_derived = {
    {"links", 1, HG_LINK_SECTIONS}, count_links, .defaults.min_keyword_papers = HG_MIN_KEYWORD_PAPERS};

bool
hg_links_are_stored(const HgCut *cut, uint32_t min_keyword_papers)
{
    return hg_stored(cut, &hg_links_derived, (HgParameters){.min_keyword_papers = min_keyword_papers});
}

static HG_VECTORISED bool
ascends_below(HgIds ids, uint32_t end)
{
    uint32_t faults = ids.count && ids.items[ids.count - 1] >= end;

    for (size_t i = 1; i < ids.count; i++)
        faults |= ids.items[i - 1] >= ids.items[i];
    return !faults;
}

HgPackedLinks
hg_packed_links(HgArena *scratch, const HgCut *cut, uint32_t min_keyword_papers)
{
    HgParameters parameters = {.min_keyword_papers = min_keyword_papers};
    HgStore *store = hg_derived_with(scratch, cut, &hg_links_derived, parameters);
    uint32_t count = (uint32_t) (hg_store_length(store, HG_LINK_KEYWORDS) / sizeof(uint32_t));
    HgIds keywords = {hg_store_read(store, HG_LINK_KEYWORDS, sizeof(uint32_t), 0, count), count};

    if (!ascends_below(keywords, cut->count[HG_KEYWORD]))
        hg_damaged("a link has an unknown keyword");
    return (HgPackedLinks){store, NULL, cut->count[HG_ENTITY], keywords};
}

static inline void
add_to_row(HgArena *arena, Line *line, bool is_dense, uint32_t column, uint32_t count)
{
    if (is_dense)
    {
        uint8_t *byte = (uint8_t *) line->units.items + column;
        uint32_t fitting = HG_MIN(count, (uint32_t) (UINT8_MAX - *byte));

        *byte += fitting;
        count -= fitting;
    }
    if (count)
        add_cell(arena, line, column, count);
}

static void
lay_out_rows(HgArena *arena, const HgCut *cut, HgParameters parameters, HgStore *store)
{
    HgArena *scratch = hg_arena_create(arena);
    HgPackedLinks links = hg_packed_links(scratch, cut, parameters.min_keyword_papers);
    HgAxis rows = hg_link_rows(scratch, cut);
    const HgRowTotals *totals = hg_store_read(links.store, HG_LINK_TOTALS, sizeof *totals, 0, rows.count);
    uint32_t columns = links.keywords.count;
    Line *lines = hg_new0(scratch, Line, rows.count);

    for (uint32_t row = 0; row < rows.count; row++)
    {
        size_t dense = hg_dense_units(totals[row], columns);
        size_t capacity = 1 + (dense ? dense : totals[row].cells);

        lines[row].units = (HgPackedVec){hg_new0(scratch, uint16_t, capacity), dense, capacity};
    }
    for (uint32_t column = 0; column < columns; column++)
    {
        uint32_t entity = 0;

        hg_poll();
        for (HgCells cells = hg_column_cells(&links, column); cells.at < cells.end; cells.at++)
        {
            entity += hg_unit_step(*cells.at);

            uint32_t row = rows.index_of[entity];

            if (row != HG_NONE)
                add_to_row(scratch, &lines[row], hg_dense_units(totals[row], columns), column,
                           hg_unit_count(*cells.at));
        }
    }
    put_lines(arena, store, HG_ROW_CELLS, lines, rows.count);
    hg_arena_destroy(scratch);
}

const HgDerived hg_link_rows_derived = {
    {"link_rows", 1, 2}, lay_out_rows, .defaults.min_keyword_papers = HG_MIN_KEYWORD_PAPERS};

HgPackedLinks
hg_packed_rows(HgArena *scratch, const HgCut *cut, uint32_t min_keyword_papers)
{
    HgPackedLinks links = hg_packed_links(scratch, cut, min_keyword_papers);
    HgParameters parameters = {.min_keyword_papers = min_keyword_papers};

    links.by_row = hg_derived_with(scratch, cut, &hg_link_rows_derived, parameters);
    return links;
}
