"""Papers in CSV, TSV and xlsx: the user's own tables, and the exports of many vendors."""

import itertools
import re
from collections.abc import Iterator

from hypgen_load import LoadError
from hypgen_load.formats import grid, tagged
from hypgen_load.formats.grid import MISSING, Header
from hypgen_load.paper import (
    ID_SOURCES,
    SECOND_HAND,
    Paper,
    bare_headings,
    first_date,
    is_retracted,
    person_ids,
    source_id,
    squeeze,
    vendor_id,
)
from hypgen_load.source import Source
from hypgen_load.staging import FIELDS, LONGEST_ID, CleanFields

HEADER_HINT = (
    "A table needs a header row that names some of id, year, title, abstract, authors, keywords and entities."
)

# The headings that each field may come from, best first, without case, spaces or punctuation.
HEADINGS = {
    "id": "id paperid workid eid utuniquewosid utuniqueid pmid",
    "year": """year publicationyear pubyear publishedyear yearpublished yearofpublication date publicationdate
        published datepublished dateofpublication pubdate coverdate earlyaccessdate""",
    "title": "title articletitle documenttitle itemtitle papertitle primarytitle titleprimary displayname",
    "abstract": "abstract abstractnote abstracttext",
    "byline": """authorfullnames authors author authornames authorsprimary authorshipsauthordisplayname
        authorshipsrawauthorname contributors""",
    "keyword_lists": """keywords keyword authorkeywords indexkeywords keywordsplus meshterms meshheadings
        manualtags ieeeterms inspeccontrolledterms keywordsdisplayname meshdescriptorname""",
    "entity_lists": "entities",
    "venue": """venue sourcetitle sourcetitleanthologytitle journal journaltitle publicationtitle journalbook
        periodicalfull pubtitle primarylocationsourcedisplayname""",
    "doi": "doi itemdoi digitalobjectidentifier",
    "author_ids": "authorids",
    "retracted": "retracted isretracted",
    "type": "documenttype publicationtype",
}

# A heading that gives a vendor away, and that vendor's headings, which might mean anything elsewhere.
OPENALEX = {
    "ids": "authorshipsauthorid authorid authorids",
    "orcids": "authorshipsauthororcid",
    "venue": "source",
}
EMBASE = {
    "keyword_lists": """emtreedrugindextermsmajorfocus emtreedrugindexterms
        emtreemedicalindextermsmajorfocus emtreemedicalindexterms"""
}
VENDORS: dict[str, dict[str, str]] = {
    "eid": {"ids": "authorsid"},
    "authorshipsauthordisplayname": OPENALEX,
    "workid": OPENALEX,
    "lensid": {"entity_lists": "chemicals"},
    "centralid": {"venue": "source"},
    "longdbname": {"venue": "source", "keyword_lists": "subjects"},
    "plink": {"keyword_lists": "subjects"},
    "storeid": {"keyword_lists": "subjectterms identifierkeywords"},
    "abstractnote": {"keyword_lists": "automatictags"},
    "gsrank": {"venue": "source"},
    **dict.fromkeys(("pui", "embaseaccessionid", "emtreedrugindexterms", "emtreemedicalindexterms"), EMBASE),
    **{
        name: {}
        for name in ("utuniquewosid", "publicationid", "covidence", "itemdoi", "ieeeterms", "nihmsid")
    },
}

# Fields that need no cleaning. STOP stands for the delimiter, where the field has no quotes.
CLEAN = {
    "id": rf'(?!(?:{"|".join(ID_SOURCES)}):|https://openalex)[^\s"STOP]{{1,{LONGEST_ID}}}+',
    "year": "[0-9]{4}",
    "doi": r"(?:10\.[0-9]{1,30}/[a-z0-9./_():-]{1,400}+)?",
}


def has_tags(names: list[str]) -> bool:
    """As the headings of Web of Science are, and of Ovid, which numbers its records under ORN."""
    return "ti" in names and ("pt" in names or "orn" in names or {"au", "py"} <= set(names))


