"""The localize command."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

import propagene
from propagene.cli.data import data_options
from propagene.cli.options import (
    method_option,
    named_proteins,
    out_option,
    proteins_options,
    seed_option,
    settings_option,
)

if TYPE_CHECKING:
    from propagene.workflow.inputs import Data


@click.command()
@method_option
@settings_option
@proteins_options
@click.option("--check", is_flag=True, help="Hide known locations, and count the right answers.")
@click.option(
    "--targets",
    type=click.Choice(["network", "essential"]),
    help="Whom to check; implies --check.  [default: network]",
)
@out_option
@seed_option
@data_options
def localize(
    data: Data,
    proteins: tuple[str, ...],
    listed: Path | None,
    check: bool,
    targets: str | None,
    out: Path | None,
    **options: Any,
) -> None:
    """Predict nucleus, cytoplasm or other.

    By default, for each protein of unknown location. --method nc is FunPred 3.0's vote.
    """
    from propagene.reporting.tables import write_table

    named = named_proteins(proteins, listed)
    if not (check or targets):
        write_table(propagene.localize(data, proteins=named, **options), out)
    elif named:
        raise click.UsageError("--check tests on --targets, not on named proteins.")
    else:
        write_table(
            propagene.check_localization(data, targets=targets or "network", **options), out
        )
