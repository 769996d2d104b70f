"""The one table reader: ragged rows, cut into columns only as they are asked for."""

import csv
import io
import re
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from typing import Self

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from propagene.loader.text import Text

Indices = NDArray[np.intp]
N_HEAD_ROWS = 60
_NEWLINE = ord("\n")
# A protein, a space and a list of ids, whose commas are no separators.
_SPACED_LIST = r"[^\s,;]+ +(?:(?:GO:|PF|IPR)\d+[,;| ]*)+$"
# Once quotes are removed, these stand for the separator and for a line break within a cell.
_UNIT, _BREAK = "\x1f", "\x1e"


def heading(cell: str) -> str:
    """Reduce a column's title to its lower-case letters and digits."""
    return re.sub(r"[\W_]", "", cell.lower())


@dataclass(frozen=True, eq=False)
class Table:
    """Rows of cells, held as positions in the text.

    Attributes
    ----------
    bounds
        The position before each cell, and after the last.
    first, widths, lines
        For each row: its first cell, its number of cells and its line in the file.
    header
        The columns' titles, as :func:`heading` spells them.
    """

    data: bytes
    separator: str
    bounds: Indices
    first: Indices
    widths: Indices
    lines: Indices
    header: tuple[str, ...] = ()

    @classmethod
    def split(cls, text: Text, separator: str | None = None, *, quoted: bool = False) -> Self:
        """Cut the text at a separator, by default the one it seems to use. Empty rows go."""
        data, separator = text.data, separator or find_separator(text)
        if separator == " " and any(gap in data for gap in (b"  ", b"\t", b"\n ")):
            data = re.sub(rb"(?m)^ ", b"", re.sub(rb"[ \t]+", b" ", data))
        if quoted and b'"' in data:
            data, separator = _unquote(text, data, separator), _UNIT
        codes = np.frombuffer(data, np.uint8)
        is_end = codes == _NEWLINE
        is_end |= codes == ord(separator)
        ends = np.flatnonzero(is_end)
        last = np.flatnonzero(codes[ends] == _NEWLINE)
        widths = np.diff(last, prepend=-1)
        lines = np.arange(1, len(last) + 1)
        table = cls(data, separator, np.append(-1, ends), last - widths + 1, widths, lines)
        n_bytes = ends[last] - table.bounds[table.first]
        filled = n_bytes > widths
        padding = f" \t\n{separator}".encode()
        for row in np.flatnonzero(filled & np.isin(table.initials, list(padding))):
            filled[row] = bool(
                data[ends[last[row]] - n_bytes[row] + 1 : ends[last[row]]].strip(padding)
            )
        return table[filled]

    def __len__(self) -> int:
        return len(self.lines)

    def __getitem__(self, rows: slice | NDArray[np.bool_]) -> Self:
        return replace(
            self, first=self.first[rows], widths=self.widths[rows], lines=self.lines[rows]
        )

    @property
    def initials(self) -> NDArray[np.uint8]:
        """The first byte of each row."""
        return np.frombuffer(self.data, np.uint8)[self.bounds[self.first] + 1]

    @cached_property
    def head(self) -> list[list[str]]:
        """The cells of the first rows."""
        rows = []
        for first, width in zip(self.first[:N_HEAD_ROWS], self.widths, strict=False):
            spans = pairwise(self.bounds[first : first + width + 1].tolist())
            rows.append([self.data[start + 1 : end].decode().strip() for start, end in spans])
        return rows

    def without_comments(self) -> Self:
        return self[~np.isin(self.initials, list(b"#!"))]

    def below(self, row: int) -> Self:
        """Take one of the first rows as the header of those after it."""
        header = tuple(map(heading, self.head[row]))
        body = replace(self[row + 1 :].without_comments(), header=header)
        # Files joined end to end repeat their header.
        repeats = (body.column(0) == self.head[row][0]) & (body.widths == len(header))
        if repeats.any():
            repeats &= body.column(len(header) - 1) == self.head[row][-1]
        return body[~repeats.to_numpy()]

    def under(self, *titles: str) -> Self | None:
        """Return the rows below the header that has a match for each of these patterns."""
        for row, cells in enumerate(self._headings):
            if all(any(re.fullmatch(title, cell) for cell in cells) for title in titles):
                return self.below(row)
        return None

    @cached_property
    def _headings(self) -> list[list[str]]:
        return [[heading(cell[:80]) for cell in cells[:60]] for cells in self.head]

    def find(self, title: str) -> list[int]:
        """List the columns whose title matches a pattern."""
        return [index for index, cell in enumerate(self.header) if re.fullmatch(title, cell)]

    def column(self, which: int | str) -> pd.Series:
        """Return a column, by position or title pattern, trimmed; empty where a row lacks it."""
        index = which if isinstance(which, int) else next(iter(self.find(which)), None)
        if index is None or not len(self):
            return pd.Series("", index=pd.RangeIndex(len(self)), dtype="str")
        cell = self.first + np.minimum(index, self.widths - 1)
        return self._spans(index, cell, cell + 1)

    def rest(self, index: int) -> pd.Series:
        """Return each row from this column on, separators included."""
        cell = self.first + np.minimum(index, self.widths - 1)
        return self._spans(index, cell, self.first + self.widths) if len(self) else self.column(0)

    def _spans(self, index: int, cell: Indices, stop: Indices) -> pd.Series:
        # The cells alternate with the gaps between them in one array over the whole text.
        offsets = np.empty(2 * len(self), np.int64)
        offsets[1::2] = self.bounds[stop]
        offsets[::2] = np.where(index < self.widths, self.bounds[cell] + 1, offsets[1::2])
        buffers = [None, pa.py_buffer(offsets), pa.py_buffer(self.data)]
        spans = pa.Array.from_buffers(pa.large_string(), len(offsets) - 1, buffers)
        cells = pc.ascii_trim_whitespace(spans.take(np.arange(0, len(offsets), 2)))
        if self._has_breaks:
            cells = pc.replace_substring(cells, _BREAK, "\n")
        return pd.Series(cells, dtype="str")

    @cached_property
    def _has_breaks(self) -> bool:
        return _BREAK.encode() in self.data

    def frame(self, **columns: int | str) -> pd.DataFrame:
        """Return these columns under new names, with each row's ``line``."""
        cells = {name: self.column(which) for name, which in columns.items()}
        return pd.DataFrame({**cells, "line": self.lines}, copy=False)


