"""The download command."""

import shlex
from pathlib import Path

import click

import propagene


@click.command()
@click.argument("organism")
@click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    help="The folder to fill.  [default: the organism's name]",
)
@click.option("--refresh", is_flag=True, help="Fetch again what is cached.")
def download(organism: str, out: Path | None, refresh: bool) -> None:
    """Fetch an organism's current public files.

    ORGANISM is a common name, such as yeast, human or mouse, or an NCBI taxon id. The files are
    STRING's physical links and aliases, GO and its annotations, UniProt's names, domains,
    locations and sequences, and Complex Portal's complexes.
    """
    folder = propagene.download(organism, out, refresh=refresh)
    click.echo(f"Next: propagene load {shlex.quote(str(folder))}", err=True)
