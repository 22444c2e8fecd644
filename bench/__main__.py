"""Loads the papers, runs the chosen topics, and prints and saves their tables."""

import argparse
import importlib
import json
import os
import pkgutil
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from bench import machine, topics
from bench.harness import Bench, write_papers
from bench.results import COMPARISONS, Failure, Profile, Result, Row, survive

REAL_PAPERS = Path("../shared/data/arxiv-cond-mat.csv.gz")
DEFAULT_SIZE = 135_000
# Each of these takes minutes.
ON_REQUEST = ("accuracy", "scale")


def parse_arguments() -> argparse.Namespace:
    known = [module.name for module in pkgutil.iter_modules(topics.__path__)]
    parser = argparse.ArgumentParser(prog="make bench")
    parser.add_argument(
        "topics",
        nargs="*",
        default=[topic for topic in known if topic not in ON_REQUEST],
        help=", ".join(known),
    )
    source = parser.add_mutually_exclusive_group()
    source.add_argument("--data", type=Path, help="CSV of id, year, title, abstract, authors and venue")
    source.add_argument("--size", type=int, help="generate this many papers")
    parser.add_argument("--dictionary", type=Path, help="the entities, one a line")
    parser.add_argument("--properties", type=Path, help="the properties, one a line")
    parser.add_argument("--only", default="", help="a pattern for rows of a survey, or for parts of scale")
    parser.add_argument("--budget", type=float, default=0.4, help="seconds for each figure of a survey")
    parser.add_argument("--save", type=Path, help="a folder for the results")
    arguments = parser.parse_args()
    if unknown := set(arguments.topics) - set(known):
        parser.error(f"unknown topic {', '.join(unknown)}: choose from {', '.join(known)}")
    if not arguments.data and not arguments.size and REAL_PAPERS.exists():
        arguments.data = REAL_PAPERS
    return arguments


def measure(bench: Bench, topic: str) -> Iterator[Row]:
    yield from importlib.import_module(f"bench.topics.{topic}").run(bench)


def lines_of(row: Row, before: list[Row]) -> str:
    """The row, under the header of a new table if it needs one."""
    headers = [other.header for other in before if not isinstance(other, Failure)] or [COMPARISONS]
    header = headers[-1] if isinstance(row, Failure) else row.header
    return row.row() if before and header == headers[-1] else f"\n{header}\n{row.row()}"


def speed_ups(rows: list[Row]) -> list[float]:
    """Of the rows that are meant to beat a peer."""
    results = [row.warm if isinstance(row, Profile) else row for row in rows]
    return [r.ratio for r in results if isinstance(r, Result) and r.unit == "s" and (r.target or 0) >= 2]


def main() -> int:
    arguments = parse_arguments()
    failed = False
    with tempfile.TemporaryDirectory() as scratch:
        csv = write_papers(Path(scratch, "papers.csv"), arguments.data or arguments.size or DEFAULT_SIZE)
        # The programs that topics start connect to it too.
        database = os.environ["PGDATABASE"] = f"bench_{os.getpid()}"
        bench = Bench(csv, arguments, database)
        source = arguments.data.name.partition(".")[0] if arguments.data else "generated"
        papers = bench.value("SELECT count(*) FROM papers")
        system = f"PostgreSQL {bench.value('SHOW server_version').split()[0]} on {machine.description()}"
        print(f"{papers:,} papers ({source}); {system}", flush=True)
        for topic in arguments.topics:
            rows: list[Row] = []
            lines = []
            print(f"\n{topic}")
            for row in survive(f"the rest of `{topic}`", measure(bench, topic)):
                lines.append(lines_of(row, rows))
                rows.append(row)
                print(lines[-1], flush=True)
            failed |= any(isinstance(row, Failure) for row in rows)
            if arguments.save and rows:
                saved = {"source": source, "papers": papers, "system": system, "topic": topic}
                saved |= {"table": "\n".join(lines).strip(), "speed_ups": speed_ups(rows)}
                name = "-".join(filter(None, (source, str(papers), topic, arguments.only.encode().hex())))
                arguments.save.mkdir(parents=True, exist_ok=True)
                (arguments.save / f"{name}.json").write_text(json.dumps(saved, indent=1))
    return int(failed)


sys.exit(main())
