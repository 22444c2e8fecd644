"""What a user waits for, each beside its fastest peer: the table of docs/benchmarks.md."""

import importlib
import re
from collections.abc import Iterator

from bench.harness import Bench
from bench.results import Row, survive

PARTS = (
    "loading",
    "corpus",
    "ranker",
    "ysd",
    "links",
    "surveyed",
    "author_sets",
    "factorisation",
    "word2vec",
)


def measure(bench: Bench, part: str) -> Iterator[Row]:
    yield from importlib.import_module(f"bench.waits.{part}").run(bench)


def run(bench: Bench) -> Iterator[Row]:
    for part in PARTS:
        if re.search(bench.settings.only, part):
            yield from survive(part, measure(bench, part))
