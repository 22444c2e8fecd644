"""Adds the entries of a file to a table that hypgen.corpus takes as its dictionary."""

from hypgen_load import LoadError
from hypgen_load.formats.aliases import Entry
from hypgen_load.staging import Connection
from hypgen_load.table import find_table

COLUMNS = {"entity": "text", "alias": "text", "kind": "text", "case_sensitive": "boolean"}

CREATE = """
    CREATE TABLE {table} (entity text NOT NULL, alias text, kind text, case_sensitive boolean);
    ALTER TABLE {table} REPLICA IDENTITY FULL
"""
STAGE = """
    CREATE TEMPORARY TABLE hypgen_entries (entity text, aliases text, kind text, case_sensitive boolean)
    ON COMMIT DROP
"""
ALIASES = """(
    SELECT entity, alias, min(nullif(kind, '')) AS kind, bool_and(case_sensitive) AS case_sensitive
    FROM pg_temp.hypgen_entries LEFT JOIN unnest(hypgen.split_terms(aliases)) alias ON true
    GROUP BY entity, alias
) given"""
IS_SAME = "(d.entity, coalesce(d.alias, '')) = (given.entity, coalesce(given.alias, ''))"
MERGED = "(coalesce(given.kind, d.kind), coalesce(given.case_sensitive, d.case_sensitive))"
UPDATE = f"""
    UPDATE {{table}} d SET (kind, case_sensitive) = {MERGED} FROM {ALIASES}
    WHERE {IS_SAME} AND (d.kind, d.case_sensitive) IS DISTINCT FROM {MERGED}
"""
# As NO, CAT and As are, which must not be found in the words no, cat and as.
IS_SYMBOL = """coalesce(alias, entity) ~ '^(?!.....)([A-Z][a-z]|[A-Za-z]+[A-Z][A-Za-z]*)$'"""
INSERT = f"""
    INSERT INTO {{table}} (entity, alias, kind, case_sensitive)
    SELECT entity, alias, kind, coalesce(case_sensitive, nullif({IS_SYMBOL}, false)) FROM {ALIASES}
    WHERE NOT EXISTS (SELECT FROM {{table}} d WHERE {IS_SAME}) ORDER BY 1, 2
"""


def load_dictionary(connection: Connection, name: str, entries: list[Entry]) -> tuple[int, int]:
    """Returns how many aliases were added, and how many got another kind or case_sensitive."""
    table = find_table(connection, name, COLUMNS)

    def run(statement: str) -> int:
        return connection.execute(statement.format(table=table.name).encode()).rowcount

    if not entries:
        raise LoadError("found no entities")
    if not table.exists:
        run(CREATE)
    run(STAGE)
    with connection.cursor().copy("COPY pg_temp.hypgen_entries FROM STDIN") as copy:
        for entry in entries:
            copy.write_row(entry)
    updated, added = run(UPDATE), run(INSERT)
    run("DROP TABLE pg_temp.hypgen_entries")
    return added, updated
