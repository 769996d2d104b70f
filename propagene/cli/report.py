"""The report command."""

import logging
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

import propagene
from propagene.cli.data import data_options
from propagene.cli.options import file_option, run_options
from propagene.files import PAGE_FORMATS

if TYPE_CHECKING:
    from propagene.workflow.inputs import Data


@click.command()
@run_options
@click.option("--check/--no-check", default=True, help="Show the precision on held-out proteins.")
@click.option(
    "--proteins",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="Add a page for this list of names, or for each list of a GMT.",
)
@file_option("--out", "The HTML file to write.", PAGE_FORMATS)
@data_options
def report(data: Data, out: Path | None, **options: Any) -> None:
    """Write one HTML file in which to explore the predictions, proteins and terms.

    With no --out, the page goes to a pipe, or else to report.html.
    """
    if out is None and sys.stdout.isatty():
        out = Path("report.html")
    propagene.report(data, out, **options)
    if out:
        logging.getLogger(__name__).info("Open %s in a browser.", out)
