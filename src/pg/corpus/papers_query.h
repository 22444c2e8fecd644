/* Writes the query that turns users' tables, whatever their columns' types, into rows of one shape. */
#ifndef HGPG_PAPERS_QUERY_H
#define HGPG_PAPERS_QUERY_H

#include "postgres.h"

/* All but the papers may be InvalidOid. */
typedef struct HgpgSources
{
    Oid papers;
    Oid authorships;
    Oid terms;
    Oid dictionary;
} HgpgSources;

/* All are text, except that the lists are text[], and so are the term's flags, which hold true or false. */
typedef enum HgpgPaperColumn
{
    HGPG_ID,
    HGPG_YEAR,
    HGPG_RETRACTED,
    HGPG_TITLE,
    HGPG_ABSTRACT,
    HGPG_VENUE,
    /* Of each pair, the one that does not suit the column's type is NULL. */
    HGPG_AUTHORS_TEXT,
    HGPG_AUTHORS_LIST,
    HGPG_ENTITIES_TEXT,
    HGPG_ENTITIES_LIST,
    HGPG_KEYWORDS_TEXT,
    HGPG_KEYWORDS_LIST,
    HGPG_AUTHORSHIPS_LIST,
    HGPG_AUTHOR_IDS_TEXT,
    HGPG_AUTHOR_IDS_LIST,
    /* For each term: the term, whether it is an entity, its kind and its name. */
    HGPG_TERMS_LIST
} HgpgPaperColumn;

typedef struct HgpgPapersQuery
{
    const char *sql;
    bool numeric_ids;
} HgpgPapersQuery;

extern HgpgPapersQuery hgpg_papers_query(HgpgSources sources);

/* Its columns are entity, alias and kind as text, and case_sensitive. */
extern const char *hgpg_dictionary_query(Oid dictionary);

#endif
