"""Options that several commands share."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import click

from propagene.cli.outputs import OutputFile
from propagene.files import TABLE_FORMATS

type Command = Callable[..., None]


def stacked(*options: Callable[[Command], Command]) -> Callable[[Command], Command]:
    """Make one decorator of several options, listed in this order."""

    def apply(command: Command) -> Command:
        for option in reversed(options):
            command = option(command)
        return command

    return apply


def key_values(ctx: click.Context, param: click.Parameter, pairs: Iterable[str]) -> dict[str, Any]:
    """Read KEY=VALUE arguments."""
    if wrong := [pair for pair in pairs if "=" not in pair]:
        raise click.BadParameter(f"{wrong[0]!r} is not KEY=VALUE.")
    return dict(pair.split("=", 1) for pair in pairs)


def named_proteins(proteins: Iterable[str], listed: Path | None) -> list[str] | None:
    """Join the values of ``proteins_options``."""
    from propagene.loader.lists import read_names

    return [*proteins, *(read_names(listed) if listed else ())] or None


def file_option(
    flag: str, text: str, formats: tuple[str, ...] = TABLE_FORMATS
) -> Callable[[Command], Command]:
    """Make an option that names a file to write, which is checked before the command runs."""
    return click.option(flag, type=OutputFile(formats), help=text)


method_option = click.option(
    "--method", default="ensemble", show_default=True, help="`propagene methods` lists them."
)
run_options = stacked(
    click.option(
        "--run", metavar="ID", help="A stored run.  [default: the latest for all proteins]"
    ),
    click.option("--method", help="Predict with this method now, in place of a stored run."),
)
settings_option = click.option(
    "--set",
    "settings",
    multiple=True,
    metavar="KEY=VALUE",
    callback=key_values,
    help="Set a parameter of the method; repeatable.",
)
proteins_options = stacked(
    click.option("--protein", "proteins", multiple=True, help="Any name of a protein; repeatable."),
    click.option("--proteins", "listed", type=click.Path(path_type=Path), help="A file of names."),
)
aspect_option = click.option(
    "--aspect",
    "aspects",
    multiple=True,
    metavar="NAME",
    help="BP, MF, CC or another label set; repeatable.  [default: all]",
)
labels_option = click.option(
    "--labels",
    type=click.Choice(["annotations", "descriptions", "locations"]),
    help="What to predict.  [default: annotations, or descriptions if there are none]",
)
seed_option = click.option(
    "--seed", type=click.IntRange(0, 2**31 - 1), default=0, show_default=True
)
out_option = file_option("--out", "Write here, in the format that the name ends in.")
scheduler_option = click.option(
    "--scheduler", metavar="ADDRESS", help="Spread the work over this Dask cluster."
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
