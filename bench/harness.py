"""The database that every topic measures."""

import argparse
import functools
import os
import re
import statistics
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import psycopg

from bench.results import Job, Result, seconds_of

Connection = psycopg.Connection[tuple[Any, ...]]
Rows = list[tuple[Any, ...]]

CORES = len(os.sched_getaffinity(0))
# Common in condensed-matter physics, and topics of the generator too.
PROPERTIES = """
    thermoelectric superconductivity antiferromagnetic ferroelectric photovoltaic ferromagnetic multiferroic
    piezoelectric topological magnetoresistance exciton plasmon photoluminescence spintronics skyrmion nematic
    frustration Kondo Mott polaron magnon battery semimetal valley Dirac nanowire monolayer heterostructure
    Raman ARPES
"""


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

    def first_call(self, query: str, patience: float = 0) -> float:
        """The seconds of a new connection's first query. Connecting is not timed."""
        with self.new_connection(patience) as connection:
            return seconds_of(lambda: rows(connection, query))

    def compare_first_calls(self, what: str, ours: list[str], peer: str, theirs: list[str]) -> Result:
        """The mean of those seconds. The two sides take turns."""
        turns = [(self.first_call(a), self.first_call(b)) for a, b in zip(ours, theirs, strict=True)]
        our_seconds, their_seconds = map(statistics.fmean, zip(*turns, strict=True))
        return Result(what, our_seconds, peer, their_seconds)

    def peak_memory(self, statement: str) -> int:
        """The most bytes resident in a new backend that runs the statement, less shared buffers.

        The transaction keeps training in that backend.
        """
        with self.connect() as connection, connection.transaction():
            rows(connection, statement)
            return memory(connection, "VmHWM") - memory(connection, "RssShmem")
