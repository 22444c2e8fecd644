"""Rows of cells under a header, from delimited text or a workbook."""

import csv
import importlib
import itertools
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from hypgen_load import LoadError
from hypgen_load.source import Source

HEADER_LINES = 100
LONGEST_HEADER = 1 << 16
LONGEST_FIELD = 32 << 20

# What R, pandas, spreadsheets and databases write in an empty cell.
MISSING = ("NA", "NaN", "nan", "None", "NULL", "null", "N/A", "#N/A", r"\N")

YES = ("true", "t", "yes", "y", "1", "on", "x", "✓", "sensitive", "wahr", "vrai", "ja", "oui")
NO = ("false", "f", "no", "n", "0", "off", "insensitive", "falsch", "faux", "nein", "non")

# What is left of a table that was copied out of Markdown.
FENCE = "```"

OPEN_QUOTE = re.compile(r'"[^"]*')
QUOTATION = re.compile(r'"(?:[^"]|"")*+"(?!\s*$)')

csv.field_size_limit(LONGEST_FIELD)

Lines = Iterator[tuple[int, str]]
Rows = Iterator[tuple[int, list[str]]]
# How many of these headings are known, or 0 if they make no header.
Score = Callable[[list[str]], int]


def heading_key(cell: str) -> str:
    """The same for "Author(s)" and "AUTHORS"."""
    return re.sub(r"[\W_]+", "", cell.lower())


@dataclass
class Header:
    line: int
    cells: list[str]
    delimiter: str = ""
    # Web of Science ends each row, but not the header, with a tab.
    has_spare_cell: bool = False

    def __post_init__(self) -> None:
        self.cells = [cell.strip() for cell in self.cells]
        self.names = list(map(heading_key, self.cells))
        self.width = max((column for column, cell in enumerate(self.cells, 1) if cell), default=0)

    def columns(self, headings: str) -> list[int]:
        """Where these headings stand, in their order."""
        return [self.names.index(name) for name in headings.split() if name in self.names]

    def check_distinct(self, columns: list[int]) -> None:
        for column in columns:
            if self.names.count(self.names[column]) > 1:
                raise LoadError(f'two columns are named "{self.cells[column]}": rename one')


def best_header(headers: list[Header], score: Score) -> Header | None:
    """Titles and notes may stand above it."""
    best = max(headers, key=lambda header: score(header.names), default=None)
    return best if best and score(best.names) else None


def find_header(head: str, score: Score) -> Header | None:
    """The line, and the delimiter, that give the most known columns."""
    lines = head.split("\n", HEADER_LINES)[:HEADER_LINES]
    headers = [
        Header(number, next(csv.reader([line], delimiter=delimiter, skipinitialspace=True)), delimiter)
        for number, line in enumerate(lines, 1)
        for delimiter in ",\t;|"
        if delimiter in line and len(line) < LONGEST_HEADER
    ]
    return best_header(headers, score)


def split_carelessly_quoted(line: str, delimiter: str) -> list[str]:
    """IEEE Xplore does not double the quotes inside a field, so only a delimiter after one ends the field."""
    stop = re.escape(delimiter)
    cell = re.compile(rf'"(.*?)"{stop}(?! )|([^"{stop}]*){stop}')
    line, cells, at = line.rstrip() + delimiter, [], 0
    while found := cell.match(line, at):
        cells.append(found[1] or found[2] or "")
        at = found.end()
    return cells if at == len(line) else []


def split_row(line: str, rest: Lines, header: Header) -> list[str]:
    """Takes further lines from `rest` while a quote is open."""
    if line.strip() == FENCE:
        return []
    if header.delimiter == "\t":
        # Most programs that write tabs quote nothing, even if a title starts with a quotation.
        cells = line.rstrip("\n").split("\t")
        if header.has_spare_cell and cells[len(header.cells) :] == [""]:
            cells.pop()
        if len(cells) == len(header.cells) and (
            '"' not in line or any(map(QUOTATION.match, cells)) or any(map(OPEN_QUOTE.fullmatch, cells[:-1]))
        ):
            return cells
    lines = itertools.chain([line], (text for _, text in rest))
    reader = csv.reader(lines, delimiter=header.delimiter, skipinitialspace=True, strict=True)
    try:
        cells = next(reader, [])
    except csv.Error as error:
        cells = split_carelessly_quoted(line, header.delimiter) if reader.line_num == 1 else []
        if len(cells) != len(header.cells):
            raise LoadError(f'{error}: close each quote, and write a quote inside one as ""') from None
    if "".join(cells).strip() and not header.width <= len(cells) <= len(header.cells) + header.has_spare_cell:
        raise LoadError(
            f"the row has {len(cells)} fields, but the header has {len(header.cells)}: "
            f"quote any value that holds {header.delimiter!r} or a line break"
        )
    return cells


def values(cells: list[str], header: Header) -> list[str]:
    """One for each column, or none at all for an empty row or a repeated header."""
    cells = [cell.strip() for cell in cells] + [""] * (len(header.cells) - len(cells))
    if not any(cells) or cells == header.cells:
        return []
    return ["" if cell in MISSING else cell for cell in cells]


def read_flag(cell: str) -> bool | None:
    word = cell.lower().removesuffix(".0")
    if word in YES + NO:
        return word in YES
    if word not in ("", "-"):
        raise LoadError(f'cannot read "{cell[:60]}" as yes or no')
    return None


def lines_below(source: Source, header: Header) -> Lines:
    return itertools.islice(source.lines(), header.line, None)


def is_workbook(source: Source) -> bool:
    return source.head.startswith("PK\3\4")


def sheets(source: Source, score: Score) -> Iterator[tuple[Header | None, Rows]]:
    """Each sheet's header and the rows below it, or else all its rows."""
    for rows in importlib.import_module("hypgen_load.formats.workbook").read_sheets(source):
        top = list(itertools.islice(rows, HEADER_LINES))
        header = best_header([Header(*row) for row in top], score)
        yield header, itertools.chain(top[header.line if header else 0 :], rows)
