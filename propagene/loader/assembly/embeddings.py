"""Vectors of the dataset's proteins and of the reference's, which may come in one file."""

from collections.abc import Sequence
from dataclasses import replace

import pandas as pd

from propagene.data.reference import Reference
from propagene.data.tables import positions
from propagene.errors import InputError
from propagene.loader.identifiers.keys import KnownNames, keys_of
from propagene.loader.reading import Reading

STRAY = "of a protein in no other input"


def split_embeddings(
    readings: list[Reading], reference: Reference
) -> tuple[list[Reading], list[pd.DataFrame]]:
    """Take the rows of reference proteins out of the readings' ``embeddings``."""
    others = [reading for reading in readings if "embeddings" not in reading.tables]
    left, taken = [], []
    for reading in readings:
        if "embeddings" not in reading.tables or reading.is_backup or reference.ids.empty:
            left.append(reading)
            continue
        own, theirs = _split(reading, reference, others)
        left += [reading.with_tables(embeddings=own)] * (len(own) > 0)
        taken += [theirs] * (len(theirs) > 0)
    given = [reading for reading in readings if "embeddings" in reading.tables]
    if given and given[0].report.dropped[STRAY] and len(left) == len(others):
        raise _unmatched(given[0], "the dataset")
    return left, taken


def _split(
    reading: Reading, reference: Reference, others: list[Reading]
) -> tuple[pd.DataFrame, pd.DataFrame]:
    rows, report = reading.tables["embeddings"], reading.report
    names = rows["protein"]
    found = positions(pd.Index(keys_of(reference.ids.to_series())), keys_of(names))
    is_known = KnownNames(others).has(names)
    # The reference's id outranks an alias here. An id of both is ours, unless no other row is.
    is_tie = KnownNames([replace(other, names=()) for other in others]).has(names) & (found >= 0)
    is_own = is_known & (found < 0)
    is_theirs = (found >= 0) & ~is_tie
    is_theirs |= is_tie & (is_theirs.any() and not is_own.any())
    is_own = is_known & ~is_theirs
    report.note("ids of both the dataset and the reference", names[is_tie])

    # Only sequences list a whole proteome; without them, a stray row may be a new protein.
    has_sequences = any("sequences" in other.tables for other in others)
    if has_sequences and not (is_own | is_theirs).any():
        raise _unmatched(reading, "the dataset or of the reference")
    if is_theirs.any():
        report.notes.append(f"of the reference's proteins: {is_theirs.sum():,}")
    if is_theirs.any() and (has_sequences or not is_own.any()):
        report.count_dropped(~is_theirs & ~is_own, STRAY)
    else:
        is_own = ~is_theirs
    return rows[is_own], rows[is_theirs].assign(protein=reference.ids.take(found[is_theirs]))


def _unmatched(reading: Reading, whose: str) -> InputError:
    return reading.report.error(
        f"no row names a protein of {whose}. Use the ids of the sequences, or add ``aliases``."
    )


def joined_embeddings(tables: Sequence[pd.DataFrame]) -> pd.DataFrame | None:
    """Index the rows by protein; several rows of one are averaged."""
    if not tables:
        return None
    vectors = pd.concat(tables).drop(columns="is_copy", errors="ignore").set_index("protein")
    if vectors.isna().any(axis=None):
        raise InputError("The files of embeddings differ in their number of columns.")
    vectors.columns = pd.RangeIndex(vectors.shape[1])
    return vectors if vectors.index.is_unique else vectors.groupby(level=0).mean()
