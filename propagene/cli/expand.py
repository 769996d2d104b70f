"""The expand command."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

import propagene
from propagene.cli.data import data_options
from propagene.cli.gene_lists import list_options
from propagene.cli.options import file_option, out_option, seed_option
from propagene.files import PAGE_FORMATS

if TYPE_CHECKING:
    from propagene.workflow.inputs import Data


@click.command()
@list_options
@click.option("--top", default=100, show_default=True, help="Candidates for each list.")
@out_option
@file_option("--summary", "Write here each list's cross-validated precision.")
@file_option("--weights", "Write here each source's weight and share, for each list.")
@file_option("--html", "Also write the results as a page to explore.", PAGE_FORMATS)
@seed_option
@data_options
def expand(
    data: Data, out: Path | None, summary: Path | None, weights: Path | None, **options: Any
) -> None:
    """Rank the other proteins that belong with a list.

    It draws on every source of evidence, and needs no annotations.
    """
    from propagene.reporting.tables import write_table

    expansion = propagene.run_expansion(data, **options)
    for table, path in ((expansion.lists, summary), (expansion.sources, weights)):
        if path:
            write_table(table, path)
    write_table(expansion.candidates, out)
