"""Checking, before a command does any work, the files that it is asked to write."""

import re
from collections.abc import Iterable, Iterator
from copy import copy
from pathlib import Path
from typing import Any

import click

from propagene.files import check_outputs, format_of

_FILE_METAVAR = re.compile("FILE|PATH|FASTA|FOLDER")


class OutputFile(click.Path):
    """The type of an option that names a file to write, in one of these formats."""

    def __init__(self, formats: tuple[str, ...], *, dir_okay: bool = False) -> None:
        super().__init__(dir_okay=dir_okay, readable=False, path_type=Path)
        self.formats = formats


def with_checked_outputs(command: click.Command) -> click.Command:
    """Make the command first refuse an output that it cannot write, or only at a loss."""
    run, checked = command.callback, copy(command)
    assert run is not None

    def check_and_run(**given: Any) -> Any:
        for param, path in _outputs():
            assert isinstance(param.type, OutputFile)
            asked = "json" if given.get("as_json") else given.get("file_format")
            if not (asked and param.name == "out"):
                format_of(path, None, param.type.formats)
        refuse_overwriting(output_files())
        return run(**given)

    checked.callback = check_and_run
    return checked


def output_files() -> list[Path]:
    """List the files that the running command is asked to write."""
    return [path for _, path in _outputs()]


def refuse_overwriting(outputs: Iterable[Path]) -> None:
    """Check these files against the running command's inputs, and against each other."""
    check_outputs(outputs, _inputs())


def _outputs() -> list[tuple[click.Parameter, Path]]:
    ctx = click.get_current_context()
    named = ((param, ctx.params.get(param.name or "")) for param in ctx.command.params)
    return [(param, path) for param, path in named if path and isinstance(param.type, OutputFile)]


def _inputs() -> Iterator[str]:
    ctx = click.get_current_context()
    for param in ctx.command.params:
        if isinstance(param.type, OutputFile) or "--out" in param.opts:
            continue
        given = ctx.params.get(param.name or "") or ()
        is_file = isinstance(param.type, click.Path) or _FILE_METAVAR.search(param.metavar or "")
        for text in map(str, given if isinstance(given, tuple | list) else [given]):
            if is_file:
                yield from (text, text.partition("=")[2] or text)  # NAME=FILE
            elif ".py:" in text:  # a method's FILE.py:CLASS
                yield text.partition(".py:")[0] + ".py"
