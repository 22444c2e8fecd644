"""Merges the staged records of all files with the table, in a number of statements that is fixed.

A paper has a record under each of its ids, and its row is made from those alone, so their order does not
matter. A table beside the papers keeps what a row cannot: versions, and the records of a paper that has
several. Most records are `plain`, new and alone, and are only inserted. For the `touched` rest, stored and
staged records go into a `history`, which fields.sql folds first by id and then by paper.
"""

import pkgutil
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from psycopg import Cursor

from hypgen_load import LoadError, matching, say
from hypgen_load.corrections import COMPARED, Description, is_correction
from hypgen_load.paper import ID_SOURCES, OWN, SECOND_HAND
from hypgen_load.staging import Connection
from hypgen_load.table import FIELDS, KEPT_COLUMNS, OPTIONAL_COLUMNS, Relation, if_allowed


def read_statements(script: str) -> dict[str, str]:
    sections = re.split(r"-- name: (\w+)\n", (pkgutil.get_data(__name__, script) or b"").decode())
    return dict(zip(sections[1::2], sections[2::2], strict=True))


STATEMENTS = read_statements("fields.sql") | read_statements("matching.sql") | read_statements("merge.sql")
PLACEHOLDER = re.compile(r"\{(?:([a-z_]+)|each:(\w+):([^}]*))\}")


@dataclass
class StagedFile:
    name: str
    format: str
    unit: str
    records: int

    def place(self, position: int) -> str:
        return f"{self.name}, {self.unit} {position}"


@dataclass
class Changes:
    """Rows, by the number of the file that caused them."""

    added: Counter[int]
    updated: Counter[int]


class Merger:
    def __init__(self, connection: Connection, table: Relation, files: dict[int, StagedFile]) -> None:
        self.connection = connection
        self.table = table
        self.files = files
        self.kept = Relation(connection, [*table.parts[:-1], f"hypgen_ids_of_{table.parts[-1]}"])
        self.reads_kept = table.exists and self.kept.is_readable()
        self.lists = {"fields": [*FIELDS], "compared": [*COMPARED]}
        self.parts = {
            "table": table.name,
            "papers": table.shaped({"id": "text"} | FIELDS, table.exists),
            "kept_name": self.kept.name,
            "kept": self.kept.shaped(KEPT_COLUMNS, self.reads_kept),
            "id_sources": f"ARRAY{list(ID_SOURCES)}",
            "second_hand": SECOND_HAND,
        }

    def text(self, name: str, **parts: str) -> str:
        def filled(found: re.Match[str]) -> str:
            if part := found[1]:
                return parts.get(part) or self.parts.get(part) or self.text(part)
            return ", ".join(found[3].replace("@", item) for item in self.lists[found[2]])

        return PLACEHOLDER.sub(filled, STATEMENTS[name])

    def run(self, name: str, **parts: str) -> Cursor[tuple[Any, ...]]:
        return self.connection.execute(self.text(name, **parts).encode())

    def count(self, name: str) -> Counter[int]:
        return Counter({row[0]: row[1] for row in self.run(name)})

    def stream(self, name: str, **parts: str) -> Iterator[tuple[Any, ...]]:
        with self.connection.cursor(name) as cursor:
            cursor.itersize = 1000
            yield from cursor.execute(self.text(name, **parts).encode())

    def merge(self) -> Changes:
        self.run("define_fields")
        self.run("prepare")
        self.look_up_ids()
        self.check_repeated_ids()
        if self.run("part_shared_dois").rowcount:
            self.run("drop_outline")
            self.look_up_ids()
        if self.run("any_new_id").rowcount:
            self.match()
        self.run("touch")
        self.run("gather")
        self.check_reused_ids()
        self.run("combine")
        changes = self.write()
        self.keep_records()
        return changes

    def look_up_ids(self) -> None:
        self.run("outline")
        self.run("recall", ids=self.text("incoming_papers"))

    def check_repeated_ids(self) -> None:
        for number, position, first, paper_id in self.run("clash_in_file"):
            file = self.files[number]
            clash = f'the id "{paper_id}" also names a different paper at {file.unit} {first}'
            raise LoadError(f"{file.place(position)}: {clash}")

    def check_reused_ids(self) -> None:
        width = len(Description._fields)
        for number, position, paper_id, *values in self.stream("reused_ids"):
            old = Description(*values[:width])
            if not is_correction(old, Description(*values[width:])):
                raise LoadError(
                    f'{self.files[number].place(position)}: the id "{paper_id}" already names a different '
                    f'paper, "{old}": give each paper its own id, remove the id column, '
                    "or delete that row first"
                )
        for number, position, record_id, paper_id in self.run("own_ids_joined"):
            place = self.files[number].place(position)
            say(f'{place}: "{record_id}" has the DOI and title of the row "{paper_id}", and joins it')

    def match(self) -> None:
        """More papers from the only source need no keys, which take longer than all the rest."""
        sources = {source for [source] in self.run("sources")}
        is_one_file = len(self.files) == 1 and not self.table.exists
        if len(sources) == 1 and (is_one_file or not sources & {OWN, "doi", "hash"}) and sources != {"s2"}:
            return
        self.run("describe_members", condition="doi IS NOT NULL" if sources == {OWN} else "true")
        clusters = matching.Clusters()
        for keys, overlooked in matching.KEYS.items():
            if sources != {OWN} or OWN in overlooked:
                clusters.add(self.stream("candidates", keys=self.text(keys)), overlooked)
        with self.connection.cursor().copy("COPY pg_temp.touched FROM STDIN") as copy:
            for row in clusters.papers():
                copy.write_row(row)
        self.run("analyze_touched")
        self.run("recall", ids=self.text("touched_papers"))

    def write(self) -> Changes:
        self.lists["written"] = [
            name for name in FIELDS if name not in OPTIONAL_COLUMNS or self.provide(name)
        ]
        changes = Changes(self.count("count_added"), self.count("update") if self.table.exists else Counter())
        self.run("insert" if self.table.exists else "create")
        return changes

    def provide(self, column: str) -> bool:
        """Adds it only once a record needs it, since readers then wait. Returns whether it can be written."""
        if self.table.has(column, FIELDS[column]):
            return True
        if not self.run("needs_column", column=column).rowcount:
            return False
        with if_allowed(self.connection, f'add the column "{column}"', "so its values cannot be kept"):
            if self.table.exists:
                self.run("add_column", column=column, type=FIELDS[column])
            return True
        if column == "retracted":
            raise LoadError(
                "retracted papers would count. Have the owner run this first:\n"
                f"  {self.text('add_column', column=column, type=FIELDS[column]).strip()}"
            )
        return False

    def keep_records(self) -> None:
        if not self.kept.exists and not self.run("any_to_keep").rowcount:
            return
        loss = "so later loads will not know these papers' versions, nor what each source gave"
        with if_allowed(self.connection, f"use {self.kept.name}", loss):
            if not self.kept.exists:
                self.run("create_kept")
            if not self.kept.has("record", "jsonb"):
                self.run("complete_kept")
            self.run("forget" if self.table.exists else "forget_all")
            self.run("keep")
