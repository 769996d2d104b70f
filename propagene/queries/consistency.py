"""Reading one dataset, and never a mix of two, while a load may be replacing it."""

import json
import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass

import pandas as pd

from propagene.data.dataset import Provenance, Source
from propagene.errors import DatabaseError, PropageneError
from propagene.queries.database import Database, Transaction
from propagene.queries.packing import unpack_table

logger = logging.getLogger(__name__)


FORMAT_VERSION = 2
PATIENCE_SECONDS = 3


@dataclass(frozen=True)
class Header:
    """What the store's ``Dataset`` node says.

    Attributes
    ----------
    id
        New with each load.
    networks
        The sources whose scores the interactions carry.
    search
        What marks the computed homologs that count.
    migrated
        Whether the dataset was loaded in format 1.
    """

    id: str
    format_version: int
    loaded: str
    provenance: Provenance
    ontology_release: str
    networks: list[str]
    search: str | bool
    migrated: bool

    @property
    def description(self) -> str:
        """The dataset's files, and when they were loaded."""
        names = ", ".join(source.name for source in self.provenance.sources) or "tables"
        return f"{names}, loaded {self.loaded[:19]}Z"


def read_header(reader: Database | Transaction) -> Header | None:
    """Read the header as it stands, and refuse a store from a later release."""
    node = reader.run("read/dataset")[0]["dataset"]
    if node is None:
        return None
    if node["format_version"] not in range(1, FORMAT_VERSION + 1):
        raise DatabaseError(
            f"The store has format version {node['format_version']}, and this release reads "
            f"up to version {FORMAT_VERSION}. Upgrade propagene, or use another database."
        )
    sources = tuple(Source(**source) for source in json.loads(node["reports"]))
    provenance = Provenance(sources, json.loads(node["settings"]), node["taxon"], node["synthetic"])
    return Header(
        node["id"],
        node["format_version"],
        node["loaded"],
        provenance,
        node["ontology_release"],
        node.get("networks", []),
        node.get("search", True),
        node.get("migrated", node["format_version"] == 1),
    )


def read_table(
    reader: Database | Transaction, name: str, run: str | None = None
) -> pd.DataFrame | None:
    """Read a packed table of the dataset, or of a run."""
    parts = reader.run("read/table", name=name, run=run)
    return unpack_table(b"".join(part["data"] for part in parts)) if parts else None


def nothing_loaded(database: Database) -> DatabaseError:
    """Make the error for a database with no dataset."""
    return DatabaseError(
        f"Nothing is loaded into {database}. Run `propagene load` first, or give the input files."
    )


def consistently[T](database: Database, read: Callable[[Header], T]) -> T:
    """Read, and read again if the dataset was replaced meanwhile; Neo4j has no snapshots."""
    if database.server and not database.server.has_store:
        raise nothing_loaded(database)
    database.refresh()
    while True:
        header = _settled_header(database)
        try:
            result = read(header)
        except PropageneError:
            if _settled_header(database) == header:
                raise
        else:
            if _settled_header(database) == header:
                return result


@contextmanager
def exclusive(database: Database) -> Iterator[Transaction]:
    """Open a transaction that holds the writers' lock, which thus ends when its process does."""
    locked = threading.Event()
    with database.transaction() as transaction:
        threading.Thread(target=_announce_wait, args=(database, locked), daemon=True).start()
        try:
            transaction.run("write/lock")
        finally:
            locked.set()
        yield transaction


def _announce_wait(database: Database, locked: threading.Event) -> None:
    """Ask the server why the lock takes long, since one that has just started is merely slow."""
    with suppress(DatabaseError):
        while not locked.wait(PATIENCE_SECONDS):
            if database.run("read/is_blocked")[0]["blocked"] and not locked.is_set():
                logger.info("Waiting for another command to finish writing.")
                return


def _settled_header(database: Database) -> Header:
    if database.run("read/is_swapping")[0]["swapping"]:
        with exclusive(database) as transaction:
            header = read_header(transaction)
    else:
        header = read_header(database)
    if header is None:
        raise nothing_loaded(database)
    return header
