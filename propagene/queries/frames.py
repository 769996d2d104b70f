"""Turning the lists that queries return into tables, whatever a person has typed into the graph."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import reduce
from operator import iadd
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from propagene.data.tables import TEXT_LIST, Schema

type Record = Mapping[str, Any]

_TYPES = {str: pa.large_string(), float: pa.float64(), bool: pa.bool_()}


def table_of(records: Sequence[Record], schema: Schema) -> pd.DataFrame:
    """Make one row of each record. A missing value stays missing."""
    return _frame(_columns(records, schema), schema)


def nodes_of(pages: Sequence[Record], schema: Schema) -> pd.DataFrame:
    """Make rows of records that hold a list for each column, with one item a node."""
    return _frame({name: _joined(cells) for name, cells in _columns(pages, schema).items()}, schema)


def links_of(pages: Sequence[Record], schema: Schema) -> pd.DataFrame:
    """Make rows of such records, whose items are a node's id and then lists of its links."""
    (start, ids), *lists = ((n, _joined(cells)) for n, cells in _columns(pages, schema).items())
    table = _frame({name: _joined(cells) for name, cells in lists}, schema)
    sizes = np.fromiter(map(len, lists[0][1]), np.intp)
    starts = _frame({start: ids}, schema)[start].array.take(np.repeat(np.arange(len(ids)), sizes))
    table.insert(0, start, starts)
    return table.dropna(subset=list(table.columns[:2]))


def frame_of(table: pa.Table) -> pd.DataFrame:
    """Give an Arrow table the column types of a dataset's tables."""
    return table.to_pandas(types_mapper={TEXT_LIST.pyarrow_dtype: TEXT_LIST}.get)


def given_values(table: pd.DataFrame) -> list[dict[str, Any]]:
    """Make a map of each row, without its empty texts and lists."""
    rows = pa.Table.from_pandas(table, preserve_index=False).to_pylist() or [{}] * len(table)
    return [
        {key: value for key, value in row.items() if value not in (None, "", [])} for row in rows
    ]


def distinct_values(table: pd.DataFrame) -> tuple[list[dict[str, Any]], list[int]]:
    """Make maps of the distinct rows, which are usually few, and say which of them each row is."""
    choices = np.zeros(len(table), np.int64)
    for _, column in table.items():
        if column.dtype == TEXT_LIST:
            text = pc.binary_join(pa.array(column), "\0")
            column = pd.Series(text, dtype="str") + column.list.len().astype("str").array
        codes = pd.factorize(column, use_na_sentinel=False)[0]
        choices = pd.factorize(choices * len(table) + codes)[0]
    return given_values(table.iloc[np.unique(choices, return_index=True)[1]]), choices.tolist()


def _joined(lists: Sequence[list[Any]]) -> list[Any]:
    return reduce(iadd, lists, [])


def _columns(records: Sequence[Record], schema: Schema) -> dict[str, Sequence[Any]]:
    if not records:
        return dict.fromkeys(schema, ())
    returned = set(records[0].keys())
    return {name: [record[name] for record in records] for name in schema if name in returned}


def _frame(columns: dict[str, Sequence[Any]], schema: Schema) -> pd.DataFrame:
    arrays = {name: _array(values, schema[name]) for name, values in columns.items()}
    return frame_of(pa.table(arrays))


def _array(values: Sequence[Any], default: Any) -> pa.Array:
    kind = _TYPES.get(type(default), TEXT_LIST.pyarrow_dtype)
    if not values or (values[0] is None and values.count(None) == len(values)):
        return pa.nulls(len(values), kind)
    # Arrow would take a text for the list of its letters.
    if not (isinstance(default, list) and str in map(type, values)):
        with suppress(pa.ArrowException, TypeError):
            return pa.array(values, kind)
    return pa.array([_converted(value, default) for value in values], kind)


def _converted(value: Any, default: Any) -> Any:
    if value is None:
        return None
    if isinstance(default, list):
        return [str(item) for item in (value if isinstance(value, list) else [value])]
    if isinstance(default, bool):
        return str(value).lower() in ("true", "yes", "1")
    try:
        return type(default)(value)
    except TypeError, ValueError:
        return None
