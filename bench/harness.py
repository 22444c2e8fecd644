"""The database that every topic measures."""

import argparse
import functools
import re
import subprocess
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import psycopg

from bench.results import Job, seconds_of

Connection = psycopg.Connection[tuple[Any, ...]]
Rows = list[tuple[Any, ...]]

# Common in condensed-matter physics, and topics of the generator too.
PROPERTIES = """
    thermoelectric superconductivity antiferromagnetic ferroelectric photovoltaic ferromagnetic multiferroic
    piezoelectric topological magnetoresistance exciton plasmon photoluminescence spintronics skyrmion nematic
    frustration Kondo Mott polaron magnon battery semimetal valley Dirac nanowire monolayer heterostructure
    Raman ARPES
"""
BLOCKS_READ = """
    SELECT sum(pg_stat_get_xact_blocks_fetched(oid)) * current_setting('block_size')::int FROM pg_class
    WHERE relkind IN ('r', 'm', 't') AND relname NOT IN (
        SELECT 'pg_toast_' || oid FROM pg_class WHERE relnamespace = 'pg_catalog'::regnamespace)
    AND relnamespace <> 'pg_catalog'::regnamespace"""


def rows(connection: Connection, statement: str, *parameters: object) -> Rows:
    cursor = connection.execute(statement.encode(), parameters or None)
    return cursor.fetchall() if cursor.description else []


def memory(connection: Connection, field: str) -> int:
    """A field of the backend's /proc/PID/status, in bytes."""
    status = Path(f"/proc/{connection.info.backend_pid}/status").read_text()
    return int(dict(line.split(":", 1) for line in status.splitlines())[field].split()[0]) * 1024


def write_papers(csv: Path, source: Path | int) -> Path:
    """Unpacks a file, or generates so many papers."""
    command = ["build/generate", str(source)] if isinstance(source, int) else ["zcat", "-f", str(source)]
    with csv.open("wb") as file:
        subprocess.run(command, stdout=file, check=True)
    return csv


class Bench:
    """A new database with the extension, and the table `papers` from the plain CSV file `csv`."""

    def __init__(self, csv: Path, settings: argparse.Namespace, database: str) -> None:
        self.csv = csv
        self.scratch = csv.parent
        self.settings = settings
        self.database = database
        self.properties = (
            settings.properties.read_text().splitlines() if settings.properties else PROPERTIES.split()
        )
        subprocess.run(["createdb", database], check=True)
        self.connection = self.connect()
        self.execute("CREATE EXTENSION hypgen")
        self.load_papers()
        # The query that builds the corpus.
        self.build = "SELECT * FROM hypgen.corpus('papers')"
        if settings.dictionary:
            self.execute(
                "CREATE TABLE dictionary AS SELECT entity, entity AS alias FROM unnest(%s::text[]) entity",
                settings.dictionary.read_text().splitlines(),
            )
            self.build = "SELECT * FROM hypgen.corpus('papers', dictionary => 'dictionary')"

    def load_papers(self) -> None:
        self.execute(
            "CREATE TABLE papers (id text, year int, title text, abstract text, authors text, venue text)"
        )
        with self.csv.open("rb") as file:
            columns = re.findall(r"\w+", file.readline().decode())
            for column in columns:
                self.execute(f"ALTER TABLE papers ADD IF NOT EXISTS {column} text")
            with self.connection.cursor().copy(
                f"COPY papers ({', '.join(columns)}) FROM STDIN CSV".encode()
            ) as copy:
                while block := file.read(1 << 16):
                    copy.write(block)
        self.execute("VACUUM ANALYZE papers")

    def connect(self) -> Connection:
        """The settings favour the plain SQL that we compare with. Parallel plans are off until asked for."""
        options = "-c jit=off -c work_mem=64MB -c max_parallel_workers_per_gather=0"
        return psycopg.connect(dbname=self.database, autocommit=True, options=options)

    def execute(self, statement: str, *parameters: object) -> Rows:
        return rows(self.connection, statement, *parameters)

    def value(self, query: str, *parameters: object) -> Any:
        return self.execute(query, *parameters)[0][0]

    def job(self, statement: str, *parameters: object) -> Job:
        return lambda: self.execute(statement, *parameters)

    def asker(self, query: str, questions: Iterable[tuple[object, ...]], *, replan: bool = False) -> Job:
        """Asks all the questions. Without `replan`, plain SQL would settle on a slower, generic plan."""
        connection = self.connection
        if replan:
            connection = self.connect()
            rows(connection, "SET plan_cache_mode = force_custom_plan")
        return lambda: [rows(connection, query, *question) for question in questions]

    @functools.cached_property
    def build_seconds(self) -> float:
        return seconds_of(self.job(f"CREATE MATERIALIZED VIEW lit AS {self.build}"))

    @property
    def corpus(self) -> str:
        """The name of the stored corpus, which is built on first use."""
        assert self.build_seconds
        return "lit"

    @functools.cached_property
    def text_bytes(self) -> int:
        return int(self.value("SELECT sum(octet_length(concat_ws(' ', title, abstract))) FROM papers"))

    @property
    def corpus_bytes(self) -> int:
        return int(self.value("SELECT pg_total_relation_size(%s)", self.corpus))

    @contextmanager
    def new_connection(self, patience: float = 0) -> Iterator[Connection]:
        """Its statements are cancelled after `patience` seconds."""
        with self.connect() as connection:
            rows(connection, f"SET statement_timeout = '{patience}s'")
            yield connection

    def first_call(self, query: str, *parameters: object, patience: float = 0) -> tuple[float, Rows]:
        """The seconds and the rows of a new connection's first query. Connecting is not timed."""
        with self.new_connection(patience) as connection:
            start = time.perf_counter()
            answer = rows(connection, query, *parameters)
            return time.perf_counter() - start, answer

    def first_calls(self, questions: Iterable[tuple[object, ...]], *queries: str) -> list[float]:
        """Those seconds for each query, summed over the questions. The queries take turns."""
        turns = [[self.first_call(query, *question)[0] for query in queries] for question in questions]
        return [sum(seconds) for seconds in zip(*turns, strict=True)]

    def first_read(self, query: str, patience: float = 0) -> tuple[float, int]:
        """The seconds of a first query, and the bytes of table pages that it fetches outside the catalog."""
        with self.new_connection(patience) as connection, connection.transaction():
            seconds = seconds_of(lambda: rows(connection, query))
            return seconds, int(rows(connection, BLOCKS_READ)[0][0])

    def peak_memory(self, statement: str) -> int:
        """The most bytes resident in a new backend that runs the statement, less shared buffers.

        The transaction keeps training in that backend.
        """
        with self.connect() as connection, connection.transaction():
            rows(connection, statement)
            return memory(connection, "VmHWM") - memory(connection, "RssShmem")
