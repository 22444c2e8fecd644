#include "core/storage/format1.h"

/* The numbers of some sections. */
#define LINK_ROWS 55
#define LINK_COLUMNS 57
#define ITEM_NEIGHBORS 70

// clang-format off
static const HgLabel labels[] = {
    {"facts", 1, 1}, {"years", 1, 1},
    {"entity_keys", 1, 2}, {"keyword_keys", 1, 2}, {"author_keys", 1, 2}, {"venue_keys", 1, 2},
    {"signature_keys", 1, 2}, {"paper_keys", 1, 2},
    {"paper_entities", 1, 2}, {"paper_keywords", 1, 2}, {"paper_authors", 1, 2}, {"paper_venues", 1, 2},
    {"paper_signatures", 1, 2}, {"paper_tokens", 1, 2},
    {"entity_papers", 1, 2}, {"keyword_papers", 1, 2}, {"entity_growth", 1, 2}, {"keyword_growth", 1, 2},
    {"entity_names", 1, 2}, {"keyword_names", 1, 2}, {"author_names", 1, 2},
    {"entity_ranks", 1, 1}, {"keyword_ranks", 1, 1}, {"author_ranks", 1, 1},
    {"kind_names", 1, 2}, {"entity_traits", 1, 1}, {"keyword_fillers", 1, 1}, {"signature_authors", 1, 1},
    {"index_texts", 1, 2}, {"index_entries", 1, 1},
    {"links", 1, 6}, {"link_rows", 1, 2}, {"people", 1, 2},
    {"ranker_fit", 1, 1}, {"ranker_statistics", 1, 8}, {"item_neighbors", 1, 2},
    {"kind_changes", 1, 1}, {"ranker_words", 1, 2}};
// clang-format on

HgLabels
hg_format1_labels(HgArena *arena, HgHeader *header)
{
    HgExtent *sections = header->sections.items;
    HgLabels found = {0};

    if (header->sections.count <= ITEM_NEIGHBORS)
        hg_damaged("it has too few sections");

    /* R's rows stood between its margins and its columns. */
    HgExtent rows[] = {sections[LINK_ROWS], sections[LINK_ROWS + 1]};

    memcpy(sections + LINK_ROWS, sections + LINK_COLUMNS, sizeof rows);
    memcpy(sections + LINK_COLUMNS, rows, sizeof rows);
    hg_append(arena, &found, labels, HG_LENGTH(labels));
    /* Neighbours that would have taken too long to find were left empty. */
    for (size_t i = 0; i < found.count; i++)
        if (strcmp(labels[i].name, "item_neighbors") == 0 && sections[ITEM_NEIGHBORS].length == 0)
            found.items[i].version = 0;
    return found;
}