def find_separator(text: Text) -> str:
    """Choose the separator that most of the first rows have."""
    lines = [line for line in text.head.split("\n", 200)[:200] if line.strip()]
    rows = [re.sub(r'"[^"]*"', "", line) for line in lines if line[0] not in "#!"] or lines
    if 2 * sum(bool(re.match(_SPACED_LIST, row)) for row in rows) > len(rows):
        return " "
    for rivals in ("\t", ";,", " |"):
        counts = {mark: sum(mark in row.strip(" ") for row in rows) for mark in rivals}
        best = max(counts, key=counts.__getitem__)
        if 2 * counts[best] >= len(rows) and not (best == "|" and text.shows(r"(sp|tr)\|")):
            return best
    return "\t"


def _unquote(text: Text, data: bytes, separator: str) -> bytes:
    # A comment's quotes need not pair up.
    lines = (
        line.replace('"', "") if line[0] in "#!" else line for line in io.StringIO(data.decode())
    )
    rows = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    records: list[str] = []
    try:
        for cells in rows:
            record = _UNIT.join(cells)
            records += [record.replace("\n", _BREAK), *[""] * record.count("\n")]
    except csv.Error as error:
        raise text.error(
            f"a quotation mark is out of place ({error}).", len(records) + 1
        ) from error
    return "\n".join([*records, ""]).encode()
