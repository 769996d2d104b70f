"""Numbers too many to store one by one, packed into byte arrays. These layouts are lasting."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
from numpy.typing import NDArray

from propagene.queries.frames import frame_of

PART_BYTES = 1 << 20
REFERENCE_EMBEDDINGS = "reference_embeddings"


def pack_table(table: pd.DataFrame) -> bytes:
    """Give a table as Parquet, without its index or anything else that is particular to pandas."""
    sink = pa.BufferOutputStream()
    columns = pa.Table.from_pandas(table, preserve_index=False).replace_schema_metadata()
    pq.write_table(columns, sink, compression="zstd", use_compliant_nested_type=False)
    return sink.getvalue().to_pybytes()


def pack_tables(tables: Mapping[str, pd.DataFrame], run: str | None = None) -> pd.DataFrame:
    """Give the properties of the nodes that hold these tables, a part each."""
    packed = {name: pack_table(table) for name, table in tables.items()}
    parts = [
        (name, run, part, data[start : start + PART_BYTES])
        for name, data in packed.items()
        for part, start in enumerate(range(0, len(data), PART_BYTES))
    ]
    return pd.DataFrame(parts, columns=["name", "run", "part", "data"])


def unpack_table(packed: bytes) -> pd.DataFrame:
    """Undo :func:`pack_table`."""
    return frame_of(pq.ParquetFile(pa.BufferReader(packed)).read())


def pack_embeddings(embeddings: pd.DataFrame) -> dict[str, bytes]:
    """Give each protein's vector as little-endian float32."""
    return dict(
        zip(embeddings.index, map(np.ndarray.tobytes, embeddings.to_numpy("<f4")), strict=True)
    )


def unpack_embeddings(packed: Mapping[str, bytes]) -> pd.DataFrame | None:
    """Undo :func:`pack_embeddings`."""
    if not packed:
        return None
    vectors = np.stack([np.frombuffer(vector, "<f4") for vector in packed.values()])
    return pd.DataFrame(vectors, pd.Index(list(packed), "str", name="protein"))


def embedding_table(embeddings: pd.DataFrame) -> pd.DataFrame:
    """Give the rows of :func:`pack_embeddings`, as ``protein`` and ``embedding``."""
    return pd.DataFrame(pack_embeddings(embeddings).items(), columns=["protein", "embedding"])


def candidate_layout(shares: Sequence[str]) -> np.dtype[np.void]:
    """Describe one candidate; its term is a place in its run's list of terms."""
    fields = [("term", "<i4"), ("score", "<f4"), ("chosen", "?")]
    return np.dtype(fields + [(share, "<f4") for share in shares])


def pack_candidates(candidates: NDArray[np.void]) -> bytes:
    """Compress with Zstandard, all first bytes first, then all second: like bytes pack well."""
    planes = candidates.view(np.uint8).reshape(-1, candidates.itemsize).T
    return pa.compress(planes.tobytes(), "zstd", asbytes=True)


def unpack_candidates(packed: bytes, n: int, layout: np.dtype[np.void]) -> NDArray[np.void]:
    """Undo :func:`pack_candidates`."""
    planes = np.frombuffer(pa.decompress(packed, n * layout.itemsize, "zstd"), np.uint8)
    return np.frombuffer(planes.reshape(layout.itemsize, n).T.tobytes(), layout)
