"""Messages, progress bars and tables for a person at a terminal."""

import logging
import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING, Any

import click

from propagene import progress
from propagene.cli.flags import with_flags

if TYPE_CHECKING:
    import pandas as pd


class Messages(logging.Handler):
    """Prints the library's log on standard error, above any progress bar."""

    def __init__(self, ctx: click.Context) -> None:
        super().__init__()
        self._ctx = ctx

    def emit(self, record: logging.LogRecord) -> None:
        prefix = "Warning: " if record.levelno >= logging.WARNING else ""
        sys.stderr.write(f"{prefix}{with_flags(record.getMessage(), self._ctx)}\n")


@contextmanager
def use_terminal(ctx: click.Context) -> Iterator[None]:
    """Show the library's messages, and its progress too if a person is watching."""
    logger, handler = logging.getLogger("propagene"), Messages(ctx)
    logger.setLevel(logging.INFO)
    logger.addHandler(handler)
    with ExitStack() as stack:
        stack.callback(logger.removeHandler, handler)
        if sys.stderr.isatty():
            stack.callback(progress.display.reset, progress.display.set(_progress_bars(stack)))
        yield


def print_table(table: pd.DataFrame, *, title: str | None = None) -> None:
    """Print a table to be read by eye; its cells are never taken for markup."""
    from rich import box
    from rich.console import Console
    from rich.table import Table

    shown = Table(title=title, box=box.SIMPLE_HEAD, title_justify="left", show_edge=False)
    for name, cells in table.items():
        justify: Any = "right" if cells.dtype.kind in "iuf" else "left"
        shown.add_column(str(name), justify=justify, overflow="fold")
    for row in table.itertuples(index=False):
        shown.add_row(*map(_cell, row))
    width = None if sys.stdout.isatty() else 200
    Console(markup=False, emoji=False, highlight=False, width=width).print(shown)


def _cell(value: Any) -> str:
    if isinstance(value, float):
        return "" if value != value else f"{value:.3f}"
    return f"{value:,}" if type(value) is int else click.unstyle(str(value))


def _progress_bars(stack: ExitStack) -> progress.Display:
    from rich.console import Console
    from rich.progress import (
        BarColumn,
        Progress,
        TaskProgressColumn,
        TextColumn,
        TimeRemainingColumn,
    )

    bars = Progress(
        TextColumn("{task.description}", markup=False),
        BarColumn(),
        TaskProgressColumn(),
        TimeRemainingColumn(compact=True),
        TextColumn("{task.fields[unit]}"),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
        speed_estimate_period=3600,  # Rich's 30 s would give no estimate for slower steps
    )
    stack.callback(bars.stop)

    def show(steps: Iterable[Any], description: str, total: int | None) -> Iterator[Any]:
        bar = bars.add_task(description, total=total, unit="left" if total else "")
        bars.advance(bar, 0)  # the first step's time then counts
        bars.start()
        try:
            for step in steps:
                yield step
                bars.advance(bar)
        finally:
            bars.remove_task(bar)
            if not bars.tasks:
                bars.stop()

    return show
