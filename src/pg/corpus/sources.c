#include "pg/corpus/sources.h"

#include "catalog/pg_type.h"
#include "utils/array.h"
#include "utils/builtins.h"

#include "core/ingest/fields.h"
#include "core/names/authors.h"
#include "pg/relation.h"
#include "pg/values.h"

typedef struct PaperScan
{
    HgpgPapersQuery query;
    HgBuilder *builder;
    /* For each column of the query, how many papers have a value. */
    size_t filled[HGPG_TERMS_LIST + 1];
} PaperScan;

typedef struct Aliases
{
    HgArena *arena;
    HG_VEC(HgAlias) rows;
} Aliases;

static HgText
text_or_empty(const Datum *values, const bool *nulls, int column)
{
    return nulls[column] ? hg_text("") : hgpg_text(values[column]);
}

static int
read_year(HgText text, HgText id)
{
    int year;

    if (!hg_parse_year(text, &year))
        hg_fail(HG_BAD_DATE, "Give a four-digit year or a date that holds one, or NULL to skip the paper.",
                "cannot read the year \"%.*s\" of paper \"%.*s\"", HG_SHOWN(text), HG_SHOWN(id));
    return year;
}

static bool
is_retracted(HgText flag, HgText id)
{
    bool retracted = false;

    if (flag.length && !parse_bool_with_len(pnstrdup(flag.bytes, flag.length), flag.length, &retracted))
        hg_fail(HG_BAD_TEXT, "Give true, false or NULL, or leave the column out with a view.",
                "cannot read \"%.*s\" in the column retracted of paper \"%.*s\"", HG_SHOWN(flag),
                HG_SHOWN(id));
    return retracted;
}

static void
add_list(HgBuilder *builder, HgField field, Datum array)
{
    size_t count;
    const HgText *items = hgpg_texts(array, &count);

    for (size_t i = 0; i < count; i++)
        hg_add_field(builder, field, items[i]);
}

static void
add_terms(HgBuilder *builder, Datum array)
{
    enum
    {
        TERM,
        IS_ENTITY,
        KIND,
        NAME,
        WIDTH
    };
    Datum *values;
    bool *nulls;
    int count;

    deconstruct_array(DatumGetArrayTypeP(array), TEXTOID, -1, false, TYPALIGN_INT, &values, &nulls, &count);
    for (int at = 0; at + WIDTH <= count; at += WIDTH)
    {
        bool is_entity = hg_is_name(text_or_empty(values, nulls, at + IS_ENTITY), "true");

        if (!nulls[at + KIND])
            hg_add_field(builder, HG_FIELD_KIND, hgpg_text(values[at + KIND]));
        if (!nulls[at + NAME])
            hg_add_field(builder, HG_FIELD_NAME, hgpg_text(values[at + NAME]));
        hg_add_field(builder, is_entity ? HG_FIELD_ENTITY : HG_FIELD_KEYWORD,
                     text_or_empty(values, nulls, at + TERM));
    }
}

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

/* Adds the authors of a row of the papers' query, if it has as many ids as names. Returns whether it did. */
static bool
add_authors_with_ids(HgBuilder *builder, const Datum *values, const bool *nulls)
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

