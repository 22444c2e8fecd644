#include "pg/corpus/papers_query.h"

#include "catalog/pg_type.h"
#include "lib/stringinfo.h"
#include "utils/lsyscache.h"

#include "pg/relation.h"

#define PAPERS_COLUMNS "id and year, and any of title, abstract, authors, entities, keywords and venue"
#define AUTHORSHIPS_COLUMNS "paper_id and author"
#define TERMS_COLUMNS "paper_id, term and is_entity, and optionally kind and name"
#define DICTIONARY_COLUMNS "entity and alias, and optionally kind and case_sensitive"

#define NO_TEXT "NULL::pg_catalog.text"
#define NO_LIST "NULL::pg_catalog.text[]"

static const char *
as_text(HgpgColumn column)
{
    if (!column.name)
        return NO_TEXT;
    /* A cast would keep the quotes and escapes of a JSON string, and spell out a null. */
    if (column.type == JSONOID || column.type == JSONBOID)
        return psprintf("(r.%s OPERATOR(pg_catalog.#>>) '{}') COLLATE pg_catalog.\"C\"", column.name);
    return psprintf("r.%s::pg_catalog.text COLLATE pg_catalog.\"C\"", column.name);
}

static const char *
as_boolean(HgpgColumn column)
{
    return psprintf(
        "(CASE WHEN pg_catalog.btrim(%1$s) OPERATOR(pg_catalog.<>) '' THEN %1$s END)::pg_catalog.bool",
        as_text(column));
}

static const char *
as_text_and_list(HgpgColumn column)
{
    return column.name && type_is_array(column.type)
               ? psprintf(NO_TEXT ", r.%s::pg_catalog.text[]", column.name)
               : psprintf("%s, " NO_LIST, as_text(column));
}

static bool
is_integer(Oid type)
{
    return type == INT2OID || type == INT4OID || type == INT8OID;
}

/* The text of a date would follow DateStyle, and the year of a timestamptz TimeZone. */
static const char *
as_year(HgpgColumn column)
{
    if (column.type == TIMESTAMPTZOID)
        return psprintf("pg_catalog.date_part('year', pg_catalog.timezone('UTC', r.%s))::pg_catalog.text",
                        column.name);
    if (column.type == DATEOID || column.type == TIMESTAMPOID)
        return psprintf("pg_catalog.date_part('year', r.%s)::pg_catalog.text", column.name);
    return as_text(column);
}

static void
join_list(StringInfo sql, const char *alias, const HgpgRelation *relation, HgpgColumn paper_id,
          const char *item, const char *id)
{
    appendStringInfo(sql,
                     " LEFT JOIN (SELECT %s AS id, pg_catalog.array_agg(%s) AS list FROM %s r GROUP BY 1) %s"
                     " ON %s.id OPERATOR(pg_catalog.=) %s",
                     as_text(paper_id), item, relation->name, alias, alias, id);
}

static void
join_authorships(StringInfo sql, Oid relation_id, const char *id)
{
    HgpgRelation authorships = hgpg_relation(relation_id);
    HgpgColumn paper_id = hgpg_require_column(&authorships, "paper_id", AUTHORSHIPS_COLUMNS);

    join_list(sql, "a", &authorships, paper_id,
              as_text(hgpg_require_column(&authorships, "author", AUTHORSHIPS_COLUMNS)), id);
}

static void
join_terms(StringInfo sql, Oid relation_id, const char *id)
{
    HgpgRelation terms = hgpg_relation(relation_id);
    HgpgColumn paper_id = hgpg_require_column(&terms, "paper_id", TERMS_COLUMNS);
    HgpgColumn term = hgpg_require_column(&terms, "term", TERMS_COLUMNS);
    HgpgColumn is_entity = hgpg_require_column(&terms, "is_entity", TERMS_COLUMNS);

    join_list(sql, "t", &terms, paper_id,
              psprintf("ARRAY[%s, %s::pg_catalog.text, %s, %s]", as_text(term), as_boolean(is_entity),
                       as_text(hgpg_find_column(&terms, "kind")), as_text(hgpg_find_column(&terms, "name"))),
              id);
}

/* These columns are optional, so one under a similar name would be passed over without a word. */
static void
warn_of_near_names(const HgpgRelation *papers)
{
    static const char *const names[][2] = {{"title", "titles"},     {"abstract", "abstracts"},
                                           {"authors", "author"},   {"entities", "entity"},
                                           {"keywords", "keyword"}, {"retracted", "is_retracted"}};

    for (size_t i = 0; i < lengthof(names); i++)
    {
        HgpgColumn near = hgpg_find_column(papers, names[i][0]).name ? (HgpgColumn){0}
                                                                     : hgpg_find_column(papers, names[i][1]);

        if (near.name)
            ereport(WARNING, errmsg("the column %s of %s is not read", near.name, papers->name),
                    errhint("Rename it to %s, in the table or with a view.", names[i][0]));
    }
}

HgpgPapersQuery
hgpg_papers_query(HgpgSources sources)
{
    static const char *const texts[] = {"retracted", "title", "abstract", "venue"};
    static const char *const lists[] = {"authors", "entities", "keywords"};
    HgpgRelation papers = hgpg_relation(sources.papers);
    HgpgColumn id = hgpg_require_column(&papers, "id", PAPERS_COLUMNS);
    HgpgColumn year = hgpg_require_column(&papers, "year", PAPERS_COLUMNS);
    StringInfoData sql;

    warn_of_near_names(&papers);
    initStringInfo(&sql);
    appendStringInfo(&sql, "SELECT %s, %s", as_text(id), as_year(year));
    for (size_t i = 0; i < lengthof(texts); i++)
        appendStringInfo(&sql, ", %s", as_text(hgpg_find_column(&papers, texts[i])));
    for (size_t i = 0; i < lengthof(lists); i++)
        appendStringInfo(&sql, ", %s", as_text_and_list(hgpg_find_column(&papers, lists[i])));
    appendStringInfo(&sql, ", %s, %s, %s FROM %s r", OidIsValid(sources.authorships) ? "a.list" : NO_LIST,
                     as_text_and_list(hgpg_find_column(&papers, "author_ids")),
                     OidIsValid(sources.terms) ? "t.list" : NO_LIST, papers.name);
    if (OidIsValid(sources.authorships))
        join_authorships(&sql, sources.authorships, as_text(id));
    if (OidIsValid(sources.terms))
        join_terms(&sql, sources.terms, as_text(id));
    return (HgpgPapersQuery){sql.data, is_integer(id.type)};
}

const char *
hgpg_dictionary_query(Oid dictionary)
{
    HgpgRelation aliases = hgpg_relation(dictionary);
    HgpgColumn entity = hgpg_require_column(&aliases, "entity", DICTIONARY_COLUMNS);
    HgpgColumn alias = hgpg_require_column(&aliases, "alias", DICTIONARY_COLUMNS);

    return psprintf("SELECT %s, %s, %s, %s FROM %s r ORDER BY 1, 2, 3, 4", as_text(entity), as_text(alias),
                    as_text(hgpg_find_column(&aliases, "kind")),
                    as_boolean(hgpg_find_column(&aliases, "case_sensitive")), aliases.name);
}
