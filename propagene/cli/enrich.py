"""The enrich command."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

import propagene
from propagene.cli.data import data_options
from propagene.cli.gene_lists import list_options
from propagene.cli.options import file_option, out_option
from propagene.files import FIGURE_FORMATS, PAGE_FORMATS

if TYPE_CHECKING:
    from propagene.workflow.inputs import Data


@click.command()
@list_options
@click.option(
    "--background",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="The proteins that could have been listed.  [default: those annotated in the label set]",
)
@click.option(
    "--aspect",
    "aspects",
    multiple=True,
    metavar="NAME",
    help="A label set, domains or complexes; repeatable.  [default: all]",
)
@click.option("--max-q-value", default=0.05, show_default=True, help="The false discovery rate.")
@click.option("--unfold", is_flag=True, help="Give each redundant term a row of its own.")
@click.option("--predicted", is_flag=True, help="Count the latest run's predicted terms too.")
@click.option("--run", metavar="ID", help="Count this stored run's predicted terms too.")
@out_option
@file_option("--figure", "Draw the dot plot, as SVG, PDF or PNG.", FIGURE_FORMATS)
@file_option("--html", "Also write the results as a page to explore.", PAGE_FORMATS)
@data_options
def enrich(data: Data, out: Path | None, predicted: bool, run: str | None, **options: Any) -> None:
    """Find the terms, domains and complexes that a list is rich in."""
    from propagene.reporting.tables import write_table

    write_table(propagene.enrich(data, predicted=run or predicted, **options), out)
