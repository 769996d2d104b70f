"""Rows of cells, which may be ragged. Arrow, ``csv`` and CleverCSV make them of text."""

import csv
import hashlib
import io
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from propagene.loader.cells import ITEM_MARK, heading, numbers

type Indices = NDArray[np.intp]
N_HEAD_ROWS = 60
_TEXT = pa.large_string()


@dataclass(frozen=True, eq=False)
class Table:
    """Some rows of an input, whose columns are taken only as they are asked for.

    Attributes
    ----------
    take
        Gives the cells of one column in some rows, each of which is wide enough.
    rows, widths, lines
        For each row: its place among all the input's, its number of cells and its line.
    titles
        The header's cells, if there is one.
    """

    take: Callable[[int, Indices], pa.Array]
    rows: Indices
    widths: Indices
    lines: Indices
    titles: tuple[str, ...] = ()
    separator: str = ""

    @classmethod
    def from_text(cls, data: bytes, separator: str) -> Self:
        """Cut each line at every separator, or at runs of white space. Empty rows go."""
        lines = split_lines(data)
        is_filled = np.asarray(pc.match_substring_regex(lines, rf"[^\s{separator}]"))
        if separator == " ":
            cells = pc.ascii_split_whitespace(pc.ascii_trim_whitespace(lines))
        else:
            cells = pc.split_pattern(lines, separator)
        return cls._of_lists(cells, np.arange(1, len(lines) + 1), separator)[is_filled]

    @classmethod
    def from_csv(cls, data: bytes, separator: str) -> Self:
        """Read quoted cells. A ``csv.Error`` has the cause and the line as its arguments."""
        # A comment's quotes need not pair up.
        text = re.sub(r"(?m)^[#!].*", lambda line: line[0].replace('"', ""), data.decode())
        reader = csv.reader(
            io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True
        )
        rows, lines = [], [1]
        try:
            for cells in reader:
                rows.append(cells)
                lines.append(reader.line_num + 1)
        except csv.Error as error:
            raise csv.Error(str(error), lines[-1]) from error
        return cls.from_rows(rows, lines[:-1], separator)

    @classmethod
    def from_rows(cls, rows: list[list[str]], lines: Iterable[int], separator: str = "") -> Self:
        is_filled = np.array([bool("".join(row).strip()) for row in rows], bool)
        cells = pa.array(rows, pa.list_(_TEXT))
        return cls._of_lists(cells, np.fromiter(lines, np.intp), separator)[is_filled]

    @classmethod
    def from_frame(cls, frame: pd.DataFrame) -> Self:
        """Take a frame's columns with their types, and its index if that holds names."""
        has_titles = not pd.api.types.is_integer_dtype(frame.columns)
        labelled = [(str(title), cells) for title, cells in frame.items()]
        is_numbered = pd.api.types.is_integer_dtype(frame.index) and len(labelled) > 1
        if any(frame.index.names) or not (is_numbered or isinstance(frame.index, pd.RangeIndex)):
            labelled[:0] = [
                (str(title or ""), frame.index.get_level_values(level).to_series())
                for level, title in enumerate(frame.index.names)
            ]
        columns = [_as_array(cells) for _, cells in labelled]
        rows = np.arange(len(frame) if columns else 0)
        return cls(
            lambda index, chosen: columns[index].take(chosen),
            rows,
            np.full(len(rows), len(columns)),
            rows + 1 + has_titles,
            tuple(title for title, _ in labelled if has_titles),
        )

    @classmethod
    def _of_lists(cls, lists: pa.ListArray, lines: Indices, separator: str) -> Self:
        starts, cells = np.asarray(lists.offsets, np.intp), lists.values
        return cls(
            lambda index, rows: cells.take(starts[rows] + index),
            np.arange(len(lists)),
            np.diff(starts),
            lines,
            separator=separator,
        )

    def __len__(self) -> int:
        return len(self.rows)

    def __getitem__(self, rows: slice | NDArray[np.bool_] | Indices) -> Self:
        return replace(self, rows=self.rows[rows], widths=self.widths[rows], lines=self.lines[rows])

    @cached_property
    def n_columns(self) -> int:
        return int(self.widths.max(initial=len(self.titles)))

    @cached_property
    def header(self) -> tuple[str, ...]:
        """The titles, as :func:`heading` spells them."""
        return tuple(map(heading, self.titles))

    @cached_property
    def head(self) -> list[list[str]]:
        """The cells of the first rows."""
        top = self[:N_HEAD_ROWS]
        columns = [top._text(index).to_pylist() for index in range(top.widths.max(initial=0))]
        return [[cells[row] for cells in columns[:width]] for row, width in enumerate(top.widths)]

    def without_comments(self) -> Self:
        first = self._text(0)
        return self[~np.asarray(pc.or_(pc.starts_with(first, "#"), pc.starts_with(first, "!")))]

    def below(self, row: int) -> Self:
        """Take one of the first rows as the header of those after it."""
        titles = self.head[row]
        body = replace(self[row + 1 :].without_comments(), titles=tuple(titles))
        # Files joined end to end repeat their header.
        filled = [index for index, title in enumerate(titles) if title]
        repeats = (body.column(filled[0]) == titles[filled[0]]) & (body.widths == len(titles))
        if repeats.any():
            repeats &= body.column(filled[-1]) == titles[filled[-1]]
        return body[~repeats.to_numpy()]

    def under(self, *titles: str) -> Self | None:
        """Return the rows below the header that has a match for each of these patterns."""
        for row, cells in enumerate([self.titles] if self.titles else self.head):
            headings = [heading(cell[:80]) for cell in cells[:60]]
            if all(any(re.fullmatch(title, cell) for cell in headings) for title in titles):
                return self if self.titles else self.below(row)
        return None

    def find(self, title: str) -> list[int]:
        """List the columns whose title matches a pattern."""
        return [index for index, cell in enumerate(self.header) if re.fullmatch(title, cell)]

    def column(self, which: int | str) -> pd.Series:
        """Return a column, by position or title pattern, trimmed; empty where a row lacks it."""
        index = which if isinstance(which, int) else next(iter(self.find(which)), self.n_columns)
        return pd.Series(self._text(index), dtype="str")

    def numbers(self, index: int) -> pd.Series:
        """Return a column as numbers, with NaN for anything else."""
        cells = self._cells(index)
        if pa.types.is_floating(cells.type):
            values = pd.Series(cells.to_numpy(zero_copy_only=False), dtype=float)
            return values.where(np.isfinite(values))
        return numbers(self.column(index))

    def frame(self, **columns: int | str) -> pd.DataFrame:
        """Return these columns under new names, with each row's ``line``."""
        cells = {name: self.column(which) for name, which in columns.items()}
        return pd.DataFrame({**cells, "line": self.lines}, copy=False)

    def across(self, columns: Sequence[int]) -> pd.Series:
        """Stack the filled cells of these columns, row by row, indexed by their row."""
        rows = [np.flatnonzero(self.widths > index) for index in columns]
        cells = [self[wide]._text(index) for index, wide in zip(columns, rows, strict=True)]
        stacked = pd.Series(pa.chunked_array(cells, _TEXT), dtype="str")
        stacked.index = np.concatenate([self.rows[:0], *rows])
        return stacked[stacked != ""].sort_index(kind="stable")

    def joined(self, columns: Sequence[int], mark: str) -> pd.Series:
        """Join the filled cells of these columns into one a row."""
        cells = self.across(columns)
        offsets = np.searchsorted(cells.index, np.arange(len(self) + 1))
        lists = pa.LargeListArray.from_arrays(offsets, _flat(pa.array(cells, _TEXT)))
        return pd.Series(pc.binary_join(lists, pa.scalar(mark, _TEXT)), dtype="str")

    def checksum(self) -> str:
        digest = hashlib.sha256(repr(self.titles).encode())
        for index in range(self.n_columns):
            cells = self._cells(index)
            digest.update(pd.util.hash_array(cells.to_numpy(zero_copy_only=False)).tobytes())
        return digest.hexdigest()

    def _cells(self, index: int) -> pa.Array:
        is_wide = self.widths > index
        if not is_wide.any():
            return pa.nulls(len(self), _TEXT)
        cells = self.take(index, self.rows[is_wide])
        return cells if is_wide.all() else cells.take(pa.array(is_wide.cumsum() - 1, mask=~is_wide))

    def _text(self, index: int) -> pa.Array:
        return pc.ascii_trim_whitespace(self._cells(index).cast(_TEXT).fill_null(""))


