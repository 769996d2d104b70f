"""Checking the tables that a dataset is built from."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from propagene.data.tables import Schema, positions
from propagene.errors import InputError, suggest

IDENTIFIERS = {"id", "protein", "protein_a", "protein_b", "domain", "complex", "term", "reference"}
REQUIRED = IDENTIFIERS | {"bit_score"}
RANGES = {"score": (0, 1), "bit_score": (0, np.finfo(np.float32).max), "identity": (0, 1)}


def check_table(name: str, table: object, schema: Schema) -> None:
    """Refuse a table that lacks a column or an id, or whose values are of the wrong kind."""
    if table is None:
        return
    if not isinstance(table, pd.DataFrame):
        raise InputError(f"{name} must be a pandas frame, not a {type(table).__name__}.")
    for column, default in schema.items() if len(table) else ():
        if column not in table:
            if column in REQUIRED:
                hint = suggest(column, map(str, table)) or f" It has {', '.join(map(str, table))}."
                raise InputError(f"{name} has no column {column!r}.{hint}")
        elif column in IDENTIFIERS:
            values = table[column]
            _refuse(
                name, values, values.isna() | (values == "") | (values.dtype.kind == "f"), "an id"
            )
        elif column in RANGES:
            low, high = (-1, 1) if name == "associations" else RANGES[column]
            is_sound = pd.to_numeric(table[column], errors="coerce").between(low, high)
            is_sound |= table[column].isna() & (column not in REQUIRED)
            _refuse(
                name, table[column], ~is_sound, f"from {low} to {high}" if high == 1 else "a score"
            )
        elif isinstance(default, bool) and table[column].dtype != bool:
            values = table[column].dropna()
            _refuse(name, values, ~values.isin([True, False]), "True or False")
        elif isinstance(default, list) and not isinstance(table[column].dtype, pd.ArrowDtype):
            values = table[column].dropna()
            _refuse(name, values, ~values.map(pd.api.types.is_list_like).astype(bool), "a list")


def check_known(name: str, columns: Iterable[pd.Series], known: pd.Index, kind: str) -> None:
    """Refuse an id that is not among the known ones."""
    for values in columns:
        _refuse(name, values, positions(known, values) < 0, kind)


def check_one_model(own: NDArray[Any], theirs: NDArray[Any]) -> None:
    """Refuse vectors of a dataset and of its reference that cannot be compared."""
    if own.size and theirs.size and own.shape[1] != theirs.shape[1]:
        raise InputError(
            f"The dataset's embeddings have {own.shape[1]} numbers, and the reference's "
            f"{theirs.shape[1]}. Make both with one model, as `embed --with-reference` does."
        )


def check_vectors(embeddings: pd.DataFrame) -> None:
    """Refuse embeddings that are not one row of finite numbers a protein."""
    if len(repeated := embeddings.index[embeddings.index.duplicated()]):
        raise InputError(f"embeddings has several rows for {repeated[0]!r}.")
    is_numeric = all(map(pd.api.types.is_numeric_dtype, embeddings.dtypes))
    if not (is_numeric and np.isfinite(embeddings.to_numpy(np.float32)).all()):
        raise InputError("embeddings must hold finite numbers alone, with the ids as its index.")


def _refuse(name: str, values: pd.Series, is_wrong: pd.Series | np.ndarray, wanted: str) -> None:
    if len(wrong := values[is_wrong]):
        more = f", and nor are {len(wrong) - 1:,} more" * (len(wrong) > 1)
        raise InputError(
            f"In {name}, the {values.name} {wrong.tolist()[0]!r} of row {wrong.index[0]} is not "
            f"{wanted}{more}."
        )
