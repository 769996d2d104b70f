"""The diff command."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

import propagene
from propagene.cli.data import data_options
from propagene.cli.options import out_option

if TYPE_CHECKING:
    from propagene.workflow.inputs import Data


@click.command()
@click.argument("earlier", metavar="RUN", type=click.Path())
@click.argument("later", metavar="RUN", type=click.Path())
@out_option
@data_options
def diff(data: Data, earlier: str, later: str, out: Path | None) -> None:
    """List what was gained, lost and confirmed between two runs.

    Each RUN, the earlier first, is a stored run's id or a file of predictions. The annotations of
    the database, or of the input files, confirm or contradict the earlier predictions.
    """
    from propagene.reporting.tables import write_table

    server = getattr(data, "server", None)
    has_no_data = server is not None and not server.project.exists()
    write_table(propagene.diff(None if has_no_data else data, earlier, later), out)
