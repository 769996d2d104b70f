"""The pulled dataset, kept in the user's cache for as long as nobody else writes to the store.

After each transaction the server gives a bookmark of the newest commit, and makes later reads wait
until that commit shows. An unchanged bookmark thus means an unchanged store. On any doubt, the
dataset is pulled in full.
"""

import json
import re
from base64 import b64decode
from collections.abc import Callable
from dataclasses import dataclass, fields, replace
from functools import reduce
from pathlib import Path
from secrets import token_hex
from typing import NamedTuple

import pandas as pd
import pyarrow as pa

from propagene.cache import Cache
from propagene.data.dataset import SCHEMAS, Dataset, Provenance
from propagene.data.ontology import TERMS, Ontology
from propagene.data.reference import Reference
from propagene.errors import DatabaseError
from propagene.queries.consistency import Header
from propagene.queries.database import Database
from propagene.queries.frames import frame_of

PULL_VERSION = 2  # raise it when the same store would be read otherwise
_TABLES = (
    *SCHEMAS,
    "ontology.terms",
    "ontology.relations",
    "reference.proteins",
    "reference.annotations",
)
# A list of one database's id and its transaction's number, in PackStream; then an empty list.
_BOOKMARK = re.compile(rb"\x91\xcc\x10(.{16})(?:([\x00-\x7f])|[\xc9-\xcb](.{2,8}))\x90", re.DOTALL)


class State(NamedTuple):
    """A moment in a store's history.

    A store that is restored from a copy counts the same numbers again, but only after a restart.
    """

    database: str
    started: str
    n_commits: int

    def after(self, n_commits: int) -> State:
        return self._replace(n_commits=self.n_commits + n_commits)


@dataclass(frozen=True)
class Snapshot:
    """One database's entry in the cache: a dataset, and the state in which it was the store's."""

    database: Database
    state: State
    token: str

    def dataset(self, header: Header) -> Dataset | None:
        """Read the dataset, unless it is damaged or has been evicted."""
        token, dataset, checksum = _DATASETS.get(_key(self.database)) or (None, None, "")
        if dataset is None or token != self.token:
            return None
        ontology = replace(dataset.ontology, release=header.ontology_release)
        dataset = replace(dataset, ontology=ontology, provenance=header.provenance)
        vars(dataset)["checksum"] = checksum
        return dataset

    def advance(
        self, n_commits: int, header: Header, change: Callable[[Dataset], Dataset | None] | None
    ) -> None:
        """Follow a write of ours, if the store has had no commit beside its ``n_commits``."""
        state = self.state.after(n_commits)
        if state_of(self.database) != state:
            return
        if change is None:
            _STATES.put(_key(self.database), (state, self.token))
        elif (before := self.dataset(header)) and (after := change(before)):
            keep_snapshot(self.database, state, after)


def state_of(database: Database) -> State | None:
    """Ask the server for its state. None if it will not say, as a hosted one may not."""
    try:
        records, bookmarks = database.bookmarked("read/started")
        (record,), (bookmark,) = records, bookmarks
        found = _BOOKMARK.fullmatch(b64decode(bookmark.removeprefix("FB:"), validate=True))
    except DatabaseError, ValueError:
        return None
    if found is None or record["started"] is None:
        return None
    return State(found[1].hex(), str(record["started"]), int.from_bytes(found[2] or found[3]))


def find_snapshot(database: Database) -> Snapshot | None:
    """Give the database's snapshot, however old."""
    kept = _STATES.get(_key(database))
    return Snapshot(database, *kept) if kept else None


def keep_snapshot(database: Database, state: State, dataset: Dataset) -> None:
    """Keep the dataset that the store holds in this state, in place of any earlier one."""
    token = token_hex(8)
    _DATASETS.put(_key(database), (token, dataset, dataset.checksum))
    _STATES.put(_key(database), (state, token))


def unedited_state(database: Database) -> State | None:
    """Give the last state in which the store was known to hold nobody's edits."""
    kept = _UNEDITED.get(_key(database))
    return kept[0] if kept else None


def mark_unedited(database: Database, state: State | None, n_commits: int) -> None:
    """Note that a store without edits still has none, if it has had these commits and no other."""
    if state and state_of(database) == state.after(n_commits):
        _UNEDITED.put(_key(database), (state.after(n_commits), ""))


def _key(database: Database) -> object:
    login = database.login  # what a reader may see depends on who it is
    return PULL_VERSION, SCHEMAS, TERMS, str(database), login.username, login.database


def _write_state(value: tuple[State, str], folder: Path) -> None:
    (folder / "state.json").write_text(json.dumps(value))


def _read_state(folder: Path) -> tuple[State, str]:
    state, token = json.loads((folder / "state.json").read_bytes())
    return State(*state), token


def _write_dataset(value: tuple[str, Dataset, str], folder: Path) -> None:
    token, dataset, checksum = value
    (folder / "dataset.json").write_text(json.dumps([token, checksum]))
    frames = {name: reduce(getattr, name.split("."), dataset) for name in _TABLES}
    tables = {name: pa.table(frame).replace_schema_metadata() for name, frame in frames.items()}
    tables["embeddings"] = pa.table(dataset.embeddings)
    tables["reference.embeddings"] = pa.table(dataset.reference.embeddings)
    for name, table in tables.items():
        with pa.ipc.new_file(folder / name, table.schema) as file:
            file.write_table(table)


def _read_dataset(folder: Path) -> tuple[str, Dataset, str]:
    def read(name: str) -> pd.DataFrame:
        with pa.OSFile(str(folder / name)) as file:
            return frame_of(pa.ipc.open_file(file).read_all())

    about = (folder / "dataset.json").read_bytes()
    dataset = Dataset(
        **{name: read(name) for name in (*SCHEMAS, "embeddings")},
        ontology=Ontology(read("ontology.terms"), read("ontology.relations")),
        reference=Reference(*(read(f"reference.{field.name}") for field in fields(Reference))),
        provenance=Provenance(),
    )
    if (folder / "dataset.json").read_bytes() != about:
        raise ValueError("Another command replaced the snapshot while it was read.")
    token, checksum = json.loads(about)
    return token, dataset, checksum


_STATES = Cache("store-states", _write_state, _read_state, max_bytes=10**5)
_UNEDITED = Cache("unedited-states", _write_state, _read_state, max_bytes=10**5)
_DATASETS = Cache("store-datasets", _write_dataset, _read_dataset)
