"""The db commands."""

import json
import logging
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from propagene.cli.data import project_option
from propagene.cli.options import json_option

if TYPE_CHECKING:
    from propagene.server.private import PrivateServer

logger = logging.getLogger(__name__)


@click.group()
def db() -> None:
    """Start, stop or browse the private Neo4j."""


@db.command()
@project_option
def start(project: Path | None) -> None:
    """Start it, and say how to reach it."""
    server = _server(project)
    server.start()
    _show(server.status())


@db.command()
@project_option
def stop(project: Path | None) -> None:
    """Stop it. Its data stays in the project folder."""
    server = _server(project)
    if server.stop():
        logger.info("Neo4j has stopped.")
    else:
        logger.info("Neo4j is not running in %s.", server.project)


@db.command()
@json_option
@project_option
def status(project: Path | None, as_json: bool) -> None:
    """Say whether it is running, and how to reach it."""
    state = _server(project).status()
    if as_json:
        click.echo(json.dumps(state, indent=2))
    else:
        _show(state)


@db.command()
@project_option
def browse(project: Path | None) -> None:
    """Open Neo4j Browser, with a guide of queries to run."""
    import webbrowser

    server = _server(project)
    if not server.has_store:
        raise click.UsageError(f"Nothing is loaded into {server.project}. Run `propagene load`.")
    server.start()
    state = server.status()
    click.echo(state["browser"])
    logger.info("Log in as %s, with the password in %s.", state["username"], server.password_file)
    webbrowser.open(state["browser"])


@db.command()
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
def guide(folder: Path) -> None:
    """Write the guide, its queries and the style into FOLDER, for another server's Browser."""
    from propagene.files import replacing
    from propagene.queries.guide import browser_pages, query_files

    for name, text in (browser_pages() | query_files()).items():
        with replacing(folder / name) as draft:
            draft.write_text(text, "utf-8")


def _server(project: Path | None) -> PrivateServer:
    from propagene.queries.guide import private_server

    return private_server(project)


def _show(state: dict[str, Any]) -> None:
    click.echo("Neo4j is running." if state.pop("running") else "Neo4j is not running.")
    if state["uri"]:
        for name, value in state.items():
            click.echo(f"  {name.replace('_', ' '):<15}{value}")
