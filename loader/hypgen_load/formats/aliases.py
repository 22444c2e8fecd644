"""Dictionaries as people keep them: a row for each alias, a row for each entity, a name a line, or JSON."""

import csv
import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from hypgen_load import LoadError
from hypgen_load.formats import grid
from hypgen_load.formats.grid import Header, Rows
from hypgen_load.paper import squeeze
from hypgen_load.source import Source

SUBJECT = "(entity|drug|compound|chemical|substance|material|gene|protein|disease|concept|descriptor)"
NAME = "(name|term|label|symbol)"

# For each field, the patterns of its headings, best first.
HEADINGS = {
    "entity": (
        f"entity(name)?|entities|(canonical|preferred|pref|standard|main|primary|generic){SUBJECT}?{NAME}?",
        f"(approved|official|common)?{SUBJECT}?{NAME}s?|{SUBJECT}s?|formula",
    ),
    "alias": (
        r"\w*(alias(es)?|synonyms?|abbreviations?|acronyms?|variants?)(name|symbol)?s?[0-9]*",
        f"((other|alt|alternate|alternative|brand|trade|entry|previous){NAME}s?|aka|alsoknownas)[0-9]*",
    ),
    "kind": (f"({SUBJECT}|semantic)?(kind|type|category|class)|group",),
    "case_sensitive": ("(is)?casesensitive|casesensitivity|matchcase|exactcase|case",),
}
HINT = "a header row that names the columns entity and alias, and optionally kind and case_sensitive"
JSON_HINT = "give each entity a list of aliases, or list objects with the keys entity and aliases"
TITLE_LINES = 5
# A corpus takes a name of this length for an alias of itself.
SHORTEST_IMPLIED = 5

# Not the commas of "1,3-butadiene" or "N,N-dimethylformamide".
LIST_COMMA = re.compile(r",\s+|(?<=\w{3}),(?=[^\W\d])")
BETWEEN_CELLS = re.compile(r'[;|]|(?<=\w{3}),(?![\s\d])|",|, .*, |: | =>? ')
BULLET = re.compile(r"^([-*•]|[0-9]+[.)]) ")
NOTE = re.compile(r"^[ \t]*(```|//|/\*|#).*", re.MULTILINE)
JSON = re.compile(r'\s*(\{\s*"|\[\s*["{\[])')


class Entry(NamedTuple):
    entity: str
    # A whole list. An empty one stands for the entity's name.
    aliases: str = ""
    kind: str = ""
    case_sensitive: bool | None = None


def matching(names: list[str], field: str) -> list[int]:
    found = (
        at for pattern in HEADINGS[field] for at, name in enumerate(names) if re.fullmatch(pattern, name)
    )
    return list(dict.fromkeys(found))


def known_columns(names: list[str]) -> int:
    known = [field for field in HEADINGS if matching(names, field)]
    return len(known) if {"entity", "alias"} & set(known) else 0


def read_table(source: Source, header: Header, rows: Rows) -> Iterator[Entry]:
    source.position = header.line
    entities, aliases, kinds, cases = (matching(header.names, field) for field in HEADINGS)
    others = [at for at, name in enumerate(header.names) if name and at not in aliases + kinds + cases]
    if not others:
        raise LoadError(f"no column names the entities: give the file {HINT}")
    entity = (entities or others)[0]
    header.check_distinct([entity, *kinds[:1], *cases[:1]])
    aliases += [at for at in entities[1:] if re.search(f"{NAME}$", header.names[at])]
    has_lists = {at: bool(re.search("(aliase|[^a]|[^i]a)s$", header.names[at])) for at in aliases}
    is_row_an_entity = len(aliases) > 1 or any(has_lists.values())
    name = ""
    for source.position, given in rows:
        if not (cells := grid.values(given, header)):
            continue
        lists = [
            LIST_COMMA.sub(";", cells[at])
            if has_lists[at] and not re.search(r"^[\[{]|[;|\n]", cells[at])
            else cells[at]
            for at in aliases
            if cells[at].strip("-–—")
        ]
        # A merged cell of a spreadsheet has its value only in its first row.
        name = squeeze(cells[entity]) or (name if lists else "")
        if not name:
            source.warn(f"skipped a row that names no entity: {squeeze(' '.join(cells))[:60]}")
            continue
        kind = squeeze(cells[kinds[0]]) if kinds else ""
        case_sensitive = grid.read_flag(cells[cases[0]]) if cases else None
        yield from (Entry(name, text, kind, case_sensitive) for text in lists)
        if not lists or (is_row_an_entity and len(name) < SHORTEST_IMPLIED):
            yield Entry(name, "", kind, case_sensitive)


