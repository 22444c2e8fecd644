"""Dictionaries as people keep them: a row for each alias, a row for each entity, or a name a line."""

import csv
import re
from collections.abc import Iterator
from typing import NamedTuple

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
TITLE_LINES = 5

# Not the commas of "1,3-butadiene" or "N,N-dimethylformamide".
LIST_COMMA = re.compile(r",\s+|(?<=\w{3}),(?=[^\W\d])")
BETWEEN_CELLS = re.compile(r'[;|]|(?<=\w{3}),(?![\s\d])|",')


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


def is_symbol(name: str) -> bool:
    """As NO and CAT are, which must not be found in the words no and cat."""
    return len(name) < 5 and sum(letter.isupper() for letter in name) > 1


def own_name(entity: str, kind: str = "", case_sensitive: bool | None = None) -> Entry:
    return Entry(entity, "", kind, True if case_sensitive is None and is_symbol(entity) else case_sensitive)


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
            if cells[at]
        ]
        # A merged cell of a spreadsheet has its value only in its first row.
        name = squeeze(cells[entity]) or (name if lists else "")
        if not name:
            source.warn(f"skipped a row that names no entity: {squeeze(' '.join(cells))[:60]}")
            continue
        kind = squeeze(cells[kinds[0]]) if kinds else ""
        case_sensitive = grid.read_flag(cells[cases[0]]) if cases else None
        yield from (Entry(name, text, kind, case_sensitive) for text in lists)
        if not lists or (is_row_an_entity and is_symbol(name)):
            yield own_name(name, kind, case_sensitive)


def read_list(source: Source, rows: Rows) -> Iterator[Entry]:
    """Without a header, the first cell is the entity and the others are its aliases."""
    entries: list[Entry] = []
    starts_block = True
    for source.position, given in rows:
        name, *aliases = [text for cell in given if (text := squeeze(cell))] or [""]
        is_heading = (
            starts_block and source.position <= TITLE_LINES and matching([grid.heading_key(name)], "entity")
        )
        starts_block = not name or name.startswith(("#", grid.FENCE))
        if is_heading:
            entries.clear()
        elif not starts_block and name not in grid.MISSING:
            entries += [Entry(name, text) for text in aliases] or [own_name(name)]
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


def read_entries(source: Source) -> Iterator[Entry]:
    if grid.is_workbook(source):
        yield from read_workbook(source)
    elif source.head.count("\0") > len(source.head) // 4:
        raise source.wrong_encoding()
    elif (header := grid.find_header(source.head, known_columns)) and is_header(header, source.head):
        lines = grid.lines_below(source, header)
        rows = ((source.position, grid.split_row(line, lines, header)) for source.position, line in lines)
        yield from read_table(source, header, rows)
    else:
        yield from read_list(source, listed_rows(source))
