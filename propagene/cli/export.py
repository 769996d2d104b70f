"""The export command."""

from typing import TYPE_CHECKING, Any

import click

import propagene
from propagene.cli.data import data_options
from propagene.cli.options import run_options
from propagene.cli.outputs import OutputFile
from propagene.files import EXPORT_FORMATS

if TYPE_CHECKING:
    from propagene.workflow.inputs import Data


@click.command()
@click.option(
    "--format",
    "file_format",
    type=click.Choice(EXPORT_FORMATS),
    help="graphml is the network, and tables a folder that load reads back; the others are "
    "predictions.  [default: the one that --out ends in, or tsv]",
)
@click.option("--out", type=OutputFile(EXPORT_FORMATS, dir_okay=True), help="A file or folder.")
@run_options
@click.option(
    "--around", multiple=True, metavar="PROTEIN", help="Cut the network down; repeatable."
)
@click.option("--steps", type=click.IntRange(0), default=1, show_default=True, help="For --around.")
@data_options
def export(data: Data, around: tuple[str, ...], **options: Any) -> None:
    """Write predictions, the network or a backup of the dataset."""
    propagene.export(data, around=around or None, **options)
