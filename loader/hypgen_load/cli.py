"""The command line."""

import argparse
import sys
import zlib

import psycopg

from hypgen_load import LoadError, formats, say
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
    add("-t", "--table", default="papers", help="created if missing (default: papers)")
    add("-f", "--format", choices=formats.READERS, metavar="F", help="%(choices)s (default: by content)")
    add("-e", "--encoding", default="utf-8", help="of the files (default: utf-8)")
    add("-d", "--dbname", default="", help="a database name, connection string or URI")
    add("-h", "--host")
    add("-p", "--port")
    add("-U", "--username")
    add("-?", "--help", action="help", help="show this help")
    arguments = parser.parse_intermixed_args()
    if not arguments.files and sys.stdin.isatty():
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


def stage_file(connection: Connection, number: int, path: str, arguments: argparse.Namespace) -> StagedFile:
    source = Source("standard input" if path == "-" else path, arguments.encoding)
    try:
        with open(sys.stdin.fileno() if path == "-" else path, "rb", closefd=path != "-") as file:
            source.open(file)
            name = arguments.format or formats.recognise(source)
            records = stage(connection, number, source, formats.read(name, source))
        if arguments.format and not records:
            raise LoadError(f"found no {name} records")
    except (LoadError, OSError, EOFError, UnicodeError, zlib.error, psycopg.Error) as error:
        raise LoadError(f"{source.place()}: {getattr(error, 'strerror', None) or error}") from None
    return StagedFile(source.name, name, source.unit, records)


def report(file: StagedFile, added: int, updated: int) -> None:
    counts = f"{file.records:,} read, {added:,} new, {file.records - added:,} matched, {updated:,} updated"
    say(f"{file.name} ({file.format}): {counts}")


def load(arguments: argparse.Namespace) -> None:
    with connect(arguments) as connection:
        connection.execute(SETTINGS)
        created_extension = require_extension(connection)
        table = find_table(connection, arguments.table)
        connection.execute(CREATE)
        paths = enumerate(arguments.files or ["-"], 1)
        files = {number: stage_file(connection, number, path, arguments) for number, path in paths}
        changes = Merger(connection, table, files).merge()
    for number, file in files.items():
        report(file, changes.added[number], changes.updated[number])
    added = changes.added.total()
    if created_extension:
        say("Created the extension hypgen.")
    print(f"Added {added:,} {'paper' if added == 1 else 'papers'} to {arguments.table}.")


def main() -> None:
    try:
        load(parse_arguments())
    except (LoadError, psycopg.Error, KeyboardInterrupt) as error:
        say(f"hypgen-load: {str(error).strip() or 'interrupted'}\nNothing was loaded.")
        sys.exit(1)
