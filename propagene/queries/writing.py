"""All-or-nothing writes of any size.

New nodes are written in batches under a label that no query reads. One last transaction, which
has held the writers' lock all along, gives them their real labels. Whatever is still hidden when
a writer gets the lock is rubbish, and is deleted.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from math import ceil
from typing import Any

import numpy as np
import pandas as pd
from neo4j import Record
from numpy.typing import NDArray

from propagene.data.tables import positions
from propagene.errors import DatabaseError
from propagene.progress import track
from propagene.queries.catalogue import cypher
from propagene.queries.consistency import Header, exclusive, read_header
from propagene.queries.database import Database, Transaction
from propagene.queries.frames import distinct_values, given_values
from propagene.queries.graph import TABLE, Graph, Links
from propagene.queries.packing import pack_tables

INDEXES = ("lock", "protein", "term", "domain", "complex", "scores")
NODE_BATCH = 10_000
BATCH_BYTES = 16 << 20
LINK_BATCH = 50_000
SWEEP_BATCH = 2_000

# The element ids of some nodes, indexed by the nodes' own ids.
type Nodes = pd.Series


@dataclass
class Writer:
    """Writes under the lock. What ``final`` does is committed last, and all at once.

    A write that is not ``staged`` is small enough to be done in ``final`` alone.
    """

    database: Database
    final: Transaction
    header: Header | None
    staged: bool = True
    n_staged: int = 0  # the transactions that it has committed
    _hidden: dict[tuple[str, ...], list[str]] = field(default_factory=dict)

    def add_graph(self, graph: Graph, known: Mapping[str, Nodes]) -> dict[str, Nodes]:
        """Write a graph, whose relationships may also join the ``known`` nodes. Give its nodes."""
        new: dict[str, Nodes] = {}
        for part, table in graph.items():
            if isinstance(part, Links):
                nodes = {**known, **new}
                self.add_links(part.kind, table, nodes[part.start], nodes[part.end])
            else:
                new[part] = self.add_nodes(part, given_values(table))
        return new

    def add_nodes(self, label: str, rows: Sequence[Mapping[str, Any]]) -> Nodes:
        """Write nodes of ours, which stay hidden until the end."""
        elements = self.add_hidden(rows)
        self.label(elements, (label, "Propagene"))
        return pd.Series(elements, pd.Index([row.get("id") for row in rows], "str"), "str")

    def add_hidden(self, rows: Sequence[Mapping[str, Any]]) -> list[str]:
        """Write hidden nodes, and give their element ids."""
        batches = (self.stage("write/nodes", rows=batch) for batch in _batches(rows))
        return [element for records in batches for element in records[0]["elements"]]

    def label(self, elements: Iterable[str], labels: tuple[str, ...]) -> None:
        """Have hidden nodes revealed at the end, with these labels."""
        self._hidden.setdefault(labels, []).extend(elements)

    def add_tables(self, tables: Mapping[str, pd.DataFrame], run: str | None = None) -> None:
        """Write tables packed: a run's, or the dataset's in place of those of the same names."""
        if run is None and self.header:
            self.final.run("write/delete_tables", names=list(tables))
        self.add_nodes(TABLE, given_values(pack_tables(tables, run)))

    def find_nodes(self, label: str, ids: Iterable[str]) -> Nodes:
        """Find those of the dataset's nodes that have these ids."""
        wanted = pd.Index(ids, dtype="str").unique().tolist()
        found = self.final.run(f"read/{label}_elements", ids=wanted)[0]
        nodes = pd.Series(found["elements"], pd.Index(found["ids"], "str"), "str")
        return nodes[~nodes.index.duplicated()]

    def find_proteins(self, ids: Iterable[str]) -> Nodes:
        """Find the dataset's proteins with these ids, which must all be there."""
        nodes = self.find_nodes("protein", ids)
        if len(missing := pd.Index(ids, dtype="str").difference(nodes.index)):
            raise DatabaseError(f"{self.database} has no protein {missing[0]}. Nothing was stored.")
        return nodes

    def add_links(self, kind: str, table: pd.DataFrame, starts: Nodes, ends: Nodes) -> None:
        """Write one relationship a row: its start's id, its end's id, and then its properties.

        If they are staged, those that join two visible nodes show at once.
        """
        elements = np.concatenate([starts.to_numpy(object), ends.to_numpy(object)])
        first = positions(starts.index, table.iloc[:, 0].astype("str"))
        second = positions(ends.index, table.iloc[:, 1].astype("str"))
        second += 0 if ends is starts else len(starts)
        for start in track(range(0, len(table), LINK_BATCH), f"Writing {kind}"):
            rows = slice(start, start + LINK_BATCH)
            properties, choices = distinct_values(table.iloc[rows, 2:])
            self.link(kind, elements, np.array([first[rows], second[rows]]), properties, choices)

    def link(
        self,
        kind: str,
        elements: NDArray[np.object_],
        ends: NDArray[np.intp],
        properties: list[dict[str, Any]],
        choices: list[int],
    ) -> None:
        """Write one batch, whose ``ends`` index the elements and ``choices`` the properties."""
        used, places = np.unique(ends, return_inverse=True)
        written = self.stage(
            "write/links",
            kind=kind,
            elements=elements[used].tolist(),
            starts=places.reshape(2, -1)[0].tolist(),
            ends=places.reshape(2, -1)[1].tolist(),
            properties=properties,
            choices=choices,
        )
        self._expect(written[0]["n"], len(choices))

    def stage(self, query: str, /, **parameters: Any) -> list[Record]:
        """Run one batch of the write."""
        if not self.staged:
            return self.final.run(query, **parameters)
        self.final.run("write/heartbeat")  # fails if the lock has been lost
        records = self.database.run(query, **parameters)
        self.n_staged += 1
        return records

    def reveal(self) -> None:
        """Give the new nodes their labels."""
        for labels, elements in self._hidden.items():
            if elements:
                revealed = self.final.run("write/reveal", labels=labels, elements=elements)
                self._expect(revealed[0]["n"], len(elements))
        self._hidden.clear()

    def _expect(self, found: int, wanted: int) -> None:
        if found != wanted:
            raise DatabaseError(
                f"Nodes were deleted from {self.database} during the write. Nothing was stored."
            )


