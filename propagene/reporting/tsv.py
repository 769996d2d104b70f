"""Writing a table as tab-separated text that a spreadsheet cannot mistake for formulas."""

import csv
import sys

import pandas as pd
from pandas.api.types import is_numeric_dtype

from propagene.files import StrPath, replacing


def write_tsv(table: pd.DataFrame, out: StrPath | None, *, header: bool = True) -> None:
    """Write to a file, whole or not at all, or to standard output.

    Text that begins as a formula does gets a leading apostrophe, which the readers remove.
    """
    text = {name: _inert(cells) for name, cells in table.items() if not is_numeric_dtype(cells)}
    options = {"sep": "\t", "index": False, "header": header, "float_format": "%.6g"}
    options |= {"lineterminator": "\n", "quoting": csv.QUOTE_MINIMAL}
    if out is None:
        table.assign(**text).to_csv(sys.stdout, **options)
        return
    with replacing(out) as draft:
        table.assign(**text).to_csv(draft, **options)


def _inert(cells: pd.Series) -> pd.Series:
    return cells.astype("str").str.replace(r"^('*[=+\-@\t\r])", r"'\1", regex=True)
