"""The demo command."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

import propagene
from propagene.cli.data import database_options
from propagene.cli.terminal import print_table

if TYPE_CHECKING:
    from propagene.queries.database import Database

NEXT_STEPS = """
The inputs and all the predictions are in {folder}. Next:

  propagene explain {protein}       why those terms
  propagene report --out demo.html  a page to look through
  propagene db browse               the graph in Neo4j Browser
  propagene load --replace FILES    your own organism
  propagene db stop                 when you are done"""


@click.command()
@click.option(
    "--out",
    "folder",
    type=click.Path(file_okay=False, path_type=Path),
    default="propagene-demo",
    show_default=True,
    help="The folder for the example's files and predictions.",
)
@click.option("--replace", is_flag=True, help="Replace the loaded dataset, and delete its runs.")
@database_options
def demo(database: Database, folder: Path, replace: bool) -> None:
    """Start Neo4j, load a synthetic organism and predict."""
    predictions = propagene.demo(database, folder=folder, replace=replace)
    best = predictions.nlargest(8, "score")[["protein", "aspect", "term_name", "score", "evidence"]]
    print_table(best, title="The surest predictions (synthetic data)")
    click.echo(NEXT_STEPS.format(folder=folder, protein=best["protein"].iloc[0]), err=True)
