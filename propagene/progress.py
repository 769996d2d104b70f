"""Progress of long work. Library code reports it here; only the command line draws it."""

from collections.abc import Callable, Iterable, Iterator, Sized
from contextvars import ContextVar
from typing import Any

type Display = Callable[[Iterable[Any], str, int | None], Iterable[Any]]

display: ContextVar[Display | None] = ContextVar("display", default=None)


def track[T](steps: Iterable[T], description: str, total: int | None = None) -> Iterator[T]:
    """Yield the steps, through the progress display if one is set."""
    if total is None and isinstance(steps, Sized):
        total = len(steps)
    show = display.get()
    yield from show(steps, description, total) if show else steps