@contextmanager
def writing(database: Database, *, staged: bool = True) -> Iterator[Writer]:
    """Wait for the lock and write. If the block fails, or anything is killed, nothing changes."""
    database.refresh()
    ensure_indexes(database)
    try:
        with exclusive(database) as final:
            header = read_header(final)  # a later release's store is not ours to tidy
            _sweep(database)
            writer = Writer(database, final, header, staged)
            yield writer
            writer.reveal()
    except Exception:
        with suppress(DatabaseError):  # the next writer sweeps if the server has gone
            sweep(database)
        raise


def sweep(database: Database) -> int:
    """Delete the hidden nodes, and give the number of commits that this took at least."""
    with exclusive(database) as final:
        read_header(final)
        return _sweep(database)


def _sweep(database: Database) -> int:
    hidden = database.run("read/hidden")[0]
    if not hidden["n"]:
        return 0
    database.run("write/end_swap")
    for run in hidden["runs"]:
        database.cypher(cypher("write/delete_predictions"), run=run)
    for search in hidden["searches"]:
        database.cypher(cypher("write/delete_homologs"), search=search)
    return sum(
        ceil(database.cypher(cypher(f"write/{query}"), batch=batch)["n"][0] / batch)
        for query, batch in (("delete_hidden_links", LINK_BATCH), ("delete_hidden", SWEEP_BATCH))
    )


def ensure_indexes(database: Database) -> None:
    """Make those of our indexes that are missing."""
    for attempts_left in (2, 1, 0):
        present = {record["name"] for record in database.run("read/indexes")}
        try:
            for index in INDEXES:
                if f"propagene_{index}" not in present:
                    database.run(f"write/index_{index}")
            return
        except DatabaseError:  # two first loads can race to make the same index
            if not attempts_left:
                raise


def _batches(rows: Sequence[Mapping[str, Any]]) -> Iterator[list[Mapping[str, Any]]]:
    batch: list[Mapping[str, Any]] = []
    size = 0
    for row in rows:
        batch.append(row)
        size += sum(len(value) for value in row.values() if isinstance(value, str | bytes | list))
        if len(batch) == NODE_BATCH or size > BATCH_BYTES:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
