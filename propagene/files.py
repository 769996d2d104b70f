"""Where cached files go, and writing a file so that it is either whole or absent."""

import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from platformdirs import user_cache_path

from propagene.errors import InputError

StrPath = str | os.PathLike[str]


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
        sys.stdout.buffer.writelines(chunks)
        return
    from xopen import xopen

    with replacing(out) as draft, xopen(draft, "wb") as file:
        file.writelines(chunks)


def format_of(out: StrPath | None, asked: str | None, known: tuple[str, ...]) -> str:
    """Check the format that was asked for, or else take it from the file's name."""
    if asked is None:
        suffixes = [suffix[1:].lower() for suffix in Path(out or "").suffixes[-2:]]
        return next((suffix for suffix in reversed(suffixes) if suffix in known), "tsv")
    if asked not in known:
        raise InputError(f"The format must be one of {', '.join(known)}, not {asked!r}.")
    return asked
