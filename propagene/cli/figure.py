"""The figure command."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

import propagene
from propagene.cli.data import data_options
from propagene.cli.options import (
    named_proteins,
    proteins_options,
    settings_option,
)
from propagene.cli.outputs import OutputFile
from propagene.files import FIGURE_FORMATS

if TYPE_CHECKING:
    from propagene.workflow.inputs import Data


@click.command()
@click.argument("kind", type=click.Choice(["network", "locations", "clusters", "distributions"]))
@click.option(
    "--out", type=OutputFile(FIGURE_FORMATS), required=True, help="An SVG, PDF or PNG file."
)
@proteins_options
@click.option("--method", default="funpred", show_default=True, help="Who finds the clusters.")
@settings_option
@data_options
def figure(data: Data, proteins: tuple[str, ...], listed: Path | None, **options: Any) -> None:
    """Draw the network, its locations or clusters, or terms and domains per protein.

    Named proteins are highlighted in the network.
    """
    propagene.figure(data, highlight=named_proteins(proteins, listed), **options)
