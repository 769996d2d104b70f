"""Modules of high modularity, by the Louvain and Leiden algorithms."""

import numba
import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from propagene.engine.linalg.matrices import Rows, Sparse

type Weights = NDArray[np.float64]
type Graph = tuple[Rows, Rows, Weights]
LEAST_GAIN = 1e-9  # relative to a node's degree; rounding errors must not move it back and forth


def find_modules(network: Sparse, resolution: float, *, refine: bool, seed: int = 0) -> Rows:
    """Return each node's module in a symmetric network, numbered from the largest.

    Nodes move to the neighbouring module that gains most, and modules then become nodes, until
    nothing changes (Louvain). With ``refine``, a module's connected parts become the nodes, so
    that they can still leave it (Leiden, with greedy refinement).

    References
    ----------
    Blondel et al. (2008), Fast unfolding of communities in large networks, J. Stat. Mech. P10008.
    Traag, Waltman and van Eck (2019), From Louvain to Leiden, Scientific Reports 9, 5233.
    """
    rng, network = np.random.default_rng(seed), sparse.csr_array(network, dtype=np.float64)
    node_of, modules = np.arange(network.shape[0]), np.arange(network.shape[0])
    penalty = resolution / (network.sum() or 1)
    while True:
        graph = (network.indptr.astype(np.int64), network.indices.astype(np.int64), network.data)
        degrees, n_nodes = network.sum(axis=1), network.shape[0]
        _move(graph, degrees, penalty, rng.permutation(n_nodes), modules, modules[:0])
        parts = np.arange(n_nodes) if refine else modules
        if refine:
            _move(graph, degrees, penalty, rng.permutation(n_nodes), parts, modules)
        _, members, parts = np.unique(parts, return_index=True, return_inverse=True)
        node_of = parts[node_of]
        if len(members) == n_nodes:
            return np.argsort(np.argsort(-np.bincount(node_of), kind="stable"))[node_of]
        modules = np.unique(modules[members], return_inverse=True)[1]
        merge = sparse.csr_array((np.ones(n_nodes), (np.arange(n_nodes), parts)))
        network = merge.T.tocsr() @ (network @ merge)


@numba.njit(cache=True)
def _move(
    graph: Graph, degrees: Weights, penalty: float, queue: Rows, labels: Rows, bounds: Rows
) -> None:
    """Move each queued node to its best label, and queue the neighbours that it leaves.

    With ``bounds``, this refines them: only a node that is still alone moves, within its bound.
    """
    starts, neighbours, weights = graph
    n_nodes, is_refining = len(labels), len(bounds) > 0
    totals, links = np.zeros(n_nodes), np.zeros(n_nodes)
    is_waiting, met = np.ones(n_nodes, np.bool_), np.empty(n_nodes, np.int64)
    for node in range(n_nodes):
        totals[labels[node]] += degrees[node]
    head, tail = 0, n_nodes
    while head < tail:
        node = queue[head % n_nodes]
        head += 1
        if not is_waiting[node]:
            continue
        is_waiting[node], own, n_met = False, labels[node], 0
        for edge in range(starts[node], starts[node + 1]):
            other = neighbours[edge]
            is_outside = is_refining and bounds[other] != bounds[node]
            if other == node or weights[edge] <= 0 or is_outside:
                continue
            if links[labels[other]] == 0:
                met[n_met] = labels[other]
                n_met += 1
            links[labels[other]] += weights[edge]
        totals[own] -= degrees[node]
        best, most = own, links[own] + degrees[node] * (LEAST_GAIN - penalty * totals[own])
        for label in met[:n_met]:
            gain = links[label] - penalty * degrees[node] * totals[label]
            if gain > most:
                best, most = label, gain
            links[label] = 0
        totals[best] += degrees[node]
        labels[node] = best
        if is_refining:
            is_waiting[best] = False  # a part bears the number of its first node
        elif best != own:
            for other in neighbours[starts[node] : starts[node + 1]]:
                if labels[other] != best and not is_waiting[other]:
                    is_waiting[other], queue[tail % n_nodes] = True, other
                    tail += 1
