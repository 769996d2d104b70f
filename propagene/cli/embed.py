"""The embed command."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

import propagene
from propagene.cli.data import data_options
from propagene.cli.options import out_option

if TYPE_CHECKING:
    from propagene.workflow.inputs import Data


@click.command()
@click.option(
    "--model",
    default="facebook/esm2_t6_8M_UR50D",
    show_default=True,
    help="An ESM-2 model's folder or Hugging Face name, such as facebook/esm2_t30_150M_UR50D.",
)
@click.option(
    "--with-reference",
    is_flag=True,
    help="Embed the reference too, for proteins that have no hit in it. Slow without a GPU.",
)
@out_option
@data_options
def embed(data: Data, model: str, with_reference: bool, out: Path | None) -> None:
    """Embed sequences with ESM-2, as one more source of evidence.

    From the database, the embeddings are stored there. From files, they are written as a table
    that --embeddings reads. Needs the deep extra, and uses a GPU if there is one.
    """
    from propagene.reporting.tables import write_table

    table = propagene.embed(data, model=model, with_reference=with_reference)
    if out or isinstance(data, propagene.Dataset):
        write_table(table.add_prefix("dimension_").reset_index(), out)
