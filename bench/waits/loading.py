"""hypgen-load against psql's \\copy, which parts no authors, checks no years and matches no papers."""

import statistics
import subprocess
from collections.abc import Iterator

from bench.harness import Bench
from bench.results import Result, seconds_of

ROUNDS = 3


def seconds_to_load(bench: Bench, command: list[str], preparation: str) -> float:
    bench.execute(preparation)
    seconds = seconds_of(lambda: subprocess.run(command, check=True, capture_output=True))
    bench.execute("DROP TABLE loaded")
    return seconds


def filled(table: str) -> str:
    return f"CREATE TABLE loaded AS TABLE {table}; ALTER TABLE loaded ADD PRIMARY KEY (id); ANALYZE loaded"


def run(bench: Bench) -> Iterator[Result]:
    loader = ["hypgen-load", "--table", "loaded", str(bench.csv)]
    copy = ["psql", "-Xqc", f"\\copy loaded FROM '{bench.csv}' CSV HEADER"]

    def compare(what: str, our_start: str, their_start: str) -> Result:
        turns = [
            (seconds_to_load(bench, loader, our_start), seconds_to_load(bench, copy, their_start))
            for _ in range(ROUNDS)
        ]
        ours, theirs = (statistics.median(seconds) for seconds in zip(*turns, strict=True))
        return Result(what, ours, "`\\copy`: no checks or merging", theirs)

    yield compare("`hypgen-load` of a CSV file", "", "CREATE TABLE loaded (LIKE papers, PRIMARY KEY (id))")

    subprocess.run(loader, check=True, capture_output=True)
    bench.execute("""
        ALTER TABLE loaded DROP CONSTRAINT loaded_pkey;
        ALTER TABLE loaded ALTER id TYPE text USING 'old/' || id;
        ALTER TABLE loaded RENAME TO loaded_before;
        CREATE TABLE copied_before AS TABLE papers;
        ALTER TABLE copied_before ALTER id TYPE text USING 'old/' || id""")
    yield compare("the same, onto as many other papers", filled("loaded_before"), filled("copied_before"))
    bench.execute("DROP TABLE loaded_before, copied_before")