def read_list(source: Source, rows: Rows) -> Iterator[Entry]:
    """Without a header, the first cell is the entity and the others are its aliases."""
    entries: list[Entry] = []
    starts_block = True
    for source.position, given in rows:
        name, *aliases = [text for cell in given if (text := BULLET.sub("", squeeze(cell)))] or [""]
        is_heading = (
            starts_block and source.position <= TITLE_LINES and matching([grid.heading_key(name)], "entity")
        )
        starts_block = not name or name.startswith(("#", grid.FENCE))
        if is_heading:
            entries.clear()
        elif not starts_block and name not in grid.MISSING:
            entries += [Entry(name, text) for text in aliases] or [Entry(name)]
    if 2 * sum(bool(BETWEEN_CELLS.search(entry.entity)) for entry in entries) > len(entries):
        source.position = 0
        raise LoadError(f"the lines seem to hold several columns: add {HINT}")
    yield from entries


def listed_rows(source: Source) -> Rows:
    """Names hold commas, so only tabs part the cells. A spreadsheet puts such a name in quotes."""
    for number, line in source.lines():
        is_quoted = re.fullmatch(r'"([^"]|"")*+"\s*', line)
        yield number, next(csv.reader([line])) if is_quoted else line.split("\t")


def is_header(header: Header, head: str) -> bool:
    """A list may well hold a name such as "Protein, Dietary"."""
    above = head.split("\n", header.line)[: header.line - 1]
    starts_block = not above or not above[-1].strip(" ,;\t") or above[-1].startswith("#")
    return known_columns(header.names) > 1 or (starts_block and header.line <= TITLE_LINES)


def read_workbook(source: Source) -> Iterator[Entry]:
    """Beside a table, a sheet without a header holds notes. Otherwise the first sheet is a list."""
    lists, has_table = [], False
    for header, rows in grid.sheets(source, lambda names: known_columns(names) if len(names) > 1 else 0):
        if header:
            has_table = True
            yield from read_table(source, header, rows)
        else:
            lists.append(list(rows))
    if lists and not has_table:
        yield from read_list(source, iter(lists[0]))


def json_cell(value: Any) -> str:
    if any(isinstance(item, list | dict) for item in (value if isinstance(value, list) else [value])):
        raise LoadError(JSON_HINT)
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def read_json(source: Source) -> Iterator[Entry]:
    """Names, rows, or an object that gives each entity its aliases."""
    source.unit = "record"
    text = NOTE.sub("", "".join(line for _, line in source.lines()))
    try:
        value = json.loads("[" + re.sub(r"\}\s*\n\{", "},{", text) + "]")
    except (ValueError, RecursionError) as error:
        raise LoadError(f"bad JSON: {error}") from None
    rows = value[0] if isinstance(value[0], list) else value
    if len(value) == 1 and isinstance(value[0], dict):
        rows = [
            {"entity": name} | (given if isinstance(given, dict) else {"aliases": given})
            for name, given in value[0].items()
        ]
    rows = [{"entity": row} if isinstance(row, str) else row for row in rows]
    if not all(isinstance(row, dict) for row in rows):
        raise LoadError(JSON_HINT)
    header = Header(0, list(dict.fromkeys(key for row in rows for key in row)))
    cells = ([json_cell(row.get(key)) for key in header.cells] for row in rows)
    return read_table(source, header, enumerate(cells, 1))


def read_entries(source: Source) -> Iterator[Entry]:
    if grid.is_workbook(source):
        yield from read_workbook(source)
    elif source.head.count("\0") > len(source.head) // 4:
        raise source.wrong_encoding()
    elif JSON.match(NOTE.sub("", source.head)):
        yield from read_json(source)
    elif (header := grid.find_header(source.head, known_columns)) and is_header(header, source.head):
        lines = grid.lines_below(source, header)
        rows = ((source.position, grid.split_row(line, lines, header)) for source.position, line in lines)
        yield from read_table(source, header, rows)
    else:
        yield from read_list(source, listed_rows(source))
