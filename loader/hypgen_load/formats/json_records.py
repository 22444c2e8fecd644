"""OpenAlex, Crossref, Semantic Scholar and arXiv: one record, lines of them, an array or pages of an API."""

import io
from collections.abc import Callable, Iterator
from functools import partial
from types import SimpleNamespace
from typing import Any

import ijson

from hypgen_load import LoadError
from hypgen_load.markup import plain_text
from hypgen_load.paper import Paper, arxiv_journal, distinct, full_name, source_id, squeeze
from hypgen_load.source import Source, tidy

Json = dict[str, Any]
Event = tuple[str, str, Any]

WRAPPERS = ("results", "message", "items", "data")

# OpenAlex itself counts only the concepts that score this much.
LEAST_CONCEPT_SCORE = 0.3


def streamed_prefix(head: str) -> str:
    """Where the records are, if the first value is too long to fit in the head and so to read whole."""
    found = ""
    try:
        for prefix, event, _ in ijson.parse(io.BytesIO(head.encode()), multiple_values=True):
            if not prefix and event in ("end_map", "end_array"):
                return ""
            if event == "start_array" and not found and set(prefix.split(".")) <= {"", *WRAPPERS}:
                found = f"{prefix}.item".lstrip(".")
    except ijson.JSONError:
        pass
    return found


def laid_out_alike(events: Iterator[Event], prefix: str) -> Iterator[Event]:
    """Refuses a further page whose records streaming would pass over."""
    array = prefix.rpartition(".")[0]
    has_array = False
    for event in events:
        if event[0] == array and event[1] == "start_array":
            has_array = True
        elif not event[0] and event[1] in ("end_map", "end_array"):
            if not has_array:
                raise LoadError("this part is not laid out as the first one is: save it as a file of its own")
            has_array = False
        yield event


def unwrapped(value: Any) -> Iterator[Any]:
    wrapped = [value[key] for key in WRAPPERS if key in value] if isinstance(value, dict) else []
    if wrapped and isinstance(wrapped[0], list | dict):
        yield from unwrapped(wrapped[0])
    elif isinstance(value, list):
        for item in value:
            yield from unwrapped(item)
    else:
        yield value


def read_records(source: Source, to_paper: Callable[[Json], Paper]) -> Iterator[Paper]:
    source.unit = "record"
    source.position = 1
    decoded = io.TextIOWrapper(source.bytes, source.encoding)
    stream = SimpleNamespace(read=lambda size: decoded.read(size).encode())
    if prefix := streamed_prefix(source.head):
        values = ijson.items(laid_out_alike(ijson.parse(stream, multiple_values=True), prefix), prefix)
    else:
        values = ijson.items(stream, "", multiple_values=True)
    try:
        for value in values:
            for record in unwrapped(value):
                if record is None:
                    source.warn("skipped a null, which stands for a paper that was not found")
                elif (paper := to_paper(record)).id or paper.doi or paper.title:
                    yield paper
                else:
                    raise LoadError(f"the record has no id, DOI or title: {str(record)[:100]}")
                source.position += 1
    except UnicodeDecodeError:
        raise source.wrong_encoding() from None
    except ijson.JSONError as error:
        raise LoadError(f"bad JSON: {str(error).splitlines()[0]}") from None
    except (AttributeError, LookupError, TypeError, RecursionError) as error:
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


def openalex_abstract(index: Json) -> str:
    if isinstance(index.get("InvertedIndex"), dict):
        index = index["InvertedIndex"]
    return " ".join(
        word for _, word in sorted((place, word) for word, places in index.items() for place in places)
    )


def openalex_paper(work: Json) -> Paper:
    concepts = [
        concept
        for concept in each(work, "concepts")
        if float(concept.get("score") or 0) >= LEAST_CONCEPT_SCORE
    ]
    keywords = [text(heading, "descriptor_name") for heading in each(work, "mesh")]
    keywords += [
        text(term, "display_name") or text(term, "keyword") for term in each(work, "keywords") + concepts
    ]
    return Paper(
        id=source_id("openalex", text(work, "id").rpartition("/")[2]),
        year=text(work, "publication_year") or text(work, "publication_date"),
        title=plain_text(text(work, "title") or text(work, "display_name")),
        abstract=plain_text(
            openalex_abstract(work.get("abstract_inverted_index") or {}) or text(work, "abstract")
        ),
        authors=[
            text(a, "author", "display_name") or text(a, "raw_author_name") for a in each(work, "authorships")
        ],
        keywords=distinct(keywords),
        venue=text(work, "primary_location", "source", "display_name")
        or text(work, "host_venue", "display_name"),
        doi=text(work, "doi") or text(work, "ids", "doi"),
    )


def crossref_paper(work: Json) -> Paper:
    years = (
        text(work, date, "date-parts", 0, 0)
        for date in ("issued", "published", "published-print", "published-online")
    )
    return Paper(
        year=next(filter(None, years), ""),
        title=plain_text(text(work, "title", 0)),
        abstract=plain_text(text(work, "abstract")),
        authors=[
            full_name(text(a, "family") or text(a, "name"), text(a, "given"), text(a, "suffix"))
            for a in each(work, "author")
        ],
        venue=plain_text(text(work, "container-title", 0)),
        doi=text(work, "DOI"),
    )


def semantic_scholar_paper(record: Json) -> Paper:
    record = record.get("citingPaper") or record.get("citedPaper") or record
    return Paper(
        id=source_id("s2", text(record, "paperId") or text(record, "corpusId") or text(record, "corpusid")),
        year=text(record, "year") or text(record, "publicationDate"),
        title=plain_text(text(record, "title")),
        abstract=plain_text(text(record, "abstract")),
        authors=[text(author, "name") for author in each(record, "authors")],
        venue=text(record, "venue") or text(record, "journal", "name"),
        doi=text(record, "externalIds", "DOI") or text(record, "externalids", "DOI"),
    )


def arxiv_paper(record: Json) -> Paper:
    return Paper(
        id=source_id("arxiv", text(record, "id")),
        year=text(record, "versions", 0, "created") or text(record, "update_date"),
        title=squeeze(text(record, "title")),
        abstract=squeeze(text(record, "abstract")),
        byline=text(record, "authors"),
        authors=[full_name(*map(text, parts[:3])) for parts in each(record, "authors_parsed")],
        venue=arxiv_journal(squeeze(text(record, "journal-ref"))),
        doi=text(record, "doi"),
    )


read_openalex = partial(read_records, to_paper=openalex_paper)
read_crossref = partial(read_records, to_paper=crossref_paper)
read_semantic_scholar = partial(read_records, to_paper=semantic_scholar_paper)
read_arxiv = partial(read_records, to_paper=arxiv_paper)
