"""A sparse-by-dense product for matrices of tens of millions of entries."""

import numba
import numpy as np
from numpy.typing import NDArray

from propagene.engine.matrices import Dense, Sparse

TILE = 64  # columns; so many of each row stay in the processor's cache and registers


def multiply(matrix: Sparse, values: Dense) -> Dense:
    """Give ``matrix @ values`` in float32, on all cores; SciPy's product uses one, unvectorised."""
    product = np.empty((matrix.shape[0], values.shape[1]), np.float32)
    for start in range(0, values.shape[1], TILE):
        tile = np.ascontiguousarray(values[:, start : start + TILE], np.float32)
        product[:, start : start + TILE] = _product(
            matrix.indptr, matrix.indices, matrix.data, tile
        )
    return product


@numba.njit(parallel=True, fastmath=True, cache=True)
def _product(
    indptr: NDArray[np.int32], indices: NDArray[np.int32], data: Dense, values: Dense
) -> Dense:
    product = np.zeros((len(indptr) - 1, values.shape[1]), np.float32)
    for row in numba.prange(len(product)):
        total = product[row]
        for entry in range(indptr[row], indptr[row + 1]):
            weight, other = data[entry], values[indices[entry]]
            for column in range(len(total)):
                total[column] += weight * other[column]
    return product
