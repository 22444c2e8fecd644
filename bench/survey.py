"""Times a table of calls in every setting, beside the same work in plain SQL and DuckDB."""

import importlib
import importlib.util
import math
import re
import statistics
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

from psycopg.errors import QueryCanceled

from bench.harness import Bench, Rows, rows
from bench.results import Job, Profile, Result, Row, attempt, compare, seconds_of

POSTGRESQL = "plain SQL"
DUCKDB = "DuckDB"
JOINED_ROWS = 10_000
# In seconds. A peer that takes longer is left out; a call of ours fails.
PEER_PATIENCE = 10
PATIENCE = 60
DUCKDB_TYPES = {"real[]": "FLOAT[200]"}


@dataclass(frozen=True)
class Call:
    """A query, and its peers by engine.

    Unless `baseline` names what the peers do instead, their last column must hold the values of ours.
    """

    what: str
    query: str
    peers: dict[str, str] = field(default_factory=dict)
    baseline: str = ""


def portable(query: str) -> dict[str, str]:
    return {POSTGRESQL: query, DUCKDB: query}


def counted(query: str) -> str:
    """Makes every column, but sends none to the client."""
    return f"SELECT count(q) FROM ({query}) q"


def check(ours: Rows, theirs: Rows, peer: str) -> None:
    """Numbers may differ by single precision."""
    columns = (sorted(row[-1] for row in answer if row[-1] is not None) for answer in (ours, theirs))
    for a, b in zip(*columns, strict=True):
        if a != b and not (isinstance(a, float) and math.isclose(a, b, rel_tol=1e-4, abs_tol=1e-6)):
            raise RuntimeError(f"{peer} gives {b} for our {a}")


def asking(engine: Callable[[str], Rows], query: str, variants: list[dict[str, str]]) -> Job:
    """A job that asks every variant of the query, and has done so once."""
    queries = [counted(query.format_map(variant)) for variant in variants]

    def job() -> list[Rows]:
        return [engine(query) for query in queries]

    job()
    return job


class Survey:
    """Makes the tables of `schema` with a script, and copies them into DuckDB's memory."""

    def __init__(self, bench: Bench, schema: str, script: str, patience: float = PATIENCE) -> None:
        self.bench = bench
        self.patience = patience
        self.budget: float = bench.settings.budget
        bench.execute(f"CREATE SCHEMA {schema}; SET LOCAL search_path = {schema}, public; {script}")
        tables = [
            name for (name,) in bench.execute("SELECT tablename FROM pg_tables WHERE schemaname = %s", schema)
        ]
        bench.execute("VACUUM ANALYZE " + ", ".join(f"{schema}.{table}" for table in tables))
        self.ours = partial(rows, bench.connect())
        self.ours(f"SET statement_timeout = '{patience}s'; SET enable_memoize = off")
        self.engines: dict[str, Callable[[str], Rows]] = {POSTGRESQL: partial(rows, bench.connect())}
        self.engines[POSTGRESQL](f"SET statement_timeout = '{PEER_PATIENCE}s'; SET search_path = {schema}")
        if importlib.util.find_spec("duckdb"):
            duckdb = importlib.import_module("duckdb").connect()
            self.engines[DUCKDB] = lambda query: list(duckdb.execute(query).fetchall())
            for table in tables:
                self.copy_to_duckdb(schema, table)
        else:
            print("DuckDB is not installed, so plain SQL is the only peer", file=sys.stderr)

    def copy_to_duckdb(self, schema: str, table: str) -> None:
        columns = self.bench.execute(
            "SELECT attname, format_type(atttypid, NULL) FROM pg_attribute"
            " WHERE attrelid = %s::regclass AND attnum > 0 AND format_type(atttypid, NULL) !~ 'hypgen'",
            f"{schema}.{table}",
        )
        values = ", ".join(f"to_json({name})" if kind.endswith("[]") else name for name, kind in columns)
        path = self.bench.scratch / "table.csv"
        statement = f"COPY (SELECT {values} FROM {schema}.{table}) TO STDOUT CSV"
        with self.bench.connection.cursor().copy(statement.encode()) as copy, path.open("wb") as file:
            file.writelines(copy)
        types = {name: DUCKDB_TYPES.get(kind, kind) for name, kind in columns}
        self.engines[DUCKDB](
            f"""CREATE TABLE {table} AS FROM read_csv('{path}', auto_detect = false, header = false,
                                                     quote = '"', escape = '"', columns = {types})"""
        )

    def against_peers(
        self, call: Call, variants: list[dict[str, str]], like: dict[str, str], budget: float
    ) -> Result:
        """The mean over the variants of its arguments. With those of `like`, it answers as its peers do."""
        peers = {}
        for name in call.peers.keys() & self.engines.keys():
            engine, query = self.engines[name], call.peers[name]
            with suppress(QueryCanceled):
                if not call.baseline:
                    answer = self.ours(call.query.format_map(variants[0] | like))
                    check(answer, engine(query.format_map(variants[0])), name)
                peers[f"{name}: {call.baseline}" if call.baseline else name] = asking(engine, query, variants)
        ours = asking(self.ours, call.query, variants)
        if not peers:
            return Result(
                call.what, seconds_of(ours) / len(variants), f"{POSTGRESQL}, stopped", PEER_PATIENCE
            )
        return compare(call.what, ours, peers, len(variants), budget)

    def first(self, queries: list[str]) -> float:
        """The mean seconds in a new connection."""
        samples: list[float] = []
        for query in queries:
            samples.append(self.bench.first_call(counted(query), self.patience))
            if sum(samples) > self.budget:
                break
        return statistics.fmean(samples)

    def joined(self, table: str, query: str, budget: float) -> tuple[float, int]:
        """Joins the table, as p, until the budget is spent. Returns the seconds a row, and the rows."""
        ((done, seconds),) = self.ours(f"""
            SELECT count(n), extract(epoch FROM clock_timestamp() - statement_timestamp())::float8
            FROM (SELECT * FROM {table}
                  WHERE row = 1 OR clock_timestamp() < statement_timestamp() + '{budget} s' OFFSET 0) p,
                 LATERAL (SELECT count(q) AS n FROM ({query}) q) c""")
        return seconds / done, done

    def profiles(self, calls: Iterable[Call], profile: Callable[[Call], Profile]) -> Iterator[Row]:
        for call in calls:
            if re.search(self.bench.settings.only, call.what):
                yield attempt(call.what, partial(profile, call))
