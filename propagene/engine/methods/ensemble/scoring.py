"""From the shares of candidates' log-odds to a prediction."""

from collections.abc import Mapping

import numpy as np
from scipy.special import expit

from propagene.engine.core.labels import Labels
from propagene.engine.core.model import Prediction
from propagene.engine.linalg.matrices import Dense, Rows, Sparse
from propagene.engine.linalg.top_k import best_expected_f
from propagene.engine.methods.ensemble.hierarchy import best_at_or_below


def prediction_of(
    rows: Rows, pairs: Sparse, shares: Mapping[str, Dense], labels: Labels
) -> Prediction:
    """Add up the shares. A parent below its best descendant takes that one's score and shares."""
    log_odds = np.sum(list(shares.values()), axis=0)
    taken = best_at_or_below(labels, pairs, log_odds)

    def matrix(values: Dense) -> Sparse:
        return Sparse((values[taken].astype(np.float32), pairs.indices, pairs.indptr), pairs.shape)

    scores, by_source = matrix(expit(log_odds)), {s: matrix(share) for s, share in shares.items()}
    return Prediction(rows, labels.terms, scores, best_expected_f(scores), by_source)
