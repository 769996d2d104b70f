"""Timing a piece of work."""

import os
import subprocess
import sys
import tempfile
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


def run_command(*arguments: str) -> float:
    """Run a propagene command as a user does, and give its peak memory in GB."""
    with tempfile.TemporaryFile("w+") as messages:
        command = [sys.executable, "-m", "propagene", *arguments]
        process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=messages)
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode:
            messages.seek(0)
            raise RuntimeError(f"propagene {' '.join(arguments)} failed:\n{messages.read()}")
    return usage.ru_maxrss / 1e6
