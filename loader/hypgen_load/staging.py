"""Copies the files' papers into the temporary table `incoming`, whose text the view `records` interprets."""

import hashlib
import json
import re
import select
from collections.abc import Iterable, Iterator
from itertools import zip_longest
from typing import Any

import psycopg

from hypgen_load import LoadError
from hypgen_load.paper import ID_SOURCES, OWN, Paper, read_doi, source_id
from hypgen_load.source import Source

Connection = psycopg.Connection[tuple[Any, ...]]

TEXTS = ("year", "title", "abstract", "venue", "byline", "markup", "other_id", "version")
LISTS = ("keywords", "entities", "keyword_lists", "entity_lists")
FIELDS = ("id", "doi", *TEXTS, *LISTS, "retracted", "authors", "author_ids")
SEPARATOR = "\x1f"

# A reader may hand over the FIELDS as they stand between the quotes of a CSV line, if they need no cleaning
# and the id is the user's own.
CleanFields = tuple[str, ...]

LONGEST_ID = 500
ROWS_A_WRITE = 50


def parted(column: str) -> str:
    return f"string_to_array(hypgen.plain_text({column}, markup), chr({ord(SEPARATOR)}))"


def terms(ready: str, lists: str) -> str:
    return f"nullif({parted(ready)} || hypgen.split_terms(VARIADIC {parted(lists)}), '{{}}')"


AUTHORS = f"nullif(coalesce({parted('authors')}, hypgen.split_authors(byline)), '{{}}')"
AUTHOR_IDS = "array_replace(hypgen.split_list(author_ids), '', NULL)"
HAS_BAD_YEAR = "hypgen.parse_year(year, -1) = -1"

# Compressing long texts here would only be undone a moment later.
CREATE = f"""
    CREATE TEMPORARY TABLE incoming (file int, position int, source text, {" text, ".join(FIELDS)} text)
    WITH (toast_tuple_target = 8160) ON COMMIT DROP;
    ALTER TABLE incoming ALTER abstract SET STORAGE external;
    CREATE INDEX ON incoming (position) WHERE {HAS_BAD_YEAR};

    CREATE TEMPORARY VIEW records AS
    SELECT file, position, source, id, other_id, version, hypgen.parse_year(year) AS year,
           nullif(hypgen.plain_text(title, markup), '') AS title,
           nullif(hypgen.plain_text(abstract, markup), '') AS abstract,
           {AUTHORS} AS authors,
           CASE WHEN author_ids IS NOT NULL AND cardinality({AUTHOR_IDS}) = cardinality({AUTHORS})
                THEN {AUTHOR_IDS} END AS author_ids,
           {terms("keywords", "keyword_lists")} AS keywords, {terms("entities", "entity_lists")} AS entities,
           nullif(hypgen.plain_text(venue, markup), '') AS venue, doi,
           CASE WHEN title ~ '^(RETRACTED|Retracted|WITHDRAWN)( ARTICLE| Article)?:'
                THEN true ELSE retracted::boolean END AS retracted
    FROM pg_temp.incoming
"""
COPY = f"COPY pg_temp.incoming FROM STDIN (FORMAT csv, FORCE_NULL ({', '.join(FIELDS)}))"


def content_id(paper: Paper) -> str:
    """Names a paper that has no id and no DOI, so that it gets the same row in every load."""
    parts = ["".join(re.findall("[0-9]{4}", paper.year)[:1]), paper.title, paper.abstract, paper.byline]
    parts += [*paper.authors, paper.venue, *paper.keywords, *paper.entities]
    parts += re.findall(r"\w[^;|]*", ";".join(paper.keyword_lists + paper.entity_lists))
    content = "\n".join(re.sub(r"\W+", "", part) for part in parts).casefold()
    return source_id("hash", hashlib.sha256(content.encode(errors="replace")).hexdigest()[:20])


def clean_fields(paper: Paper) -> tuple[str, CleanFields]:
    """Returns the source of the id too."""
    doi = read_doi(paper.doi)
    paper_id = paper.id or source_id("doi", doi) or content_id(paper)
    if len(paper_id) > LONGEST_ID:
        raise LoadError(f'the id "{paper_id[:40]}..." has more than {LONGEST_ID} characters')
    prefix, colon, _ = paper_id.partition(":")
    author_ids = [ids for ids, name in zip_longest(paper.author_ids, paper.authors) if name != ""]
    fields = [
        paper_id,
        doi,
        *(getattr(paper, name) for name in TEXTS),
        *(SEPARATOR.join(filter(None, getattr(paper, name))) for name in LISTS),
        "t" if paper.retracted else "f" if paper.is_reinstated else "",
        SEPARATOR.join(filter(None, paper.authors)),
        json.dumps(author_ids) if any(author_ids) else paper.author_id_list,
    ]
    return prefix if colon and prefix in ID_SOURCES else OWN, tuple(
        [text.replace('"', '""') for text in fields]
    )


def stage(connection: Connection, file: int, source: Source, papers: Iterable[Paper | CleanFields]) -> int:
    """Returns the number of records."""
    cursor = connection.cursor()
    try:
        with cursor.copy(COPY) as copy:
            for block in blocks(file, source, papers):
                copy.write(block)
                drain(connection)
    except psycopg.errors.QueryCanceled as error:
        # An error of ours cancels the COPY, and comes back wrapped in the server's words.
        raise error.__context__ or error from None
    check_years(connection, source)
    source.position = 0
    return cursor.rowcount


def check_years(connection: Connection, source: Source) -> None:
    query = f"SELECT position, year FROM pg_temp.incoming WHERE {HAS_BAD_YEAR} ORDER BY position LIMIT 1"
    for source.position, date in connection.execute(query):
        raise LoadError(
            f'cannot read a year in "{date[:60]}": write it with four digits (in a spreadsheet, format dates '
            "as 2014-12-31), or leave it empty"
        )


def drain(connection: Connection) -> None:
    """Otherwise libpq keeps all that a slower server has not yet taken, and moves it again at each write."""
    while connection.pgconn.flush():
        select.select([connection], [connection], [])


def blocks(file: int, source: Source, papers: Iterable[Paper | CleanFields]) -> Iterator[bytes]:
    rows: list[bytes] = []
    separator = '","'
    for paper in papers:
        id_source, fields = clean_fields(paper) if isinstance(paper, Paper) else (OWN, paper)
        rows.append(
            f'{file},{source.position},"{id_source}","{separator.join(fields)}"\n'.encode(errors="replace")
        )
        if len(rows) == ROWS_A_WRITE:
            yield b"".join(rows)
            rows.clear()
    yield b"".join(rows)
