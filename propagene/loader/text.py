"""One input, whatever holds it, as UTF-8 text with plain line ends."""

import hashlib
import io
import json
import lzma
import re
import zipfile
import zlib
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import IO, Self

import numpy as np
import pandas as pd
import pyarrow as pa
from xopen import xopen

from propagene.errors import InputError, TooLargeError
from propagene.files import StrPath

MAX_BYTES = 2 * 1024**3
_CHUNK_BYTES = 1 << 26
_HEAD_BYTES = 1 << 18
_DAMAGED = (EOFError, OSError, zlib.error, lzma.LZMAError, zipfile.BadZipFile, pa.ArrowException)


@dataclass(frozen=True)
class Text:
    """An input's name and content. The content ends with a newline."""

    name: str
    data: bytes
    sha256: str = ""
    has_header: bool = False
    ends_mid_line: bool = False

    @classmethod
    def from_file(cls, path: StrPath) -> Self:
        """Read a plain, compressed or Parquet file."""
        file = Path(path)
        if not file.exists() or file.is_dir():
            raise InputError(f"{file}: no such file.")
        try:
            with file.open("rb") as stream:
                stored = _read_within_limit(stream, file)
            if stored.startswith(b"PAR1") and stored.endswith(b"PAR1"):
                return cls.from_frame(pd.read_parquet(pa.BufferReader(stored)), str(file))
            data = _unpack(stored, file)
        except _DAMAGED as error:
            raise InputError(f"{file} is unreadable, damaged or cut short: {error}") from error
        if not data.isascii():
            data = data.decode("utf-8-sig", "replace").replace("\xa0", " ").encode()
        if b"\0" in data:
            raise InputError(f"{file} is not UTF-8 text. Save it as UTF-8 CSV or TSV.")
        if b"\r" in data:
            data = data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
        if not data or data.isspace():
            raise InputError(f"{file} is empty.")
        is_cut = not data.endswith(b"\n")
        checksum = hashlib.sha256(stored).hexdigest()
        return cls(str(file), data + b"\n" * is_cut, checksum, ends_mid_line=is_cut)

    @classmethod
    def from_frame(cls, frame: pd.DataFrame, name: str) -> Self:
        """Write a frame as a table, so that it is read by the same rules as a file."""
        has_header = not pd.api.types.is_integer_dtype(frame.columns)
        frame = frame.reset_index(drop=not any(frame.index.names))
        cells = frame.apply(_as_cells).to_csv(
            sep="\t", index=False, header=has_header, lineterminator="\n"
        )
        data = cells.encode(errors="replace") or b"\n"
        return cls(name, data, hashlib.sha256(data).hexdigest(), has_header)

    @cached_property
    def head(self) -> str:
        """The start of the text, by which its format is recognised."""
        return self.data[:_HEAD_BYTES].decode(errors="ignore")

    def shows(self, pattern: str) -> bool:
        """Tell whether a line near the start begins with the pattern."""
        return bool(re.search(f"(?m)^(?:{pattern})", self.head))

    def error(self, cause: str, line: int | None = None) -> InputError:
        """Make the error that names this input, and the line if there is one."""
        return InputError(f"{self.name}{f', line {line}' if line else ''}: {cause}")


def _unpack(stored: bytes, file: Path) -> bytes:
    if not stored.startswith(b"PK\x03\x04"):
        with xopen(io.BytesIO(stored), "rb", threads=0) as stream:
            return _read_within_limit(stream, file)
    with zipfile.ZipFile(io.BytesIO(stored)) as archive:
        members = [name for name in archive.namelist() if not name.startswith("__MACOSX")]
        if len(members) != 1:
            raise InputError(
                f"{file} is a workbook or an archive of {len(members)} files. "
                "Save the sheet as CSV, or unpack the file that you need."
            )
        with archive.open(members[0]) as member:
            return _read_within_limit(member, file)


def _read_within_limit(stream: IO[bytes], file: Path) -> bytes:
    chunks: list[bytes] = []
    while chunk := stream.read(_CHUNK_BYTES):
        chunks.append(chunk)
        if sum(map(len, chunks)) > MAX_BYTES:
            raise TooLargeError(
                f"{file} holds more than {MAX_BYTES / 1024**3:g} GB of text, the limit for one "
                "file. Cut it down to one organism."
            )
    return b"".join(chunks)


def _as_cells(column: pd.Series) -> pd.Series:
    if len(column) and isinstance(column.iloc[0], list | tuple | np.ndarray):
        return pd.Series([json.dumps(list(cell), default=str) for cell in column], column.index)
    return column.convert_dtypes()  # ids that a gap has turned into floats become whole again
