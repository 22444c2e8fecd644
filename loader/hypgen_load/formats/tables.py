"""CSV and TSV, which include the exports of Scopus and Web of Science."""

import ast
import csv
import itertools
import re
from collections.abc import Iterator
from dataclasses import dataclass

from hypgen_load import LoadError
from hypgen_load.formats import tagged
from hypgen_load.paper import ID_SOURCES, YEAR_DIGITS, Paper, source_id, split_terms, squeeze, vendor_id
from hypgen_load.source import Source
from hypgen_load.staging import FIELDS, LONGEST_ID, CleanFields

HEADER_HINT = (
    "A table needs a header row that names some of id, year, title, abstract, authors, keywords and entities."
)
HEADER_LINES = 100
LONGEST_FIELD = 32 << 20

# The headings that each field may come from, best first.
HEADINGS = {
    "id": ("id", "paper id", "eid", "ut (unique wos id)", "pmid"),
    "year": ("year", "publication year", "pub year", "date", "publication date", "published"),
    "title": ("title", "article title", "document title"),
    "abstract": ("abstract", "abstract note"),
    "byline": ("author full names", "authors", "author", "author names"),
    "keywords": (
        "keywords",
        "author keywords",
        "index keywords",
        "keywords plus",
        "mesh terms",
        "manual tags",
    ),
    "entities": ("entities",),
    "venue": ("venue", "source title", "journal", "publication title", "journal/book"),
    "doi": ("doi",),
}

# What R, pandas, spreadsheets and databases write in an empty cell.
MISSING = ("NA", "NaN", "nan", "None", "NULL", "null", "N/A", "#N/A", r"\N")

# Fields that need no cleaning. STOP stands for the delimiter, where the field has no quotes.
CLEAN_TERM = r'[^\s";|\[{STOP]++(?: [^\s";|STOP]++)*+'
CLEAN = {
    "id": rf'(?!(?:{"|".join(ID_SOURCES)}):)[^\s"STOP]{{1,{LONGEST_ID}}}+',
    "year": YEAR_DIGITS,
    "keywords": f"(?:{CLEAN_TERM}(?:; {CLEAN_TERM})*+)?",
    "entities": f"(?:{CLEAN_TERM}(?:; {CLEAN_TERM})*+)?",
    "doi": r"(?:10\.[0-9]{1,30}/[a-z0-9./_():-]{1,400}+)?",
}

OPEN_QUOTE = re.compile(r'"[^"]*')
QUOTATION = re.compile(r'"(?:[^"]|"")*+"(?!\s*$)')

csv.field_size_limit(LONGEST_FIELD)


@dataclass
class Header:
    line: int
    delimiter: str
    cells: list[str]

    def __post_init__(self) -> None:
        self.names = [squeeze(cell.lower().replace("_", " ")) for cell in self.cells]
        self.columns = {
            field: [self.names.index(heading) for heading in headings if heading in self.names]
            for field, headings in HEADINGS.items()
        }
        self.is_web_of_science = {"pt", "ti"} <= set(self.names)

    @property
    def format(self) -> str:
        if self.is_web_of_science:
            return "wos-tab"
        if {"source title", "eid"} <= set(self.names):
            return "scopus-csv"
        return "tsv" if self.delimiter == "\t" else "csv"

    def known_columns(self) -> int:
        if self.is_web_of_science:
            return len(HEADINGS)
        has_content = any(self.columns[field] for field in ("title", "abstract", "keywords", "entities"))
        return sum(map(bool, self.columns.values())) if has_content else 0


def find_header(head: str) -> Header | None:
    """The line, and the delimiter, that give the most known columns. Titles and notes may stand above it."""
    lines = head.split("\n", HEADER_LINES)[:HEADER_LINES]
    headers = [
        Header(number, delimiter, next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), []))
        for number, line in enumerate(lines, 1)
        if len(line) < 1 << 16 and re.search(r"title|abstract|keywords|entities|\bTI\b", line, re.IGNORECASE)
        for delimiter in ",\t;|"
    ]
    best = max(headers, key=Header.known_columns, default=None)
    return best if best and best.known_columns() >= 2 else None


def clean_line_pattern(header: Header) -> re.Pattern[str] | None:
    """Matches the lines that can go to the server as they are, which is several times faster than via csv."""
    columns = header.columns
    if not columns["year"] or "id" not in header.names or any(len(found) > 1 for found in columns.values()):
        return None
    fields = {found[0]: field for field, found in columns.items() if found}
    stop = re.escape(header.delimiter)
    blank = " \t".replace(header.delimiter, "")
    cells = []
    for column in range(len(header.cells)):
        field = fields.get(column, "")
        quoted, bare = r'[^"]*+(?:""[^"]*+)*+', rf'[^"\n{stop}]*+'
        if field in CLEAN:
            quoted, bare = CLEAN[field].replace("STOP", ""), CLEAN[field].replace("STOP", stop)
        # Brackets and braces may open a list.
        opening = r"(?![\[{])" if field == "byline" else ""
        opening += rf'(?!(?:{"|".join(map(re.escape, MISSING))})(?![^"\n{stop}]))'
        quoted = rf'(?<=")(?![ \t]){quoted}(?<![ \t])(?=")'
        bare = rf'(?<!")(?![{blank}]){bare}(?<![{blank}])(?!")'
        group = f"?P<{field}>" if field else "?:"
        cells.append(rf'"?+{opening}({group}{quoted}|{bare})"?+')
    absent = "".join(f"(?P<{field}>)" for field in FIELDS if field not in fields.values())
    return re.compile(stop.join(cells) + absent + r"\n?")


