"""Neighbourhoods in the interaction network, for blocks of targets."""

import numpy as np

from propagene.engine.evidence import Evidence
from propagene.engine.matrices import Dense, Mask, Rows


def common_neighbours(evidence: Evidence, targets: Rows) -> Dense:
    """Count the neighbours that each target shares with each protein."""
    return (evidence.adjacency[targets] @ evidence.adjacency).toarray()


def neighbourhood(evidence: Evidence, targets: Rows, levels: int) -> Mask:
    """Mark the other proteins within one step of each target, or within two."""
    near = evidence.adjacency[targets].toarray() > 0
    if levels == 2:
        near |= common_neighbours(evidence, targets) > 0
    near[np.arange(len(targets)), targets] = False
    return near