static void
add_paper(void *argument, const Datum *values, const bool *nulls)
{
    static const struct
    {
        HgField field;
        bool is_list;
    } columns[] = {
        [HGPG_TITLE] = {HG_FIELD_TITLE, false},
        [HGPG_ABSTRACT] = {HG_FIELD_ABSTRACT, false},
        [HGPG_VENUE] = {HG_FIELD_VENUE, false},
        [HGPG_AUTHORS_TEXT] = {HG_FIELD_AUTHOR_LIST, false},
        [HGPG_AUTHORS_LIST] = {HG_FIELD_AUTHOR, true},
        [HGPG_ENTITIES_TEXT] = {HG_FIELD_ENTITY_LIST, false},
        [HGPG_ENTITIES_LIST] = {HG_FIELD_ENTITY, true},
        [HGPG_KEYWORDS_TEXT] = {HG_FIELD_KEYWORD_LIST, false},
        [HGPG_KEYWORDS_LIST] = {HG_FIELD_KEYWORD, true},
        [HGPG_AUTHORSHIPS_LIST] = {HG_FIELD_AUTHOR, true},
    };
    PaperScan *scan = argument;
    HgText id = text_or_empty(values, nulls, HGPG_ID);

    if (is_retracted(hg_trim(text_or_empty(values, nulls, HGPG_RETRACTED)), id) &&
        hg_skip_retracted(scan->builder))
        return;

    int year = read_year(hg_trim(text_or_empty(values, nulls, HGPG_YEAR)), id);

    if (nulls[HGPG_ID] && year != HG_NO_YEAR)
        hg_fail(HG_NULL_VALUE, "Give every paper an id, or leave this one out with a view.",
                "the paper of %d titled \"%.*s\" has no id", year,
                HG_SHOWN(text_or_empty(values, nulls, HGPG_TITLE)));
    if (!hg_add_paper(scan->builder, id, year))
        return;
    for (size_t column = 0; column < lengthof(scan->filled); column++)
        scan->filled[column] += !nulls[column];

    bool has_ids = add_authors_with_ids(scan->builder, values, nulls);

    for (size_t column = HGPG_TITLE; column < lengthof(columns); column++)
    {
        if (nulls[column] || (has_ids && (column == HGPG_AUTHORS_TEXT || column == HGPG_AUTHORS_LIST)))
            continue;
        if (columns[column].is_list)
            add_list(scan->builder, columns[column].field, values[column]);
        else
            hg_add_field(scan->builder, columns[column].field, hgpg_text(values[column]));
    }
    if (!nulls[HGPG_TERMS_LIST])
        add_terms(scan->builder, values[HGPG_TERMS_LIST]);
}

static void
read_papers(HgBuilder *builder, void *argument)
{
    PaperScan *scan = argument;

    scan->builder = builder;
    hgpg_scan(scan->query.sql, add_paper, scan);
}

static void
add_alias(void *argument, const Datum *values, const bool *nulls)
{
    Aliases *aliases = argument;
    HgAlias alias = {.entity = hg_text_copy(aliases->arena, text_or_empty(values, nulls, 0)),
                     .alias = hg_text_copy(aliases->arena, text_or_empty(values, nulls, 1)),
                     .kind = hg_text_copy(aliases->arena, text_or_empty(values, nulls, 2)),
                     .case_sensitive = !nulls[3] && DatumGetBool(values[3])};

    hg_push(aliases->arena, &aliases->rows, alias);
}

/* Such a table would silently leave every score at 0. */
static void
warn_if_unmatched(const PaperScan *scan, Oid relation, int column)
{
    if (OidIsValid(relation) && scan->filled[HGPG_ID] > 0 && scan->filled[column] == 0)
        ereport(WARNING, errmsg("no paper_id in %s is the id of a paper", hgpg_relation(relation).name),
                errhint("Ids are compared as text. Give both columns the same type with a view."));
}

HgStore *
hgpg_build(HgArena *arena, HgpgSources sources, const HgOptions *options, const HgSpillFile *spill)
{
    PaperScan scan = {.query = hgpg_papers_query(sources)};
    Aliases aliases = {.arena = hg_arena_create(arena)};

    if (OidIsValid(sources.dictionary))
        hgpg_scan(hgpg_dictionary_query(sources.dictionary), add_alias, &aliases);

    HgPaperSource source = {.read = read_papers,
                            .argument = &scan,
                            .numeric_ids = scan.query.numeric_ids,
                            .supplies_entities = OidIsValid(sources.terms) || OidIsValid(sources.dictionary),
                            .aliases = aliases.rows.items,
                            .alias_count = aliases.rows.count,
                            .spill = spill};
    HgStore *store = hg_build(arena, &source, options);

    warn_if_unmatched(&scan, sources.authorships, HGPG_AUTHORSHIPS_LIST);
    warn_if_unmatched(&scan, sources.terms, HGPG_TERMS_LIST);
    hg_arena_destroy(aliases.arena);
    return store;
}
