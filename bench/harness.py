"""The database that every topic measures."""

import functools
from pathlib import Path
from typing import Any

import psycopg

from bench.results import Job

Connection = psycopg.Connection[tuple[Any, ...]]

# Common in condensed-matter physics, and topics of the generator too.
PROPERTIES = """
    thermoelectric superconductivity antiferromagnetic ferroelectric photovoltaic ferromagnetic multiferroic
    piezoelectric topological magnetoresistance exciton plasmon photoluminescence spintronics skyrmion nematic
    frustration Kondo Mott polaron magnon battery semimetal valley Dirac nanowire monolayer heterostructure
    Raman ARPES
"""


class Bench:
    """Holds the extension and the table `papers`, loaded from the plain CSV file `csv`."""

    def __init__(self, csv: Path, scratch: Path) -> None:
        self.csv = csv
        self.scratch = scratch
        self.properties = PROPERTIES.split()
        self.connection = self.connect()
        self.execute("CREATE EXTENSION hypgen")
        self.execute(
            "CREATE TABLE papers (id text, year int, title text, abstract text, authors text, venue text)"
        )
        with (
            self.connection.cursor().copy("COPY papers FROM STDIN CSV HEADER") as copy,
            csv.open("rb") as file,
        ):
            while block := file.read(1 << 16):
                copy.write(block)
        self.execute("VACUUM ANALYZE papers")

    def connect(self) -> Connection:
        """The settings favour the plain SQL that we compare with. Parallel plans are off until asked for."""
        options = "-c jit=off -c work_mem=64MB -c max_parallel_workers_per_gather=0"
        return psycopg.connect(autocommit=True, options=options)

    def execute(self, statement: str, *parameters: object) -> list[tuple[Any, ...]]:
        cursor = self.connection.execute(statement.encode(), parameters or None)
        return cursor.fetchall() if cursor.description else []

    def value(self, query: str, *parameters: object) -> Any:
        return self.execute(query, *parameters)[0][0]

    def job(self, statement: str, *parameters: object) -> Job:
        return lambda: self.execute(statement, *parameters)

    @functools.cached_property
    def corpus(self) -> str:
        """The name of the stored corpus, which is built on first use."""
        self.execute("CREATE MATERIALIZED VIEW lit AS SELECT * FROM hypgen.corpus('papers')")
        return "lit"

    def peak_memory(self, statement: str) -> int:
        """The most bytes resident in a new backend that runs the statement, less shared buffers."""
        with self.connect() as connection:
            connection.execute(statement.encode())
            status = Path(f"/proc/{connection.info.backend_pid}/status").read_text()
        fields = dict(line.split(":", 1) for line in status.splitlines())
        peak, shared = (int(fields[name].split()[0]) for name in ("VmHWM", "RssShmem"))
        return (peak - shared) * 1024
