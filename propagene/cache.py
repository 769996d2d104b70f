"""What is costly to compute, kept in the user's cache: one folder for each key, within a bound."""

import json
import logging
import os
import shutil
import zlib
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from tempfile import mkdtemp

from propagene.files import user_cache

logger = logging.getLogger(__name__)


CHECKSUMS = "checksums.json"


@dataclass(frozen=True)
class Cache[T]:
    """Values of one kind. An entry is whole or absent, and a damaged one counts as absent.

    Attributes
    ----------
    write, read
        Save a value as files in a folder, and load it from there.
    max_bytes
        Past this, the least recently used entries are deleted; the newest always stays.
    """

    name: str
    write: Callable[[T, Path], None]
    read: Callable[[Path], T]
    max_bytes: int = 2 * 10**9

    def get(self, key: object) -> T | None:
        """Return the value whose key has the same ``repr``, if there is one."""
        entry = self._entry(key)
        try:
            if json.loads((entry / CHECKSUMS).read_bytes()) != _checksums(entry):
                return None
            with suppress(OSError):  # a read-only cache still serves
                os.utime(entry)
            return self.read(entry)
        except OSError, ValueError:
            return None

    def put(self, key: object, value: T) -> None:
        """Keep a value. A cache that cannot be written costs only time, so it is no error."""
        entry = self._entry(key)
        try:
            entry.parent.mkdir(parents=True, exist_ok=True)
            draft = Path(mkdtemp(dir=entry.parent))  # readable by this user alone
            try:
                self.write(value, draft)
                (draft / CHECKSUMS).write_text(json.dumps(_checksums(draft)))
                shutil.rmtree(entry, ignore_errors=True)
                with suppress(OSError):  # another process has just kept the same value
                    draft.rename(entry)
            finally:
                shutil.rmtree(draft, ignore_errors=True)
            self._evict(entry.parent)
        except OSError as error:
            logger.warning("Cannot write to the cache %s: %s.", entry.parent, error.strerror)

    def get_or_make(self, key: object, make: Callable[[], T]) -> T:
        """Return the kept value, or make and keep it."""
        if (value := self.get(key)) is None:
            self.put(key, value := make())
        return value

    def _entry(self, key: object) -> Path:
        return user_cache() / self.name / sha256(repr(key).encode()).hexdigest()[:32]

    def _evict(self, folder: Path) -> None:
        with suppress(FileNotFoundError):  # another process is evicting too
            total = 0
            newest_first = sorted(folder.iterdir(), key=os.path.getmtime, reverse=True)
            for rank, entry in enumerate(newest_first):
                total += sum(file.stat().st_size for file in entry.glob("*"))
                if rank and total > self.max_bytes:
                    shutil.rmtree(entry, ignore_errors=True)


def _checksums(entry: Path) -> dict[str, int]:
    files = (file for file in entry.iterdir() if file.name != CHECKSUMS)
    return {file.name: zlib.crc32(file.read_bytes()) for file in files}
