"""Vectors of the dataset's proteins and of the reference's, which may come in one file."""

from collections.abc import Sequence

import pandas as pd

from propagene.data.reference import Reference
from propagene.data.tables import positions
from propagene.errors import InputError
from propagene.loader.identifiers.keys import KnownNames, keys_of
from propagene.loader.reading import Reading


def split_embeddings(
    readings: list[Reading], reference: Reference
) -> tuple[list[Reading], list[pd.DataFrame]]:
    """Take the rows of reference proteins out of the readings' ``embeddings``."""
    keys = pd.Index(keys_of(reference.ids.to_series()))
    known = KnownNames([reading for reading in readings if "embeddings" not in reading.tables])
    left, taken = [], []
    for reading in readings:
        if (rows := reading.tables.get("embeddings")) is None or reading.is_backup or keys.empty:
            left.append(reading)
            continue
        found, is_own = positions(keys, keys_of(rows["protein"])), known.has(rows["protein"])
        if (is_theirs := (found >= 0) & ~is_own).any():
            reading.report.count_dropped(~is_theirs & ~is_own, "of a protein in no other input")
            reading.report.notes.append(f"of the reference's proteins: {is_theirs.sum():,}")
            taken.append(rows[is_theirs].assign(protein=reference.ids.take(found[is_theirs])))
            rows = rows[is_own]
        left += [reading.with_tables(embeddings=rows)] * (len(rows) > 0)
    return left, taken


def joined_embeddings(tables: Sequence[pd.DataFrame]) -> pd.DataFrame | None:
    """Index the rows by protein; several rows of one are averaged."""
    if not tables:
        return None
    vectors = pd.concat(tables).drop(columns="is_copy", errors="ignore").set_index("protein")
    if vectors.isna().any(axis=None):
        raise InputError("The files of embeddings differ in their number of columns.")
    vectors.columns = pd.RangeIndex(vectors.shape[1])
    return vectors if vectors.index.is_unique else vectors.groupby(level=0).mean()
