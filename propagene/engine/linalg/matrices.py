"""Sparse-matrix steps that several methods share, and the memory they may use."""

from collections.abc import Iterator
from typing import Any, TypeAlias

import numpy as np
import psutil
from numpy.typing import ArrayLike, NDArray
from scipy import sparse

from propagene.errors import TooLargeError

Sparse: TypeAlias = sparse.csr_array  # noqa: UP040 (it is also called)
type Dense = NDArray[np.floating[Any]]
type Mask = NDArray[np.bool_]
type Rows = NDArray[np.intp]

BLOCK_CELLS = 2**23


def blocks(rows: Rows, width: int) -> Iterator[Rows]:
    """Split rows evenly, so that a dense block of ``width`` columns stays small."""
    n_blocks = -(-len(rows) // max(1, BLOCK_CELLS // max(1, width)))
    return iter(np.array_split(rows, n_blocks) if n_blocks else ())


def require_memory(n_bytes: float, method: str) -> None:
    """Refuse at once a method whose working set would not fit."""
    available = psutil.virtual_memory().available
    if n_bytes > available:
        raise TooLargeError(
            f"{method} needs about {n_bytes / 1e9:.0f} GB for this dataset and "
            f"{available / 1e9:.0f} GB are free. "
            f"The method {'nc' if method == 'ensemble' else 'ensemble'} needs far less."
        )


def from_entries(rows: Any, columns: Any, shape: tuple[int, int], values: Any = 1) -> Sparse:
    """Build a float32 matrix from distinct entries."""
    data = np.broadcast_to(np.asarray(values, np.float32), len(rows))
    # Narrow indices halve the memory of every product made from this matrix.
    return Sparse((data, (np.asarray(rows, np.int32), np.asarray(columns, np.int32))), shape)


def binary(matrix: Sparse) -> Sparse:
    """Return 1 where an entry is not zero."""
    return Sparse(matrix != 0, dtype=np.float32)


def dense(matrix: Sparse | Dense) -> Dense:
    """Return the matrix as an array, which a dense one already is."""
    return matrix.toarray() if isinstance(matrix, sparse.sparray) else matrix


def divide(numerator: ArrayLike, denominator: ArrayLike) -> Dense:
    """Divide, with 0 where the denominator is 0."""
    return np.asarray(numerator) / np.where(np.asarray(denominator) == 0, np.inf, denominator)


def harmonic_mean(precision: ArrayLike, recall: ArrayLike) -> Dense:
    """Give F, which is 0 where both are."""
    return divide(2 * np.multiply(precision, recall), np.add(precision, recall))


def scale(matrix: Sparse, rows: ArrayLike = 1, columns: ArrayLike = 1) -> Sparse:
    """Multiply each row and each column by its factor."""
    scaled = Sparse(matrix, dtype=np.result_type(matrix.dtype, np.float32), copy=True)
    scaled.data *= np.repeat(np.broadcast_to(rows, scaled.shape[0]), np.diff(scaled.indptr))
    scaled.data *= np.broadcast_to(columns, scaled.shape[1])[scaled.indices]
    return scaled


def normalise_rows(matrix: Sparse) -> Sparse:
    """Scale each row to sum 1; a zero row stays zero."""
    return scale(matrix, divide(1, matrix.sum(axis=1)))


def without_diagonal(matrix: Sparse) -> Sparse:
    """Return a square matrix with its diagonal removed."""
    return Sparse(matrix - sparse.diags_array(matrix.diagonal(), dtype=matrix.dtype))


def move_columns(matrix: Sparse, places: Rows, width: int) -> Sparse:
    """Put the columns at these rising places of a wider matrix."""
    entries = (matrix.data, places.astype(np.int32)[matrix.indices], matrix.indptr)
    return Sparse(entries, (matrix.shape[0], width))


def overlap(memberships: Sparse, rows: Rows) -> Sparse:
    """Give ``|X ∩ Y|² / (|X| |Y|)`` between the sets of ``rows`` and every protein's set."""
    inverse_size = divide(1, memberships.sum(axis=1))
    return scale((memberships[rows] @ memberships.T).power(2), inverse_size[rows], inverse_size)


def row_of_entries(matrix: Sparse) -> Rows:
    """Give the row of each stored entry."""
    return np.repeat(np.arange(matrix.shape[0]), np.diff(matrix.indptr))


def entries_at(matrix: Sparse, rows: ArrayLike, columns: ArrayLike) -> Dense:
    """Give the entries at these places, as an array even if there are none."""
    return matrix[rows, columns] if np.size(rows) else np.empty(0, matrix.dtype)


def keeping(matrix: Sparse, kept: Mask) -> Sparse:
    """Return the matrix with only the marked ones of its stored entries."""
    pruned = matrix.copy()
    pruned.data *= kept
    pruned.eliminate_zeros()
    return pruned


def group_maxima(weights: Dense, memberships: Sparse) -> Dense:
    """Give each row's largest weight among each group's proteins; no group may be empty."""
    members = memberships.tocsc()
    sizes = np.diff(members.indptr)
    by_protein = np.ascontiguousarray(weights.T)
    maxima = np.empty((len(sizes), len(weights)), np.float32)
    for size in np.unique(sizes):
        groups = np.flatnonzero(sizes == size)
        proteins = members.indices[members.indptr[groups, None] + np.arange(size)]
        maxima[groups] = by_protein[proteins].max(axis=1)
    return maxima.T
