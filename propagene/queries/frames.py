"""Turning the lists that queries return into tables, whatever a person has typed into the graph."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import chain
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
from neo4j import Record

from propagene.tables import TEXT_LIST, Schema

_TYPES = {str: pa.large_string(), float: pa.float64(), bool: pa.bool_()}


def table_of(records: Sequence[Record], schema: Schema) -> pd.DataFrame:
    """Make one row of each record. A missing value stays missing."""
    return _frame(_columns(records, schema), schema)


def links_of(records: Sequence[Record], schema: Schema) -> pd.DataFrame:
    """Make rows of records that hold one node's id, and then a list for each other column."""
    (start, ids), *lists = _columns(records, schema).items()
    table = _frame({name: list(chain.from_iterable(cells)) for name, cells in lists}, schema)
    sizes = np.fromiter(map(len, lists[0][1]), np.intp)
    starts = _frame({start: ids}, schema)[start].array.take(np.repeat(np.arange(len(ids)), sizes))
    table.insert(0, start, starts)
    return table.dropna(subset=list(table.columns[:2]))


def _columns(records: Sequence[Record], schema: Schema) -> dict[str, Sequence[Any]]:
    if not records:
        return dict.fromkeys(schema, ())
    columns = dict(zip(records[0].keys(), zip(*records, strict=True), strict=True))
    return {name: columns[name] for name in schema if name in columns}


def _frame(columns: dict[str, Sequence[Any]], schema: Schema) -> pd.DataFrame:
    arrays = {name: _array(values, schema[name]) for name, values in columns.items()}
    return pa.table(arrays).to_pandas(types_mapper={TEXT_LIST.pyarrow_dtype: TEXT_LIST}.get)


def _array(values: Sequence[Any], default: Any) -> pa.Array:
    kind = _TYPES.get(type(default), TEXT_LIST.pyarrow_dtype)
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
    except (TypeError, ValueError):
        return None
