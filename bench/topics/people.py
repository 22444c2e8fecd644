"""Evidence, people and the report, against the default `predict` on the same properties."""

from collections.abc import Iterator
from typing import Any

from bench.harness import Bench
from bench.results import Result, Score, median_seconds

# Each takes a property and its best candidate.
PAIR = "(SELECT %s::text, %s::text) pair (y, x)"
PREDICT = f"SELECT r.* FROM {PAIR}, hypgen.predict('lit', y) r"
TARGETS = {
    "evidence('lit', x, y)": 1,
    "discoverers('lit', y)": 1,
    "discoverers('lit', y, x)": 1,
    "teams('lit', x, y)": None,
    "paths('lit', x, y)": None,
    "discovery_authors('lit', y)": None,
    "report('lit', y)": None,
}


def run(bench: Bench) -> Iterator[Result | Score]:
    best = "SELECT y, entity FROM unnest(%s::text[]) y, hypgen.predict(%s, y, 1)"
    pairs: list[Any] = bench.execute(best, bench.properties, bench.corpus)

    def compare(call: str, target: float | None) -> Iterator[Result]:
        ours = f"SELECT r.* FROM {PAIR}, hypgen.{call} r"
        warm, predict = median_seconds(
            lambda: [bench.execute(ours, *pair) for pair in pairs],
            lambda: [bench.execute(PREDICT, *pair) for pair in pairs],
            patience=5,
        )
        yield Result(f"`{call}`, {len(pairs)} properties, warm", warm, "`predict`", predict, target)
        if target:
            cold, predict = bench.first_calls(pairs, ours, PREDICT)
            yield Result("the same, each in a new connection", cold, "`predict`", predict)

    for call, target in TARGETS.items():
        yield from compare(call, target)

    backtest = (
        "SELECT method, avg(precision_at_k)"
        " FROM hypgen.backtest_discoverers('lit', %s, '{2012,2013,2014}') GROUP BY method"
    )
    precision = {row[0]: row[1] for row in bench.execute(backtest, bench.properties)}
    yield Score(
        "`discoverers`, precision@50", precision["transition"], "most papers on y", precision["popularity"], 0
    )
