"""Loading a dataset into Neo4j."""

import logging

from propagene.dataset import Dataset
from propagene.loader.writer import write_dataset
from propagene.queries.database import Database

logger = logging.getLogger(__name__)


def load(dataset: Dataset, database: Database, *, replace: bool = False) -> None:
    """Write a dataset into a database, whole or not at all.

    Parameters
    ----------
    replace
        Replace the dataset that is there, and delete its stored runs. Nodes that propagene did
        not write are kept, with their relationships.
    """
    write_dataset(dataset, database, replace=replace)
    logger.info("Loaded: %s.", dataset)
