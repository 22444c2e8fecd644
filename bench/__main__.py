"""Loads the papers, runs the chosen topics, and prints their tables."""

import argparse
import importlib
import os
import pkgutil
import re
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from bench import topics
from bench.harness import CORES, Bench, write_papers
from bench.results import COMPARISONS, Failure, Row, survive

REAL_PAPERS = Path("../shared/data/arxiv-cond-mat.csv.gz")
DEFAULT_SIZE = 135_000
HEADING = "\n## "
FIGURES = f"{HEADING}Figures\n"


def parse_arguments() -> argparse.Namespace:
    known = [module.name for module in pkgutil.iter_modules(topics.__path__)]
    parser = argparse.ArgumentParser(prog="make bench")
    parser.add_argument("topics", nargs="*", default=["waits"], help=", ".join(known))
    source = parser.add_mutually_exclusive_group()
    source.add_argument("--data", type=Path, help="CSV of id, year, title, abstract, authors and venue")
    source.add_argument("--size", type=int, help="generate this many papers")
    parser.add_argument("--dictionary", type=Path, help="the entities, one a line")
    parser.add_argument("--properties", type=Path, help="the properties, one a line")
    parser.add_argument("--only", default="", help="a pattern for rows of a survey, or parts of a topic")
    parser.add_argument("--budget", type=float, default=0.4, help="seconds for each figure of a survey")
    parser.add_argument("--page", type=Path, help="write the tables under this page's heading Figures")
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


def setting(bench: Bench) -> str:
    source = bench.settings.data.name.partition(".")[0] if bench.settings.data else "generated"
    papers = bench.value("SELECT count(*) FROM papers")
    version = bench.value("SHOW server_version").split()[0]
    processor = re.findall(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text()) or [os.uname().machine]
    machine = f"{CORES} cores of {processor[0]}"
    if kernels := os.environ.get("OPENBLAS_CORETYPE"):
        machine += f", OpenBLAS's {kernels} kernels on both sides"
    return f"{papers:,} papers ({source}), PostgreSQL {version}, {machine}."


def write_figures(page: Path, figures: str) -> None:
    head, rest = page.read_text().split(FIGURES)
    page.write_text(f"{head}{FIGURES}\n{figures}\n{''.join(rest.partition(HEADING)[1:])}")


def main() -> int:
    arguments = parse_arguments()
    rows: list[Row] = []
    with tempfile.TemporaryDirectory() as scratch:
        csv = write_papers(Path(scratch, "papers.csv"), arguments.data or arguments.size or DEFAULT_SIZE)
        # The programs that topics start connect to it too.
        database = os.environ["PGDATABASE"] = f"bench_{os.getpid()}"
        bench = Bench(csv, arguments, database)
        lines = [setting(bench)]
        print(lines[0], flush=True)
        for topic in arguments.topics:
            for row in survive(f"the rest of `{topic}`", measure(bench, topic)):
                lines.append(lines_of(row, rows))
                rows.append(row)
                print(lines[-1], flush=True)
    if arguments.page:
        write_figures(arguments.page, "\n".join(lines))
    return int(any(isinstance(row, Failure) for row in rows))


sys.exit(main())
