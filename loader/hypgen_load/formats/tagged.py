"""RIS, MEDLINE and their like: lines that start with a tag, or continue the one before."""

import csv
import re
from collections.abc import Callable, Iterator

from hypgen_load import LoadError
from hypgen_load.paper import (
    SECOND_HAND,
    Paper,
    bare_headings,
    distinct,
    first_date,
    is_retracted,
    person_ids,
    pubmed_version,
    read_doi,
    source_id,
    squeeze,
    vendor_id,
)
from hypgen_load.source import Source

# A word processor turns the hyphen into a dash.
RIS_LINE = re.compile(r"([A-Z][A-Z0-9])  ?[-–](?: (.*)|$)")
MEDLINE_LINE = re.compile(r"(?=.{4}[-–])([A-Z]{2,4}) *[-–](?: (.*)|$)")
TWO_LETTER_LINE = re.compile(r"([A-Z][A-Z0-9])(?: (.*)|$)")
ENDNOTE_LINE = re.compile(r"%(\S)(?: (.*)|$)")

# The tags of RIS that stand for other formats' own.
REFWORKS_TAGS = {"RT": "TY", "YR": "PY", "FD": "DA", "K1": "KW", "UL": "UR", "LK": "L2", "DS": "DP"}
ENDNOTE_TAGS = {
    "0": "TY",
    "A": "AU",
    "T": "TI",
    "D": "PY",
    "8": "DA",
    "K": "KW",
    "X": "AB",
    "J": "JF",
    "B": "T2",
    "R": "DO",
    "U": "UR",
    "M": "AN",
    "W": "DP",
    "9": "M3",
}
OVID_TAGS = {"UI": "ID", "YR": "PY", "MH": "KW", "SH": "KW", "JN": "JF", "FA": "AU", "AU": "A1"}
EMBASE_TAGS = {
    "TITLE": "TI",
    "AUTHOR NAMES": "AU",
    "PUBLICATION YEAR": "PY",
    "DATE OF PUBLICATION": "DA",
    "ABSTRACT": "AB",
    "SOURCE TITLE": "JF",
    "DOI": "DO",
    "PUBLICATION TYPE": "M3",
    "AUTHOR KEYWORDS": "KW",
}

# A chemical under its registry number, as in "690G0D6V8H (Ketamine)".
CHEMICAL = re.compile(r"(?:0|[0-9A-Z]{10}|[0-9]+-[0-9]{2}-[0-9]|EC [0-9.-]+) \((.*)\)")
OVID_QUALIFIER = re.compile(r"/[a-z]{2}\b[a-z, ]* \[")
EMTREE_QUALIFIERS = r"(?: \([a-z ,]+\))?"
CUT_SHORT = "was it cut short?"


class Record(dict[str, list[list[str]]]):
    """For each tag, the lines of each of its values."""

    def __init__(self, values: dict[str, list[list[str]]] | None = None) -> None:
        super().__init__(values or {})
        # Nothing shows that it has ended but the end of the file.
        self.is_open = False
        # By the author's place. MEDLINE tells whose an id is only by the order of its lines.
        self.author_ids: dict[int, str] = {}

    def all(self, *tags: str) -> list[str]:
        """The values of the first tag that has any."""
        found = ([squeeze(" ".join(lines)) for lines in self.get(tag, []) if any(lines)] for tag in tags)
        return next(filter(None, found), [])

    def first(self, *tags: str) -> str:
        return next(iter(self.all(*tags)), "")

    def lines(self, tag: str) -> list[str]:
        return [line for lines in self.get(tag, []) for line in lines if line]

    def renamed(self, tags: dict[str, str]) -> "Record":
        record = Record()
        for tag, values in self.items():
            record.setdefault(tags.get(tag, tag), []).extend(values)
        return record


def whole(record: Record, start: str) -> Iterator[Record]:
    """Some papers of PubMed Central have no PMID. Stray tags between records are no paper."""
    if start in record or "PMC" in record:
        yield record
    elif record.all("TI", "T1", "AB", "AU", "MH"):
        raise LoadError(f"the record has no {start} line")


