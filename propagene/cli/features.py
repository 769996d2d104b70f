"""The features command."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

import propagene
from propagene.cli.data import data_options
from propagene.cli.options import (
    aspect_option,
    labels_option,
    out_option,
    seed_option,
)

if TYPE_CHECKING:
    from propagene.workflow.inputs import Data


@click.command()
@click.option("--select", is_flag=True, help="Show which features FunPred 3.0's learners choose.")
@aspect_option
@labels_option
@out_option
@seed_option
@data_options
def features(data: Data, select: bool, out: Path | None, **options: Any) -> None:
    """List the sequences' physico-chemical features."""
    from propagene.reporting.tables import write_table

    write_table(
        propagene.select_features(data, **options) if select else propagene.features(data), out
    )