def split_lines(data: bytes) -> pa.Array:
    """Cut UTF-8 text into its lines, each with its end, and without a copy."""
    ends = np.append(0, np.flatnonzero(np.frombuffer(data, np.uint8) == ord("\n")) + 1)
    buffers = [None, pa.py_buffer(ends.astype(np.int64)), pa.py_buffer(data)]
    return pa.Array.from_buffers(_TEXT, len(ends) - 1, buffers)


def sniff_separator(head: str) -> str:
    """Choose among the marks that most rows have. A tab is never part of a cell, so it wins."""
    lines = [line.strip(" ") for line in head.split("\n", 200)[:200] if line.strip()]
    rows = [line for line in lines if line[0] not in "#!"] or lines
    bare = [re.sub(r'"[^"]*"|\b(?:sp|tr)\|\w+\||\|(?=GO:)', "x", row) for row in rows]
    marks = [mark for mark in "\t,; |" if 2 * sum(mark in row for row in bare) >= len(rows)]
    # Spaces and bars that follow a comma or a semicolon are within a cell.
    starts = [re.split("[,;]", row)[0].strip() for row in bare]
    marks = [m for m in marks if m not in " |" or 2 * sum(m in s for s in starts) >= len(rows)]
    if len(marks) < 2 or "\t" in marks:
        return next(iter(marks), "\t")
    from clevercsv import Sniffer

    # The later rows are the least likely to be titles.
    dialect = Sniffer().sniff("\n".join(rows[len(rows) // 2 :][-20:]), marks)
    return (dialect and dialect.delimiter) or marks[0]


def _as_array(cells: pd.Series) -> pa.Array:
    if pd.api.types.is_float_dtype(cells):
        values = cells.to_numpy(float, na_value=np.nan)
        is_whole = (values == np.trunc(values)) & (abs(values) < 2**53)
        if not (is_whole | np.isnan(values)).all():
            return pa.array(values, from_pandas=True)
        cells = cells.astype("Int64")  # ids that a gap has turned into floats
    elif cells.dtype == object or isinstance(cells.dtype, pd.ArrowDtype):
        cells = pd.Series([_joined(cell) for cell in cells.tolist()], dtype=object)
    return _flat(pa.array(cells.astype("str"), _TEXT))


def _flat(text: pa.Array | pa.ChunkedArray) -> pa.Array:
    return text.combine_chunks() if isinstance(text, pa.ChunkedArray) else text


def _joined(cell: object) -> object:
    is_list = isinstance(cell, list | tuple | set | frozenset | np.ndarray)
    return ITEM_MARK.join(map(str, cell)) if is_list else cell  # type: ignore[call-overload]
