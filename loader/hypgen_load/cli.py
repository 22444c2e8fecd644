"""The command line."""

import argparse
import sys
import zlib
from collections.abc import Iterator
from contextlib import contextmanager

import psycopg

from hypgen_load import LoadError, formats, say
from hypgen_load.dictionary import load_dictionary
from hypgen_load.formats.aliases import read_entries
from hypgen_load.merge import Merger, StagedFile
from hypgen_load.source import Source
from hypgen_load.staging import CREATE, Connection, stage
from hypgen_load.table import find_table, require_extension

# The loader's statements run once each, on tables that change between them.
SETTINGS = """
    SET LOCAL jit = off; SET LOCAL work_mem = '32MB'; SET LOCAL default_statistics_target = 5;
    SET LOCAL standard_conforming_strings = on; SET LOCAL cursor_tuple_fraction = 1
"""


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="hypgen-load",
        description="Loads bibliographic exports into a table of papers, all or nothing.",
        epilog="Connects as psql does: PGHOST, PGUSER, ~/.pgpass and the like apply.",
        add_help=False,
    )
    add = parser.add_argument
    add("files", nargs="*", metavar="FILE", help="plain or gzipped; - or none for standard input")
    add("-t", "--table", help="created if missing (default: papers, or dictionary if only that is loaded)")
    add("--dictionary", action="append", default=[], metavar="FILE", help="entities and their aliases")
    add("-f", "--format", choices=formats.READERS, metavar="F", help="%(choices)s (default: by content)")
    add("-e", "--encoding", default="utf-8", help="of the files (default: utf-8)")
    add("-d", "--dbname", default="", help="a database name, connection string or URI")
    add("-h", "--host")
    add("-p", "--port")
    add("-U", "--username")
    add("-?", "--help", action="help", help="show this help")
    arguments = parser.parse_intermixed_args()
    if not arguments.files and not arguments.dictionary and sys.stdin.isatty():
        parser.error("name the files to load")
    try:
        "".encode(arguments.encoding)
    except LookupError as error:
        parser.error(str(error))
    return arguments


def connect(arguments: argparse.Namespace) -> Connection:
    is_conninfo = "=" in arguments.dbname or arguments.dbname.startswith(("postgresql://", "postgres://"))
    return psycopg.connect(
        arguments.dbname if is_conninfo else "",
        dbname=None if is_conninfo else arguments.dbname or None,
        host=arguments.host,
        port=arguments.port,
        user=arguments.username,
        client_encoding="UTF8",
        fallback_application_name="hypgen-load",
        prepare_threshold=None,
    )


@contextmanager
def opened(path: str, encoding: str) -> Iterator[Source]:
    """Errors get the file's name and the place in it."""
    source = Source("standard input" if path == "-" else path, encoding)
    try:
        with open(sys.stdin.fileno() if path == "-" else path, "rb", closefd=path != "-") as file:
            source.open(file)
            yield source
    except (LoadError, OSError, EOFError, UnicodeError, zlib.error, psycopg.Error) as error:
        raise LoadError(f"{source.place()}: {getattr(error, 'strerror', None) or error}") from None


def stage_file(connection: Connection, number: int, path: str, arguments: argparse.Namespace) -> StagedFile:
    with opened(path, arguments.encoding) as source:
        name = arguments.format or formats.recognise(source)
        records = stage(connection, number, source, formats.read(name, source))
        if arguments.format and not records:
            raise LoadError(f"found no {name} records")
    return StagedFile(source.name, name, source.unit, records)


def report(file: StagedFile, added: int, updated: int) -> None:
    counts = f"{file.records:,} read, {added:,} new, {file.records - added:,} matched, {updated:,} updated"
    say(f"{file.name} ({file.format}): {counts}")


def load_papers(connection: Connection, name: str, arguments: argparse.Namespace) -> str:
    table = find_table(connection, name)
    connection.execute(CREATE)
    paths = enumerate(arguments.files or ["-"], 1)
    files = {number: stage_file(connection, number, path, arguments) for number, path in paths}
    changes = Merger(connection, table, files).merge()
    for number, file in files.items():
        report(file, changes.added[number], changes.updated[number])
    added = changes.added.total()
    return f"Added {added:,} {'paper' if added == 1 else 'papers'} to {name}."


def load_dictionaries(connection: Connection, name: str, arguments: argparse.Namespace) -> str:
    total = 0
    for path in arguments.dictionary:
        with opened(path, arguments.encoding) as source:
            entries = list(read_entries(source))
            source.position = 0
            added, updated = load_dictionary(connection, name, entries)
        say(f"{source.name} (dictionary): {added:,} new, {updated:,} updated")
        total += added
    return f"Added {total:,} {'alias' if total == 1 else 'aliases'} to {name}."


def load(arguments: argparse.Namespace) -> None:
    has_papers = arguments.files or not arguments.dictionary
    summaries = []
    with connect(arguments) as connection:
        connection.execute(SETTINGS)
        created_extension = require_extension(connection)
        if has_papers:
            summaries.append(load_papers(connection, arguments.table or "papers", arguments))
        if arguments.dictionary:
            name = None if has_papers else arguments.table
            summaries.append(load_dictionaries(connection, name or "dictionary", arguments))
    if created_extension:
        say("Created the extension hypgen.")
    print("\n".join(summaries))


def main() -> None:
    try:
        load(parse_arguments())
    except (LoadError, psycopg.Error, KeyboardInterrupt) as error:
        say(f"hypgen-load: {str(error).strip() or 'interrupted'}\nNothing was loaded.")
        sys.exit(1)
