"""Decides which staged records are papers that the table already has, and adds the others.

A file is merged in batches, one for each source of ids. Within a batch, different ids are different papers.
Each record pairs with at most one row, and each row with one record: by id, then by DOI, then by title.
A row takes one id from each source, so a table beside it keeps the ids that it has taken.
"""

import pkgutil
import re
from typing import Any

from psycopg import Cursor, errors, sql

from hypgen_load import LoadError, say, staging
from hypgen_load.paper import ID_SOURCES, OWN
from hypgen_load.source import Source
from hypgen_load.staging import Connection

SECTIONS = re.split(r"-- name: (\w+)\n", (pkgutil.get_data(__name__, "merge.sql") or b"").decode())
STATEMENTS = dict(zip(SECTIONS[1::2], SECTIONS[2::2], strict=True))

LATEST = "(array_agg({0} ORDER BY position DESC) FILTER (WHERE {0} IS NOT NULL))[1]"
TITLE_KEY = "pg_temp.title_key(title, year, authors, venue)"


class Merger:
    def __init__(self, connection: Connection, name: list[str], table_exists: bool) -> None:
        self.connection = connection
        self.table = sql.Identifier(*name).as_string(connection)
        self.other_ids = sql.Identifier(*name[:-1], f"hypgen_ids_of_{name[-1]}").as_string(connection)
        self.has_new_ids = False
        self.table_exists = table_exists
        self.id_source = OWN
        # The table `known` indexes the papers by DOI and title, and catches up when a batch needs it.
        self.knows_table = False
        connection.execute(staging.CREATE)
        self.run("prepare")

    def text(self, name: str, **parts: str) -> str:
        parts |= {"table": self.table, "other_ids": self.other_ids}
        parts |= {"source": self.id_source, "id_sources": "|".join(ID_SOURCES)}
        return re.sub(r"\{(\w+)\}", lambda part: parts[part[1]], STATEMENTS[name])

    def run(self, name: str, **parts: str) -> Cursor[tuple[Any, ...]]:
        return self.connection.execute(self.text(name, **parts).encode())

    def merge(self, source: Source) -> tuple[int, int]:
        """Returns how many rows were added, and how many changed."""
        batches = {name: (records, ids) for name, records, ids in self.run("count_ids")}
        if any(records > ids for records, ids in batches.values()):
            self.join_repeated_ids(source)
        added = changed = 0
        for id_source in [name for name in (OWN, *ID_SOURCES) if name in batches] or [OWN]:
            self.id_source = id_source
            if not self.table_exists:
                added += self.run("create").rowcount
                self.table_exists = True
                continue
            self.run("start_batch")
            if batches and self.run("any_paper").rowcount and self.match(source, batches[id_source][1]):
                changed += self.run("update", merged_fields=self.text("merged_fields")).rowcount
            added += self.run("insert").rowcount
            if self.knows_table:
                self.run("touch")
        return added, changed

    def join_repeated_ids(self, source: Source) -> None:
        for position, first, paper_id, id_source in self.run("clashes_in_file"):
            source.position, earlier = position, f"{source.unit} {first}"
            if id_source == OWN:
                raise LoadError(f'the id "{paper_id}" also names a different paper at {earlier}')
            source.warn(f"joined with {earlier}, which has another title but the same {paper_id}")
        source.position = 0
        self.run("join_repeated", latest_fields=", ".join(map(LATEST.format, staging.FIELDS[1:])))

    def match(self, source: Source, ids: int) -> int:
        """Returns how many records paired with a row."""
        self.run("analyze")
        matched = self.pair("match_by_id")
        if matched < ids and self.run("may_match_by_key").rowcount:
            self.know_table()
            matched += self.pair("match_by_other_id")
            matched += self.pair("match_by_key", key="doi", record_key="doi", kin=OWN)
            matched += self.pair("match_by_key", key="title_key", record_key=TITLE_KEY, kin="hash")
            self.has_new_ids |= self.run("note_other_ids").rowcount > 0
        if matched and self.id_source == OWN:
            self.check_own_ids(source)
        return matched

    def pair(self, name: str, **parts: str) -> int:
        pairs = self.run(name, **parts).rowcount
        self.run("analyze_matches")
        return pairs

    def check_own_ids(self, source: Source) -> None:
        """Two files that both number their rows from 1 must not overwrite each other."""
        if clash := self.run("clash_in_table").fetchone():
            source.position, paper_id, title = clash
            raise LoadError(
                f'the id "{paper_id}" already names a different paper, "{title[:60]}": '
                "give each paper its own id, remove the id column, or delete that row first"
            )
        for position, record_id, paper_id in self.run("own_ids_joined"):
            source.position = position
            source.warn(f'"{record_id}" has the DOI of the row "{paper_id}", and joins it')
        source.position = 0

    def know_table(self) -> None:
        if self.knows_table:
            self.run("forget")
            self.run("remember", condition="id IN (TABLE pg_temp.touched)")
            self.run("untouch")
        else:
            self.run("remember", condition="true")
            self.run("index_known")
            self.knows_table = True
            if self.has_other_ids():
                self.run_if_allowed("read_other_ids", "analyze_matches")

    def finish(self) -> None:
        if self.has_new_ids:
            self.know_table()
            self.run_if_allowed(*([] if self.has_other_ids() else ["create_other_ids"]), "write_other_ids")

    def has_other_ids(self) -> bool:
        query = "SELECT WHERE to_regclass(%s) IS NOT NULL"
        return bool(self.connection.execute(query, [self.other_ids]).rowcount)

    def run_if_allowed(self, *names: str) -> None:
        """A role that may write only the papers can still load them."""
        try:
            with self.connection.transaction():
                for name in names:
                    self.run(name)
        except errors.InsufficientPrivilege as error:
            say(
                f"Cannot use {self.other_ids} ({error.diag.message_primary}), so papers with the same DOI, "
                "or title, year and first author, stay apart only if one command loads them."
            )
