"""Writing a table as Parquet, or as text that a spreadsheet cannot mistake for formulas."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from propagene.files import StrPath, format_of, write_bytes

TABLE_FORMATS = ("tsv", "csv", "parquet")
ROWS_AT_ONCE = 500_000
DIGITS = 6


def write_table(
    table: pd.DataFrame,
    out: StrPath | None,
    file_format: str | None = None,
    *,
    header: bool = True,
    preamble: str = "",
    exact: bool = False,
) -> None:
    """Write to a file, whole or not at all, or to standard output; by default, as it is named.

    Text that begins as a formula does gets a leading apostrophe, which the readers remove.
    Numbers keep six significant digits, unless ``exact``.
    """
    file_format = format_of(out, file_format, TABLE_FORMATS)
    if file_format == "parquet":
        write_bytes([table.rename(columns=str).to_parquet(index=False)], out)
        return
    gap = "," if file_format == "csv" else "\t"

    def chunks() -> Iterator[str]:
        yield preamble
        if header:
            yield gap.join(_inert(pd.Series(table.columns), gap).tolist()) + "\n"
        for start in range(0, len(table), ROWS_AT_ONCE):
            cells = [_cells(c, gap, exact) for _, c in table[start : start + ROWS_AT_ONCE].items()]
            lines = pc.binary_join_element_wise(*cells, pa.scalar(gap, pa.large_string()))
            yield "\n".join([*lines.to_pylist(), ""])

    write_bytes(map(str.encode, chunks()), out)


def _cells(column: pd.Series, gap: str, exact: bool) -> pa.Array:
    if column.dtype.kind == "f":
        values = column.to_numpy() if exact else _rounded(column.to_numpy(float))
        cells = pa.array(values, from_pandas=True)
    else:
        codes, distinct = pd.factorize(column)
        texts = pd.Series(distinct).astype("str")
        cells = pa.array(texts if column.dtype.kind in "iub" else _inert(texts, gap))
        cells = cells.take(pa.array(codes, mask=codes < 0))
    return cells.cast(pa.large_string()).fill_null("")


def _rounded(values: np.ndarray) -> np.ndarray:
    with np.errstate(all="ignore"):
        factors = 10 ** (DIGITS - 1 - np.floor(np.log10(abs(values)))).clip(0)
        rounded = np.round(values * factors) / factors
    return np.where(np.isfinite(rounded), rounded, values)


def _inert(cells: pd.Series, gap: str) -> pd.Series:
    cells = cells.astype("str").str.replace(r"^('*[=+\-@\t\r])", r"'\1", regex=True)
    return cells.mask(cells.str.contains(f'[{gap}\r\n"]'), '"' + cells.str.replace('"', '""') + '"')
