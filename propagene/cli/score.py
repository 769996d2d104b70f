"""The score command."""

from typing import TYPE_CHECKING, Any

import click

import propagene
from propagene.cli.evaluation_output import exclude_option, shows_evaluation
from propagene.cli.options import aspect_option

if TYPE_CHECKING:
    from propagene.engine.evaluation.result import Evaluation

FILE = click.Path(exists=True, dir_okay=False)


@click.command()
@click.argument("predictions", nargs=-1, required=True, type=FILE)
@click.argument("truth", type=FILE)
@click.option("--ontology", type=FILE, help="An OBO file; without one, terms are flat labels.")
@click.option("--train", type=FILE, help="Earlier annotations: they weigh terms, and earn nothing.")
@click.option("--ia", type=FILE, help="A table of each term's information accretion.")
@click.option("--evidence", help="The codes that count in a GAF file.  [default: experimental]")
@aspect_option
@exclude_option
@click.option("--max-terms", type=click.IntRange(1), help="Keep the best N a protein and aspect.")
@click.option("--step", type=float, help="Use a grid of thresholds, not exact ones.")
@shows_evaluation()
def score(predictions: tuple[str, ...], truth: str, **options: Any) -> Evaluation:
    """Give CAFA's measures of anyone's predictions.

    PREDICTIONS are files of protein, term and score; TRUTH is a GAF file or a table.
    """
    return propagene.run_scoring(predictions, truth, **options)
