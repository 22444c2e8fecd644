"""hypgen-load against psql's \\copy, which parts no authors, checks no years and matches no papers."""

import subprocess
from collections.abc import Iterator

from bench import machine
from bench.harness import Bench
from bench.results import Result, median_seconds


def run(bench: Bench) -> Iterator[Result]:
    loader = ["hypgen-load", "--table", "loaded", str(bench.csv)]

    def load() -> None:
        subprocess.run(loader, check=True, capture_output=True)
        bench.execute("DROP TABLE loaded")

    def copy() -> None:
        bench.execute("CREATE TABLE copied (LIKE papers, PRIMARY KEY (id))")
        subprocess.run(["psql", "-Xqc", f"\\copy copied FROM '{bench.csv}' CSV HEADER"], check=True)
        bench.execute("DROP TABLE copied")

    ours, theirs = median_seconds(load, copy)
    yield Result(
        "`hypgen-load` of a CSV file", ours, "`\\copy` into a table with a primary key", theirs, target=0.5
    )
    yield machine.reading_floor(ours, bench.csv.stat().st_size)

    timed = subprocess.run(["time", "-f%M", *loader], check=True, capture_output=True, text=True)
    bench.execute("DROP TABLE loaded")
    peak = int(timed.stderr.split()[-1]) * 1024
    yield Result("peak memory of `hypgen-load`", peak, "300 MB", 300e6, target=1, unit="bytes")
