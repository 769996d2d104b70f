"""Where cached files go, and writing a file: whole or not at all, as named, and over no input."""

import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path
from typing import Any

from platformdirs import user_cache_path

from propagene.errors import InputError

type StrPath = str | os.PathLike[str]

TABLE_FORMATS = ("tsv", "csv", "json", "xlsx", "parquet")
RUN_FORMATS = (*TABLE_FORMATS, "cafa", "gaf")
EXPORT_FORMATS = (*RUN_FORMATS, "graphml", "tables")
PAGE_FORMATS = ("html", "htm")
FIGURE_FORMATS = ("svg", "pdf", "png")
SUBNETWORK_FORMATS = (*TABLE_FORMATS, "graphml", *FIGURE_FORMATS, "cypher")
_PACKINGS = ("gz", "bz2", "xz", "zst")
# Endings that promise a format, whether or not we write it.
_NAMED_FORMATS = {
    *(*RUN_FORMATS, "graphml", "cypher", *PAGE_FORMATS, *FIGURE_FORMATS),
    *("xls", "xlsm", "xlsb", "ods", "doc", "docx", "odt", "rtf", "pptx", "md", "tex", "ipynb"),
    *("jsonl", "ndjson", "xml", "yaml", "yml", "toml", "feather", "arrow", "pq", "orc", "avro"),
    *("h5", "hdf5", "h5ad", "npy", "npz", "pkl", "pickle", "pt", "rds", "rda", "rdata", "mat"),
    *("db", "sqlite", "duckdb", "zip", "tar", "tgz", "7z", "rar"),
    *("jpg", "jpeg", "gif", "tif", "tiff", "webp", "eps", "ps"),
    *("fa", "faa", "fasta", "gff", "gff3", "gmt", "gpad", "gpa", "obo", "owl", "mitab"),
    *("sif", "gml", "gexf", "xgmml", "cx", "cx2", "cys", "cyjs", "dot", "cypher"),
}
# What else a folder of data may hold: notes, results, and downloads in progress.
_NOT_DATA = ("readme", "license", "manifest", "predictions", "clusters", "")


def user_cache() -> Path:
    """Give the folder of what all of a user's projects share, and may be made again."""
    return Path(os.environ.get("PROPAGENE_CACHE") or user_cache_path("propagene")).resolve()


@contextmanager
def replacing(path: StrPath) -> Iterator[Path]:
    """Yield a path to write to, which takes the place of ``path`` only if the block succeeds."""
    target = Path(path)
    if target.exists() and not target.is_file():  # a pipe or a device cannot be replaced
        yield target
        return
    target = target.resolve()
    target.parent.mkdir(parents=True, exist_ok=True)
    # The name ends as the target's does, since writers choose their format by it.
    draft = target.with_name(f".{os.getpid()}.{target.name}")
    try:
        yield draft
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def write_bytes(chunks: Iterable[bytes], out: StrPath | None) -> None:
    """Write to standard output, or to a file: whole or not at all, and packed if named so."""
    if out is None:
        sys.stdout.flush()
        for chunk in chunks:
            sys.stdout.buffer.write(chunk)
            if not sys.stdout.buffer.writable():  # the reader, such as head, has seen enough
                break
        return
    from xopen import xopen

    reader_may_leave = suppress(BrokenPipeError) if Path(out).is_fifo() else nullcontext()
    packing = Path(out).suffix[1:].lower()
    packed: Any = packing if packing in _PACKINGS else None
    with reader_may_leave, replacing(out) as draft, xopen(draft, "wb", format=packed) as file:
        file.writelines(chunks)


def format_of(out: StrPath | None, asked: str | None, known: tuple[str, ...]) -> str:
    """Check the format that was asked for, or else take it from the file's name.

    A name that promises no format, such as ``rows.txt``, gets the first of the known ones.
    """
    if asked is not None:
        if asked not in known:
            raise InputError(f"The format must be one of {', '.join(known)}, not {asked!r}.")
        return asked
    name = Path(Path(out or "").name.lower())
    ending = (name.with_suffix("") if name.suffix[1:] in _PACKINGS else name).suffix[1:]
    if ending in known:
        return ending
    if ending in _NAMED_FORMATS:
        endings = ", ".join(f".{each}" for each in known if each in _NAMED_FORMATS)
        raise InputError(f"{out}: this cannot be written as .{ending}, only as {endings}.")
    return known[0]


def data_files(folder: Path) -> list[Path]:
    """List the files that are read when a folder is given as input."""
    files = (file for file in sorted(folder.iterdir()) if file.is_file())
    return [file for file in files if file.name.partition(".")[0].lower() not in _NOT_DATA]


def check_outputs(outputs: Iterable[StrPath], inputs: Iterable[StrPath] = ()) -> None:
    """Refuse an output that cannot be made, or that would replace an input or another output.

    An input may be a folder.
    """
    targets = [Path(out) for out in outputs]
    if not targets:
        return
    given = [Path(name) for name in inputs if os.path.exists(name)]  # noqa: PTH110
    read = [file for path in given for file in (data_files(path) if path.is_dir() else [path])]
    for number, target in enumerate(targets):
        if target.exists() and not target.is_file():  # a pipe or a device loses nothing
            continue
        folder = next(parent for parent in target.resolve().parents if parent.exists())
        if not (folder.is_dir() and os.access(folder, os.W_OK)):
            raise InputError(f"{target}: {folder} is not a folder that you may write in.")
        if any(_is_same(target, file) for file in read):
            raise InputError(f"{target} is one of the inputs. Name another file to write.")
        if any(_is_same(target, other) for other in targets[:number]):
            raise InputError(f"{target} is named for two outputs. Give each a file of its own.")


def _is_same(first: Path, second: Path) -> bool:
    if first.exists() and second.exists():
        return first.samefile(second)
    # The file systems of macOS and Windows ignore letter case.
    spelling = str if sys.platform == "linux" else str.casefold
    return spelling(str(first.resolve())) == spelling(str(second.resolve()))
