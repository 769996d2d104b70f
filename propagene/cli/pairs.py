"""The pairs command."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from propagene.cli.data import data_options
from propagene.cli.options import (
    aspect_option,
    labels_option,
    method_option,
    out_option,
    seed_option,
    settings_option,
)

if TYPE_CHECKING:
    from propagene.workflow.inputs import Data


@click.command()
@method_option
@settings_option
@click.option("--pair", "named", multiple=True, nargs=2, metavar="A B", help="Repeatable.")
@click.option("--pairs", "listed", type=click.Path(path_type=Path), help="A file of pairs.")
@aspect_option
@labels_option
@out_option
@seed_option
@data_options
def pairs(
    data: Data,
    named: tuple[tuple[str, str], ...],
    listed: Path | None,
    out: Path | None,
    **options: Any,
) -> None:
    """Predict what interacting pairs do together.

    By default, for each pair with no description, or with no known term in common.
    """
    from propagene.loader.lists import read_pairs
    from propagene.reporting.tables import write_table
    from propagene.workflow.pairs import pairs_in_parts

    asked = [*named, *(read_pairs(listed).itertuples(index=False) if listed else ())]
    write_table(pairs_in_parts(data, of=asked or None, **options), out)
