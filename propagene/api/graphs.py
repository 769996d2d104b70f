"""The interaction network, or a part of it, for other libraries."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from propagene.data.dataset import Dataset
from propagene.engine.core.evidence import Evidence
from propagene.engine.linalg.matrices import Sparse
from propagene.errors import InputError
from propagene.workflow.inputs import Data, dataset_of, several

if TYPE_CHECKING:
    import networkx as nx


def to_scipy(
    data: Data, *, around: str | Iterable[str] | None = None, steps: int = 1
) -> tuple[Sparse, pd.Index]:
    """Give the interaction network, or a part of it, as a sparse matrix.

    Parameters
    ----------
    data
        A dataset or a database.
    around, steps
        Keep only the proteins within this many interactions of these, which may be given by any
        name. By default, all the network's proteins are kept.

    Returns
    -------
    scipy.sparse.csr_array
        Proteins by proteins, symmetric: the interactions' scores.
    pandas.Index
        The ids of its rows.

    Examples
    --------
    >>> matrix, ids = propagene.to_scipy(dataset)
    >>> matrix.shape, ids[0]
    ((300, 300), 'SYN00001')
    """
    dataset, kept = _part(data, around, steps)
    return Evidence.from_dataset(dataset).weights[kept][:, kept], dataset.ids[kept]


def to_networkx(
    data: Data, *, around: str | Iterable[str] | None = None, steps: int = 1
) -> "nx.Graph":  # noqa: UP037 (inspect.signature would evaluate it)
    """Give the interaction network, or a part of it, as a networkx graph.

    Parameters
    ----------
    data, around, steps
        As for :func:`to_scipy`.

    Returns
    -------
    networkx.Graph
        A node has ``name``, ``domains``, ``complexes`` and ``terms``, the last three joined by
        semicolons; an edge has ``score`` and ``source``.

    Examples
    --------
    >>> graph = propagene.to_networkx(dataset, around="SYN00001")
    >>> graph.degree["SYN00001"] == len(graph) - 1
    True
    """
    import networkx as nx

    dataset, kept = _part(data, around, steps)
    ids, pairs = dataset.ids[kept], dataset.interactions
    lists = {
        "domains": dataset.domains.set_index("protein")["domain"],
        "complexes": dataset.complexes.set_index("protein")["complex"],
        "terms": dataset.annotations.query("~negated").set_index("protein")["term"],
    }
    joined = {name: v.groupby(level=0).unique().map("; ".join) for name, v in lists.items()}
    nodes = pd.DataFrame({"name": dataset.names, **joined}, ids).astype("str").fillna("")
    graph = nx.Graph()
    graph.add_nodes_from(nodes.to_dict("index").items())
    inside = pairs[pairs["protein_a"].isin(ids) & pairs["protein_b"].isin(ids)]
    ends = (inside[end].tolist() for end in ("protein_a", "protein_b"))
    graph.add_edges_from(zip(*ends, inside[["score", "source"]].to_dict("records"), strict=True))
    return graph


def _part(data: Data, around: str | Iterable[str] | None, steps: int) -> tuple[Dataset, np.ndarray]:
    if around is None:
        dataset = dataset_of(data)
        return dataset, dataset.proteins["in_network"].to_numpy()
    if steps < 0:
        raise InputError(f"The number of steps is {steps}, and must be 0 or more.")
    if not isinstance(data, Dataset):
        from propagene.queries.pull import pull_subgraph

        dataset = pull_subgraph(data, several(around), steps)
        return dataset, np.ones(len(dataset.ids), bool)
    adjacency = Evidence.from_dataset(data).adjacency
    reached = data.ids.isin([data.find(name) for name in several(around)])
    for _ in range(min(steps, len(reached))):
        reached |= adjacency @ reached > 0
    return data, reached
