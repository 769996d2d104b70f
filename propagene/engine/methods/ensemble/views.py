"""The ways in which two proteins can be alike. No label touches them."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from propagene.engine.evidence import Evidence, reused
from propagene.engine.matrices import (
    Dense,
    Rows,
    Sparse,
    blocks,
    dense,
    divide,
    from_entries,
    normalise_rows,
    scale,
)
from propagene.engine.products import multiply

WALK_STEPS = 3
WALK_ONWARDS = 0.7
WALK_REACH = 256  # the most visited proteins, which are all that a profile keeps
RESIDUES = "ACDEFGHIKLMNPQRSTVWY"
N_TERMINUS = 30  # residues, where signal and transit peptides lie


@dataclass(frozen=True, eq=False)
class View:
    """One source's profile of each protein: a row of length 1, or of zeros if it has none."""

    name: str
    source: str
    profiles: Sparse | Dense
    weight: float

    def among(self, columns: Rows) -> "Likeness":
        return Likeness(self, self.profiles[columns])


@dataclass(frozen=True, eq=False)
class Likeness:
    """A view's similarity to a fixed set of proteins: a positive semidefinite kernel in [0, 1]."""

    view: View
    others: Sparse | Dense

    def __call__(self, rows: Rows) -> Dense:
        own = self.view.profiles[rows]
        if not isinstance(own, Sparse):
            return (
                ((1 + own @ self.others.T) / 2) ** 8
                * own.any(axis=1)[:, None]
                * self.others.any(axis=1)
            )
        if self.view.source == "interactions":
            return multiply(self.others, own.T.toarray(order="C")).T
        return dense(own @ self.others.T)


@reused
def views_of(evidence: Evidence) -> list[View]:
    """Build a view of everything that is loaded."""
    linked = sparse.diags_array(evidence.weights.max(axis=1).toarray())
    profiles = {
        ("partners", "interactions", 1): _rare_first(evidence.weights + linked),
        ("walk", "interactions", 1): _walks(evidence),
        ("domains", "domains", 1): _rare_first(evidence.domains),
        ("complexes", "complexes", 1): _rare_first(evidence.complexes),
        ("homologs", "homologs", 1): _unit(relative_bit_scores(evidence).sqrt()),
        ("composition", "sequences", 0.5): _standard(_composition(evidence)),
        ("embeddings", "embeddings", 1): _standard(evidence.embeddings),
    }
    loaded = evidence.coverage.any()
    return [View(n, s, rows, w) for (n, s, w), rows in profiles.items() if loaded[s]]


def relative_bit_scores(evidence: Evidence) -> Sparse:
    """Scale each hit by its two proteins' best hits, which are their self hits if given."""
    hits = evidence.homologs
    best = hits.max(axis=1).toarray()
    factors = divide(1, np.sqrt(best))
    return scale(hits.maximum(sparse.diags_array(best)), factors, factors)


def _unit(profiles: Sparse) -> Sparse:
    return scale(profiles, divide(1, np.sqrt(profiles.power(2).sum(axis=1))))


def _rare_first(memberships: Sparse) -> Sparse:
    """Weigh each column by its inverse document frequency."""
    rarity = np.log1p(divide(memberships.shape[0], memberships.sum(axis=0)))
    return _unit(scale(memberships, columns=rarity))


def _walks(evidence: Evidence) -> Sparse:
    """Profile each protein by where short random walks from it go."""
    n_proteins = evidence.n_proteins
    step = Sparse(WALK_ONWARDS * normalise_rows(evidence.weights.power(2)).T)
    parts = []
    for rows in blocks(np.arange(n_proteins), n_proteins):
        here = step[:, rows].toarray()
        visits = here.copy()
        for _ in range(WALK_STEPS - 1):
            here = multiply(step, here)
            visits += here
        parts.append(strongest(np.ascontiguousarray(visits.T), WALK_REACH))
    return _unit(sparse.vstack(parts, format="csr").sqrt())


def strongest(weights: Dense, count: int) -> Sparse:
    """Keep the ``count`` largest positive weights of each row."""
    count = min(count, weights.shape[1])
    columns = np.argpartition(-weights, count - 1, axis=1)[:, :count]
    kept = np.take_along_axis(weights, columns, axis=1)
    rows, places = np.nonzero(kept > 0)
    return from_entries(rows, columns[rows, places], weights.shape, kept[rows, places])


def _composition(evidence: Evidence) -> Dense:
    """Describe each sequence by its length, and the residues of its whole and of its start."""
    whole = evidence.sequences
    lengths = whole.str.len().to_numpy()
    parts = [np.log1p(lengths)[:, None]]
    for part in (whole, whole.str[:N_TERMINUS]):
        counts = np.column_stack([part.str.count(residue) for residue in RESIDUES])
        parts.append(np.sqrt(divide(counts, counts.sum(axis=1, keepdims=True))))
    return np.hstack(parts)


def _standard(vectors: Dense) -> Dense:
    """Centre and scale each dimension, over the proteins that have a vector."""
    given = vectors.any(axis=1)
    profiles = np.zeros(vectors.shape, np.float32)
    if given.any():
        scores = divide(vectors[given] - vectors[given].mean(axis=0), vectors[given].std(axis=0))
        profiles[given] = divide(scores, np.linalg.norm(scores, axis=1, keepdims=True))
    return profiles
