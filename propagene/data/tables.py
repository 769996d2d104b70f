"""Column types and look-ups for the tables that all parts share."""

from collections.abc import Iterable, Iterator, Mapping
from hashlib import sha256
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

TEXT_LIST = pd.ArrowDtype(pa.list_(pa.string()))

# Each column with the value that stands for "not given"; the value's type is the column's type.
type Schema = Mapping[str, Any]


def conform(table: pd.DataFrame | None, schema: Schema) -> pd.DataFrame:
    """Return the table with exactly the schema's columns and types, and no missing value."""
    table = pd.DataFrame() if table is None else table.reset_index(drop=True)
    columns = {name: _column(table, name, default) for name, default in schema.items()}
    return pd.DataFrame(columns, copy=False)


def distinct(table: pd.DataFrame, key: list[str]) -> pd.DataFrame:
    """Sort by every column, and keep the first row of each key."""
    order = pc.sort_indices(pa.table(table), [(column, "ascending") for column in table])
    return table.take(order).drop_duplicates(key, ignore_index=True)


def checksum(*tables: pd.DataFrame) -> str:
    """Hash the tables' values, whatever their layout in memory."""
    digest = sha256()
    for table in tables:
        digest.update(repr((table.shape, list(table))).encode())
        for _, column in table.items():
            for part in _contents(pa.table({"": column})[0].combine_chunks()):
                digest.update(part)
    return digest.hexdigest()


def _contents(values: pa.Array) -> Iterator[Any]:
    if pa.types.is_list(values.type):
        yield values.value_lengths().to_numpy()
        yield from _contents(values.flatten())
    elif pa.types.is_primitive(values.type):
        yield np.ascontiguousarray(values.to_numpy(zero_copy_only=False))
    elif len(values):
        _, offsets, text = values.cast(pa.large_string()).buffers()
        bounds = np.frombuffer(offsets, np.int64)[values.offset :][: len(values) + 1]
        yield bounds - bounds[0]
        yield text[bounds[0] : bounds[-1]]


def positions(index: pd.Index, values: Iterable[str]) -> NDArray[np.intp]:
    """Find each value in an index of text, -1 if absent; many times quicker than get_indexer."""
    text = pa.large_string()
    found = pc.index_in(pa.array(values, text), value_set=pa.array(index.astype("str"), text))
    return np.asarray(found.fill_null(-1), np.intp)


def _column(table: pd.DataFrame, name: str, default: Any) -> pd.Series:
    if isinstance(default, list):
        kind = TEXT_LIST.pyarrow_dtype
        if name in table and table[name].notna().any():
            lists = pa.array(table[name], kind, from_pandas=True).fill_null([])
        else:  # fill_null would take a quarter of a second over a network
            lists = pa.ListArray.from_arrays(
                np.zeros(len(table) + 1, np.int32), pa.array([], "string")
            )
        return pd.Series(lists, dtype=TEXT_LIST)
    if name not in table:
        return pd.Series(default, index=table.index, dtype=type(default))
    if isinstance(default, str):
        return table[name].astype("str").fillna(default)
    return table[name].fillna(default).astype(type(default))
