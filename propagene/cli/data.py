"""The options that say where a command's data is: in files, or in a database."""

from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

import propagene
from propagene.cli.inputs import Inputs, input_options
from propagene.cli.options import Command, stacked
from propagene.cli.outputs import output_files

if TYPE_CHECKING:
    from propagene.queries.database import Database

project_option = click.option(
    "--project",
    type=click.Path(file_okay=False, path_type=Path),
    help="The folder of the private Neo4j.  [env: PROPAGENE_PROJECT; default: nearest .propagene]",
)
_connection_options = stacked(
    project_option,
    click.option("--uri", help="Another Neo4j, 5.26 or later.  [env: NEO4J_URI]"),
)


def database_options(command: Command) -> Command:
    """Give the command a ``database``, which starts or connects on first use."""

    @_connection_options
    @wraps(command)
    def with_database(project: Path | None, uri: str | None, **others: Any) -> None:
        command(database=_connect(project, uri), **others)

    return with_database


def data_options(command: Command) -> Command:
    """Give the command ``data``: the dataset read from its inputs, or else the database."""

    @input_options
    @_connection_options
    @wraps(command)
    def with_data(inputs: Inputs, project: Path | None, uri: str | None, **others: Any) -> None:
        command(data=inputs.read() if inputs else _connect(project, uri), **others)

    return with_data


def _connect(project: Path | None, uri: str | None) -> Database:
    from propagene.workflow.inputs import protect_inputs

    database = propagene.connect(project=project, uri=uri)
    click.get_current_context().with_resource(database)
    protect_inputs(database, *output_files())
    return database