def records(source: Source, pattern: re.Pattern[str], start: str, end: str | None) -> Iterator[Record]:
    """Each record has one `start` tag, though not always first. The `end` is a tag, a blank line or none."""
    record, value, line = Record(), list[str](), ""
    for number, line in source.lines():
        tagged = pattern.match(line)
        tag = tagged[1] if tagged else None if line.strip() or not line.endswith("\n") else ""
        if tag == start and start in record and end:
            raise LoadError(f"the record does not end with {end}")
        if tag is not None and (tag == end or (tag == start and start in record)):
            yield from whole(record, start)
            record, value = Record(), []
        if tagged and tag != end:
            if not record or tag == start:
                source.position = number
            value = [(tagged[2] or "").strip()]
            record.setdefault(tagged[1], []).append(value)
            if tag == "AUID":
                record.author_ids[len(record.get("AU", [])) - 1] = value[0]
        elif tag is None:
            value.append(line.strip())
    stump = "" if line.endswith("\n") else line.strip() or (line if record else "")
    if end and (start in record or record.all("TI", "T1") or (stump and start.startswith(stump))):
        raise LoadError(f"the file ends before this record's {end}: {CUT_SHORT}")
    # SO is the last tag of MEDLINE.
    if not end and stump and "SO" not in record:
        raise LoadError(f"the file ends in the middle of a line: {CUT_SHORT} If not, end that line")
    record.is_open = True
    yield from whole(record, start)


def read_medline(source: Source) -> Iterator[Paper]:
    had_source = False
    for record in records(source, MEDLINE_LINE, "PMID", ""):
        # NLM ends each article with SO, but other programs may leave it out.
        is_whole = not record.is_open or "SO" in record
        is_from_nlm = had_source or ({"OWN", "STAT"} <= record.keys() and bool(record.all("IS", "VI")))
        if not is_whole and "BTI" not in record and (is_from_nlm or not record.all("TI", "TT", "AB", "MH")):
            raise LoadError(f"the file ends before this record's SO: {CUT_SHORT}")
        had_source = "SO" in record
        yield Paper(
            id=source_id("pmid", record.first("PMID")),
            year=record.first("DP", "DEP"),
            title=record.first("TI", "BTI"),
            abstract=" ".join(record.all("AB")),
            authors=record.all("FAU", "AU") + record.all("CN"),
            author_ids=[
                person_ids(orcid=record.author_ids.get(at, "")) for at in range(len(record.get("AU", [])))
            ],
            keywords=distinct(
                [*map(bare_headings, record.all("MH")), *(term.lstrip("*") for term in record.all("OT"))]
            ),
            entities=distinct([re.sub(r"^[^(]*\((.*)\)$", r"\1", name) for name in record.all("RN")]),
            venue=record.first("JT", "TA", "BTI"),
            doi=next((text for text in record.all("AID") + record.all("LID") if text.endswith("[doi]")), ""),
            markup="html",
            version=pubmed_version("", record.first("LR"), is_whole),
            retracted=is_retracted(*record.all("PT")),
        )


def is_byline(name: str) -> bool:
    """Some programs put all the authors where one belongs."""
    return name.count(",") > 1 or " and " in name or " & " in name