def split_row(line: str, rest: Iterator[tuple[int, str]], header: Header) -> list[str]:
    """Takes further lines from `rest` while a quote is open."""
    if header.delimiter == "\t":
        # Most programs that write tabs quote nothing, even if a title starts with a quotation.
        cells = line.rstrip("\n").split("\t")
        if header.is_web_of_science and cells[len(header.cells) :] == [""]:
            cells.pop()
        if len(cells) == len(header.cells) and (
            '"' not in line or any(map(QUOTATION.match, cells)) or any(map(OPEN_QUOTE.fullmatch, cells[:-1]))
        ):
            return cells
    lines = itertools.chain([line], (text for _, text in rest))
    try:
        return next(csv.reader(lines, delimiter=header.delimiter, skipinitialspace=True, strict=True), [])
    except csv.Error as error:
        raise LoadError(f'{error}: close each quote, and write a quote inside one as ""') from None


def listed_items(cell: str) -> list[str] | None:
    """Reads a list as JSON, pandas or PostgreSQL writes it."""
    if re.fullmatch(r"""\[\s*(["'].*["'],?\s*)?\]""", cell, re.DOTALL):
        try:
            return [squeeze(str(item)) for item in ast.literal_eval(cell)]
        except (SyntaxError, ValueError):
            raise LoadError(f"cannot read the list {cell[:60]}: put ; between its items instead") from None
    if re.fullmatch(r'\{(?:"(?:[^"\\]|\\.)*+"|[^{}"\\])*+\}', cell):
        return [item for item in next(csv.reader([cell[1:-1]], escapechar="\\"), []) if item != "NULL"]
    return None


def cell_terms(cell: str) -> list[str]:
    items = listed_items(cell)
    return split_terms(cell) if items is None else items


def row_to_paper(cells: list[str], header: Header) -> Paper:
    if header.is_web_of_science:
        row = dict(zip(header.names, cells, strict=False))
        return tagged.web_of_science_paper(lambda tag: row.get(tag.lower(), ""))

    def first(field: str) -> str:
        return next((cells[column] for column in header.columns[field] if cells[column]), "")

    def terms(field: str) -> list[str]:
        return [term for column in header.columns[field] for term in cell_terms(cells[column])]

    paper = Paper(first("id"), first("year"), first("title"), first("abstract"), first("byline"))
    paper.keywords, paper.entities, paper.venue, paper.doi = (
        terms("keywords"),
        terms("entities"),
        first("venue"),
        first("doi"),
    )
    if (names := listed_items(paper.byline)) is not None:
        paper.byline, paper.authors = "", names
    if paper.abstract == "[No abstract available]":
        paper.abstract = ""
    if not {"id", "paper id"} & set(header.names):
        paper.id = vendor_id(paper.id) or (source_id("pmid", paper.id) if paper.id.isdigit() else paper.id)
    return paper


def is_paper(paper: Paper) -> bool:
    """Spreadsheets add rows of totals, units and notes."""
    has_content = paper.title or paper.abstract or paper.keywords or paper.entities or paper.doi
    return bool(has_content or (paper.id and (paper.year or paper.byline or paper.authors)))


def check_header(source: Source, header: Header) -> None:
    source.position = header.line
    for column in itertools.chain(*header.columns.values()):
        if header.names.count(header.names[column]) > 1:
            raise LoadError(f'two columns are named "{header.cells[column]}": rename one')
    for field, name in (("year", "year"), ("byline", "authors")):
        if not header.columns[field] and not header.is_web_of_science:
            source.warn(f'no column is named "{name}", and predictions need it')


def read_table(source: Source) -> Iterator[Paper | CleanFields]:
    header = find_header(source.head)
    if not header:
        raise LoadError(f"found no header. {HEADER_HINT}")
    check_header(source, header)
    clean_line = clean_line_pattern(header)
    width = max(column for column, name in enumerate(header.names, 1) if name)
    lines = itertools.islice(source.lines(), header.line, None)
    for source.position, line in lines:
        if clean_line and (clean := clean_line.fullmatch(line)):
            yield clean.group(*FIELDS)
            continue
        cells = [cell.strip() for cell in split_row(line, lines, header)]
        if not any(cells) or cells == [cell.strip() for cell in header.cells]:
            continue
        if not width <= len(cells) <= len(header.cells) + header.is_web_of_science:
            raise LoadError(
                f"the row has {len(cells)} fields, but the header has {len(header.cells)}: "
                f"quote any value that holds {header.delimiter!r} or a line break"
            )
        paper = row_to_paper(["" if cell in MISSING else cell for cell in cells], header)
        if is_paper(paper):
            yield paper
        else:
            source.warn(f"skipped a row that is no paper: {squeeze(' '.join(cells))[:60]}")
