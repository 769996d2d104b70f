"""The evaluate command."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

import propagene
from propagene.cli.data import data_options
from propagene.cli.evaluation_output import exclude_option, shows_evaluation
from propagene.cli.options import (
    aspect_option,
    key_values,
    labels_option,
    scheduler_option,
    seed_option,
    settings_option,
)

if TYPE_CHECKING:
    from propagene.engine.evaluation.result import Evaluation
    from propagene.workflow.inputs import Data

FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


@click.command()
@click.option(
    "--method",
    "methods",
    multiple=True,
    help="NAME, NAME:KEY=VALUE,..., FILE.py:CLASS or MODULE:CLASS; repeatable. [default: ensemble]",
)
@click.option("--paper", type=click.Choice(["phn", "funpred"]), help="Add this paper's methods.")
@click.option("--predictions", multiple=True, type=FILE, help="Add a file's scores; repeatable.")
@settings_option
@click.option(
    "--sweep",
    multiple=True,
    metavar="KEY=A,B,...",
    callback=key_values,
    help="Try each of these values; repeatable.",
)
@click.option(
    "--protocol",
    type=click.Choice(["loo", "kfold", "clusters", "temporal"]),
    help="clusters keeps homologs in one fold.  [default: loo; kfold with --folds or a trained "
    "method; temporal with --later]",
)
@click.option("--folds", type=click.IntRange(2), help="[default: 10]")
@click.option("--run-folds", type=click.IntRange(1), help="Run only the first N folds.")
@click.option("--repeats", type=click.IntRange(1), default=1, help="Draw the folds N times.")
@seed_option
@click.option("--later", type=FILE, help="A later release of the annotations, to test on.")
@click.option("--later-ontology", type=FILE, help="The ontology that it was made with.")
@click.option(
    "--knowledge",
    multiple=True,
    type=click.Choice(["none", "limited", "partial"]),
    help="What was known of the temporal targets; repeatable.  [default: none, limited]",
)
@click.option(
    "--targets",
    type=click.Choice(["network", "all", "essential"]),
    help="Who is tested.  [default: network]",
)
@click.option(
    "--by-identity", is_flag=True, help="Align the sequences, as --show by-identity does."
)
@aspect_option
@labels_option
@exclude_option
@click.option("--jobs", type=int, default=1, show_default=True, help="Processes; -1 for all cores.")
@scheduler_option
@data_options
@shows_evaluation("by-degree", "by-identity")
def evaluate(data: Data, **options: Any) -> Evaluation:
    """Cross-validate and compare methods."""
    options["by_identity"] |= click.get_current_context().params["table"] == "by-identity"
    return propagene.run_evaluation(data, **options)
