"""The query command."""

from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

import propagene
from propagene.cli.data import database_options
from propagene.cli.options import json_option, key_values, out_option

if TYPE_CHECKING:
    from propagene.queries.database import Database


@click.command()
@click.argument("name", required=False)
@click.argument("parameters", nargs=-1, metavar="[KEY=VALUE]...", callback=key_values)
@click.option("--cypher", "show", is_flag=True, help="Print its Cypher for Browser; do not run it.")
@json_option
@out_option
@database_options
def query(
    database: Database,
    name: str | None,
    parameters: dict[str, Any],
    show: bool,
    as_json: bool,
    out: Path | None,
) -> None:
    """Run a saved Cypher query. With no name, list them."""
    from propagene.files import TABLE_FORMATS, format_of
    from propagene.queries.catalogue import EXPLORING, saved_query
    from propagene.queries.guide import for_browser
    from propagene.reporting.tables import write_table

    if name is None:
        for saved in map(saved_query, EXPLORING):
            click.echo(
                f"{click.style(saved.usage, bold=True)}\n    {saved.title}. {saved.description}"
            )
        return
    if show:
        click.echo(for_browser(saved_query(name)))
        return
    with suppress(OSError):  # a long list of names is no valid path
        if (listed := Path(parameters.get("proteins", ""))).is_file():
            parameters["proteins"] = listed
    table = propagene.query(database, name, **parameters)
    if as_json or format_of(out, None, TABLE_FORMATS) == "json":
        write_table(table, out, "json", exact=True)
    else:
        write_table(table.map(_joined), out)


def _joined(cell: object) -> object:
    return "|".join(map(str, cell)) if isinstance(cell, list) else cell
