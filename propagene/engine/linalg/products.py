"""Products of sparse matrices with dense results, for tens of millions of entries."""

from typing import Any

import numba
import numpy as np
import pyarrow as pa
from llvmlite import ir
from numba import extending
from numba.core import cgutils
from numpy.typing import NDArray

from propagene.engine.linalg.matrices import Dense, Sparse
from propagene.engine.parallel import in_threads

type Compressed = tuple[NDArray[np.int32], NDArray[np.int32], Dense]

TILE = 64  # columns that are multiplied together, whose totals stay in the SIMD registers
BAND = 2048  # rows of a tile that stay in a core's own cache

intrinsic: Any = extending.intrinsic  # whose stubs count the typing context as an argument


def multiply(matrix: Sparse | list[Sparse], values: Dense) -> Dense:
    """Give ``matrix @ values`` in float32, on all cores; SciPy's product uses one, unvectorised.

    A matrix with hundreds of entries a row is faster as a list of its bands of ``BAND`` columns.
    """
    bands = matrix if isinstance(matrix, list) else [matrix]
    arrays, firsts = [*map(compressed, bands)], np.cumsum([0, *(b.shape[1] for b in bands[:-1])])
    product = np.empty((bands[0].shape[0], values.shape[1]), np.float32)

    def fill(start: int) -> None:
        used = min(TILE, values.shape[1] - start)
        tile, total = _aligned_tile(len(values)), _aligned_tile(len(product))
        tile[:, :used], tile[:, used:], total[:] = values[:, start : start + used], 0, 0
        for band, first in zip(arrays, firsts, strict=True):
            _add_product(total, band, tile[first:])
        product[:, start : start + used] = total[:, :used]

    list(in_threads(fill, range(0, values.shape[1], TILE)))
    return product


def _aligned_tile(n_rows: int) -> Dense:
    # Arrow aligns its buffers to cache lines, which NumPy does not.
    return np.ndarray((n_rows, TILE), np.float32, pa.allocate_buffer(4 * n_rows * TILE))


@numba.njit(nogil=True, cache=True)
def _add_product(total: Dense, matrix: Compressed, tile: Dense) -> None:
    indptr, indices, data = matrix
    for row in range(len(total)):
        start, end = indptr[row], indptr[row + 1]
        if start < end:
            _add_rows(total[row], tile, indices[start:], data[start:], end - start)


@intrinsic
def _add_rows(_: Any, total: Any, tile: Any, rows: Any, weights: Any, count: Any) -> Any:
    """Add ``weights @ tile[rows]``. Numba's own loop would store the total after every row."""
    vector, index = ir.VectorType(ir.FloatType(), TILE), ir.IntType(32)

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        total, tile, rows, weights = (
            cgutils.create_struct_proxy(kind)(context, builder, array).data
            for kind, array in zip(signature.args[:4], arguments[:4], strict=True)
        )
        total, tile = (builder.bitcast(start, vector.as_pointer()) for start in (total, tile))
        running = cgutils.alloca_once_value(builder, builder.load(total, align=4))
        with cgutils.for_range(builder, arguments[4]) as loop:
            row, weight = (builder.load(builder.gep(at, [loop.index])) for at in (rows, weights))
            lanes = builder.insert_element(vector(None), weight, index(0))
            lanes = builder.shuffle_vector(lanes, lanes, ir.VectorType(index, TILE)(None))
            values = builder.load(builder.gep(tile, [row]), align=4)
            term = builder.fmul(lanes, values, flags=["contract"])
            builder.store(builder.fadd(builder.load(running), term, flags=["contract"]), running)
        builder.store(builder.load(running), total, align=4)

    return numba.void(total, tile, rows, weights, count), emit


def dense_product(left: Sparse, right: Sparse) -> Dense:
    """Give ``left @ right`` as a float32 array, without SciPy's sparse result in between."""
    return _dense_product(compressed(left), compressed(right), right.shape[1])


def compressed(matrix: Sparse) -> Compressed:
    """Give a matrix's arrays in the one set of types that the loops are compiled for."""
    places = (np.asarray(array, np.int32) for array in (matrix.indptr, matrix.indices))
    return next(places), next(places), np.asarray(matrix.data, np.float32)


@numba.njit(nogil=True, cache=True)
def _dense_product(left: Compressed, right: Compressed, width: int) -> Dense:
    product = np.empty((len(left[0]) - 1, width), np.float32)
    for row in range(len(product)):
        total = product[row]
        total[:] = 0
        for at in range(left[0][row], left[0][row + 1]):
            middle, weight = left[1][at], left[2][at]
            for entry in range(right[0][middle], right[0][middle + 1]):
                total[np.uint32(right[1][entry])] += weight * right[2][entry]
    return product
