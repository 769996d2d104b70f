"""Finding what people have added to the graph, or changed in it.

Each load keeps a packed copy of the tables that it wrote, so whatever differs is someone's work.
"""

import json
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import repeat
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from propagene.data.tables import positions
from propagene.progress import track
from propagene.queries.consistency import read_table
from propagene.queries.database import Database, Transaction
from propagene.queries.frames import distinct_values, given_values
from propagene.queries.graph import HEADER, LABELS, LOADED_PREFIX, Graph, Links, part_named

FORMER, FORMER_LINK = "PropageneFormer", "PROPAGENE_FORMER"
ADDED = "propagene_added"  # marks someone's relationship that the files have since come to share
# With its ends, these properties tell a relationship from the others of its kind.
IDENTITY = {
    "ANNOTATED_WITH": ("evidence", "negated"),
    "INFERRED_WITH": ("evidence",),
    "ASSOCIATED_WITH": ("source",),
}
HEADER_KEYS = (
    *("id", "format_version", "loaded", "sources", "checksums", "reports", "settings", "taxon"),
    *("synthetic", "ontology_release", "networks", "search", "migrated"),
)
SCAN_BATCH = 500

type Properties = dict[str, Any]
type Reader = Database | Transaction


@dataclass
class Node:
    """A stored node, with the ``labels`` and the ``changes`` that a person has given it.

    It ``is_loaded`` if a load wrote it, or if it stands in for a node that one did.
    """

    label: str
    id: str
    properties: Properties
    labels: list[str]
    is_ours: bool
    is_loaded: bool = False
    changes: Properties = field(default_factory=dict)

    @property
    def is_real(self) -> bool:
        """Whether it is a node of ours that stands in for none."""
        return self.is_ours and bool(self.properties)


class Link(NamedTuple):
    """A relationship that someone added, or their ``changes`` to a loaded one."""

    kind: str
    start: str
    end: str
    changes: Properties
    identity: Properties
    is_added: bool


@dataclass
class Edits:
    """The stored nodes by element id, and the relationships that are not as they were loaded."""

    nodes: dict[str, Node]
    links: list[Link] = field(default_factory=list)
    n_deleted: int = 0


def read_loaded(reader: Reader) -> Graph:
    """Read the packed copy of what was written."""
    names = reader.run("read/table_names")[0]["names"]
    copies = (name for name in names if name.startswith(LOADED_PREFIX))
    return {
        part_named(name.removeprefix(LOADED_PREFIX)): read_table(reader, name) for name in copies
    }


def find_edits(reader: Reader, loaded: Graph) -> Edits:
    """Compare the store with what was written."""
    edits = Edits(stored_nodes(reader))
    _compare_nodes(edits, loaded)
    elements = np.array(list(edits.nodes), object)
    tables = [
        (
            links.kind,
            table,
            _places(edits.nodes, links.start, table.iloc[:, 0]),
            _places(edits.nodes, links.end, table.iloc[:, 1]),
        )
        for links, table in loaded.items()
        if isinstance(links, Links)
    ]
    for batch, stored in stored_links(reader, list(edits.nodes)):
        expected = defaultdict(list)
        for kind, table, starts, ends in tables:
            if (within := (starts >= batch.start) & (starts < batch.stop) & (ends >= 0)).any():
                values, choices = distinct_values(table[within].iloc[:, 2:])
                keys = zip(repeat(kind), elements[starts[within]], elements[ends[within]])
                for key, choice in zip(keys, choices, strict=True):
                    expected[key].append(values[choice])
        unlike = []
        for link in stored:
            try:
                expected[link[:3]].remove(link[3])
            except ValueError:
                unlike.append(link)
        edits.links += [_edit(*link, expected[link[:3]]) for link in unlike]
        edits.n_deleted += sum(map(len, expected.values()))
    edits.n_deleted += sum(int(((starts < 0) | (ends < 0)).sum()) for _, _, starts, ends in tables)
    return edits