def known_columns(names: list[str]) -> int:
    if has_tags(names):
        return len(HEADINGS)
    present = set(names)
    known = {field for field, headings in HEADINGS.items() if not present.isdisjoint(headings.split())}
    return (
        len(known) if len(known) > 1 and known & {"title", "abstract", "keyword_lists", "entity_lists"} else 0
    )


def format_name(header: Header) -> str:
    if has_tags(header.names) and "orn" not in header.names:
        return "wos-tab"
    if {"sourcetitle", "eid"} <= set(header.names):
        return "scopus-csv"
    return "tsv" if header.delimiter == "\t" else "csv"


def part_joined_names(byline: str) -> str:
    """Springer puts nothing between names: "Ada OkoyeJan McMeer"."""
    parted, start = [], 0
    for at in range(1, len(byline)):
        if byline[at].isupper() and byline[at - 1].islower():
            *given, last = byline[max(start, at - 100) : at].split()
            if given and last not in ("Mc", "Mac", "De", "Di", "Du", "La", "Le", "Van", "Fitz", "de", "van"):
                parted.append(byline[start:at])
                start = at
    return "; ".join([*parted, byline[start:]])


class Table:
    """Reads the rows under one header."""

    def __init__(self, source: Source, header: Header) -> None:
        self.source = source
        self.header = header
        self.has_tags = header.has_spare_cell = has_tags(header.names)
        self.vendor = next((name for name in VENDORS if name in header.names), "")
        self.particular = VENDORS.get(self.vendor, {})
        self.columns = {
            field: header.columns(f"{HEADINGS.get(field, '')} {self.particular.get(field, '')}")
            for field in (*HEADINGS, "ids", "orcids")
        }
        source.position = header.line
        header.check_distinct(list(itertools.chain(*self.columns.values())))
        for field, name in (("year", "year"), ("byline", "authors")):
            if not self.columns[field] and not self.has_tags:
                source.warn(f'no column is named "{name}", and predictions need it')

    def clean_line_pattern(self) -> re.Pattern[str] | None:
        """Matches the lines that can go to the server as they are, which is much faster than via csv."""
        header, columns = self.header, self.columns
        fields = {found[0]: field for field, found in columns.items() if found}
        is_simple = (
            set(fields.values()) <= set(FIELDS) - {"retracted"} and max(map(len, columns.values())) == 1
        )
        if self.vendor or not is_simple or not columns["year"] or "id" not in header.names:
            return None
        stop = re.escape(header.delimiter)
        blank = " \t".replace(header.delimiter, "")
        opening = rf'(?!(?:{"|".join(map(re.escape, MISSING))})(?![^"\n{stop}]))'
        cells = []
        for column in range(len(header.cells)):
            field = fields.get(column, "")
            quoted, bare = r'[^"]*+(?:""[^"]*+)*+', rf'[^"\n{stop}]*+'
            if field in CLEAN:
                quoted, bare = CLEAN[field].replace("STOP", ""), CLEAN[field].replace("STOP", stop)
            quoted = rf'(?<=")(?![ \t]){quoted}(?<![ \t])(?=")'
            bare = rf'(?<!")(?![{blank}]){bare}(?<![{blank}])(?!")'
            group = f"?P<{field}>" if field else "?:"
            cells.append(rf'"?+{opening}({group}{quoted}|{bare})"?+')
        absent = "".join(f"(?P<{field}>)" for field in FIELDS if field not in fields.values())
        return re.compile(stop.join(cells) + absent + r"\n?")

    def to_paper(self, cells: list[str]) -> Paper:
        if self.has_tags:
            row = dict(zip(self.header.names, cells, strict=False))
            if "orn" in row:
                return tagged.ovid_paper(row)
            return tagged.web_of_science_paper(lambda tag: row.get(tag.lower(), ""))
        found = {field: [cells[at] for at in columns if cells[at]] for field, columns in self.columns.items()}
        first = {field: texts[0] if texts else "" for field, texts in found.items()}
        retracted = grid.read_flag(first["retracted"])
        paper = Paper(
            id=first["id"],
            year=first_date(self.main_date(cells), *found["year"]),
            title=first["title"],
            abstract="" if first["abstract"] == "[No abstract available]" else first["abstract"],
            venue=first["venue"],
            doi=first["doi"],
            byline=first["byline"],
            keyword_lists=found["keyword_lists"],
            entity_lists=found["entity_lists"],
            author_id_list="" if self.vendor else first["author_ids"],
            retracted=retracted or is_retracted(*found["type"]),
            is_reinstated=not self.vendor and retracted is False,
        )
        if not self.header.columns("id paperid") or paper.id.startswith("https://openalex"):
            # pandas writes 8.0 in a column that has gaps.
            pmid = paper.id.removesuffix(".0")
            is_pmid = pmid.isdigit() and paper.id in [cells[at] for at in self.header.columns("pmid")]
            paper.id = vendor_id(paper.id) or (source_id("pmid", pmid) if is_pmid else paper.id)
        if self.vendor:
            self.adapt(paper, first["ids"], first["orcids"])
        return paper

    def main_date(self, cells: list[str]) -> str:
        """A date without a year in any other column is no error: Web of Science has months there."""
        return cells[self.columns["year"][0]] if self.columns["year"] else ""

    def adapt(self, paper: Paper, ids: str, orcids: str) -> None:
        """What is particular to one vendor's cells."""
        paper.markup = "html"
        paper.version = SECOND_HAND if paper.id.startswith("pmid:") else ""
        if self.vendor == "eid":
            paper.author_ids = [person_ids("scopus", number) for number in re.findall("[0-9]+", ids)]
        elif self.particular is OPENALEX and "openalex.org/" in ids:
            paper.byline, paper.authors = "", paper.byline.split("|")
            pairs = itertools.zip_longest(ids.split("|"), orcids.split("|"), fillvalue="")
            paper.author_ids = [
                person_ids("openalex", "" if link in MISSING else link, orcid) for link, orcid in pairs
            ]
        elif self.particular is EMBASE:
            paper.keyword_lists = [
                re.sub(f"{tagged.EMTREE_QUALIFIERS}(?:, |$)", ";", text) for text in paper.keyword_lists
            ]
        elif self.vendor in ("centralid", "longdbname", "plink"):
            paper.keyword_lists = [bare_headings(text.replace(" ;", ";")) for text in paper.keyword_lists]
        elif self.vendor == "itemdoi" and not re.search("[,;]", paper.byline):
            paper.byline = part_joined_names(paper.byline)

    def read(self, cells: list[str]) -> Iterator[Paper]:
        """Spreadsheets add rows of totals, units and notes."""
        if not (cells := grid.values(cells, self.header)):
            return
        paper = self.to_paper(cells)
        has_content = paper.title or paper.abstract or paper.keyword_lists or paper.entity_lists or paper.doi
        if has_content or (paper.id and (paper.year or paper.byline or paper.authors)):
            yield paper
        else:
            self.source.warn(f"skipped a row that is no paper: {squeeze(' '.join(cells))[:60]}")


def read_workbook(source: Source) -> Iterator[Paper]:
    """Sheets without a header hold notes or charts."""
    table = None
    for header, rows in grid.sheets(source, known_columns):
        if header:
            table = Table(source, header)
            for source.position, cells in rows:
                yield from table.read(cells)
    if not table:
        raise LoadError(f"found no header. {HEADER_HINT}")


def read_table(source: Source) -> Iterator[Paper | CleanFields]:
    header = grid.find_header(source.head, known_columns)
    if not header:
        raise LoadError(f"found no header. {HEADER_HINT}")
    table = Table(source, header)
    clean_line = table.clean_line_pattern()
    lines = grid.lines_below(source, header)
    for source.position, line in lines:
        if clean_line and (clean := clean_line.fullmatch(line)):
            yield clean.group(*FIELDS)
        else:
            yield from table.read(grid.split_row(line, lines, header))
