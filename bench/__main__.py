"""Loads the papers, runs the chosen topics and prints a Markdown table."""

import argparse
import importlib
import os
import pkgutil
import subprocess
import tempfile
from pathlib import Path

from bench import topics
from bench.harness import Bench
from bench.results import HEADER

REAL_PAPERS = Path("../shared/data/arxiv-cond-mat.csv.gz")
DEFAULT_SIZE = 135_000


def parse_arguments() -> argparse.Namespace:
    known = [module.name for module in pkgutil.iter_modules(topics.__path__)]
    parser = argparse.ArgumentParser(prog="make bench")
    parser.add_argument("topics", nargs="*", default=known, help=", ".join(known))
    source = parser.add_mutually_exclusive_group()
    source.add_argument("--data", type=Path, help="CSV of id, year, title, abstract, authors and venue")
    source.add_argument("--size", type=int, help="generate this many papers")
    arguments = parser.parse_args()
    if unknown := set(arguments.topics) - set(known):
        parser.error(f"unknown topic {', '.join(unknown)}: choose from {', '.join(known)}")
    return arguments


def write_papers(csv: Path, data: Path | None, size: int | None) -> str:
    """Returns the name of their source."""
    if not data and not size and REAL_PAPERS.exists():
        data = REAL_PAPERS
    command = ["zcat", "-f", str(data)] if data else ["build/generate", str(size or DEFAULT_SIZE)]
    with csv.open("wb") as file:
        subprocess.run(command, stdout=file, check=True)
    return data.name if data else "synthetic"


def processor() -> str:
    lines = Path("/proc/cpuinfo").read_text().splitlines()
    model = next(
        (line.split(":")[1].strip() for line in lines if line.startswith("model name")), os.uname().machine
    )
    return f"{len(os.sched_getaffinity(0))} cores of {model}"


def main() -> None:
    arguments = parse_arguments()
    with tempfile.TemporaryDirectory() as scratch:
        csv = Path(scratch, "papers.csv")
        source = write_papers(csv, arguments.data, arguments.size)
        bench = Bench(csv, Path(scratch))
        papers, version = bench.value("SELECT count(*) FROM papers"), bench.value("SHOW server_version")
        print(
            f"{papers:,} papers ({source}); PostgreSQL {version.split()[0]}; {processor()}\n\n{HEADER}",
            flush=True,
        )
        for topic in arguments.topics:
            for result in importlib.import_module(f"bench.topics.{topic}").run(bench):
                print(result.row(), flush=True)


main()