def find_run_links(reader: Reader) -> Edits:
    """Give what :func:`find_edits` would, of a store that only propagene has written to."""
    edits = Edits(stored_nodes(reader, whole=False))
    for node in edits.nodes.values():
        node.is_loaded = node.is_ours
    for page in reader.run("read/run_links"):
        edits.links += [Link._make((*link, {}, True)) for link in zip(*page, strict=True)]
    return edits


def stored_nodes(reader: Reader, *, whole: bool = True) -> dict[str, Node]:
    """Read the nodes of the dataset's labels, by element id; unless ``whole``, only their ids."""
    pages = reader.run("read/graph_nodes", whole=whole)
    return {element: _node(*rest) for page in pages for element, *rest in page["nodes"]}


def stored_links(
    reader: Reader, elements: list[str]
) -> Iterator[tuple[slice, list[tuple[str, str, str, Properties]]]]:
    """Read the kind, ends and properties of these nodes' relationships, a slice of them a time."""
    for first in track(range(0, len(elements), SCAN_BATCH), "Looking for edits"):
        batch = slice(first, first + SCAN_BATCH)
        columns = reader.run("read/graph_links", elements=elements[batch])[0]
        yield batch, list(zip(*columns, strict=True))


def _node(labels: list[str], properties: Properties) -> Node:
    if FORMER in labels:
        label, name = str(properties.pop("label", "")), str(properties.pop("id", ""))
        if "propagene_label" in properties:
            properties["label"] = properties.pop("propagene_label")
        labels.remove(FORMER)
        return Node(label, name, {}, labels, is_ours=True, is_loaded=True, changes=properties)
    label = next(label for label in (*LABELS, HEADER) if label in labels)
    own = [other for other in labels if other not in (label, "Propagene")]
    name = "" if label == HEADER else str(properties.get("id", ""))
    if type(properties.get("embedding")) is bytes:
        del properties["embedding"]
    return Node(label, name, properties, own, "Propagene" in labels)


def _compare_nodes(edits: Edits, loaded: Graph) -> None:
    written = {
        (label, row.get("id", "")): row
        for label in LABELS
        if label in loaded
        for row in given_values(loaded[label])
    }
    for node in edits.nodes.values():
        if not node.is_ours or node.is_loaded:
            continue
        if node.label == HEADER:
            row = {key: node.properties.get(key) for key in HEADER_KEYS}
            node.is_loaded = True
        else:
            row = written.get((node.label, node.id), {})
            node.is_loaded = bool(row)
        node.changes = _changes(node.properties, row)


def _places(nodes: dict[str, Node], label: str, ids: pd.Series) -> NDArray[np.intp]:
    """Find each id among the nodes; -1 if it was deleted. Of two with one id, ours is found."""
    alike = [(not n.is_real, i, n.id) for i, n in enumerate(nodes.values()) if n.label == label]
    alike.sort()
    places = np.array([*(place for _, place, _ in alike), -1])
    return places[positions(pd.Index([name for _, _, name in alike], "str"), ids)]


def _edit(kind: str, start: str, end: str, properties: Properties, rows: list[Properties]) -> Link:
    """Take a relationship for an edit of the likest of the loaded ``rows`` that are left."""
    if kind == FORMER_LINK and "propagene_type" in properties:
        kind, identity = properties.pop("propagene_type"), properties.pop("propagene_identity")
        return Link(kind, start, end, properties, json.loads(identity), is_added=False)
    if not rows:
        return Link(kind, start, end, properties, _identity(kind, properties), is_added=True)
    row = min(rows, key=lambda row: len(_changes(properties, row)))
    rows.remove(row)
    if properties.pop(ADDED, False):
        return Link(kind, start, end, properties, _identity(kind, properties), is_added=True)
    return Link(kind, start, end, _changes(properties, row), _identity(kind, row), is_added=False)


def _identity(kind: str, properties: Properties) -> Properties:
    defaults = {key: False if key == "negated" else "" for key in IDENTITY.get(kind, ())}
    return {key: properties.get(key, default) for key, default in defaults.items()}


def _changes(properties: Properties, row: Properties) -> Properties:
    return {key: value for key, value in properties.items() if value != row.get(key)}
