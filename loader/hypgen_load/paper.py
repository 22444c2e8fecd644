"""The one record that every format maps to, and the spellings of its fields."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from urllib.parse import unquote

from hypgen_load import LoadError

# The loader's ids are "SOURCE:...". Any other id is the user's own.
ID_SOURCES = ("pmid", "arxiv", "openalex", "scopus", "wos", "s2", "doi", "hash")
OWN = ""

YEAR_DIGITS = r"(?:1[5-9]|2[01])[0-9][0-9]"
YEAR = re.compile(rf"(?<![0-9]){YEAR_DIGITS}(?=(?:[01][0-9](?:[0-3][0-9])?)?(?![0-9]))")
NO_YEAR = re.compile(
    r"[\W0]*|\W*(n/?a|nan|nat|null|none|n|n\. ?d|no date|undated|unknown|"
    r"in press|forthcoming|to appear|accepted|submitted|unpublished|in prep\w*)\W*",
    re.IGNORECASE,
)
DOI = re.compile(r"10\.[0-9.]{1,30}/\S{1,400}")
VENDOR_IDS = {"scopus": re.compile(r"\b(2-s2\.0-[0-9]+)"), "wos": re.compile(r"\b(?:WOS|ISI):(\w{15})\b")}


@dataclass(slots=True)
class Paper:
    """An empty field is a missing one. The server reads the year, the markup and what is not yet parted."""

    id: str = ""
    year: str = ""
    title: str = ""
    abstract: str = ""
    byline: str = ""
    authors: list[str] = field(default_factory=list)
    keywords: list[str] = field(default_factory=list)
    entities: list[str] = field(default_factory=list)
    venue: str = ""
    doi: str = ""
    # Like `byline`, these are yet to be parted: each is a whole list, as in "spin; phonons".
    keyword_lists: list[str] = field(default_factory=list)
    entity_lists: list[str] = field(default_factory=list)
    # What the texts are written in, for hypgen.plain_text: "html" or "latex".
    markup: str = ""
    # For each author, the ids with spaces between them, as in "openalex:A5 orcid:0000-0002-1825-0097".
    author_ids: list[str] = field(default_factory=list)
    # The other form of `id`, where the source has two.
    other_id: str = ""
    # Of two records with one id, the later has the version that sorts later, byte by byte.
    version: str = ""
    # "retracted" or "deleted". A notice only gives this status to the paper with its id or DOI.
    status: str = ""
    is_notice: bool = False


def source_id(source: str, value: str) -> str:
    return f"{source}:{value}" if value else ""


def vendor_id(*texts: str) -> str:
    """The Scopus or Web of Science id in a link, a citation key or a field of its own."""
    for source, pattern in VENDOR_IDS.items():
        if found := pattern.search(" ".join(texts)):
            return source_id(source, found[1])
    return ""


def read_year(date: str) -> str:
    if found := YEAR.search(re.sub(r"^([12])[,. ](?=[0-9]{3}$)", r"\1", date)):
        return found[0]
    if NO_YEAR.fullmatch(date):
        return ""
    raise LoadError(
        f'cannot read a year in "{date[:60]}": write it with four digits (in a spreadsheet, format dates as '
        "2014-12-31), or leave it empty"
    )


def read_doi(text: str) -> str:
    found = DOI.search(unquote(text) if "doi.org/" in text else text)
    return found[0].lower() if found else ""


def squeeze(text: str) -> str:
    return " ".join(text.split())


def split_terms(text: str) -> list[str]:
    """Commas part nothing, since headings and names hold them."""
    return [squeeze(term) for term in re.split("[;|]", text) if term.strip()]


def distinct(terms: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(filter(None, terms)))


def full_name(family: str, given: str, suffix: str = "") -> str:
    return ", ".join(filter(None, (family, given, suffix)))


def arxiv_journal(reference: str) -> str:
    """What stands before the volume, as in "Phys. Rev. B 76, 013009 (2007)"."""
    return re.split("[0-9(]", reference, maxsplit=1)[0].strip(" ,:")
