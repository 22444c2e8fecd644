"""Checks that the database is ready for a load."""

from collections.abc import Iterator
from contextlib import contextmanager

import psycopg
from psycopg import errors, sql

from hypgen_load import LoadError, say
from hypgen_load.staging import Connection

FIELDS = {
    "year": "integer",
    "title": "text",
    "abstract": "text",
    "authors": "text[]",
    "keywords": "text[]",
    "entities": "text[]",
    "venue": "text",
    "doi": "text",
    "author_ids": "text[]",
    "retracted": "boolean",
}
OPTIONAL_COLUMNS = ("author_ids", "retracted")
COLUMNS = {"id": "text"} | {name: kind for name, kind in FIELDS.items() if name not in OPTIONAL_COLUMNS}
KEPT_COLUMNS = {"other_id": "text", "id": "text", "title_key": "text", "record": "jsonb"}
ALIKE = {"character varying": "text", "smallint": "integer", "bigint": "integer"}


class Relation:
    """A table as the load found it."""

    def __init__(self, connection: Connection, parts: list[str]) -> None:
        self.connection = connection
        self.parts = parts
        self.name = sql.Identifier(*parts).as_string(connection)
        query = (
            "SELECT attname, format_type(atttypid, NULL) FROM pg_attribute WHERE attrelid = to_regclass(%s)"
        )
        self.kinds = {
            column: ALIKE.get(kind, kind) for column, kind in connection.execute(query, [self.name])
        }
        self.exists = bool(self.kinds)

    def has(self, column: str, kind: str) -> bool:
        return self.kinds.get(column) == kind

    def is_readable(self) -> bool:
        query = "SELECT WHERE has_table_privilege(to_regclass(%s), 'SELECT')"
        return bool(self.connection.execute(query, [self.name]).rowcount)

    def shaped(self, columns: dict[str, str], is_read: bool) -> str:
        """A subquery with just these columns, of which those that the table lacks are NULL."""
        values = ", ".join(
            f"{name if is_read and self.has(name, kind) else 'NULL'}::{kind} AS {name}"
            for name, kind in columns.items()
        )
        return f"(SELECT {values} FROM {self.name})" if is_read else f"(SELECT {values} WHERE false)"


@contextmanager
def if_allowed(connection: Connection, action: str, loss: str) -> Iterator[None]:
    """A role that may only write the papers can still load them, also through a view."""
    try:
        with connection.transaction():
            yield
    except (errors.InsufficientPrivilege, errors.WrongObjectType, errors.DuplicateColumn) as error:
        say(f"Cannot {action} ({error.diag.message_primary}), {loss}.")


def require_extension(connection: Connection) -> bool:
    """hypgen reads and compares the records' texts. Returns whether it had to be created."""
    if connection.execute("SELECT FROM pg_extension WHERE extname = 'hypgen'").rowcount:
        if connection.execute("SELECT WHERE to_regproc('hypgen.title_key') IS NULL").rowcount:
            raise LoadError("this database has an older hypgen: run ALTER EXTENSION hypgen UPDATE")
        return False
    try:
        connection.execute("CREATE EXTENSION hypgen")
    except psycopg.Error as error:
        raise LoadError(
            f"this database lacks hypgen ({error.diag.message_primary}): "
            "have a superuser run CREATE EXTENSION hypgen"
        ) from None
    return True


def find_table(connection: Connection, name: str, columns: dict[str, str] = COLUMNS) -> Relation:
    """It need not exist. Other writers wait from now until the transaction ends."""
    [(parts, schema)] = connection.execute("SELECT parse_ident(%s), current_schema", [name])
    connection.execute("SELECT pg_advisory_xact_lock(hashtext('hypgen-load'), hashtext(%s))", [parts[-1]])
    found = connection.execute(
        "SELECT nspname, relname FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace "
        "WHERE c.oid = to_regclass(%s)",
        [name],
    ).fetchone()

    # The schema keeps the name apart from the loader's temporary tables.
    full_name = list(found or (parts if len(parts) > 1 or not schema else [schema, *parts]))
    table = Relation(connection, full_name)
    if table.exists:
        connection.execute(f"LOCK TABLE {table.name} IN SHARE ROW EXCLUSIVE MODE".encode())
        check_columns(table, name, columns)
    return table


def check_columns(table: Relation, name: str, columns: dict[str, str]) -> None:
    if wrong := [column for column, kind in columns.items() if not table.has(column, kind)]:
        changes = ", ".join(change(column, table.kinds.get(column), columns[column]) for column in wrong)
        raise LoadError(
            f"the table {name} has other columns than the loader writes. "
            f"Name another with --table, or run this first:\n  ALTER TABLE {name} {changes};"
        )


def change(column: str, kind: str | None, wanted: str) -> str:
    """The clause of ALTER TABLE that gives a column the loader's type, and keeps its values."""
    if not kind:
        return f"ADD {column} {wanted}"
    value = f"{column}::{wanted}"
    if (kind, wanted) == ("text", "text[]"):
        terms = f"nullif(hypgen.split_terms({column}), '{{}}')"
        value = "hypgen.split_authors(authors)" if column == "authors" else terms
    return f"ALTER {column} TYPE {wanted} USING {value}"
