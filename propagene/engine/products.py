"""Products of sparse matrices with dense results, for tens of millions of entries."""

import numba
import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from propagene.engine.matrices import Dense, Sparse

Compressed = tuple[NDArray[np.int32], NDArray[np.int32], Dense]

TILE = 48  # columns: three vector registers, and few enough for all rows to stay in cache


def multiply(matrix: Sparse, values: Dense) -> Dense:
    """Give ``matrix @ values`` in float32, on all cores; SciPy's product uses one, unvectorised."""
    product = np.empty((matrix.shape[0], values.shape[1]), np.float32)
    # Arrow aligns its buffers to cache lines, which NumPy does not.
    tile = np.frombuffer(pa.allocate_buffer(4 * TILE * len(values)), np.float32).reshape(-1, TILE)
    tile[:] = 0
    for start in range(0, values.shape[1], TILE):
        width = min(TILE, values.shape[1] - start)
        tile[:, :width] = values[:, start : start + width]
        part = _multiply_tile(matrix.indptr, matrix.indices, matrix.data, tile)
        product[:, start : start + width] = part[:, :width]
    return product


@numba.njit(parallel=True, fastmath=True, cache=True)
def _multiply_tile(
    indptr: NDArray[np.int32], indices: NDArray[np.int32], data: Dense, tile: Dense
) -> Dense:
    product = np.zeros((len(indptr) - 1, TILE), np.float32)
    for row in numba.prange(len(product)):
        total, end = product[row], indptr[row + 1]
        odd = indptr[row] + (end - indptr[row]) % 4
        for at in range(indptr[row], odd):
            for column in range(TILE):
                total[column] += data[at] * tile[indices[at], column]
        # Four entries a pass read and write the total a quarter as often.
        for at in range(odd, end, 4):
            a, b = tile[indices[at]], tile[indices[at + 1]]
            c, d = tile[indices[at + 2]], tile[indices[at + 3]]
            p, q, r, s = data[at], data[at + 1], data[at + 2], data[at + 3]
            for column in range(TILE):
                total[column] += p * a[column] + q * b[column] + r * c[column] + s * d[column]
    return product


def dense_product(left: Sparse, right: Sparse) -> Dense:
    """Give ``left @ right`` as a float32 array, without SciPy's sparse result in between."""
    return _dense_product(compressed(left), compressed(right), right.shape[1])


def compressed(matrix: Sparse) -> Compressed:
    """Give a matrix's arrays in the one set of types that the loops are compiled for."""
    places = (np.asarray(array, np.int32) for array in (matrix.indptr, matrix.indices))
    return next(places), next(places), np.asarray(matrix.data, np.float32)


@numba.njit(parallel=True, cache=True)
def _dense_product(left: Compressed, right: Compressed, width: int) -> Dense:
    product = np.empty((len(left[0]) - 1, width), np.float32)
    for row in numba.prange(len(product)):
        total = product[row]
        total[:] = 0
        for at in range(left[0][row], left[0][row + 1]):
            middle, weight = left[1][at], left[2][at]
            for entry in range(right[0][middle], right[0][middle + 1]):
                total[np.uint32(right[1][entry])] += weight * right[2][entry]
    return product
