"""Doing many pieces of work on the same data: here, on several cores, or on a Dask cluster."""

import warnings
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy
from dataclasses import dataclass
from secrets import token_hex
from threading import Lock, current_thread
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

from propagene.arguments import whole_number
from propagene.errors import InputError, TooLargeError

CONNECT_SECONDS = 10
MOST_THREADS = 8  # each holds a few blocks

# A worker unpacks the shared data once, so what one piece caches on it serves the next.
_unpacked: dict[str, Any] = {}
# Those caches are not safe between threads.
_one_at_a_time = Lock()


@dataclass(frozen=True)
class Workers:
    """Where work runs.

    Attributes
    ----------
    jobs
        Processes on this machine; -1 for one a core.
    scheduler
        The address of a Dask scheduler, whose workers are used instead.

    Examples
    --------
    >>> propagene.Workers(jobs=-1)
    Workers(jobs=-1, scheduler=None)
    """

    jobs: int = 1
    scheduler: str | None = None

    def __post_init__(self) -> None:
        if self.jobs != -1:
            whole_number("jobs", self.jobs, 1)

    def map[S, P, T](
        self, work: Callable[[S, P], T], shared: S, pieces: Sequence[P]
    ) -> Iterator[T]:
        """Yield ``work(shared, piece)`` for each piece, in order."""
        if self.scheduler is None and (self.jobs == 1 or len(pieces) < 2):
            return (work(shared, piece) for piece in pieces)
        import cloudpickle
        from joblib import Parallel, delayed

        # As an array, joblib hands it to the processes once, through a memory map.
        parcel = np.frombuffer(cloudpickle.dumps((work, shared)), np.uint8)
        if self.scheduler is not None:
            return _on_cluster(self.scheduler, parcel, pieces)
        name = token_hex(8)
        run = Parallel(self.jobs, return_as="generator", batch_size=1)
        return run(delayed(_work)(name, parcel, piece) for piece in pieces)


SERIAL = Workers()


def in_threads[P, T](work: Callable[[P], T], pieces: Iterable[P]) -> Iterator[T]:
    """Yield ``work(piece)`` in order, for NumPy and SciPy work that would use only one core."""
    if current_thread().name.startswith(__name__):  # the other cores are busy already
        yield from map(work, pieces)
        return
    # Arrow's count heeds affinity, and the OMP_NUM_THREADS that joblib and Dask give workers.
    with ThreadPoolExecutor(min(MOST_THREADS, pa.cpu_count()), __name__) as pool:
        yield from pool.map(work, pieces)


def in_threads_with_blas[P, T](work: Callable[[P], T], pieces: Iterable[P]) -> Iterator[T]:
    """Do as :func:`in_threads` does, for work whose dense products would each take every core."""
    with threadpool_limits(1, "blas"):
        yield from in_threads(work, pieces)


def _on_cluster(address: str, parcel: NDArray[np.uint8], pieces: Sequence[Any]) -> Iterator[Any]:
    try:
        from distributed import Client, KilledWorker
    except ImportError:
        raise InputError(
            "``scheduler`` needs Dask: in propagene's folder, pip install '.[dask]'."
        ) from None
    try:
        client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"No Dask scheduler answers at {address}: {error}") from None
    name = token_hex(8)
    with client:
        with warnings.catch_warnings():
            # Scattered data dies with its worker; the scheduler can run a task again.
            warnings.filterwarnings("ignore", "Sending large graph")
            sent = client.submit(np.asarray, parcel, key=f"propagene-{name}")
        pending = deque(
            client.submit(_work, name, sent, piece, pure=False, priority=-number)
            for number, piece in enumerate(pieces)
        )
        try:
            while pending:
                # Dask's arrays are read-only, which SciPy's indexing cannot take.
                yield deepcopy(pending.popleft().result())
        except KilledWorker:
            raise TooLargeError(
                "One piece of work ended every Dask worker that tried it. Give them more memory."
            ) from None
        client.run(_forget, name, on_error="ignore")


def _work(name: str, parcel: NDArray[np.uint8], piece: Any) -> Any:
    import cloudpickle

    with _one_at_a_time:
        if name not in _unpacked:
            _unpacked.clear()
            _unpacked[name] = cloudpickle.loads(parcel)
        work, shared = _unpacked[name]
        return work(shared, piece)


def _forget(name: str) -> None:
    _unpacked.pop(name, None)
