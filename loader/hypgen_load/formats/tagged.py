"""RIS, MEDLINE and Web of Science: lines that start with a tag, or continue the one before."""

import re
from collections.abc import Callable, Iterator

from hypgen_load import LoadError
from hypgen_load.markup import plain_text
from hypgen_load.paper import YEAR, Paper, distinct, read_doi, source_id, split_terms, squeeze, vendor_id
from hypgen_load.source import Source

RIS_LINE = re.compile(r"([A-Z][A-Z0-9])  ?-(?: (.*)|$)")
MEDLINE_LINE = re.compile(r"(?=.{4}-)([A-Z]{2,4}) *-(?: (.*)|$)")
WEB_OF_SCIENCE_LINE = re.compile(r"([A-Z][A-Z0-9])(?: (.*)|$)")


class Record(dict[str, list[list[str]]]):
    """For each tag, the lines of each of its values."""

    def all(self, *tags: str) -> list[str]:
        """The values of the first tag that has any."""
        found = ([squeeze(" ".join(lines)) for lines in self.get(tag, []) if any(lines)] for tag in tags)
        return next(filter(None, found), [])

    def first(self, *tags: str) -> str:
        return next(iter(self.all(*tags)), "")

    def lines(self, tag: str) -> list[str]:
        return [line for lines in self.get(tag, []) for line in lines if line]


def whole(record: Record, start: str) -> Iterator[Record]:
    """Some papers of PubMed Central have no PMID. Stray tags between records are no paper."""
    if start in record or "PMC" in record:
        yield record
    elif record.all("TI", "T1", "AB", "AU", "MH"):
        raise LoadError(f"the record has no {start} line")


def records(source: Source, pattern: re.Pattern[str], start: str, end: str | None) -> Iterator[Record]:
    """Each record has one `start` tag, though not always first. A blank line ends it if no tag does."""
    record, value = Record(), list[str]()
    for number, line in source.lines():
        tagged = pattern.match(line)
        tag = tagged[1] if tagged else None if line.strip() else ""
        if tag == start and start in record and end:
            raise LoadError(f"the record does not end with {end}")
        if tag == (end or "") or (tag == start and start in record):
            yield from whole(record, start)
            record, value = Record(), []
        if tagged and tag != end:
            if not record or tag == start:
                source.position = number
            value = [(tagged[2] or "").strip()]
            record.setdefault(tagged[1], []).append(value)
        elif tag is None:
            value.append(line.strip())
    if end and record.all(start, "TI", "T1"):
        raise LoadError(f"the file ends before this record's {end}: was it cut short?")
    yield from whole(record, start)


def heading(term: str) -> str:
    """Drops the star and the qualifiers of a MeSH heading, as in "*Neoplasms/drug therapy"."""
    return re.sub(r"(/\*?[a-z][a-z &]+)+$", "", term).lstrip("*")


def read_medline(source: Source) -> Iterator[Paper]:
    for record in records(source, MEDLINE_LINE, "PMID", None):
        yield Paper(
            id=source_id("pmid", record.first("PMID")),
            year=record.first("DP", "DEP"),
            title=plain_text(record.first("TI", "BTI")),
            abstract=plain_text(" ".join(record.all("AB"))),
            authors=record.all("FAU", "AU") + record.all("CN"),
            keywords=distinct(
                [*map(heading, record.all("MH")), *(term.lstrip("*") for term in record.all("OT"))]
            ),
            entities=distinct([re.sub(r"^[^(]*\((.*)\)$", r"\1", name) for name in record.all("RN")]),
            venue=record.first("JT", "TA", "BTI"),
            doi=next((text for text in record.all("AID") + record.all("LID") if text.endswith("[doi]")), ""),
        )


def read_ris(source: Source) -> Iterator[Paper]:
    for record in records(source, RIS_LINE, "TY", "ER"):
        links = record.all("UR") + record.all("L2") + record.all("L3")
        dates = record.all("PY") + record.all("Y1") + record.all("DA")
        pmid = record.first("AN") if record.first("DP") == "NLM" else ""
        terms = [term for line in record.lines("KW") for term in split_terms(line)]
        # Only PubMed's and Ovid's records have stars, or a slash that is not part of the term.
        has_headings = bool(pmid) or any("*" in term for term in terms)
        yield Paper(
            id=source_id("pmid", pmid) if pmid.isdigit() else vendor_id(record.first("AN"), *links),
            year=next(filter(YEAR.search, dates), record.first("PY")),
            title=plain_text(record.first("TI", "T1", "CT", "BT")),
            abstract=plain_text(" ".join(record.all("AB", "N2"))),
            authors=record.lines("AU") or record.lines("A1"),
            keywords=distinct(map(heading, terms) if has_headings else terms),
            venue=record.first("JF", "T2", "JO", "JA", "J2"),
            doi=next(filter(read_doi, record.all("DO") + [link for link in links if "doi.org/" in link]), ""),
        )


def web_of_science_paper(field: Callable[[str], str]) -> Paper:
    names = split_terms(field("AF") or field("AU") or field("CA"))
    return Paper(
        id=source_id("wos", re.sub("^(WOS|ISI):", "", field("UT"))),
        year=field("PY") or field("EA"),
        title=plain_text(field("TI")),
        abstract=plain_text(field("AB")),
        authors=[name for name in names if name != "[Anonymous]"],
        keywords=distinct(split_terms(field("DE")) + split_terms(field("ID"))),
        venue=field("SO"),
        doi=field("DI"),
    )


def read_web_of_science(source: Source) -> Iterator[Paper]:
    for record in records(source, WEB_OF_SCIENCE_LINE, "PT", "ER"):
        for tag in ("AF", "AU", "CA"):
            record[tag] = [["; ".join(record.lines(tag))]]
        yield web_of_science_paper(record.first)
