"""The tables that an evaluation takes besides its dataset, put in the dataset's names."""

import os
from typing import TypeAlias

import pandas as pd

from propagene.dataset import Dataset
from propagene.files import StrPath
from propagene.ontology import Ontology

Table: TypeAlias = StrPath | pd.DataFrame


def name_of(table: Table, otherwise: str) -> str:
    """Give a file's path as it was written; a frame has none."""
    return otherwise if isinstance(table, pd.DataFrame) else os.fspath(table)


def given_predictions(table: Table, dataset: Dataset) -> pd.DataFrame:
    """Read ``protein``, ``term`` and ``score``."""
    from propagene.loader.predictions import read_predictions

    return read_predictions(table)


def later_annotations(
    table: Table, ontology: StrPath | Ontology | None, dataset: Dataset
) -> pd.DataFrame:
    """Read a later release of the dataset's annotations."""
    from propagene.api.read import read

    return read(annotations=table, ontology=ontology or dataset.ontology).annotations
