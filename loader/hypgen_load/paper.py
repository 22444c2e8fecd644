"""The one record that every format maps to, and the spellings of its fields."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from urllib.parse import unquote

# The loader's ids are "SOURCE:...". Any other id is the user's own.
ID_SOURCES = ("pmid", "arxiv", "openalex", "scopus", "wos", "s2", "doi", "hash")
OWN = ""
# The version of another vendor's record under a PMID. It is below all of PubMed's own.
SECOND_HAND = "0"

DOI = re.compile(r"10\.[0-9.]{1,30}/\S{1,400}")
ORCID = re.compile(r"([0-9]{4})-?([0-9]{4})-?([0-9]{4})-?([0-9]{3}[0-9X])\b")
VENDOR_IDS = {
    "scopus": re.compile(r"\b(2-s2\.0-[0-9]+)"),
    "wos": re.compile(r"\b(?:WOS|ISI):(\w{15})\b"),
    "openalex": re.compile(r"\bopenalex\.org/(W[0-9]+)"),
}
# OpenAlex gives these to all unknown and all deleted authors.
NOBODY = ("A9999999999", "A5317838346")
RETRACTED = re.compile(r"retract(ed|ion)|withdrawn", re.IGNORECASE)

# As PubMed, Ovid and Cochrane write them: "/drug therapy", "/pd [Pharmacology]", " [*therapeutic use]".
QUALIFIERS = re.compile(
    r"(?:/[a-z]{2}(?:, [a-z]{2})*+ \[[^][]*+\]|(?:/\*?[a-z][a-z &]++){1,30}"
    r"| \[\*?[a-z][a-z ,;&*]++\]|/)(?=;|$)"
)


@dataclass(slots=True)
class Paper:
    """An empty field is a missing one. The server reads the year, the markup and what is not yet parted."""

    id: str = ""
    year: str = ""
    title: str = ""
    abstract: str = ""
    venue: str = ""
    doi: str = ""
    authors: list[str] = field(default_factory=list)
    keywords: list[str] = field(default_factory=list)
    entities: list[str] = field(default_factory=list)
    # The same three, yet to be parted. Each text is a whole list, as in "spin; phonons".
    byline: str = ""
    keyword_lists: list[str] = field(default_factory=list)
    entity_lists: list[str] = field(default_factory=list)
    # What the texts are written in: "html" or "latex". Without it they are stored as they are.
    markup: str = ""
    # For each author, the ids with spaces between them, as in "openalex:A5 orcid:0000-0002-1825-0097".
    author_ids: list[str] = field(default_factory=list)
    author_id_list: str = ""
    # The other form of `id`, where the source has two.
    other_id: str = ""
    # Of two records with one id, the later has the version that sorts later, byte by byte.
    version: str = ""
    # Or deleted. A record with nothing else but an id or a DOI is a notice about that paper.
    retracted: bool = False
    # The user's own table says that it is not retracted.
    is_reinstated: bool = False


def source_id(source: str, value: str) -> str:
    return f"{source}:{value}" if value else ""


def vendor_id(*texts: str) -> str:
    """The id in a link, a citation key or a field of its own."""
    for source, pattern in VENDOR_IDS.items():
        if found := pattern.search(" ".join(texts)):
            return source_id(source, found[1])
    return ""


def person_ids(source: str = "", value: str = "", orcid: str = "") -> str:
    """Either id may be a link."""
    found = ORCID.search(orcid)
    value = value.rpartition("/")[2]
    ids = (
        source_id(source, "" if value in NOBODY else value),
        source_id("orcid", "-".join(found.groups() if found else ())),
    )
    return " ".join(ids).strip()


def pubmed_version(number: str, revised: str, is_whole: bool = True) -> str:
    """A record that may have lost its end yields to a whole one of the same day."""
    return f"{number or 1:0>3}.{revised}.{is_whole:d}" if number or revised else ""


def arxiv_version(number: int) -> str:
    return f"{number:03}" if number else ""


def is_retracted(*document_types: str) -> bool:
    """A notice of retraction repeats the paper's title, so it must not count either."""
    return any(map(RETRACTED.search, document_types))


def first_date(main: str, *others: str) -> str:
    """Fields beside the main one often hold only a month."""
    return next((date for date in (main, *others) if re.search("[0-9]{4}", date)), main)


def read_doi(text: str) -> str:
    found = DOI.search(unquote(text) if "doi.org/" in text else text)
    return found[0].lower() if found else ""


def squeeze(text: str) -> str:
    return " ".join(text.split())


def distinct(terms: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(filter(None, terms)))


def bare_headings(text: str) -> str:
    """Drops the stars and the qualifiers of MeSH headings, as in "*Neoplasms/drug therapy; Humans"."""
    return re.sub(r"(^|; ?)(?:exp )?\*?", r"\1", QUALIFIERS.sub("", text))


def full_name(family: str, given: str, suffix: str = "") -> str:
    return ", ".join(filter(None, (family, given, suffix)))


def arxiv_journal(reference: str) -> str:
    """What stands before the volume, as in "Phys. Rev. B 76, 013009 (2007)"."""
    return re.split("[0-9(]", reference, maxsplit=1)[0].strip(" ,:")
