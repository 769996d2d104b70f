"""The subnetwork command."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

import propagene
from propagene.cli.data import data_options
from propagene.cli.gene_lists import list_options
from propagene.cli.options import file_option
from propagene.files import FIGURE_FORMATS, SUBNETWORK_FORMATS

if TYPE_CHECKING:
    from propagene.workflow.inputs import Data


@click.command()
@list_options
@click.option("--max-connectors", default=10, show_default=True, help="The most proteins to add.")
@file_option("--out", "A table, .graphml, .svg, .pdf, .png or .cypher.", SUBNETWORK_FORMATS)
@click.option(
    "--format",
    "file_format",
    type=click.Choice([name for name in SUBNETWORK_FORMATS if name not in FIGURE_FORMATS]),
    help="[default: as --out ends, or tsv]",
)
@data_options
def subnetwork(data: Data, out: Path | None, file_format: str | None, **options: Any) -> None:
    """Give a list's proteins and the few others that best join them."""
    propagene.subnetwork(
        data, out=out, file_format=file_format or (None if out else "tsv"), **options
    )
