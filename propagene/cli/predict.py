"""The predict command."""

import logging
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

import propagene
from propagene.cli.data import data_options
from propagene.cli.options import (
    aspect_option,
    file_option,
    labels_option,
    method_option,
    named_proteins,
    proteins_options,
    scheduler_option,
    seed_option,
    settings_option,
)
from propagene.errors import NotStoredError
from propagene.files import RUN_FORMATS, format_of

if TYPE_CHECKING:
    from propagene.data.run import Run
    from propagene.workflow.inputs import Data

logger = logging.getLogger(__name__)


@click.command()
@method_option
@settings_option
@proteins_options
@click.option(
    "--query",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="Predict for the new sequences of this FASTA file.",
)
@labels_option
@aspect_option
@click.option("--term", help="Rank the best new candidates for this term.")
@click.option("--top", type=click.IntRange(1), help="The N best-scored, not the chosen terms.")
@click.option("--min-precision", type=float, help="Cut off where held-out precision is this.")
@click.option("--new", is_flag=True, help="Further terms for the proteins that have some.")
@click.option(
    "--select",
    type=click.Choice(["informative", "best-f"]),
    help="Which of the ensemble's terms are listed.  [default: informative]",
)
@click.option(
    "--format",
    "file_format",
    type=click.Choice(RUN_FORMATS),
    help="[default: the one that --out ends in, or tsv]",
)
@file_option("--out", "Write here, not to standard output.", RUN_FORMATS)
@file_option("--unpredicted", "List here the proteins that got no term, with the reason.")
@seed_option
@scheduler_option
@data_options
def predict(
    data: Data,
    method: str,
    settings: dict[str, Any],
    proteins: tuple[str, ...],
    listed: Path | None,
    query: Path | None,
    aspects: tuple[str, ...],
    labels: str | None,
    file_format: str | None,
    out: Path | None,
    unpredicted: Path | None,
    seed: int,
    scheduler: str | None,
    **selection: Any,
) -> None:
    """Predict terms for proteins.

    By default, for each protein in each aspect where it has no term.
    """
    from propagene.workflow.methods import make_method

    if labels not in (None, "annotations") and format_of(out, file_format, RUN_FORMATS) == "gaf":
        raise click.UsageError(f"GAF holds GO terms, not {labels}.")
    try:
        run = propagene.run_method(
            data,
            make_method(method, settings),
            proteins=named_proteins(proteins, listed),
            query=query,
            labels=labels,
            aspects=aspects,
            selection=propagene.Selection(**selection),
            seed=seed,
            scheduler=scheduler,
        )
    except NotStoredError as error:  # a server that fails must not cost the user the predictions
        _write(error.run, data, out, file_format, unpredicted)
        raise
    _write(run, data, out, file_format, unpredicted)


def _write(
    run: Run, data: Data, out: Path | None, file_format: str | None, unpredicted: Path | None
) -> None:
    from propagene.reporting.tables import write_table
    from propagene.workflow.export import write_run

    write_run(run, data, out, file_format)
    for (aspect, reason), group in run.unpredicted.groupby(["aspect", "reason"], sort=False):
        shown = ", ".join(group["protein"][:5]) + (", ..." if len(group) > 5 else "")
        logger.info("%s: no term for %s (%s): %s", aspect, f"{len(group):,}", reason, shown)
    if unpredicted:
        write_table(run.unpredicted, unpredicted)
