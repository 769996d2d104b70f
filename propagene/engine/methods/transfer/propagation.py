"""Carrying transferred terms on along the dataset's links, with no label to learn from.

A protein's scores move by how far its neighbours' differ from the proteome's mean. The kinds of
link are weighed by how well they foretell the scores of the proteins that have hits.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.optimize import nnls

from propagene.engine.core.evidence import Evidence
from propagene.engine.core.sources import Network
from propagene.engine.features.links import links_of
from propagene.engine.linalg.matrices import Dense, Mask, Sparse, blocks, divide, scale
from propagene.engine.linalg.products import multiply

# These repeat what a protein's own hits say, so they only draw it towards its family.
SEQUENCE_ROLES, SEQUENCE_WEIGHT = ("domains", "homologs"), 0.6
STRENGTHS = {"BP": 1.5, "MF": 0.8, "CC": 1.2}  # partners share a process more than an activity
LEAST_WEIGHT = 0.15  # of a neighbour without a hit; one with hits has its trust on top
PSEUDOCOUNT = 0.2  # keeps a few weak links weak
LEAST_SCORE = 0.02
N_DIRECTIONS = 64  # random mixtures stand in for the thousands of terms
PENALTY = 1e-3  # of the targets' squares; a step on a handful of links then gets no weight


@dataclass(frozen=True, eq=False)
class _Step:
    """A source's links as rows that add up to at most 1, taken once or twice.

    ``own`` is the share of each protein's own value that is taken off what the links bring.
    """

    source: str
    links: Sparse
    own: Dense | None = None
    twice: bool = False

    def __call__(self, values: Dense) -> Dense:
        brought = multiply(self.links, multiply(self.links, values) if self.twice else values)
        return brought if self.own is None else brought - self.own[:, None] * values


def propagate(
    scores: Sparse, trust: Dense, evidence: Evidence, aspect: str
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """List the likely pairs' ``row``, ``term`` and old ``score``, and what each source adds."""
    is_scored = np.diff(scores.indptr) > 0
    weights = ((trust + LEAST_WEIGHT) * is_scored).astype(np.float32)
    means = divide(weights @ scores, weights.sum()).astype(np.float32)
    by_sequence, others = _steps(evidence, weights, trust > 0)
    steps: list[tuple[_Step, Dense | np.float32]]
    steps = [(step, np.float32(SEQUENCE_WEIGHT * (1 - trust[:, None]))) for step in by_sequence]
    strength = np.float32(STRENGTHS.get(aspect, 1))
    steps += [(s, strength * w) for s, w in _weighed(others, scores, means, trust * is_scored)]
    by_term, pairs, added = scores.tocsc(), [], []
    for terms in blocks(np.arange(len(means))[(means > 0) | (not means.any())], 2 * len(trust)):
        before = by_term[:, terms].toarray(order="C")
        departures, moves = (before - means[terms]) * is_scored[:, None], dict[str, Dense]()
        for step, weight in steps:
            moves[step.source] = moves.get(step.source, 0) + weight * step(departures)
        at = np.nonzero(np.maximum(sum(moves.values(), before), before) >= LEAST_SCORE)
        pairs.append(pd.DataFrame({"row": at[0], "term": terms[at[1]], "score": before[at]}))
        added.append(pd.DataFrame({s: move[at] for s, move in moves.items()}, pairs[-1].index))
    return pd.concat(pairs, ignore_index=True), pd.concat(added, ignore_index=True)


def _steps(evidence: Evidence, weights: Dense, has_hit: Mask) -> tuple[list[_Step], list[_Step]]:
    by_sequence, others = list[_Step](), list[_Step]()
    for source in evidence.loaded:
        if (links := links_of(source)) is not None:
            links = scale(links, columns=weights)
            links = scale(links, divide(1, links.sum(axis=1) + PSEUDOCOUNT)).sorted_indices()
            if source.role in SEQUENCE_ROLES:
                by_sequence.append(_Step(source.name, links, links.sum(axis=1) * has_hit))
                continue
            others.append(_Step(source.name, links))
            if isinstance(source, Network):
                returning = links.multiply(links.T).sum(axis=1)  # walks that end where they began
                others.append(_Step(source.name, links, returning, twice=True))
    return by_sequence, others


def _weighed(
    steps: list[_Step], scores: Sparse, means: Dense, trust: Dense
) -> list[tuple[_Step, np.float32]]:
    """Regress the proteins' departures from the mean on those that the steps bring them."""
    if not steps:
        return []
    directions = np.random.default_rng(0).standard_normal((len(means), N_DIRECTIONS), np.float32)
    directions /= np.sqrt(means + LEAST_SCORE)[:, None]
    mixed = (scores @ directions - means @ directions) * (np.diff(scores.indptr) > 0)[:, None]
    wanted = (mixed * trust[:, None]).ravel()
    brought = np.column_stack([(step(mixed) * trust[:, None]).ravel() for step in steps])
    penalty = np.sqrt(PENALTY * wanted @ wanted) * np.eye(len(steps))
    weights = nnls(np.vstack([brought, penalty]), np.append(wanted, np.zeros(len(steps))))[0]
    return [(step, np.float32(weight)) for step, weight in zip(steps, weights, strict=True)]
