"""Letting a protein's nearest donors in embedding space vote, where its hits are weak."""

import numpy as np
from scipy import sparse

from propagene.data.checks import check_one_model
from propagene.engine.core.evidence import Evidence, reused
from propagene.engine.core.labels import Labels
from propagene.engine.linalg.matrices import (
    Dense,
    Sparse,
    blocks,
    divide,
    normalise_rows,
    scale,
)
from propagene.engine.linalg.pruning import strongest

N_NEIGHBOURS, SHARPNESS = 30, 10  # a neighbour's weight is exp(SHARPNESS * cosine)
MOST_WEIGHT = 0.5  # of their votes, for a protein with no hit
SHRINKAGE = 0.3  # added to each direction's variance, so that whitening does not inflate noise


def with_neighbours(scores: Sparse, trust: Dense, evidence: Evidence, labels: Labels) -> Sparse:
    """Mix votes into the proteins' scores, if both they and the donors have embeddings.

    ``labels`` are those of the reference's proteins, on the scores' terms.
    """
    is_embedded = evidence.sources["embeddings"].covered
    if not is_embedded.any() or evidence.hits.reference.embeddings.empty:
        return scores
    own, theirs = _whitened(evidence)
    is_voter = labels.is_donor & theirs.any(axis=1)
    if is_voter.sum() <= N_NEIGHBOURS:
        return scores
    voters = theirs[is_voter].T
    nearest = [
        strongest(np.exp(SHARPNESS * own[rows] @ voters), N_NEIGHBOURS)
        for rows in blocks(np.arange(len(own)), voters.shape[1])
    ]
    votes = normalise_rows(sparse.vstack(nearest, "csr")) @ labels.matrix[is_voter]
    weights = MOST_WEIGHT * (1 - trust) * is_embedded
    return Sparse(scale(scores, 1 - weights) + scale(votes, weights)).sorted_indices()


@reused
def _whitened(evidence: Evidence) -> tuple[Dense, Dense]:
    """Give the dataset's vectors and the reference's, of length 1, or 0 where there is none."""
    reference = evidence.hits.reference
    own, given = evidence.embeddings, reference.embeddings.to_numpy()
    check_one_model(own, given)
    centre, spread = given.mean(axis=0), given.std(axis=0)
    factors = divide(np.ptp(given, axis=0) > 0, spread)  # rounding gives a constant some spread
    standardised = (given - centre) * factors
    variances, directions = np.linalg.eigh(standardised.T @ standardised / len(given))
    projection = factors[:, None] * directions / np.sqrt(variances + SHRINKAGE)

    def projected(vectors: Dense) -> Dense:
        moved = (vectors - centre) @ projection * vectors.any(axis=1, keepdims=True)
        return divide(moved, np.linalg.norm(moved, axis=1, keepdims=True)).astype(np.float32)

    theirs = reference.embeddings.reindex(reference.ids, fill_value=0).to_numpy()
    return projected(own), projected(theirs)
