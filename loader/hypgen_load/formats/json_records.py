"""The records of OpenAlex, Crossref, Semantic Scholar and arXiv."""

import json
import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import ijson

from hypgen_load import LoadError
from hypgen_load.formats import json_stream
from hypgen_load.paper import (
    Paper,
    arxiv_journal,
    arxiv_version,
    distinct,
    full_name,
    person_ids,
    source_id,
    squeeze,
)
from hypgen_load.source import Source, tidy

Json = dict[str, Any]

# The kinds of update in Crossref that take a paper back.
RETRACTIONS = ("retraction", "withdrawal", "removal")

# OpenAlex itself counts only the concepts that score this much.
LEAST_CONCEPT_SCORE = 0.3


def read_records(source: Source, to_papers: Callable[[Json], Iterator[Paper]]) -> Iterator[Paper]:
    source.unit = "record"
    source.position = 1
    try:
        for record in json_stream.read_records(source.utf8()):
            if record is None:
                source.warn("skipped a null, which stands for a paper that was not found")
            for paper in to_papers(record) if record is not None else ():
                if not (paper.id or paper.doi or paper.title):
                    raise LoadError(f"the record has no id, DOI or title: {str(record)[:100]}")
                yield paper
            source.position += 1
    except UnicodeDecodeError:
        raise source.wrong_encoding() from None
    except ijson.JSONError as error:
        raise LoadError(f"bad JSON: {str(error).splitlines()[0]}") from None
    except (AttributeError, LookupError, TypeError, ValueError, RecursionError) as error:
        raise LoadError(f"the record does not have the shape of this format ({error})") from None


def text(value: Any, *path: str | int) -> str:
    """The text or number at the end of a path, any step of which may be missing."""
    for step in path:
        if value:
            value = (
                value.get(step)
                if isinstance(step, str)
                else value[step]
                if isinstance(value, list)
                else value
            )
    if value and isinstance(value, list | dict):
        raise TypeError(f"{path[-1]} is not text")
    return tidy(str(value or "")).strip()


def each(record: Json, key: str) -> list[Any]:
    items = record.get(key) or []
    if not isinstance(items, list):
        raise TypeError(f"{key} is not a list")
    return items


def openalex_abstract(given: Json | str) -> str:
    """Some snapshots hold the index as a text."""
    index = (json.loads(given) or {}) if isinstance(given, str) else given
    if isinstance(index.get("InvertedIndex"), dict):
        index = index["InvertedIndex"]
    return " ".join(
        word for _, word in sorted((place, word) for word, places in index.items() for place in places)
    )


def openalex_paper(work: Json) -> Iterator[Paper]:
    concepts = [
        concept
        for concept in each(work, "concepts")
        if float(concept.get("score") or 0) >= LEAST_CONCEPT_SCORE
    ]
    keywords = [text(heading, "descriptor_name") for heading in each(work, "mesh")]
    keywords += [
        text(term, "display_name") or text(term, "keyword") for term in each(work, "keywords") + concepts
    ]
    yield Paper(
        id=source_id("openalex", text(work, "id").rpartition("/")[2]),
        year=text(work, "publication_year") or text(work, "publication_date"),
        title=text(work, "title") or text(work, "display_name"),
        abstract=tidy(openalex_abstract(work.get("abstract_inverted_index") or {})) or text(work, "abstract"),
        authors=[
            text(a, "author", "display_name") or text(a, "raw_author_name") for a in each(work, "authorships")
        ],
        keywords=distinct(keywords),
        venue=text(work, "primary_location", "source", "display_name")
        or text(work, "host_venue", "display_name"),
        doi=text(work, "doi") or text(work, "ids", "doi"),
        markup="html",
        author_ids=[
            person_ids("openalex", text(a, "author", "id"), text(a, "author", "orcid"))
            for a in each(work, "authorships")
        ],
        version=text(work, "updated_date"),
        retracted=work.get("is_retracted") is True or text(work, "type") == "retraction",
    )


def crossref_paper(work: Json) -> Iterator[Paper]:
    years = (
        text(work, date, "date-parts", 0, 0)
        for date in ("issued", "published", "published-print", "published-online")
    )
    taken_back = [
        text(update, "DOI") for update in each(work, "update-to") if text(update, "type") in RETRACTIONS
    ]
    yield Paper(
        year=next(filter(None, years), ""),
        title=text(work, "title", 0),
        abstract=text(work, "abstract"),
        authors=[
            full_name(text(a, "family") or text(a, "name"), text(a, "given"), text(a, "suffix"))
            for a in each(work, "author")
        ],
        venue=text(work, "container-title", 0),
        doi=text(work, "DOI"),
        markup="html",
        author_ids=[person_ids(orcid=text(a, "ORCID", 0)) for a in each(work, "author")],
        version=text(work, "deposited", "date-time"),
        retracted=bool(taken_back)
        or any(text(update, "type") in RETRACTIONS for update in each(work, "updated-by")),
    )
    for doi in distinct(taken_back):
        if doi.lower() != text(work, "DOI").lower():
            yield Paper(doi=doi, retracted=True)


def semantic_scholar_paper(record: Json) -> Iterator[Paper]:
    record = record.get("citingPaper") or record.get("citedPaper") or record
    # The API may leave out the number, and the dataset has the other id only in its link.
    linked = re.search(r"/([0-9a-f]{40})$", text(record, "url"))
    digest = text(record, "paperId") or (linked[1] if linked else "")
    number = text(record, "corpusId") or text(record, "corpusid") or text(record, "externalIds", "CorpusId")
    yield Paper(
        id=source_id("s2", digest or number),
        other_id=source_id("s2", digest and number),
        year=text(record, "year") or text(record, "publicationDate") or text(record, "publicationdate"),
        title=text(record, "title"),
        abstract=text(record, "abstract"),
        authors=[text(author, "name") for author in each(record, "authors")],
        venue=text(record, "venue") or text(record, "journal", "name"),
        doi=text(record, "externalIds", "DOI") or text(record, "externalids", "DOI"),
        markup="html",
        author_ids=[person_ids("s2", text(author, "authorId")) for author in each(record, "authors")],
    )


def arxiv_paper(record: Json) -> Iterator[Paper]:
    yield Paper(
        id=source_id("arxiv", text(record, "id")),
        year=text(record, "versions", 0, "created") or text(record, "update_date"),
        title=squeeze(text(record, "title")),
        abstract=squeeze(text(record, "abstract")),
        byline=text(record, "authors"),
        authors=[full_name(*map(text, parts[:3])) for parts in each(record, "authors_parsed")],
        venue=arxiv_journal(squeeze(text(record, "journal-ref"))),
        doi=text(record, "doi"),
        version=arxiv_version(len(each(record, "versions"))),
    )


read_openalex = partial(read_records, to_papers=openalex_paper)
read_crossref = partial(read_records, to_papers=crossref_paper)
read_semantic_scholar = partial(read_records, to_papers=semantic_scholar_paper)
read_arxiv = partial(read_records, to_papers=arxiv_paper)
