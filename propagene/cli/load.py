"""The load command."""

from typing import TYPE_CHECKING

import click

import propagene
from propagene.cli.data import database_options
from propagene.cli.inputs import Inputs, input_options

if TYPE_CHECKING:
    from propagene.queries.database import Database


@click.command()
@input_options
@click.option("--replace", is_flag=True, help="Replace the dataset; keep its runs and your edits.")
@database_options
def load(inputs: Inputs, database: Database, replace: bool) -> None:
    """Load files into Neo4j, all or nothing."""
    if not inputs:
        raise click.UsageError("Give the files to load.")
    with database.starting():
        dataset = inputs.read()
    propagene.load(dataset, database, replace=replace)
