"""Measurements, and the tables that show them."""

import operator
import statistics
import time
import traceback
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import ClassVar

Job = Callable[[], object]

COMPARISONS = "| what | hypgen | against | its figure | ratio |\n|---|--:|---|--:|--:|"


def table_row(*cells: str) -> str:
    return "| " + " | ".join(cell.replace("|", r"\|") for cell in cells) + " |"


def shown(cost: float | None, unit: str = "s") -> str:
    if cost is None:
        return ""
    if unit == "bytes":
        return f"{cost / 1e6:,.1f} MB"
    if cost >= 0.9995:
        return f"{cost:,.2f} s"
    return f"{cost * 1e3:.3g} ms" if cost >= 0.9995e-3 else f"{cost * 1e6:.3g} µs"


@dataclass(frozen=True)
class Result:
    """Two costs, in seconds or bytes."""

    what: str
    ours: float
    peer: str
    theirs: float
    unit: str = "s"
    header: ClassVar = COMPARISONS

    def cells(self) -> list[str]:
        ratio = self.theirs / self.ours
        figures = shown(self.ours, self.unit), self.peer, shown(self.theirs, self.unit)
        return [self.what, *figures, f"{ratio:,.1f}x" if ratio >= 1 else f"**{ratio:.2g}x**"]

    def row(self) -> str:
        return table_row(*self.cells())


@dataclass(frozen=True)
class Profile:
    """One call in every setting. `joined` is the seconds a row, and the rows that there was time for."""

    warm: Result
    first: float
    live: float | None = None
    joined: tuple[float, int] | None = None
    header: ClassVar = (
        "| what | warm | against | its figure | ratio | in a new connection | on a live corpus"
        " | each row of a join (rows done) |\n|---|--:|---|--:|--:|--:|--:|--:|"
    )

    def row(self) -> str:
        joined = f"{shown(self.joined[0])} ({self.joined[1]:,})" if self.joined else ""
        return table_row(*self.warm.cells(), shown(self.first), shown(self.live), joined)


@dataclass(frozen=True)
class Accuracy:
    """A method's means over a backtest, then over its lists. `expected` is what its own scores promised."""

    trial: str
    method: str
    precision: float
    little_known: float | None
    auroc: float
    expected: float | None
    by_titles: float
    background: float
    median_papers: float
    header: ClassVar = (
        "| properties | method | precision@50 | with `max_papers` 30 | AUROC | mean score of the top 50"
        " | precision@50 by titles | background in the top 20 | their median papers |\n"
        "|---|---|--:|--:|--:|--:|--:|--:|--:|"
    )

    def row(self) -> str:
        shares = (
            self.precision,
            self.little_known,
            self.auroc,
            self.expected,
            self.by_titles,
            self.background,
        )
        cells = ("" if share is None else f"{share:.4f}" for share in shares)
        return table_row(self.trial, f"`{self.method}`", *cells, f"{self.median_papers:g}")


@dataclass(frozen=True)
class Failure:
    what: str
    error: Exception

    def row(self) -> str:
        cause = str(self.error).strip().partition("\n")[0][:200]
        return table_row(self.what, "FAILED", f"{type(self.error).__name__}: {cause}")


Row = Result | Profile | Accuracy | Failure


def survive(what: str, rows: Iterable[Row]) -> Iterator[Row]:
    """Ends the rows with a failure instead of an exception, which would lose all that come later."""
    try:
        yield from rows
    except Exception as error:
        traceback.print_exc()
        yield Failure(what, error)


def attempt(what: str, measure: Callable[[], Row]) -> Row:
    return next(survive(what, map(operator.call, [measure])))


def seconds_of(job: Job) -> float:
    start = time.perf_counter()
    job()
    return time.perf_counter() - start


def median_seconds(*jobs: Job, rounds: int = 5, patience: float = 10) -> list[float]:
    """Times the jobs in turn, so that the machine's other work weighs on all alike.

    No round starts once `patience` seconds have passed.
    """
    samples: list[list[float]] = [[] for _ in jobs]
    deadline = time.perf_counter() + patience
    for _ in range(rounds):
        for job, seconds in zip(jobs, samples, strict=True):
            seconds.append(seconds_of(job))
        if time.perf_counter() > deadline:
            break
    return [statistics.median(seconds) for seconds in samples]


def compare(what: str, ours: Job, peers: Mapping[str, Job], calls: int = 1, patience: float = 2) -> Result:
    """The seconds of one of a job's `calls`, against the fastest peer's."""
    medians = median_seconds(ours, *peers.values(), rounds=51, patience=patience)
    our_seconds, *theirs = (seconds / calls for seconds in medians)
    their_seconds, peer = min(zip(theirs, peers, strict=True))
    return Result(what, our_seconds, peer, their_seconds)
