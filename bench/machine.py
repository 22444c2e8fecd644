"""What this machine can do at best."""

import functools
import os
from pathlib import Path

import numpy as np

from bench.results import Result, seconds_of

CORES = len(os.sched_getaffinity(0))


@functools.cache
def bandwidth() -> float:
    """The bytes a second that one core reads from an array larger than any cache."""
    array = np.ones(1 << 27, np.int32)
    return array.nbytes / min(seconds_of(array.max) for _ in range(3))


@functools.cache
def flops() -> float:
    """Of all cores, in a single-precision matrix product."""
    size = 1500
    matrix = np.ones((size, size), np.float32)
    return 2 * size**3 / min(seconds_of(lambda: matrix @ matrix.copy()) for _ in range(3))


def reading_floor(ours: float, read: int) -> Result:
    return Result(
        "the same", ours, f"the floor: reading {read / 1e6:,.0f} MB from memory", read / bandwidth()
    )


def arithmetic_floor(ours: float, operations: float) -> Result:
    return Result("the same", ours, f"the floor: {operations / 1e9:,.1f} GFLOP", operations / flops())


def description() -> str:
    lines = Path("/proc/cpuinfo").read_text().splitlines()
    model = next(
        (line.split(":")[1].strip() for line in lines if line.startswith("model name")), os.uname().machine
    )
    return f"{CORES} cores of {model} ({bandwidth() / 1e9:.1f} GB/s a core, {flops() / 1e9:.0f} GFLOP/s)"
