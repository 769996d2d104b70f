"""The cluster command."""

import logging
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

import propagene
from propagene.cli.data import data_options
from propagene.cli.options import (
    file_option,
    out_option,
    seed_option,
    settings_option,
)

if TYPE_CHECKING:
    from propagene.workflow.inputs import Data

logger = logging.getLogger(__name__)


@click.command()
@click.option(
    "--method",
    type=click.Choice(["funpred", "leiden", "louvain"], case_sensitive=False),
    default="funpred",
    show_default=True,
    help="funpred takes --set level=low|medium|high; the others --set resolution=NUMBER.",
)
@settings_option
@out_option
@file_option("--enrichment", "List here every enriched term of each cluster.")
@seed_option
@data_options
def cluster(data: Data, out: Path | None, enrichment: Path | None, **options: Any) -> None:
    """Cluster the network, and name the clusters by their terms.

    They are scored against the loaded complexes, which no clustering method sees.
    """
    from propagene.reporting.tables import write_table

    clustering = propagene.run_clustering(data, **options)
    write_table(clustering.members, out)
    if enrichment:
        write_table(clustering.enrichment, enrichment)
    for name, value in clustering.figures.items():
        logger.info("%s: %s", name, round(value, 4))