def ris_paper(record: Record) -> Paper:
    links = record.all("UR") + record.all("L2") + record.all("L3")
    is_ovid_medline = record.first("DB").startswith("Ovid MEDLINE")
    pmid = (
        record.first("ID") if is_ovid_medline else record.first("AN") if record.first("DP") == "NLM" else ""
    )
    terms = record.lines("KW")
    chemicals = {
        term: found[1] for term in terms if (pmid or is_ovid_medline) and (found := CHEMICAL.fullmatch(term))
    }
    terms = [term for term in terms if term not in chemicals]
    # Only PubMed's and Ovid's records have stars, or a slash that is not part of the term.
    has_headings = bool(pmid) or any("*" in term or OVID_QUALIFIER.search(term) for term in terms)
    names = record.lines("AU") or record.lines("A1")
    has_byline = ";" in "".join(names) or (len(names) == 1 and is_byline(names[0]))
    return Paper(
        id=source_id("pmid", pmid) if pmid.isdigit() else vendor_id(record.first("AN"), *links),
        year=first_date(record.first("PY"), *record.all("Y1"), *record.all("DA")),
        title=record.first("TI", "T1", "CT", "BT"),
        abstract=" ".join(record.all("AB", "N2")),
        authors=[] if has_byline else names,
        byline="; ".join(names) if has_byline else "",
        keyword_lists=list(map(bare_headings, terms)) if has_headings else terms,
        entities=distinct(chemicals.values()),
        venue=record.first("JF", "T2", "JO", "JA", "J2"),
        doi=next(filter(read_doi, record.all("DO") + [link for link in links if "doi.org/" in link]), ""),
        markup="html",
        version=SECOND_HAND if pmid.isdigit() else "",
        retracted=is_retracted(*record.all("M3"), *record.all("PT")),
    )


def read_ris(source: Source) -> Iterator[Paper]:
    return map(ris_paper, records(source, RIS_LINE, "TY", "ER"))


def read_refworks(source: Source) -> Iterator[Paper]:
    for record in records(source, TWO_LETTER_LINE, "RT", None):
        yield ris_paper(record.renamed(REFWORKS_TAGS))


def read_endnote(source: Source) -> Iterator[Paper]:
    for record in records(source, ENDNOTE_LINE, "0", None):
        yield ris_paper(record.renamed(ENDNOTE_TAGS))


def read_embase(source: Source) -> Iterator[Paper]:
    """Its CSV with "fields by row": a field's name, and then a cell for each value."""
    record = Record()
    try:
        for name, *cells in filter(
            None, csv.reader((line for source.position, line in source.lines()), strict=True)
        ):
            if name == "TITLE" and "TI" in record:
                yield ris_paper(record)
                record = Record()
            if name.startswith("EMTREE"):
                name, cells = "KW", [re.sub(f"{EMTREE_QUALIFIERS}$", "", cell) for cell in cells]
            record.setdefault(EMBASE_TAGS.get(name, name), []).extend([cell] for cell in cells)
    except csv.Error as error:
        raise LoadError(f"{error}: {CUT_SHORT}") from None
    if "TI" in record:
        yield ris_paper(record)


def ovid_paper(row: dict[str, str]) -> Paper:
    """A row of its spreadsheet, with a line for each value."""
    return ris_paper(
        Record({tag.upper(): [cell.splitlines()] for tag, cell in row.items()}).renamed(OVID_TAGS)
    )


def web_of_science_paper(field: Callable[[str], str]) -> Paper:
    names = [squeeze(name) for name in (field("AF") or field("AU") or field("CA")).split(";")]
    names = [name for name in names if name != "[Anonymous]"]
    orcids = {
        name.strip().lower(): orcid
        for name, _, orcid in (pair.partition("/") for pair in field("OI").split(";"))
    }
    return Paper(
        id=source_id("wos", re.sub("^(WOS|ISI):?", "", field("UT"))),
        year=field("PY") or field("EA"),
        title=field("TI"),
        abstract=field("AB"),
        authors=names,
        author_ids=[person_ids(orcid=orcids.get(name.lower(), "")) for name in names],
        keyword_lists=[text for text in (field("DE"), field("ID")) if text],
        venue=field("SO"),
        doi=field("DI"),
        markup="html",
        retracted=is_retracted(field("DT")),
    )


def read_web_of_science(source: Source) -> Iterator[Paper]:
    for record in records(source, TWO_LETTER_LINE, "PT", "ER"):
        for tag in ("AF", "AU", "CA"):
            record[tag] = [["; ".join(record.lines(tag))]]
        yield web_of_science_paper(record.first)
