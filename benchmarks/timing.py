"""Timing a piece of work."""

import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from statistics import median

# A child starts out with its parent's peak, so a small process stands in between.
_WATCHER = """
import resource, subprocess, sys
failed = subprocess.call(sys.argv[1:])
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
sys.exit(failed)
"""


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


def run_python(*arguments: str) -> tuple[float, str]:
    """Run a new Python, and give its peak memory in GB and its last line of output."""
    done = subprocess.run(
        [sys.executable, "-c", _WATCHER, sys.executable, *arguments], capture_output=True, text=True
    )
    if done.returncode:
        raise RuntimeError(f"{' '.join(arguments)} failed:\n{done.stderr}")
    *_, last, peak = ["", *done.stdout[-1000:].splitlines()]
    return int(peak) / 1e6, last


def run_command(*arguments: str) -> float:
    """Run a propagene command as a user does, and give its peak memory in GB."""
    return run_python("-m", "propagene", *arguments)[0]


def measure_command(work: str, *arguments: str, repeats: int = 1) -> Measurement:
    """Time a whole command, from the start of Python."""
    peaks = []
    seconds = timed(lambda: peaks.append(run_command(*arguments)), repeats)
    return Measurement(work, f"propagene {arguments[0]}, whole command", seconds, max(peaks))
