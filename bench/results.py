"""Measurements, and the table that shows them."""

import statistics
import time
from collections.abc import Callable
from dataclasses import dataclass

Job = Callable[[], object]

HEADER = "| what | hypgen | against | its figure | ratio | target | met |\n|---|--:|---|--:|--:|--:|---|"


@dataclass(frozen=True)
class Result:
    """Two costs, in seconds or bytes. The target is the least that theirs / ours should be."""

    what: str
    ours: float
    peer: str
    theirs: float
    target: float | None = None
    unit: str = "s"

    def row(self) -> str:
        ratio = self.theirs / self.ours
        verdict = (
            ["", ""]
            if self.target is None
            else [f"{self.target:g}x", "yes" if ratio >= self.target else "NO"]
        )
        cells = [
            self.what,
            self.shown(self.ours),
            self.peer,
            self.shown(self.theirs),
            f"{ratio:,.2f}x",
            *verdict,
        ]
        return "| " + " | ".join(cell.replace("|", r"\|") for cell in cells) + " |"

    def shown(self, cost: float) -> str:
        if self.unit == "bytes":
            return f"{cost / 1e6:,.1f} MB"
        return f"{cost:,.2f} s" if cost >= 1 else f"{cost * 1000:.3g} ms"


@dataclass(frozen=True)
class Score:
    """Two measures of quality. Ours should be no more than `slack` below theirs."""

    what: str
    ours: float
    peer: str
    theirs: float
    slack: float

    def row(self) -> str:
        met = "yes" if self.ours >= self.theirs - self.slack else "NO"
        figures = f"{self.ours:.4f} | {self.peer} | {self.theirs:.4f} | {self.ours - self.theirs:+.4f}"
        return f"| {self.what} | {figures} | -{self.slack:g} | {met} |"


def median_seconds(*jobs: Job, rounds: int = 5, patience: float = 20) -> list[float]:
    """Times the jobs in turn, so that the machine's other work weighs on all alike.

    No round starts once `patience` seconds have passed.
    """
    samples: list[list[float]] = [[] for _ in jobs]
    deadline = time.perf_counter() + patience
    for _ in range(rounds):
        for job, seconds in zip(jobs, samples, strict=True):
            start = time.perf_counter()
            job()
            seconds.append(time.perf_counter() - start)
        if time.perf_counter() > deadline:
            break
    return [statistics.median(seconds) for seconds in samples]


def compare(
    what: str, ours: Job, peer: str, theirs: Job, target: float | None = 2, rounds: int = 5
) -> Result:
    our_seconds, their_seconds = median_seconds(ours, theirs, rounds=rounds)
    return Result(what, our_seconds, peer, their_seconds, target)
