"""Databases and private clusters for the tests. conftest.py hands them out as fixtures."""

import contextlib
import os
import subprocess
import time
from dataclasses import dataclass, field
from pathlib import Path

import psycopg
from psycopg.conninfo import make_conninfo

PROJECT = Path(__file__).resolve().parent.parent
SHARED_DATA = PROJECT.parent / "shared" / "data"
# From scripts/test-on: a folder with an earlier major version of PostgreSQL, and hypgen built for it.
OLDER = os.environ.get("HYPGEN_OLDER")


def run(*command, **options):
    """Returns what a command prints. If it fails, so does the test, with its messages."""
    result = subprocess.run([str(word) for word in command], capture_output=True, text=True, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


@dataclass
class Database:
    conninfo: str
    connections: list = field(default_factory=list)

    def connect(self, autocommit=True, **parameters):
        """A new connection, which is closed when the test ends."""
        self.connections.append(psycopg.connect(self.conninfo, autocommit=autocommit, **parameters))
        return self.connections[-1]

    def rows(self, query, parameters=None):
        """Runs a statement in a connection of its own."""
        with psycopg.connect(self.conninfo, autocommit=True) as connection:
            cursor = connection.execute(query, parameters)
            return cursor.fetchall() if cursor.description else None

    def value(self, query, parameters=None):
        [(value,)] = self.rows(query, parameters)
        return value

    def wait_until(self, query):
        """Waits for a query to give true, and for the server to come back if it is down."""
        deadline = time.monotonic() + 120
        while True:
            with contextlib.suppress(psycopg.OperationalError):
                if self.value(query):
                    return
            assert time.monotonic() < deadline, f"never true: {query}"
            time.sleep(0.02)

    def psql(self, script, **options):
        return run("psql", "-XAtq", "-vON_ERROR_STOP=1", "-f-", self.conninfo, input=script, **options)

    def add_papers(self, count, seed=1):
        """Creates the table `papers` and fills it from the generator."""
        self.psql(f"""
            CREATE TABLE papers (id text PRIMARY KEY, year int, title text, abstract text,
                                 authors text, venue text);
            \\copy papers FROM PROGRAM '"{PROJECT}/build/generate" {count} {seed}' CSV HEADER
            ANALYZE papers;""")

    def close(self):
        for connection in self.connections:
            connection.close()


class Cluster:
    """A server of its own, from scripts/cluster, that a test may configure, crash or replicate."""

    def __init__(self, folder, older=False):
        self.folder = folder
        self.project = PROJECT
        self.environment = None
        if older and OLDER:
            self.project = Path(OLDER) / "hypgen"
            self.environment = {**os.environ, "PG_CONFIG": f"{OLDER}/postgres/bin/pg_config"}
        self.data = folder / "data"
        self.log = folder / "log"
        self.database = Database(
            make_conninfo(host=str(folder), port=5432, user="postgres", dbname="postgres")
        )

    def script(self, verb, *arguments):
        return run(self.project / "scripts" / "cluster", verb, self.folder, *arguments, env=self.environment)

    def pg_ctl(self, *arguments):
        self.script("tool", "pg_ctl", "-D", self.data, "-l", self.log, "-o", "-p 5432", "-w", *arguments)

    def configure(self, **settings):
        """Restarts the server with more settings."""
        with (self.data / "postgresql.conf").open("a") as file:
            file.writelines(f"{name} = '{value}'\n" for name, value in settings.items())
        self.pg_ctl("restart")
