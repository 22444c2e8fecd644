"""Checks that the database is ready for a load."""

import psycopg
from psycopg import sql

from hypgen_load import LoadError
from hypgen_load.staging import Connection

COLUMNS = {
    "id": "text",
    "year": "integer",
    "title": "text",
    "abstract": "text",
    "authors": "text[]",
    "keywords": "text[]",
    "entities": "text[]",
    "venue": "text",
    "doi": "text",
}
ALIKE = {"character varying": "text", "smallint": "integer", "bigint": "integer"}


def require_extension(connection: Connection) -> bool:
    """hypgen parts bylines and compares names. Returns whether it had to be created."""
    if connection.execute("SELECT FROM pg_extension WHERE extname = 'hypgen'").rowcount:
        return False
    try:
        connection.execute("CREATE EXTENSION hypgen")
    except psycopg.Error as error:
        raise LoadError(
            f"this database lacks hypgen ({error.diag.message_primary}): "
            "have a superuser run CREATE EXTENSION hypgen"
        ) from None
    return True


def find_table(connection: Connection, name: str) -> tuple[list[str], bool]:
    """Returns its full name and whether it exists. Other writers then wait until the transaction ends."""
    [(parts, schema)] = connection.execute("SELECT parse_ident(%s), current_schema", [name])
    connection.execute("SELECT pg_advisory_xact_lock(hashtext('hypgen-load'), hashtext(%s))", [parts[-1]])
    found = connection.execute(
        "SELECT nspname, relname FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace "
        "WHERE c.oid = to_regclass(%s)",
        [name],
    ).fetchone()

    # The schema keeps the name apart from the loader's temporary tables.
    full_name = list(found or (parts if len(parts) > 1 or not schema else [schema, *parts]))
    if found:
        table = sql.Identifier(*found)
        connection.execute(sql.SQL("LOCK TABLE {} IN SHARE ROW EXCLUSIVE MODE").format(table))
        check_columns(connection, name)
    return full_name, bool(found)


def check_columns(connection: Connection, name: str) -> None:
    query = "SELECT attname, format_type(atttypid, NULL) FROM pg_attribute WHERE attrelid = %s::regclass"
    kinds = {column: ALIKE.get(kind, kind) for column, kind in connection.execute(query, [name])}
    if wrong := [column for column, kind in COLUMNS.items() if kinds.get(column) != kind]:
        changes = ", ".join(change(column, kinds.get(column)) for column in wrong)
        raise LoadError(
            f"the table {name} has other columns than the loader writes. "
            f"Name another with --table, or run this first:\n  ALTER TABLE {name} {changes};"
        )


def change(column: str, kind: str | None) -> str:
    """The clause of ALTER TABLE that gives a column the loader's type, and keeps its values."""
    wanted = COLUMNS[column]
    if not kind:
        return f"ADD {column} {wanted}"
    value = f"{column}::{wanted}"
    if (kind, wanted) == ("text", "text[]"):
        terms = f"array_remove(regexp_split_to_array({column}, ' *[;|] *'), '')"
        value = "hypgen.split_authors(authors)" if column == "authors" else terms
    return f"ALTER {column} TYPE {wanted} USING {value}"
