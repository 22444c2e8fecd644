"""Copies one file's papers into the temporary table `incoming`."""

import hashlib
import re
import select
from collections.abc import Iterable, Iterator
from typing import Any

import psycopg

from hypgen_load import LoadError
from hypgen_load.paper import ID_SOURCES, OWN, Paper, read_doi, read_year, source_id
from hypgen_load.source import Source

Connection = psycopg.Connection[tuple[Any, ...]]

# A reader may hand over these fields as they stand between the quotes of a CSV line, if they need no cleaning
# and the id is the user's own. Lists have "; " between their items.
FIELDS = ("id", "year", "title", "abstract", "byline", "authors", "keywords", "entities", "venue", "doi")
CleanFields = tuple[str, ...]

LONGEST_ID = 500
ROWS_A_WRITE = 50

# Compressing long texts here would only be undone a moment later.
CREATE = """
    CREATE TEMPORARY TABLE incoming (
        position int, source text, id text, year int, title text, abstract text, byline text,
        authors text, keywords text, entities text, venue text, doi text
    ) WITH (toast_tuple_target = 8160) ON COMMIT DROP;
    ALTER TABLE incoming ALTER abstract SET STORAGE external
"""
COPY = f"COPY pg_temp.incoming FROM STDIN (FORMAT csv, FORCE_NULL ({', '.join(FIELDS)}))"


def joined(items: list[str]) -> str:
    return "; ".join(item.replace("; ", ";") for item in items if item)


def content_id(paper: Paper, year: str) -> str:
    """Names a paper that has no id and no DOI, so that it gets the same row in every load."""
    parts = [year, paper.title, paper.abstract, paper.byline, *paper.authors, paper.venue]
    parts += paper.keywords + paper.entities
    content = "\n".join(re.sub(r"\W+", "", part) for part in parts).casefold()
    return source_id("hash", hashlib.sha256(content.encode()).hexdigest()[:20])


def clean_fields(paper: Paper) -> tuple[str, CleanFields]:
    """Returns the source of the id too."""
    year, doi = read_year(paper.year), read_doi(paper.doi)
    paper_id = paper.id or source_id("doi", doi) or content_id(paper, year)
    if len(paper_id) > LONGEST_ID:
        raise LoadError(f'the id "{paper_id[:40]}..." has more than {LONGEST_ID} characters')
    prefix, colon, _ = paper_id.partition(":")
    lists = map(joined, (paper.authors, paper.keywords, paper.entities))
    fields = (paper_id, year, paper.title, paper.abstract, paper.byline, *lists, paper.venue, doi)
    return prefix if colon and prefix in ID_SOURCES else OWN, tuple(
        text.replace('"', '""') for text in fields
    )


def stage(connection: Connection, source: Source, papers: Iterable[Paper | CleanFields]) -> int:
    """Returns the number of records."""
    connection.execute("TRUNCATE pg_temp.incoming")
    cursor = connection.cursor()
    try:
        with cursor.copy(COPY) as copy:
            for block in blocks(source, papers):
                copy.write(block)
                drain(connection)
    except psycopg.errors.QueryCanceled as error:
        # An error of ours cancels the COPY, and comes back wrapped in the server's words.
        raise error.__context__ or error from None
    source.position = 0
    return cursor.rowcount


def drain(connection: Connection) -> None:
    """Otherwise libpq keeps all that a slower server has not yet taken, and moves it again at each write."""
    while connection.pgconn.flush():
        select.select([connection], [connection], [])


def blocks(source: Source, papers: Iterable[Paper | CleanFields]) -> Iterator[bytes]:
    rows: list[bytes] = []
    separator = '","'
    for paper in papers:
        id_source, fields = clean_fields(paper) if isinstance(paper, Paper) else (OWN, paper)
        rows.append(f'{source.position},"{id_source}","{separator.join(fields)}"\n'.encode())
        if len(rows) == ROWS_A_WRITE:
            yield b"".join(rows)
            rows.clear()
    yield b"".join(rows)
