"""The runs command."""

import logging
from typing import TYPE_CHECKING

import click

import propagene
from propagene.cli.data import database_options
from propagene.cli.options import json_option
from propagene.cli.terminal import print_table

if TYPE_CHECKING:
    from propagene.queries.database import Database

logger = logging.getLogger(__name__)


@click.command()
@click.option("--delete", "doomed", multiple=True, metavar="ID", help="Delete a run; repeatable.")
@json_option
@database_options
def runs(database: Database, doomed: tuple[str, ...], as_json: bool) -> None:
    """List the stored runs, or delete some."""
    if doomed:
        for run in dict.fromkeys(doomed):
            propagene.delete_run(database, run)
            logger.info("Deleted run %s.", run)
        return
    table = propagene.list_runs(database)
    if as_json:
        click.echo(table.to_json(orient="records", indent=2))
    elif table.empty:
        logger.info("No run is stored. `propagene predict` stores one.")
    else:
        settings = [
            " ".join(f"{k}={v}" for k, v in p.items() if v is not None) for p in table["parameters"]
        ]
        datasets = table["dataset"].radd("earlier: ").mask(table["current"], "current")
        table = table.assign(created=table["created"].str[:19] + "Z", parameters=settings)
        print_table(table.assign(dataset=datasets).drop(columns="current"))
