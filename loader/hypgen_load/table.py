"""Finds or creates the table of papers."""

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


class Table:
    """Other loads and writers wait until the transaction ends. Readers do not."""

    def __init__(self, connection: Connection, name: str) -> None:
        self.connection = connection
        [(parts, schema)] = connection.execute("SELECT parse_ident(%s), current_schema", [name])
        connection.execute("SELECT pg_advisory_xact_lock(hashtext('hypgen-load'), hashtext(%s))", [parts[-1]])
        found = connection.execute(
            "SELECT nspname, relname FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace "
            "WHERE c.oid = to_regclass(%s)",
            [name],
        ).fetchone()

        # The schema keeps the name apart from the loader's temporary tables.
        self.name = sql.Identifier(*(found or (parts if len(parts) > 1 or not schema else [schema, *parts])))
        self.lacks_key = not found
        if found:
            self.run("LOCK TABLE {} IN SHARE ROW EXCLUSIVE MODE")
            self.check_columns(name)
        else:
            self.run(
                f"CREATE TABLE {{}} ({', '.join(f'{column} {kind}' for column, kind in COLUMNS.items())})"
            )

    def run(self, statement: str) -> None:
        self.connection.execute(sql.SQL(statement).format(self.name))

    def check_columns(self, name: str) -> None:
        query = "SELECT attname, format_type(atttypid, NULL) FROM pg_attribute WHERE attrelid = %s::regclass"
        kinds = {column: ALIKE.get(kind, kind) for column, kind in self.connection.execute(query, [name])}
        if wrong := [f"{column} {kind}" for column, kind in COLUMNS.items() if kinds.get(column) != kind]:
            raise LoadError(
                f"the table {name} needs the columns ({', '.join(wrong)}): "
                "alter it, or name another with --table"
            )

    def add_key(self) -> None:
        """A new table's index is built faster once its first rows are in."""
        if self.lacks_key:
            self.run("ALTER TABLE {} ADD PRIMARY KEY (id)")
            self.lacks_key = False
