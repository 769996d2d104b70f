"""Timing a piece of work."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from statistics import median


@dataclass(frozen=True)
class Measurement:
    """How long one tool took over one piece of work. Rows of the same work are compared."""

    work: str
    tool: str
    seconds: float
    peak_gb: float | None = None


def timed(work: Callable[[], object], repeats: int = 3) -> float:
    """Give the median wall time, in seconds."""
    seconds = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        seconds.append(time.perf_counter() - start)
    return median(seconds)
